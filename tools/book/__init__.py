"""The pages of the website. tools/website.py is the command, and pages.py is the place to start reading."""
