"""Reads a maze as people write it: text becomes rows, and rows become cells."""
