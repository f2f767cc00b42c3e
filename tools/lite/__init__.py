"""The course in JupyterLite, where Python runs in the browser. docs/browser.md describes it."""
