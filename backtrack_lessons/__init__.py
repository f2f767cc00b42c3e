"""A small helper for the recursion and backtracking lessons.

Each name is imported when it is first asked for. So making a `Maze` loads no widgets.
"""

from importlib import import_module

_HOMES = {
    "CallTree": ".views.tree",
    "Exercise": ".exercises.exercise",
    "Limits": ".recording.guard",
    "ListView": ".views.lists",
    "Maze": ".puzzles.maze.maze",
    "MazeError": ".puzzles.maze.maze",
    "MazeView": ".puzzles.maze.view",
    "QueensView": ".puzzles.queens.view",
    "Sheet": ".figures.sheet",
    "View": ".views.view",
    "check": ".exercises.feedback",
    "compare": ".figures.compare",
    "count_queens": ".puzzles.queens.counting",
    "edit": ".widgets.editor",
    "filmstrip": ".figures.filmstrip",
    "gallery": ".puzzles.gallery",
    "play": ".widgets.player",
    "predict": ".widgets.quiz",
    "record": ".pipeline",
    "trace_maze": ".puzzles.maze.search",
    "trace_permutations": ".puzzles.permutations.search",
    "trace_queens": ".puzzles.queens.search",
    "worksheet": ".figures.worksheet",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_HOMES[name], __name__), name)


def __dir__() -> list[str]:
    """The names that Tab completes."""
    return __all__
