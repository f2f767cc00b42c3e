"""Pens and colours. Nothing here knows of a run."""
