"""What a maze grid holds, and the moves between its squares."""

Square = tuple[int, int]

OPEN, WALL, ROUTE, DEAD_END = range(4)
MOVES = {"D": (1, 0), "R": (0, 1), "U": (-1, 0), "L": (0, -1)}
