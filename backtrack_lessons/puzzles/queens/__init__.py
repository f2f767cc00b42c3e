"""The n queens puzzle."""
