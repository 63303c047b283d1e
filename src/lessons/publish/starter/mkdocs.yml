site_name: My course
site_description: A course whose numbers are checked against its code
# site_author: Your name
# site_url: https://example.org/my-course/   # lets the book and the notebooks link to the site

theme:
  name: material
  features: [navigation.footer, content.code.copy, search.highlight]
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      toggle: {icon: material/weather-night, name: Switch to the dark theme}
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      toggle: {icon: material/weather-sunny, name: Switch to the light theme}

plugins:
  - lessons:
      unchecked: error
      downloads: [pdf, html, notebooks]
      run_in_browser: false   # true lets readers edit the code, and marks their exercises
  - search

# Everything else in docs/ is published, whether or not a page links to it.
exclude_docs: |
  private/
  *.bak
  *~
  ~$*
  __pycache__/

markdown_extensions:
  - footnotes
  - toc:
      permalink: true

validation:
  anchors: warn
  omitted_files: warn   # a page that is missing from `nav`

nav:
  - Home: index.md
  - chapters/01-the-year.md
  - download.md
