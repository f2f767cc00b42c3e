"""Mazes: reading them from text, searching them and drawing them."""
