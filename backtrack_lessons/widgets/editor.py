"""The maze editor: type or click, and the player beneath follows."""

from itertools import permutations
from typing import Any

import ipywidgets as widgets
from traitlets import Int

from ..drawing.picture import Picture
from ..pipeline import Solver
from ..puzzles.maze.maze import Maze, MazeError
from ..puzzles.maze.search import takes_order, trace_maze
from ..puzzles.maze.squares import MOVES, OPEN, WALL
from ..showing.readout import banner
from ..showing.scene import Scene
from .panel import Panel
from .player import Player

TOOLS = {"click: wall on/off": "wall", "move start": "start", "move goal": "goal"}
KINDS = {"#": "wall", ".": "open", "S": "start", "G": "goal", "&": "start and goal"}
ORDERS = ["".join(order) for order in permutations(MOVES)]
CLICKABLE = 17  # the most rows or columns that still make squares big enough to click
_last_run: dict[object, tuple[Maze, list[str], list[Any]]] = {}  # each cell's maze, undo list and fields


def _ask_for_the_rest(change: Any) -> None:
    """A browser holds typing back from a busy kernel, but not clicks. Its answer comes with what it held."""
    if "value" in change.owner._property_lock:  # the change came from a browser
        change.owner.asked += 1


class Editor(Panel):
    """The text box holds the maze. `maze` is the last one there that could be read."""

    def __init__(self, maze: Any, solver: Solver | None = None) -> None:
        self.maze = given = maze if isinstance(maze, Maze) else Maze(maze)
        super().__init__()
        before, texts, fields = _last_run.get(self._place, (given, [], []))
        text, order, name = [field.value for field in fields] or (str(given), "DRUL", given._file)
        same_source = (given._file or given) == (before._file or before)
        self._solver, self._solved, self._texts = solver, (given, order), [*texts, text]
        self._presses: list[tuple[Any, ...]] = []
        self._lay_out(text, order, (name if same_source else given._file) or "my_maze.txt")
        if same_source and text != str(before):
            self._say(f"Your changes were kept: press reset for the cell's own maze.\n{self.message}")
        elif text != str(given):
            self.buttons["reset"].click()
            self._say("This is the maze that the cell gave: press undo for the one before.")
        if self._place:
            _last_run[self._place] = given, self._texts, [self.text, self.order, self.file_name]

    def _lay_out(self, text: str, order: str, name: str) -> None:
        scene = Scene(trace_maze(self.maze, order, self._solver))
        self.player = Player(scene, scene.telling_step())
        self.text = self._own(widgets.Textarea(text, description="Maze (# is a wall)"))
        self.order = self._own(widgets.Dropdown(options=ORDERS, value=order, description="Order"))
        self.order.tooltip = "The order of trying Down, Right, Up and Left"
        self.order.disabled = not takes_order(self._solver)
        for field in self.text, self.order:
            field.observe(self._weakly(self._follow), "value")
        self.tool = self._own(widgets.ToggleButtons(options=TOOLS))
        self.file_name = self._own(widgets.Text(name, description="File"))
        random = self._button("random maze", "Make a new maze", self._press, self._random)
        reset = self._button("reset", "Go back to the cell's own maze", self._press, self._put, self.maze)
        undo = self._button("undo", "Take back the last edit", self._press, self._undo)
        save = self._button("save", "Save the maze in this file", self._press, self._save)
        self.file_name.on_msg(lambda *_: save.click())  # its only message is the Enter key
        for box in self.text, self.file_name:
            box.add_traits(asked=Int().tag(sync=True), answered=Int().tag(sync=True))
            self._own(widgets.jsdlink((box, "asked"), (box, "answered")))
            box.observe(_ask_for_the_rest, "value")
            box.observe(self._weakly(self._catch_up), "answered")
        self.buttons = {"random": random, "reset": reset, "undo": undo, "save": save}
        self.squares: dict[tuple[int, int], Any] = {}
        self._shared = {"layout": self._own(widgets.Layout()), "style": self._own(widgets.ButtonStyle())}
        self._grid = self._own(widgets.GridBox(), "bl-squares")
        self._counts, self._message = self._own(widgets.HTML()), self._own(widgets.HTML())
        rows = [self.tool, self._row(self.order, random, reset, undo), self._row(self.file_name, save)]
        tools = self._own(widgets.VBox([self._counts, *rows, self._message]), "bl-tools")
        self._frame(self._row(self.text, self._grid, tools, style="bl-editor"), self.player.box)
        self._follow()

    def _press(self, *action: Any) -> None:
        self._presses.append(action)
        self._catch_up()

    def _catch_up(self) -> None:
        """Act on the presses in order, once the typing that they may have overtaken has arrived."""
        while self._presses and all(box.answered == box.asked for box in (self.text, self.file_name)):
            action, *args = self._presses.pop(0)
            self._texts.append(self.text.value)  # all the typing since the last press is one edit
            action(*args)
            self._texts.append(self.text.value)

    def _say(self, message: str, tone: str = "plain") -> None:
        self.message, self._message.value = message, banner(message, tone)

    def _follow(self) -> None:
        try:
            self.maze = Maze(self.text.value)
            self._say(self.maze.note)
        except MazeError as error:
            self._say(f"{error.for_typing()}\nThe pictures show the last maze that could be read.", "bad")
        self._draw_squares(str(self.maze).split())
        if self._solved != (self.maze, self.order.value):
            scene = Scene(trace_maze(self.maze, self.order.value, self._solver))
            self.player.load(scene, scene.telling_step())
            self._solved = self.maze, self.order.value
        trace = self.player.trace
        self._counts.value = "" if trace.stopped else f"In all: <b>{trace.tally(len(trace))}</b>"

    def _draw_squares(self, rows: list[str]) -> None:
        if (side := max(len(rows), len(rows[0]))) > CLICKABLE:
            self._grid.children = []
            self._message.value += banner(f"Only mazes up to {CLICKABLE}x{CLICKABLE} can be clicked.")
            return
        marks = {(r, c): mark for r, row in enumerate(rows) for c, mark in enumerate(row)}
        for square, mark in marks.items():
            if square not in self.squares:
                self.squares[square] = self._own(widgets.Button(tabbable=False, **self._shared))
                self.squares[square].on_click(self._weakly(self._press, self._click, *square))
            button, kind = self.squares[square], KINDS[mark]
            button.description = mark.strip("#.") or " "  # "" would leave the old letter
            button.tooltip, button._dom_classes = f"{square}: {kind}", [f"bl-{kind.split()[-1]}"]
        self._grid.layout.grid_template_columns = f"repeat({len(rows[0])}, {min(30, 236 // side - 1)}px)"
        self._grid.children = [self.squares[square] for square in marks]

    def _click(self, row: int, col: int) -> None:
        grid, ends = self.maze.grid, {"start": self.maze.start, "goal": self.maze.goal}
        if self.tool.value != "wall":
            ends[self.tool.value], grid[row][col] = (row, col), OPEN
        elif (row, col) in ends.values():
            return self._say("The start and the goal cannot be walls: move them first.", "bad")
        else:
            grid[row][col] = OPEN if grid[row][col] == WALL else WALL
        self._put(Maze(grid, **ends, wall=WALL))

    def _put(self, maze: Maze | str) -> None:
        self.text.value = str(maze)

    def _random(self) -> None:
        self._put(Maze.random(max(7, len(self.maze.grid)), max(7, len(self.maze.grid[0]))))

    def _undo(self) -> None:
        while len(self._texts) > 1 and self._texts[-1] == self.text.value:
            self._texts.pop()
        self._put(self._texts[-1])

    def _save(self) -> None:
        name, button = self.file_name.value.strip(), self.buttons["save"]
        button._dom_classes = [] if button._dom_classes else ["bl-done"]  # access.js waits for a change here
        try:
            spare = Maze(self.text.value).save(name, keep_old=True)
        except MazeError as error:
            return self._say(f"Not saved. {error.for_typing()}", "bad")
        saved = f"Saved. To carry on another day, run `edit(Maze.load({name!r}))`."
        if spare or saved not in self.message:  # a double click must not hide where the old maze went
            self._say(f"{saved} The maze that it replaced is now `{spare}`." if spare else saved, "good")

    def still(self) -> Picture:
        return self.player.still()

    def __repr__(self) -> str:
        return f"<Editor of {self.maze!r}>" if "maze" in vars(self) else "<Closed editor>"


def edit(maze: Any, solver: Solver | None = None) -> Editor:
    """Change a maze by typing or clicking, and watch it solved."""
    return Editor(maze, solver)
