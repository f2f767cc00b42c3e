"""Picks the views that suit a trace."""

from ..puzzles.maze.view import MazeView
from ..puzzles.queens.view import QueensView
from ..trace import Trace
from .lists import ListView, PermutationsView
from .tree import CallTree
from .view import View

PUZZLE_VIEWS = {"maze": MazeView, "queens": QueensView, "permutations": PermutationsView}


def default_views(trace: Trace) -> tuple[View, ...]:
    has_state = trace.is_search and trace.first_state is not None
    board = PUZZLE_VIEWS.get(trace.puzzle or "", ListView if has_state else None)
    return (board(), CallTree()) if board else (CallTree(),)
