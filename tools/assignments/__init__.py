"""Turns a lesson into an nbgrader assignment. tools/homework.py is the command."""
