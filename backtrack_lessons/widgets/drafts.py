"""What the maze editor remembers: edits to undo, and which saved maze they may replace."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from ..puzzles.maze.maze import Maze, MazeError


class Draft(NamedTuple):
    text: str
    order: str
    maze: Maze  # the last that could be read


@dataclass
class Design:
    """One maze as it is edited. A random maze, a reset or another maze from the cell begins a new design."""

    drafts: list[Draft]
    file_name: str
    saved: Maze  # as it began, or as it was last saved: the only maze that it may replace in a file

    def copy(self) -> "Design":
        return replace(self, drafts=list(self.drafts))

    def save(self, maze: Maze) -> None:
        name = self.file_name.strip()
        if not name or Path(name).suffix.lower() in (".ipynb", ".py"):
            raise MazeError("A maze needs a text file of its own: type a name such as my_maze.txt in File.")
        try:
            there = Maze.load(name)
        except MazeError:
            there = maze  # there is no maze to lose, and `Maze.save` replaces nothing else
        if there not in (maze, self.saved):
            raise MazeError(
                f"{name} is there already, and holds another maze: type a new name in File. "
                f"To change that maze, run `edit(Maze.load({name!r}))`."
            )
        maze.save(name)
        self.saved = maze
