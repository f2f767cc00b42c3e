"""Checks a student's function, and finds the step where it goes wrong."""
