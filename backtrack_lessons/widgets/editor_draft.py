"""The maze editor's model: what is being edited, and what each button does to it. It knows of no widget."""

from collections.abc import Callable
from functools import partial

from traitlets import HasTraits, Instance, Int, Unicode, observe

from ..puzzles.maze.maze import Maze, MazeError
from ..puzzles.maze.squares import OPEN, WALL, Square

USUAL_FILE = "my_maze.txt"
SMALLEST_RANDOM = 7


class Draft(HasTraits):
    """A student's work on a maze. It outlives its widgets, so running a cell again loses nothing.

    Typing is an assignment to `text`. Whoever shows the draft can `observe` it.
    """

    text = Unicode()
    order = Unicode("DRUL")
    file_name = Unicode()
    maze = Instance(Maze)  # The last one that could be read from the text.
    message = Unicode()
    tone = Unicode()  # Of the message: "plain", "good" or "bad".
    saves_answered = Int()  # How many presses of save have been dealt with, whether or not they wrote a file.

    def __init__(self, given: Maze) -> None:
        super().__init__(text=str(given), file_name=given.loaded_from or USUAL_FILE)
        self._given = given
        self._undo_list = [self.text]
        self._versions = [self.text]  # What the cell gave, then each text that was saved in the cell's file.

    @observe("text")
    def _read(self, _change: object = None) -> None:
        try:
            maze = Maze(self.text)
        except MazeError as error:
            self._say(f"{error.for_typing()}\nThe pictures show the last maze that could be read.", "bad")
        else:
            self._say(maze.note)
            self.maze = maze

    def _say(self, message: str, tone: str = "plain") -> None:
        with self.hold_trait_notifications():
            self.message = message
            self.tone = tone

    def _put(self, maze: Maze | str) -> None:
        """Make one edit. All the typing since the last edit is another."""
        text = str(maze)
        self._undo_list += [self.text, text]
        self.text = text

    def click(self, square: Square, tool: str) -> None:
        """Use a tool on a square: "wall" builds or removes one, and "start" or "goal" moves that there."""
        row, col = square
        grid = self.maze.grid
        ends = {"start": self.maze.start, "goal": self.maze.goal}
        if tool != "wall":
            ends[tool] = square
            grid[row][col] = OPEN
        elif square in ends.values():
            self._say("The start and the goal cannot be walls: move them first.", "bad")
            return
        else:
            grid[row][col] = OPEN if grid[row][col] == WALL else WALL
        self._put(Maze(grid, **ends, wall=WALL))

    def random(self) -> None:
        """Make a new maze of the same size."""
        grid = self.maze.grid
        self._put(Maze.random(max(SMALLEST_RANDOM, len(grid)), max(SMALLEST_RANDOM, len(grid[0]))))

    def reset(self) -> None:
        """Go back to the maze that the cell gave."""
        self._put(self._given)

    def undo(self) -> None:
        """Go back to the last text that differs from this one."""
        while len(self._undo_list) > 1 and self._undo_list[-1] == self.text:
            self._undo_list.pop()
        self.text = self._undo_list[-1]

    def save(self) -> None:
        """Write the text's maze in the file, and keep the one that was there under another name."""
        self._undo_list.append(self.text)
        try:
            self._write(Maze(self.text), self.file_name.strip())
        except MazeError as error:
            self._say(f"Not saved. {error.for_typing()}", "bad")
        finally:
            self.saves_answered += 1

    def _write(self, maze: Maze, name: str) -> None:
        spare = maze.save(name, keep_old=True)
        if name == self._given.loaded_from:
            self._versions.append(str(maze))
        code = f"from backtrack_lessons import Maze, edit; edit(Maze.load({name!r}))"
        saved = f"Saved. To carry on another day, run `{code}`."
        if spare:
            self._say(f"{saved} The maze that it replaced is now `{spare}`.", "good")
        elif saved not in self.message:  # A double click must not hide where the old maze went.
            self._say(saved, "good")

    def meet(self, given: Maze) -> Callable[[], None]:
        """Take note of the maze that the cell gave as it ran again. Gives the action that follows from it.

        There are two steps because a save may be waiting. The cell has read its file before that save, so its
        maze must be judged now. But the text must not be replaced until it has been saved.
        """
        self._read()  # The last message, such as "Saved.", is no longer news.
        before, self._given = self._given, given
        is_as_we_left_it = given.loaded_from == before.loaded_from and str(given) == self._versions[-1]
        if given is before or is_as_we_left_it:
            return self._carry_on
        return partial(self._start_from, given)

    def _carry_on(self) -> None:
        if self.text in self._versions[:-1]:
            self._show_instead(self._versions[-1], "This is the maze that was saved last")
        elif self.text != str(self._given):
            self._undo_list.append(self.text)
            self._say(
                f"Your changes were kept: press reset for the cell's own maze.\n{self.message}", self.tone
            )

    def _start_from(self, given: Maze) -> None:
        self._versions = [str(given)]
        self.file_name = given.loaded_from or USUAL_FILE
        self._show_instead(str(given), "This is the maze that the cell gave")

    def _show_instead(self, text: str, words: str) -> None:
        if text != self.text:
            self._put(text)
            self._say(f"{words}: press undo for the one before.")
