"""The picture and the exercises of lesson 11. Keep this file beside the lessons."""

from collections import deque
from dataclasses import replace
from itertools import islice, pairwise
from random import Random

from backtrack_lessons import Exercise, View
from backtrack_lessons.drawing import palette


def ways_on(grid, square, known):
    """Return the open neighbours that are not in known."""
    ways = []
    for down, right in [(1, 0), (0, 1), (-1, 0), (0, -1)]:
        row = square[0] + down
        col = square[1] + right
        if 0 <= row < len(grid) and 0 <= col < len(grid[0]):
            if grid[row][col] == 0 and (row, col) not in known:
                ways = ways + [(row, col)]
    return ways


# The picture.

WIDTH = 640
LEGEND_WIDTH = 190
STRIP_HEIGHT = 74  # of the list beneath the board
CHIP_WIDTH = 54  # of one square in that list
MOST_ROWS = 60
MOST_COLUMNS = 120
KNOWN_NAMES = ["distance", "seen", "came_from"]  # what a search may call the squares that it has found
WAITING = "#a9cbf9"  # blue, like a call that has not finished
FINISHED = "#d2d5da"  # grey, like one that has
STEPS_SEARCHED = 200  # for the list called `waiting`


def is_square(value):
    return isinstance(value, tuple) and len(value) == 2 and all(type(part) is int for part in value)


def is_list_of_squares(value):
    return isinstance(value, list) and all(map(is_square, value))


def is_maze(value):
    """Whether it is a list of rows of one length, which hold only 0 and 1."""
    if not isinstance(value, list) or not all(isinstance(row, list) for row in value):
        return False
    widths = {len(row) for row in value}
    return len(widths) == 1 and 0 not in widths and all(mark in (0, 1) for row in value for mark in row)


def squares_holding(wanted, grid):
    """The set of squares that are open, for 0, or walls, for 1."""
    return {(r, c) for r, row in enumerate(grid) for c, mark in enumerate(row) if mark == wanted}


def first_calls_variables(step):
    _, variables = list(step.frames())[-1]
    return variables


def listed(squares):
    """As in "(0, 1), (1, 0) and (2, 1)"."""
    *others, last = map(str, squares)
    return f"{', '.join(others)} and {last}" if others else last


def moves_text(count):
    return "1 move" if count == 1 else f"{count:,} moves"


