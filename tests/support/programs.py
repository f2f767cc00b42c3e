"""Recursive programs in many styles. Each begins with `run`, so that tests can rewrite them by rule."""

import linecache

from backtrack_lessons import record

SEARCHES = {  # the source, the state, the number of solutions if the run shows it, and the list of them
    "closure": (
        """
def run():
    out, trail = [], []
    def step(left, smallest):
        if left == 0:
            out.append(tuple(trail))
        for part in range(smallest, left + 1):
            trail.append(part)
            step(left - part, part)
            trail.pop()
    step(6, 1)
    return out
""",
        "trail",
        11,
        "out",
    ),
    "text argument": (
        """
def grow(word, size, keep):
    if len(word) == size:
        keep.append(word)
        return
    grow(word + "a", size, keep)
    if not word.endswith("b"):
        grow(word + "b", size, keep)
def run():
    grow("", 4, [])
""",
        "word",
        8,
        "keep",
    ),
    "flags beside a list": (
        """
def pick(line, taken, lines):
    if len(line) == 4:
        lines.append(line.copy())
    for item in range(4):
        if not taken[item] and item != len(line):
            taken[item] = True
            line.append(item)
            pick(line, taken, lines)
            line.pop()
            taken[item] = False
def run():
    pick([], [False] * 4, [])
""",
        "line",
        9,
        "lines",
    ),
    "overwritten list": (
        """
def fits(cols, row, col):
    return all(abs(cols[above] - col) not in (0, row - above) for above in range(row))
def put(cols, row, boards):
    if row == 5:
        boards.append(list(cols))
        return
    for col in range(5):
        if fits(cols, row, col):
            cols[row] = col
            put(cols, row + 1, boards)
def run():
    put([0] * 5, 0, [])
""",
        "cols",
        10,
        "boards",
    ),
    "helpers choose and undo": (
        """
def attacked(cols, col):
    return any(abs(other - col) in (0, len(cols) - row) for row, other in enumerate(cols))
def down(cols, col):
    cols.append(col)
def up(cols):
    cols.pop()
def finished(cols, size):
    return len(cols) == size
def put(cols, size):
    if finished(cols, size):
        return True
    for col in range(size):
        if not attacked(cols, col):
            down(cols, col)
            if put(cols, size):
                return True
            up(cols)
    return False
def run():
    return put([], 6)
""",
        "cols",
        1,
        None,
    ),
    "generator": (
        """
def rises(chain, top):
    if len(chain) == 3:
        yield chain
        return
    for number in range(max(chain, default=0) + 1, top + 1):
        yield from rises(chain + [number], top)
def run():
    return list(rises([], 5))
""",
        "chain",
        10,
        None,
    ),
    "returns lists": (
        """
def hops(left, sofar):
    if left == 0:
        return [sofar]
    ways = []
    for hop in (1, 2):
        if hop <= left:
            ways += hops(left - hop, sofar + [hop])
    return ways
def run():
    return hops(5, [])
""",
        "sofar",
        8,
        None,
    ),
    "finds none": (
        """
def total(numbers, goal, bag, hits):
    if sum(bag) == goal:
        hits.append(bag[:])
    for place, number in enumerate(numbers):
        bag.append(number)
        total(numbers[place + 1 :], goal, bag, hits)
        bag.pop()
def run():
    total([2, 4, 6], 5, [], [])
""",
        "bag",
        0,
        "hits",
    ),
    "only counts": (
        """
def count(seen, here):
    if len(seen) == 4:
        return 1
    ways = 0
    for there in range(4):
        if there not in seen and abs(there - here) > 1:
            seen.add(there)
            ways += count(seen, there)
            seen.remove(there)
    return ways
def run():
    return count(set(), -5)
""",
        "seen",
        2,
        None,
    ),
    "prints, and returns False": (
        """
def toss(coins, left):
    if left == 0:
        print(coins)
        return False
    for side in "HT":
        coins.append(side)
        toss(coins, left - 1)
        coins.pop()
    return False
def run():
    return toss([], 2)
""",
        "coins",
        None,
        None,
    ),
    "a list of visits is not solutions": (
        """
def walk(links, here, visits, way):
    visits.append(here)
    way.append(here)
    if here == "e":
        return True
    for there in links[here]:
        if there not in visits and walk(links, there, visits, way):
            return True
    way.pop()
    return False
def run():
    return walk({"a": "bd", "b": "c", "c": "a", "d": "e"}, "a", [], [])
""",
        "way",
        1,
        None,
    ),
    "defaults of None": (
        """
def spell(size, word=None, words=None):
    if words is None:
        word, words = [], []
    if len(word) == size:
        words.append(word)
    for letter in "ab" * (len(word) < size):
        spell(size, word + [letter], words)
    return words
def run():
    return spell(3)
""",
        "word",
        8,
        "words",
    ),
    "a set of dead ends is not solutions": (
        """
def split(text, words, hopeless):
    if not text:
        return words
    for word in ("ca", "cat", "cats", "dog"):
        if text.startswith(word) and (answer := split(text[len(word) :], words + [word], hopeless)):
            return answer
    hopeless.append(text)
def run():
    return split("catsdog", [], [])
""",
        "words",
        1,
        None,
    ),
}

