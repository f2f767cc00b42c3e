name: Lessons

on:
  push:
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  validate:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - name: Install
        run: python -m pip install --editable ".[test]"
      - name: Run every notebook and compare its outputs
        run: python -m pytest notebooks
      - name: Check the exercises and their answers
        run: python -m pytest tests/lessons/test_lessons.py
