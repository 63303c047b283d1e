# Publishes the course on GitHub Pages. In the repository's settings, under Pages,
# set the source to "GitHub Actions". A wrong number stops the run, and the old site stays up.
name: Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages

jobs:
  build:
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pages: read
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - id: pages
        uses: actions/configure-pages@v5
      # A course made by `lessons new` lists the tools; their own repository installs itself.
      - name: Install
        run: if [ -f requirements.txt ]; then pip install -r requirements.txt; else pip install .; fi
      - name: Build
        env:
          SITE_URL: ${{ steps.pages.outputs.base_url }}
        run: |
          echo '{INHERIT: mkdocs.yml, site_url: !ENV SITE_URL}' > pages.yml
          mkdocs build --strict --config-file pages.yml --site-dir site
      - uses: actions/upload-pages-artifact@v3
        with:
          path: site

  deploy:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v4
