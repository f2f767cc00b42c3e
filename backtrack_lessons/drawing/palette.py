"""Colours. Pictures have no background, so whatever is drawn straight onto the page is a mid-tone."""

INK = "#1f2937"  # for text on a box
ON_PAGE = "#1f2937ff"  # the same, for text on the bare page of a figure. A dark web page turns it light
LABEL = "#7b8491"  # readable on white and on the dark theme
FAINT = "#8b94a1"
WHITE = "#ffffff"
FLOOR = "#f8f5ee"
WALL = "#475569"
DARK_SQUARE = "#cdd7e4"
SPENT = "#e3e6eb"
ACTIVE, ACTIVE_TINT = "#2f74e0", "#d3e3fb"
FOCUS, FOCUS_TINT = "#f59e0b", "#fde9b8"
FAILED, FAILED_TINT = "#d9483f", "#f8d3cf"
SOLVED, SOLVED_TINT = "#178a4c", "#c6ebd3"
SHADE = "#d9483f33"
