"""Writes what a player shows to a file."""
