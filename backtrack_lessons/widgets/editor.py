"""The maze editor: type or click, and the player beneath follows."""

from html import escape
from itertools import permutations
from pathlib import Path
from typing import Any

import ipywidgets as widgets

from ..drawing.readout import banner
from ..drawing.scene import Scene
from ..puzzles.maze.maze import MOVES, OPEN, WALL, Maze, MazeError, Square
from ..searches import Solver, takes_order, trace_maze
from .panel import Panel
from .player import Player

TOOLS = {"click: wall on/off": "wall", "move start": "start", "move goal": "goal"}
CLICKABLE = 17  # the most rows or columns that still make squares big enough to click


class Editor(Panel):
    """`maze` is the last maze that could be read."""

    def __init__(self, maze: Any, solver: Solver | None = None) -> None:
        self.maze = Maze(str(Maze(maze)))  # so that its note is about the text on show
        scene = Scene(trace_maze(self.maze, solver=solver))
        super().__init__()
        self._solver = solver
        self._history = [(str(self.maze), self.maze)]
        self.player = Player(scene, scene.telling_step())
        self.text = self._own(widgets.Textarea(str(self.maze), tooltip="# wall, . open, S start, G goal"))
        self.tool = self._own(widgets.ToggleButtons(options=TOOLS))
        orders = ["".join(order) for order in permutations(MOVES)]
        self.order = self._own(
            widgets.Dropdown(options=orders, description="Order", disabled=not takes_order(solver))
        )
        self.file_name = self._own(widgets.Text("my_maze.txt"))
        self.buttons = {
            "random": self._button("random maze", "A new maze of this size", self._random),
            "undo": self._button("undo", "Take back the last change", self._undo),
            "save": self._button("save", "Save the maze in this file", self._save),
        }
        self.squares: dict[Square, Any] = {}
        self._saved: dict[Path, bytes] = {}
        self._shared = {"layout": self._own(widgets.Layout()), "style": self._own(widgets.ButtonStyle())}
        self._grid = self._own(widgets.GridBox(), "bl-squares")
        self._code, self._message = self._own(widgets.HTML()), self._own(widgets.HTML())
        tools = [
            self.tool,
            self._row(self.order, self.buttons["random"], self.buttons["undo"]),
            self._row(self.file_name, self.buttons["save"]),
            self._code,
        ]
        top = self._row(self.text, self._grid, self._own(widgets.VBox(tools), "bl-tools"), style="bl-editor")
        self.box = self._frame(top, self._message, self.player.box)
        self._draw()
        self.text.observe(self._weakly(self._read), "value")
        self.order.observe(self._weakly(self._solve), "value")

    def _say(self, message: str, tone: str = "plain") -> None:
        self.message = message
        self._message.value = banner(message, tone)

    def _read(self) -> None:
        text = self.text.value
        undoing = text == self._history[-1][0]
        try:
            self._use(Maze(text))
        except MazeError as error:
            if undoing:
                self._use(self._history[-1][1])
            self._say(str(error), "bad")
        if not undoing:
            self._history.append((text, self.maze))

    def _use(self, maze: Maze) -> None:
        changed, self.maze = maze != self.maze, maze
        if changed:
            self._solve()
        self._draw()

    def _solve(self) -> None:
        scene = Scene(trace_maze(self.maze, self.order.value, self._solver))
        self.player.load(scene, scene.telling_step())

    def _draw(self) -> None:
        maze, grid = self.maze, self.maze.grid
        rows, cols = len(grid), len(grid[0])
        clickable = max(rows, cols) <= CLICKABLE
        shown = [(row, col) for row in range(rows) for col in range(cols)] if clickable else []
        marks = {maze.start: ("S", "bl-start"), maze.goal: ("G", "bl-goal")}
        for square in shown:
            letter, style = marks.get(square, ("", "bl-wall" if grid[square[0]][square[1]] else "bl-open"))
            if square not in self.squares:
                button = widgets.Button(tooltip=str(square), _dom_classes=[style], **self._shared)
                button.on_click(self._weakly(self._click, square))
                self.squares[square] = self._own(button)
            self.squares[square].description, self.squares[square]._dom_classes = letter, (style,)
        side = min(30, 236 // max(rows, cols) - 1)
        self._grid.layout.grid_template_columns = f"repeat({cols}, {side}px)" if clickable else "none"
        self._grid.layout.grid_auto_rows = f"{side}px"
        self._grid.children = [self.squares[square] for square in shown]
        self._code.value = f'<pre title="Paste this into a cell to keep your maze">{escape(self.code)}</pre>'
        self._say(
            maze.note + ("" if clickable else f" Only mazes up to {CLICKABLE}x{CLICKABLE} can be clicked.")
        )

    @property
    def code(self) -> str:
        """The maze as text to paste into a cell, since widgets forget on restart."""
        return f'# Copy into a cell to keep it\nmaze = Maze("""\n{self.maze}\n""")'

    def _click(self, square: Square) -> None:
        grid, ends = self.maze.grid, {"start": self.maze.start, "goal": self.maze.goal}
        row, col = square
        if self.tool.value != "wall":
            ends[self.tool.value], grid[row][col] = square, OPEN
        elif square in ends.values():
            self._say("The start and the goal cannot be walls: move them first.", "bad")
            return
        else:
            grid[row][col] = WALL - grid[row][col]
        self.text.value = str(Maze(grid, ends["start"], ends["goal"]))

    def _random(self) -> None:
        grid = self.maze.grid
        self.text.value = str(Maze.random(max(7, len(grid)), max(7, len(grid[0]))))

    def _undo(self) -> None:
        if len(self._history) > 1:
            self._history.pop()
            self.text.value = self._history[-1][0]

    def _save(self) -> None:
        path = Path(self.file_name.value.strip()).expanduser()
        try:
            if path.exists() and path.read_bytes() != self._saved.get(path):
                raise MazeError(f"{path} is there already: choose another name, so that nothing is lost.")
            self.maze.save(path)
            self._saved[path] = path.read_bytes()
            self._say(f'Saved. To get it back: maze = Maze.load("{path.as_posix()}")')
        except MazeError as error:
            self._say(str(error), "bad")
        except OSError:
            self._say("Type a name for the file, such as my_maze.txt.", "bad")

    def still(self) -> bytes:
        return self.player.still()

    def __repr__(self) -> str:
        return f"<Editor of {self.maze!r}>" if "maze" in vars(self) else "<Closed editor>"


def edit(maze: Any, solver: Solver | None = None) -> Editor:
    """Change a maze by typing or clicking, and watch it solved."""
    return Editor(maze, solver)
