# Publishes the course, with the lab that runs it in a browser.
# In your fork, set Settings > Pages > Source to "GitHub Actions", then run this once.
name: Website

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency: pages

jobs:
  build:
    if: github.event_name == 'workflow_dispatch' || github.event.repository.has_pages
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - name: Install
        run: python -m pip install --editable ".[test,site]"
      - name: Step a player in the browser
        run: python -m pytest tests/tools/test_website.py
      - name: Build  # Add --no-solutions to leave the worked answers out of the lab.
        run: python tools/website.py site --run --repository "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY"
      - name: Run every lesson in the lab that was built
        run: python -m pytest tests/lite/test_lite_lessons.py -k stored_text
        env:
          BUILT_LAB: site/run
      - uses: actions/upload-pages-artifact@v4
        with:
          path: site

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v5
