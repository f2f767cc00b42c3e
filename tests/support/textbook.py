"""Textbook programs. Each has its arguments, and the container that a lecture would draw."""

from collections import namedtuple
from dataclasses import dataclass

import numpy as np

TEXTBOOK = {}
WAYS = [(1, 0), (0, 1), (-1, 0), (0, -1)]


def shows(drawn, *args):
    def add(function):
        TEXTBOOK[function.__name__] = function, args, drawn
        return function

    return add


@shows(None, 84, 36)
def gcd(a, b):
    return a if b == 0 else gcd(b, a % b)


@shows(None, 1.1, 10)
def power(base, n):
    if n > 0:
        half = power(base, n // 2)
        if n % 2 == 0:
            return half * half
        return base * half * half
    return 1


@shows("word", "racecar", 0, 6)
def mirrored(word, first, last):
    if first >= last:
        return True
    if word[first] != word[last]:
        return False
    return mirrored(word, first + 1, last - 1)


@shows("data", [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37], 6, 0, 11)
def locate(data, wanted, lo, hi):
    if lo > hi:
        return -1
    middle = (lo + hi) // 2
    if data[middle] == wanted:
        return middle
    elif data[middle] > wanted:
        return locate(data, wanted, lo, middle - 1)
    else:
        return locate(data, wanted, middle + 1, hi)


def partition(row, lo, hi):
    edge = lo
    for scan in range(lo, hi):
        if row[scan] < row[hi]:
            row[edge], row[scan] = row[scan], row[edge]
            edge += 1
    row[edge], row[hi] = row[hi], row[edge]
    return edge


@shows("row", [6, 2, 8, 1, 9, 3, 5], 0, 6)
def quicksort(row, lo, hi):
    if lo < hi:
        pivot = partition(row, lo, hi)
        quicksort(row, lo, pivot - 1)
        quicksort(row, pivot + 1, hi)


def merge(left, right):
    both = []
    while left and right:
        both.append((left if left[0] < right[0] else right).pop(0))
    return both + left + right


@shows("items", [38, 27, 43, 3, 9, 82, 10, 15])
def merge_sort(items):
    if len(items) <= 1:
        return items
    half = len(items) // 2
    return merge(merge_sort(items[:half]), merge_sort(items[half:]))


@shows("plan", ["S.#....", ".##.##.", "....#E.", "#.#...#"], 0, 0, set())
def way_out(plan, y, x, seen):
    if not (0 <= y < len(plan) and 0 <= x < len(plan[0])) or plan[y][x] == "#" or (y, x) in seen:
        return False
    seen.add((y, x))
    return plan[y][x] == "E" or any(way_out(plan, y + down, x + across, seen) for down, across in WAYS)


def can_enter(paths, r, c):
    return r < len(paths) and c < len(paths) and paths[r][c] == 1


@shows("paths", [[1, 1, 1, 0], [1, 0, 1, 0], [1, 0, 1, 1], [0, 1, 0, 1]], 0, 0, [[0] * 4 for _ in range(4)])
def mouse(paths, r, c, taken):
    if can_enter(paths, r, c):
        taken[r][c] = 1
        if r == c == 3 or mouse(paths, r + 1, c, taken) or mouse(paths, r, c + 1, taken):
            return True
        taken[r][c] = 0
    return False


At = namedtuple("At", "row col")


@shows("cave", np.array([[0, 0, 1, 0], [1, 0, 0, 0], [0, 0, 1, 0]]), At(0, 0))
def seep(cave, at):
    if at.row in range(3) and at.col in range(4) and cave[at.row, at.col] == 0:
        cave[at.row, at.col] = 7
        for down, across in WAYS:
            seep(cave, At(at.row + down, at.col + across))


@shows("board", [[1, 0, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0]], 0, 0)
def ride(board, row, col):
    if board[row][col] == 12:
        return True
    for down, across in [(1, 2), (2, 1), (-1, 2), (-2, 1), (1, -2), (2, -1), (-1, -2), (-2, -1)]:
        r, c = row + down, col + across
        if 0 <= r < 3 and 0 <= c < 4 and not board[r][c]:
            board[r][c] = board[row][col] + 1
            if ride(board, r, c):
                return True
            board[r][c] = 0
    return False


@shows("letters", ["CART", "OXEL", "DESK"], "CODES", 0, 0)
def spells(letters, word, i, j):
    if word == "":
        return True
    if i not in range(3) or j not in range(4) or letters[i][j] != word[0]:
        return False
    for down, across in WAYS:  # noqa: SIM110
        if spells(letters, word[1:], i + down, j + across):
            return True
    return False


def fits(grid, row, col, digit):
    box = [grid[row // 2 * 2 + k // 2][col // 2 * 2 + k % 2] for k in range(4)]
    return digit not in grid[row] + box + [line[col] for line in grid]


@shows("grid", [[0, 0, 0, 3], [0, 3, 2, 0], [0, 4, 0, 1], [0, 0, 0, 0]])
def sudoku(grid):
    for square in range(16):
        row, col = divmod(square, 4)
        if grid[row][col] == 0:
            for digit in range(1, 5):
                if fits(grid, row, col, digit):
                    grid[row][col] = digit
                    if sudoku(grid):
                        return True
                    grid[row][col] = 0
            return False
    return True


BORDERS = {"WA": ["NT", "SA"], "NT": ["WA", "SA", "Q"], "SA": ["WA", "NT", "Q"], "Q": ["NT", "SA"]}


@shows("painted", ["WA", "Q", "NT", "SA"], {})
def paint(regions, painted):
    if not regions:
        return painted
    for shade in ["red", "green", "blue"]:
        if shade not in [painted.get(other) for other in BORDERS[regions[0]]]:
            finished = paint(regions[1:], {**painted, regions[0]: shade})
            if finished:
                return finished
    return None


@shows("table", "cat", "cut", 3, 3, [[None] * 4 for _ in range(4)])
def distance(a, b, i, j, table):
    if i == 0 or j == 0:
        return i + j
    if table[i][j] is None:
        swap = distance(a, b, i - 1, j - 1, table) + (a[i - 1] != b[j - 1])
        table[i][j] = min(swap, 1 + distance(a, b, i - 1, j, table), 1 + distance(a, b, i, j - 1, table))
    return table[i][j]


@shows("known", 7, {})
def stairs(n, known):
    if n <= 1:
        return 1
    if n not in known:
        known[n] = stairs(n - 1, known) + stairs(n - 2, known)
    return known[n]


@shows("pegs", 3, ([3, 2, 1], [], []), 0, 2)
def towers(n, pegs, old, new):
    if n == 0:
        return
    towers(n - 1, pegs, old, 3 - old - new)
    pegs[new].append(pegs[old].pop())
    towers(n - 1, pegs, 3 - old - new, new)


@dataclass
class Branch:
    key: int
    low: "Branch | None" = None
    high: "Branch | None" = None

    def size(self):
        return 1 + sum(side.size() for side in [self.low, self.high] if side)


OAK = Branch(8, Branch(3, Branch(1), Branch(6)), Branch(12))


@shows(None, OAK, 5)
def graft(branch, key):
    if branch is None:
        return Branch(key)
    if key < branch.key:
        branch.low = graft(branch.low, key)
    else:
        branch.high = graft(branch.high, key)
    return branch


@shows(None, OAK)
def census(tree):
    return tree.size()


@shows("nest", [1, [2, [3, 4]], [], 5])
def flatten(nest):
    flat = []
    for item in nest:
        flat += flatten(item) if isinstance(item, list) else [item]
    return flat


@shows("order", {"a": "bc", "b": "d", "c": "de", "d": "", "e": "a"}, "a", [])
def visit(links, here, order):
    order.append(here)
    for there in links[here]:
        if there not in order:
            visit(links, there, order)


@shows("bag", "xyz", 0, [], [])
def bags(things, i, bag, every):
    if i == len(things):
        every.append("".join(bag))
        return
    bags(things, i + 1, bag, every)
    bag.append(things[i])
    bags(things, i + 1, bag, every)
    bag.pop()


@shows("front", "", "abc")
def shuffles(front, rest):
    if not rest:
        print(front)
    for i in range(len(rest)):
        shuffles(front + rest[i], rest[:i] + rest[i + 1 :])


@shows("weights", [3, 4, 2, 5], 3, 7)
def heaviest(weights, i, room):
    if i < 0 or room == 0:
        return 0
    if weights[i] > room:
        return heaviest(weights, i - 1, room)
    return max(heaviest(weights, i - 1, room), weights[i] + heaviest(weights, i - 1, room - weights[i]))


@shows("digits", [4, 1, 7])
def total(digits):
    match digits:
        case []:
            return 0
        case [first, *rest]:
            return first + total(rest)
