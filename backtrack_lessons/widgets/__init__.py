"""The player, the maze editor, the quiz and the report on an exercise."""
