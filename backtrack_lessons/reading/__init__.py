"""What the facts of a run mean. It goes by behaviour, so renaming a variable changes nothing."""
