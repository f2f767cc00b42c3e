"""The maze editor: type or click, and the player beneath follows."""

from itertools import permutations, product
from typing import Any

import ipywidgets as widgets
from traitlets import Int

from ..drawing.readout import banner
from ..drawing.scene import Scene
from ..puzzles.maze.maze import MOVES, OPEN, WALL, Maze, MazeError, Square
from ..puzzles.maze.search import takes_order, trace_maze
from ..tracing import Solver
from .drafts import Design, Draft
from .panel import Panel
from .player import Player

TOOLS = {"click: wall on/off": "wall", "move start": "start", "move goal": "goal"}
TOOL_TIPS = [f"A click on a square {does}" for does in ("adds or removes a wall", "moves S", "moves G")]
LEGEND = "Type # for a wall, . for an open square, S for the start and G for the goal"
LETTERS = {"start": "S", "goal": "G", "start and goal": "&"}
ORDERS = ["".join(order) for order in permutations(MOVES)]
FILE = "my_maze.txt"
CLICKABLE = 17  # the most rows or columns that still make squares big enough to click
# What outlives a run of the cell: each editor's designs, and the (file, maze) pairs that mean the same cell.
_work: dict[object, tuple[list[Design], set[tuple[str, Maze]]]] = {}


class SaveButton(widgets.Button):
    """A click can overtake typing on its way to a busy kernel, so it goes round the browser once more."""

    sent = Int().tag(sync=True)
    returned = Int().tag(sync=True)

    def _handle_button_msg(self, *_: Any) -> None:
        self.sent += 1


