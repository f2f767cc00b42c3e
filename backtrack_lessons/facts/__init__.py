"""What a run holds: its calls, its steps and its values. Nothing here says what they mean."""
