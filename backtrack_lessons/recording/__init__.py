"""Runs a function and states what it did, as a `Run`. Nothing here judges or draws it."""
