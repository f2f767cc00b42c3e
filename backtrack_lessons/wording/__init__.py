"""Puts a trace into words: captions, reasons, labels and the lines of the call stack."""
