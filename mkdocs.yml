site_name: Pebbles and Weights
site_description: Gradient descent and multiple regression, told as a story with code that runs

theme:
  name: material
  font: false
  logo: assets/pebbles.svg
  favicon: assets/pebbles.svg
  features: [navigation.footer, navigation.sections, search.highlight]
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      primary: custom
      accent: custom
      toggle: {icon: material/weather-night, name: Switch to the dark theme}
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      primary: custom
      accent: custom
      toggle: {icon: material/weather-sunny, name: Switch to the light theme}

extra_css: [assets/course.css]

plugins:
  - lessons:
      unchecked: error
      downloads: [pdf, html, notebooks]
      run_in_browser: true
  - search

exclude_docs: |
  private/
  *.bak
  *~
  ~$*
  __pycache__/

markdown_extensions:
  - footnotes
  - md_in_html
  - smarty
  - toc:
      permalink: true
      toc_depth: 2

validation:
  anchors: warn
  omitted_files: warn
  unrecognized_links: warn

nav:
  - Home: index.md
  - The course:
      - chapters/01-the-stick.md
      - chapters/02-the-weights.md
      - chapters/03-the-long-valley.md
      - chapters/04-the-weighted-sum.md
      - chapters/05-the-phantom-factor.md
      - chapters/06-the-queue.md
      - chapters/07-the-knob-lab.md
      - chapters/08-real-penguins.md
      - Your own data: workbook/your-own-data.ipynb
  - Beside the course:
      - numbers.md
      - teachers.md
      - glossary.md
      - reference.md
      - download.md
      - about.md
  - For authors:
      - authors/start.md
      - authors/blocks.md
      - authors/claims.md
      - authors/exercises.md
      - authors/widgets.md
      - authors/run-in-browser.md
      - authors/downloads.md
      - authors/building.md
      - authors/speed.md
      - authors/architecture.md
