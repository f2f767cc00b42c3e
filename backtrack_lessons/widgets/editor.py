"""The maze editor: type or click, and the player beneath follows.

The work itself is in a `Draft`. These widgets pass typing and presses to it, and show it whenever it changes.
"""

from collections.abc import Callable
from functools import partial
from html import escape
from itertools import permutations
from pathlib import Path
from typing import ClassVar, NamedTuple

import ipywidgets as widgets

from ..drawing.picture import Picture
from ..pipeline import Solver
from ..puzzles.maze.maze import Maze, as_maze
from ..puzzles.maze.search import takes_order, trace_maze
from ..puzzles.maze.squares import MOVES, Square
from ..puzzles.maze.text.read import TextOrRows
from ..showing.readout import banner
from ..showing.scene import Scene
from .editor_draft import Draft
from .editor_presses import Presses
from .panel import Panel
from .player import Player

SCRIPT = escape(Path(__file__).with_name("editor.js").read_text(encoding="utf-8"))
TOOLS = {"click: wall on/off": "wall", "move start": "start", "move goal": "goal"}
ORDERS = list(map("".join, permutations(MOVES)))
CLICKABLE = 17  # The most rows or columns that still make squares big enough to click.


class Look(NamedTuple):
    """How the button for a square is shown."""

    letter: str
    words: str
    css_class: str


LOOKS = {
    "#": Look(" ", "wall", "bl-wall"),  # An empty text would leave the button's old letter in place.
    ".": Look(" ", "open", "bl-open"),
    "S": Look("S", "start", "bl-start"),
    "G": Look("G", "goal", "bl-goal"),
    "&": Look("&", "start and goal", "bl-goal"),
}


class Handover(NamedTuple):
    """What an editor leaves for the one that its cell makes next."""

    draft: Draft
    presses: Presses


