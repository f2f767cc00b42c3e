"""A small helper for the recursion and backtracking lessons."""

from .exercises.exercise import Exercise
from .exercises.feedback import check
from .figures.compare import compare
from .figures.sheets import filmstrip
from .pipeline import record
from .puzzles.gallery import gallery
from .puzzles.maze.maze import Maze, MazeError
from .puzzles.maze.search import trace_maze
from .puzzles.maze.view import MazeView
from .puzzles.permutations.search import trace_permutations
from .puzzles.queens.counting import count_queens
from .puzzles.queens.search import trace_queens
from .puzzles.queens.view import QueensView
from .recording.guard import Limits
from .views.lists import ListView
from .views.tree import CallTree
from .views.view import View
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
    "compare",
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