NOT_SEARCHES = {  # the source, and the state
    "a table of codes": (
        """
def label(tree, code, codes):
    if isinstance(tree, str):
        codes[tree] = code
    else:
        label(tree[0], code + "0", codes)
        label(tree[1], code + "1", codes)
def run():
    label((("a", "b"), "c"), "", {})
""",
        "codes",
    ),
    "merge sort": (
        """
def merge(left, right):
    both = []
    while left and right:
        both.append((left if left[0] < right[0] else right).pop(0))
    return both + left + right
def order(items):
    if len(items) < 2:
        return items[:]
    return merge(order(items[: len(items) // 2]), order(items[len(items) // 2 :]))
def run():
    return order([5, 2, 8, 1, 9])
""",
        "items",
    ),
    "memo": (
        """
def ways(down, across, known):
    if not down or not across:
        return 1
    if (down, across) not in known:
        known[down, across] = ways(down - 1, across, known) + ways(down, across - 1, known)
    return known[down, across]
def run():
    return ways(3, 3, {})
""",
        "known",
    ),
    "indented printing": (
        """
def outline(tree, margin):
    print(margin + tree[0])
    for branch in tree[1:]:
        outline(branch, margin + "  ")
def run():
    outline(("a", ("b", ("c",), ("d",)), ("e", ("f",))), "")
""",
        "margin",
    ),
    "pops and pushes back": (
        """
def height(pile, below):
    if not pile:
        return below
    top = pile.pop()
    answer = height(pile, below + 1)
    pile.append(top)
    return answer
def run():
    return height([1, 2, 3], 0)
""",
        "pile",
    ),
    "leaves of a tree": (
        """
def gather(tree, leaves):
    if isinstance(tree, int):
        leaves.append(tree)
        return
    for branch in tree:
        gather(branch, leaves)
def run():
    gather((1, (2, 3), ((4,), 5)), [])
""",
        "leaves",
    ),
}


def run(source, **options):
    """The trace of a program's `run`."""
    names = {"__name__": "program"}
    file = f"cell-{hash(source)}"  # as IPython keeps a cell's source
    linecache.cache[file] = len(source), None, source.splitlines(keepends=True), file
    exec(compile(source, file, "exec"), names)
    return record(names["run"], **options)


def declared(name, names=None):
    """The options that declare a program, whose variables may have been given new names."""
    store = SEARCHES[name][3] if name in SEARCHES else None
    return {"solutions_in": (names or {}).get(store, store)} if store else {"search": name in SEARCHES}
