"""A small helper for the recursion and backtracking lessons."""

from .counting import count_queens
from .guard import Limits
from .maze import Maze, MazeError
from .recorder import record
from .searches import trace_maze, trace_permutations, trace_queens