class Board:
    """Where the squares of a grid are drawn: to the left of the legend, and above the list."""

    def __init__(self, area, grid):
        self.rows = len(grid)
        self.columns = len(grid[0])
        width = area.width - LEGEND_WIDTH - 30
        height = area.height - STRIP_HEIGHT - 26
        self.side = int(max(1, min(46, width / self.columns, height / self.rows)))
        self.left = int(area.x + 26 + (width - self.side * self.columns) / 2)
        self.top = int(area.y + 20 + (height - self.side * self.rows) / 2)

    def holds(self, value):
        return is_square(value) and 0 <= value[0] < self.rows and 0 <= value[1] < self.columns

    def centre(self, square):
        row, col = square
        return self.left + col * self.side + self.side // 2, self.top + row * self.side + self.side // 2

    def fill(self, pen, squares, colour):
        """Colour those that are on the board. Large squares have a joint between them."""
        side = self.side - 1 if self.side >= 8 else self.side
        pen.box([self.centre(square) for square in squares if self.holds(square)], side, side, colour)

    def draw_frame(self, pen):
        """The background, with the numbers of the rows and columns."""
        width = self.side * self.columns
        height = self.side * self.rows
        pen.box((self.left + width // 2, self.top + height // 2), width + 2, height + 2, palette.FAINT)
        every = 1 if self.side >= 16 else 10
        for row in range(0, self.rows, every):
            pen.text((self.left - 6, self.centre((row, 0))[1]), str(row), 11, palette.LABEL, align=1)
        for col in range(0, self.columns, every):
            pen.text((self.centre((0, col))[0], self.top - 10), str(col), 11, palette.LABEL)

    def draw_badge(self, pen, square, letter, colour):
        """A letter on the corner of a square, so that its middle is free for a number."""
        x, y = self.centre(square)
        inset = self.side / 2 - min(8, self.side / 5)
        pen.disc((x - inset, y - inset), 15, colour)
        pen.text((x - inset, y - inset), letter, 10, palette.WHITE, bold=True)


class WaitingView(View):
    """A maze search that keeps its own list: the board, the squares in `waiting`, and their distances.

    The first call must be given a grid and a start, and may be given a goal. The view reads the variables
    `waiting`, `square`, and one of `distance`, `seen` and `came_from`.
    """

    def prepare(self):
        self.grid, *self.ends = self.trace[0].call.args[:3] or [None]
        if not is_maze(self.grid) or not self.ends or not all(map(is_square, self.ends)):
            raise ValueError("WaitingView needs a call like with_queue(maze.grid, maze.start, maze.goal).")
        if len(self.grid) > MOST_ROWS or len(self.grid[0]) > MOST_COLUMNS:
            raise ValueError(f"WaitingView has room for {MOST_ROWS} rows and {MOST_COLUMNS} columns.")
        first_steps = list(islice(self.trace, STEPS_SEARCHED))
        names = {name for step in first_steps for name in first_calls_variables(step)}
        self.known_name = next((name for name in KNOWN_NAMES if name in names), None)
        waiting = [one for index in range(len(first_steps)) for one in self.waiting_at(index)]
        if "waiting" not in names or not all(map(is_square, waiting)):
            raise ValueError("WaitingView needs a list called `waiting`, which holds squares such as (0, 2).")
        self.walls = squares_holding(1, self.grid)
        self.floor = squares_holding(0, self.grid)

    def width(self, height):
        return WIDTH

    def search_value(self, name, index):
        """A variable of the first call, even while a helper is running."""
        step = self.trace[index]
        return replace(step, variables=first_calls_variables(step)).value(name)

    def waiting_at(self, index):
        waiting = self.search_value("waiting", index)
        return list(waiting) if isinstance(waiting, list | deque) else []

    def known_at(self, index):
        known = self.search_value(self.known_name, index) if self.known_name else None
        return known if isinstance(known, dict | set | list) else []

    def distances_at(self, index):
        known = self.known_at(index)
        if self.known_name != "distance" or not isinstance(known, dict):
            return {}
        return {square: moves for square, moves in known.items() if type(moves) is int}

    def explain(self, index):
        step = self.trace[index]
        if step.kind == "return" and step.call.function.name == "ways_on":
            return self.explain_ways(step)
        if step.kind == "change" and step.call.depth == 0:
            return self.explain_waiting(self.waiting_at(index - 1), self.waiting_at(index))
        route = self.route_at(index)
        if route:
            return self.explain_route(route)
        return None

    def label(self, call):
        """A call of `ways_on` is named by its square, and any other by its function."""
        if call.function.name == "ways_on" and len(call.args) == 3:
            return str(call.args[1])
        return call.function.name

    def route_at(self, index):
        """The list of squares that a search for a goal returns at this step, or else an empty list."""
        step = self.trace[index]
        is_the_answer = step.kind == "return" and step.call.depth == 0
        has_a_goal = len(self.ends) == 2
        if is_the_answer and has_a_goal and is_list_of_squares(step.call.result):
            return step.call.result
        return []

    def explain_route(self, route):
        fault = fault_in(route, self.grid, *self.ends)
        if fault:
            return f"It returns a list that {fault}."
        fewest = len(a_shortest_route(self.grid, *self.ends)) - 1
        return f"It returns a route of {moves_text(len(route) - 1)}. A shortest one has {moves_text(fewest)}."

    def explain_ways(self, step):
        square = step.value("square")
        ways = step.call.result
        if not is_square(square) or not isinstance(ways, list):
            return None
        return f"From {square}, `ways_on` finds {listed(ways) if ways else 'nothing new'}."

    def explain_waiting(self, before, after):
        if after and after[:-1] == before:
            return f"Add {after[-1]} to the end of `waiting`."
        if len(before) == 1 and not after:
            return f"Take the only square, {before[0]}, off `waiting`."
        if before and before[:-1] == after:
            return f"Take the newest square, {before[-1]}, off the end of `waiting`."
        if before and before[1:] == after:
            return f"Take the oldest square, {before[0]}, off the front of `waiting`."
        return None

    def draw(self, pen, area, index):
        board = Board(area, self.grid)
        waiting = self.waiting_at(index)
        distances = self.distances_at(index)
        board.draw_frame(pen)
        board.fill(pen, self.floor, palette.FLOOR)
        board.fill(pen, self.walls, palette.WALL)
        board.fill(pen, self.known_at(index), FINISHED)
        board.fill(pen, waiting, WAITING)
        for square, moves in distances.items():
            if board.side >= 14 and board.holds(square):
                size = min(18, 1.3 * board.side / max(2, len(str(moves))))
                pen.text(board.centre(square), str(moves), size)
        self.draw_route(pen, board, self.route_at(index))
        current = self.search_value("square", index)
        if board.holds(current):
            side = max(8, board.side - 3)
            pen.box(board.centre(current), side, side, None, palette.FOCUS, radius=3)
        for square, letter, colour in zip(self.ends, "SG", [palette.ACTIVE, palette.SOLVED]):
            if board.holds(square):
                board.draw_badge(pen, square, letter, colour)
        self.draw_legend(pen, area)
        self.draw_strip(pen, area, waiting, distances)

    def draw_route(self, pen, board, route):
        if route and all(map(board.holds, route)):
            pen.line([board.centre(square) for square in route], palette.SOLVED, max(2, board.side / 8))

    def draw_legend(self, pen, area):
        entries = [(None, palette.FOCUS, "the current square"), (WAITING, palette.FAINT, "waiting")]
        if self.known_name:
            entries.append((FINISHED, palette.FAINT, "found, not waiting"))
        x = area.x + area.width - LEGEND_WIDTH + 24
        y = area.y + 64
        for fill, edge, words in entries:
            pen.box((x, y), 16, 16, fill, edge, radius=3)
            pen.text((x + 16, y), words, 14, palette.LABEL, align=0)
            y += 28

    def draw_strip(self, pen, area, waiting, distances):
        """The list from its front to its end. A long one loses its middle."""
        top = area.y + area.height - STRIP_HEIGHT
        left = area.x + 8
        heading = (
            f"{len(waiting):,} waiting, from the front of the list to its end" if waiting else "0 waiting"
        )
        pen.text((left, top + 12), heading, 14, palette.LABEL, align=0)
        room = max(3, int((area.width - 16) // CHIP_WIDTH))
        shown = waiting
        if len(waiting) > room:
            each_end = (room - 1) // 2
            shown = [*waiting[:each_end], "…", *waiting[-each_end:]]
        for place, square in enumerate(shown):
            x = left + (place + 0.5) * CHIP_WIDTH
            y = top + 47
            if not is_square(square):
                pen.text((x, y), "…", 14, palette.LABEL)
                continue
            pen.box((x, y), CHIP_WIDTH - 4, 42, WAITING, radius=5)
            name = "({},{})".format(*square)
            size = min(13, 80 / len(name))
            if square in distances:
                pen.text((x, y - 9), name, size)
                pen.text((x, y + 10), str(distances[square]), 14, bold=True)
            else:
                pen.text((x, y), name, size)


# The exercises. The answers use no stack and no queue: they grow a whole ring of squares at a time.


def neighbours(square):
    row, col = square
    return {(row + 1, col), (row, col + 1), (row - 1, col), (row, col - 1)}


def rings_around(grid, start):
    """The set of squares that are 0 moves from the start, then of those 1 move away, and so on."""
    unreached = squares_holding(0, grid) - {start}
    rings = []
    ring = {start}
    while ring:
        rings.append(ring)
        ring = {square for inner in ring for square in neighbours(inner)} & unreached
        unreached -= ring
    return rings


def size_of_room(grid, start):
    return sum(len(ring) for ring in rings_around(grid, start))


def a_shortest_route(grid, start, goal):
    """From the goal's ring, it steps inwards one ring at a time."""
    route = []
    for ring in reversed(rings_around(grid, start)):
        if route:
            route.append(min(ring & neighbours(route[-1])))
        elif goal in ring:
            route.append(goal)
    return route[::-1]


def fault_in(route, grid, start, goal):
    """Why some squares are not a route, as in "begins at (0, 1), which is not the start"; or None."""
    if route[0] != start:
        return f"begins at {route[0]}, which is not the start"
    floor = squares_holding(0, grid)
    for one, other in pairwise(route):
        if other not in neighbours(one):
            return f"goes from {one} to {other}, which is not one move"
        if other not in floor:
            return f"goes to {other}, which is not an open square"
    if route[-1] != goal:
        return f"ends at {route[-1]}, which is not the goal"
    return None


def is_as_good(got, expected, grid, start, goal):
    """Any route will do, if it is as short as the model answer."""
    if not is_list_of_squares(got) or len(got) != len(expected):
        return False
    return got == [] or fault_in(got, grid, start, goal) is None


def presses_for(goal):
    """Each number is one press from a smaller one, so a table can be filled from 1 upwards."""
    presses = {1: 0}
    for number in range(2, goal + 1):
        sources = [number - 1] + [number // factor for factor in (2, 3) if number % factor == 0]
        presses[number] = 1 + min(presses[source] for source in sources)
    return presses[goal]


def typed_maze(text):
    """The grid, start and goal of a maze such as "S.# ..G". With no G, the goal is the start."""
    rows = text.split()
    places = {mark: (r, c) for r, row in enumerate(rows) for c, mark in enumerate(row)}
    grid = [[int(mark == "#") for mark in row] for row in rows]
    return grid, places["S"], places.get("G", places["S"])


def random_maze(dice, rows, columns):
    grid = [dice.choices([0, 1], weights=[3, 1], k=columns) for _ in range(rows)]
    start, goal = dice.sample([(row, col) for row in range(rows) for col in range(columns)], 2)
    for row, col in start, goal:
        grid[row][col] = 0
    return grid, start, goal


TYPED = ["SG", "S.G", "G.S", "S . G", "G . S", "S#G", "S", "S. .G", "S# #G", "S.G ...", "G.. ... S.."]
TYPED += ["S.#G ..#.", ".S. .#. ..G", "S...G .###. .....", "..... .###. S...G", "G#. .#S ..."]
dice = Random(11)
SIZES = [(3, 4), (4, 3), (4, 6), (6, 5), (5, 12), (12, 7), (13, 14)]
MAZES = [typed_maze(text) for text in TYPED]
MAZES += [random_maze(dice, rows, columns) for rows, columns in SIZES for _ in range(5)]

# A function that never calls itself makes one call, however many its helpers get.
NO_RECURSION = {
    "most_calls": lambda *args: 1,
    "advice": "This exercise allows no recursion. Keep what is waiting in a list, and use a `while` loop.",
}
ROOM_SIZE = Exercise(
    "room_size(grid, start)",
    [(grid, start) for grid, start, _ in MAZES],
    size_of_room,
    may_change=["grid"],
    view=WaitingView(),
    **NO_RECURSION,
)
SHORTEST_ROUTE = Exercise(
    "shortest_route(grid, start, goal)",
    MAZES,
    a_shortest_route,
    accept=is_as_good,
    may_change=["grid"],
    view=WaitingView(),
    **NO_RECURSION,
)
FEWEST_PRESSES = Exercise(
    "fewest_presses(goal)",
    [(goal,) for goal in [*range(1, 61), 100, 321, 642, 1000, 2188]],
    presses_for,
    **NO_RECURSION,
)
