"""One folder for each puzzle, with its reading of a trace, its view and its rules."""