class Editor(Panel):
    """A maze to type or click, above a player that solves it."""

    _handovers: ClassVar[dict[object, Handover]] = {}  # By the editor's place in the notebook.
    _is_live = False  # True from when it is wholly made until it is told to close.

    def __init__(self, maze: TextOrRows | Maze, solver: Solver | None = None) -> None:
        given = as_maze(maze)
        super().__init__()
        self._solver = solver
        self._draft = self._draft_for(given)
        self._make_fields()
        self._make_buttons()
        self._lay_out()
        if self._place:
            self._handovers[self._place] = Handover(self._draft, self._presses)

    @property
    def maze(self) -> Maze:
        """The last maze that could be read from the text box."""
        return self._draft.maze

    @property
    def message(self) -> str:
        """What the editor says beneath its buttons."""
        return self._draft.message

    def _draft_for(self, given: Maze) -> Draft:
        """The work from the cell's last run, or else a new draft."""
        earlier = self._handovers.get(self._place)
        if not earlier:
            return Draft(given)
        earlier.presses.add(earlier.draft.meet(given))
        return earlier.draft

    def _make_fields(self) -> None:
        draft = self._draft
        self.text = self._own(widgets.Textarea(draft.text, description="Maze (# is a wall)"))
        self.file_name = self._own(widgets.Text(draft.file_name, description="File"))
        self.order = self._own(widgets.Dropdown(options=ORDERS, value=draft.order, description="Order"))
        self.order.tooltip = "The order of trying Down, Right, Up and Left"
        self.order.disabled = not takes_order(self._solver)
        self.tool = self._own(widgets.ToggleButtons(options=TOOLS))
        # The browser's answer to `Presses` may come with typing, which the draft must have before any press.
        for field in self.text, self.file_name, self.order:
            field.observe(self._weakly(self._take_fields), ["value", "answered"])
        self._presses = Presses(self.text, self.file_name)
        for link in self._presses.links:
            self._own(link)

    def _make_buttons(self) -> None:
        def button(words: str, tip: str, action: Callable[[], None]) -> widgets.Button:
            return self._button(words, tip, self._presses.add, action)

        draft = self._draft
        save = button("save", "Save the maze in this file", draft.save)
        save.add_class("bl-save")
        self.file_name.on_msg(lambda *_: save.click())  # Its only message is the Enter key.
        self.buttons = {
            "random": button("random maze", "Make a new maze", draft.random),
            "reset": button("reset", "Go back to the cell's own maze", draft.reset),
            "undo": button("undo", "Take back the last edit", draft.undo),
            "save": save,
        }
        self.squares: dict[Square, widgets.Button] = {}
        self._square_layout = self._own(widgets.Layout())  # All the squares share these two.
        self._square_style = self._own(widgets.ButtonStyle())

    def _lay_out(self) -> None:
        self._grid = self._own(widgets.GridBox(), "bl-squares")
        self._counts = self._own(widgets.HTML())
        self._message = self._own(widgets.HTML())
        self._script = self._own(widgets.HTML(), "bl-hidden")
        scene = self._solve()
        self.player = Player(scene, scene.telling_step())
        self._draw_squares()

        edits = self._row(self.order, self.buttons["random"], self.buttons["reset"], self.buttons["undo"])
        saving = self._row(self.file_name, self.buttons["save"])
        tools = self._own(widgets.VBox([self._counts, self.tool, edits, saving, self._message]), "bl-tools")
        self._frame(self._row(self.text, self._grid, tools, self._script, style="bl-editor"), self.player.box)
        self._show_results()
        self._fields_observer = self._weakly(self._show_fields)
        self._results_observer = self._weakly(self._show_results)
        self._draft.observe(self._fields_observer)
        self._draft.observe(self._results_observer)
        self._is_live = True

    def _take_fields(self) -> None:
        self._draft.text = self.text.value
        self._draft.file_name = self.file_name.value
        self._draft.order = self.order.value

    def _click(self, square: Square) -> None:
        self._presses.add(partial(self._draft.click, square, self.tool.value))

    def _show_fields(self) -> None:
        self.text.value = self._draft.text
        self.file_name.value = self._draft.file_name
        self.order.value = self._draft.order

    def _show_results(self) -> None:
        draft = self._draft
        self._script.value = f'<style data-saves-answered={draft.saves_answered} onload="{SCRIPT}"></style>'
        message = banner(draft.message, draft.tone)
        if _longer_side(draft.maze) > CLICKABLE:
            message += banner(f"Only mazes up to {CLICKABLE}x{CLICKABLE} can be clicked.")
        self._message.value = message
        if self._solved != (draft.maze, draft.order):
            self._draw_squares()
            scene = self._solve()
            self.player.load(scene, scene.telling_step())

    def _solve(self) -> Scene:
        """Search the draft's maze, and show the counts of the whole search."""
        self._solved = self._draft.maze, self._draft.order
        trace = trace_maze(*self._solved, self._solver)
        self._counts.value = "" if trace.stopped else f"In all: <b>{trace.tally(len(trace))}</b>"
        return Scene(trace)

    def _draw_squares(self) -> None:
        side = _longer_side(self.maze)
        if side > CLICKABLE:
            self._grid.children = []
            return
        rows = str(self.maze).split()
        buttons = [
            self._square_button((r, c), LOOKS[mark])
            for r, row in enumerate(rows)
            for c, mark in enumerate(row)
        ]
        pixels = min(30, 236 // side - 1)
        self._grid.layout.grid_template_columns = f"repeat({len(rows[0])}, {pixels}px)"
        self._grid.children = buttons

    def _square_button(self, square: Square, look: Look) -> widgets.Button:
        """The button for a square, which is made once and then kept, as a new widget is slow to show."""
        if square not in self.squares:
            new = widgets.Button(tabbable=False, layout=self._square_layout, style=self._square_style)
            new.on_click(self._weakly(self._click, square))
            self.squares[square] = self._own(new)
        button = self.squares[square]
        button.description = look.letter
        button.tooltip = f"{square}: {look.words}"
        button._dom_classes = [look.css_class]
        return button

    def close(self) -> None:
        """Close once the browser has sent all its typing, since a closed text box would lose that."""
        if self._is_live:
            self._is_live = False
            self._draft.unobserve(self._results_observer)
            self._presses.add(self._close_now)

    def _close_now(self) -> None:
        self._draft.unobserve(self._fields_observer)
        self.text.unobserve_all()
        self.file_name.unobserve_all()
        super().close()

    def still(self) -> Picture:
        """The player's picture."""
        return self.player.still()

    def __repr__(self) -> str:
        return f"<Editor of {self.maze!r}>" if self._is_live else "<Closed editor>"


def _longer_side(maze: Maze) -> int:
    grid = maze.grid
    return max(len(grid), len(grid[0]))


def edit(maze: TextOrRows | Maze, solver: Solver | None = None) -> Editor:
    """Change a maze by typing or clicking, and watch it solved."""
    return Editor(maze, solver)