class Editor(Panel):
    """`maze` is the last maze that could be read."""

    def __init__(self, maze: Any, solver: Solver | None = None) -> None:
        self._given = given = maze if isinstance(maze, Maze) else Maze(maze)
        super().__init__()
        designs, known = _work.get(self._place, ([], set()))
        self._designs = [design.copy() for design in designs]  # a pasted cell may still show the old editor
        if (given._file, given) in known:
            self._known, greeting = set(known), "Your changes were kept: press reset for the cell's own maze."
        else:
            self._designs.append(Design([Draft(str(given), "DRUL", given)], given._file or FILE, given))
            self._known = {(given._file, given)}
            greeting = "This is the maze that the cell gave: press undo for the one before."
        if self._place:
            _work[self._place] = self._designs, self._known
        text, order, self.maze = self._design.drafts[-1]
        self._solver, self._solved, self._typing = solver, (self.maze, order), False
        scene = Scene(trace_maze(self.maze, order, solver))
        self.player = Player(scene, scene.telling_step())
        self._lay_out(text, order)
        self._follow()
        if designs and designs[-1].drafts[-1].text != str(given):
            self._say(greeting)

    @property
    def _design(self) -> Design:
        return self._designs[-1]

    def _lay_out(self, text: str, order: str) -> None:
        self.text = self._own(widgets.Textarea(text, description="Maze (# is a wall)", tooltip=LEGEND))
        self.text.observe(self._weakly(self._follow), "value")
        self.order = self._own(widgets.Dropdown(options=ORDERS, value=order, description="Order"))
        self.order.tooltip = "The order of trying Down, Right, Up and Left"
        self.order.disabled = not takes_order(self._solver)
        self.order.observe(self._weakly(self._follow), "value")
        self.tool = self._own(widgets.ToggleButtons(options=TOOLS, tooltips=TOOL_TIPS))
        self.file_name = self._own(widgets.Text(self._design.file_name, description="File"))
        self.file_name.observe(self._weakly(self._rename), "value")
        save = self._own(SaveButton(description="save", tooltip="Save the maze in this file"))
        save.on_click(self._weakly(self._save))
        save.observe(self._weakly(self._save), "returned")
        self._own(widgets.jsdlink((save, "sent"), (save, "returned")))
        random = self._button("random maze", "A new maze of this size, or 7x7 at least", self._random)
        reset = self._button("reset", "Go back to the maze that the cell gave", self._begin, self._given)
        undo = self._button("undo", "Take back the last edit", self._undo)
        self.buttons = {"random": random, "reset": reset, "undo": undo, "save": save}
        self.squares: dict[Square, Any] = {}
        self._shared = {"layout": self._own(widgets.Layout()), "style": self._own(widgets.ButtonStyle())}
        self._grid, self._message = self._own(widgets.GridBox(), "bl-squares"), self._own(widgets.HTML())
        rows = [self.tool, self._row(self.order, random, reset, undo), self._row(self.file_name, save)]
        tools = self._own(widgets.VBox([*rows, self._message]), "bl-tools")
        self._frame(self._row(self.text, self._grid, tools, style="bl-editor"), self.player.box)

    def _say(self, message: str, tone: str = "plain") -> None:
        self.message = message
        self._message.value = banner(message, tone)

    def _follow(self) -> None:
        """Make everything agree with the text and the order. The search comes last, as it can be slow."""
        try:
            self.maze = Maze(self.text.value)
            self._say(self.maze.note)
        except MazeError as error:
            self._say(f"{error}\nThe pictures show the last maze that could be read.", "bad")
        self._remember()
        self._draw_squares()
        if self._solved != (self.maze, self.order.value):
            scene = Scene(trace_maze(self.maze, self.order.value, self._solver))
            self.player.load(scene, scene.telling_step())
            self._solved = self.maze, self.order.value

    def _remember(self) -> None:
        """Keep one draft for each edit. A stretch of typing is one edit."""
        drafts = self._design.drafts
        text, order, _ = drafts[-1]
        if (text, order) == (self.text.value, self.order.value):
            return
        typed = text != self.text.value
        if typed and self._typing:
            drafts.pop()
        drafts.append(Draft(self.text.value, self.order.value, self.maze))
        self._typing = typed

    def _draw_squares(self) -> None:
        grid = self.maze.grid
        rows, cols = len(grid), len(grid[0])
        if max(rows, cols) > CLICKABLE:
            self._grid.children = []
            self._message.value += banner(f"Only mazes up to {CLICKABLE}x{CLICKABLE} can be clicked.")
            return
        squares = list(product(range(rows), range(cols)))
        start, goal = self.maze.start, self.maze.goal
        ends = {start: "start and goal"} if start == goal else {start: "start", goal: "goal"}
        for row, col in squares:
            if (row, col) not in self.squares:
                self.squares[row, col] = self._own(widgets.Button(**self._shared))
                self.squares[row, col].on_click(self._weakly(self._click, (row, col)))
            button = self.squares[row, col]
            kind = ends.get((row, col), "wall" if grid[row][col] == WALL else "open")
            button.description = LETTERS.get(kind, " ")  # "" would leave the old letter
            button.tooltip, button._dom_classes = f"({row}, {col}): {kind}", [f"bl-{kind.split()[-1]}"]
        self._grid.layout.grid_template_columns = f"repeat({cols}, {min(30, 236 // max(rows, cols) - 1)}px)"
        self._grid.children = [self.squares[square] for square in squares]

    def _click(self, square: Square) -> None:
        grid, ends = self.maze.grid, {"start": self.maze.start, "goal": self.maze.goal}
        row, col = square
        if self.tool.value != "wall":
            ends[self.tool.value], grid[row][col] = square, OPEN
        elif square in ends.values():
            self._say("The start and the goal cannot be walls: move them first.", "bad")
            return
        else:
            grid[row][col] = OPEN if grid[row][col] == WALL else WALL
        self._typing = False  # a click stands apart from any typing before or after it
        self.text.value = str(Maze(grid, ends["start"], ends["goal"], wall=WALL))
        self._typing = False

    def _random(self) -> None:
        grid = self.maze.grid
        self._begin(Maze.random(max(7, len(grid)), max(7, len(grid[0]))))

    def _begin(self, maze: Maze) -> None:
        if str(maze) != self.text.value:
            draft = Draft(str(maze), self.order.value, maze)
            self._designs.append(Design([draft], maze._file or self.file_name.value, maze))
            self._restore()

    def _undo(self) -> None:
        if len(self._design.drafts) > 1:
            self._design.drafts.pop()
        elif len(self._designs) > 1:
            self._designs.pop()
        self._restore()

    def _restore(self) -> None:
        """Show the latest draft."""
        text, order, self.maze = self._design.drafts[-1]
        self.file_name.value, self._typing = self._design.file_name, False
        with self.text.hold_trait_notifications():  # so that the two arrive as one
            self.text.value, self.order.value = text, order

    def _rename(self) -> None:
        self._design.file_name = self.file_name.value

    def _save(self) -> None:
        name, self._typing = self.file_name.value.strip(), False
        try:
            self._design.save(Maze(self.text.value))
        except MazeError as error:
            self._say(f"Not saved. {error}", "bad")
            return
        if name == self._given._file:  # the cell loads this file, so from now on it gives this maze
            self._known.add((name, self.maze))
        self._say(f"Saved. To carry on another day, run `edit(Maze.load({name!r}))`.", "good")

    def still(self) -> bytes:
        return self.player.still()

    def __repr__(self) -> str:
        return f"<Editor of {self.maze!r}>" if "maze" in vars(self) else "<Closed editor>"


def edit(maze: Any, solver: Solver | None = None) -> Editor:
    """Change a maze by typing or clicking, and watch it solved."""
    return Editor(maze, solver)
