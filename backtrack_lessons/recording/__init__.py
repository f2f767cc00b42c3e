"""Runs a function and builds its Trace. Nothing here knows of drawing."""
