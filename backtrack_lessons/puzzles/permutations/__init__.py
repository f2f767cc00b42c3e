"""Orderings, made by swapping."""
