"""A small helper for the recursion and backtracking lessons."""

from .counting import count_queens
from .exercises.cases import Exercise
from .exercises.feedback import check
from .export import filmstrip, gallery
from .maze import Maze, MazeError
from .recording.guard import Limits
from .recording.recorder import record
from .searches import trace_maze, trace_permutations, trace_queens
from .views.base import View
from .views.lists import ListView
from .views.maze import MazeView
from .views.queens import QueensView
from .views.tree import CallTree
from .widgets.editor import edit
from .widgets.player import play
from .widgets.quiz import predict

__all__ = [
    "CallTree",
    "Exercise",
    "Limits",
    "ListView",
    "Maze",
    "MazeError",
    "MazeView",
    "QueensView",
    "View",
    "check",
    "count_queens",
    "edit",
    "filmstrip",
    "gallery",
    "play",
    "predict",
    "record",
    "trace_maze",
    "trace_permutations",
    "trace_queens",
]
