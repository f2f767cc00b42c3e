"""Tries, backtracks and solutions are right for each way of answering, or else are not given."""

import functools
import re
import textwrap

import pytest
from programs import run
from samples import captions, digits

from backtrack_lessons import play, record, trace_permutations
from backtrack_lessons.reading import answers
from backtrack_lessons.reading.search import Search


def test_a_usual_sudoku_records_whole_and_backtracks_once_for_each_undo():
    def allowed(grid, row, col, digit):
        box = [grid[row // 3 * 3 + k // 3][col // 3 * 3 + k % 3] for k in range(9)]
        return digit not in grid[row] + box + [line[col] for line in grid]

    def fill(grid):
        nonlocal undos
        for square in range(81):
            row, col = divmod(square, 9)
            if grid[row][col] == 0:
                for digit in range(1, 10):
                    if allowed(grid, row, col, digit):
                        grid[row][col] = digit
                        if fill(grid):
                            return grid
                        grid[row][col] = 0
                        undos += 1
                return None
        return grid

    undos = 0
    puzzle = "530070000 600195000 098000060 800060003 400803001 700020006 060000280 000419005 000080079"
    trace = record(fill, digits(puzzle), search=True)
    assert trace.solutions == [trace.result]
    assert all(sorted(line) == list(range(1, 10)) for line in [*trace.result, *zip(*trace.result)])
    assert trace.backtracks == undos > 1000


def test_returns_after_a_flag_has_stopped_the_search_are_not_backtracks():
    def spell(word):
        nonlocal done, undos
        done = word == list("bab")
        for letter in "ab" if len(word) < 3 else "":
            word.append(letter)
            spell(word)
            if done:
                return
            word.pop()
            undos += 1

    done, undos = False, 0
    assert record(spell, [], search=True).backtracks == undos == 8


def test_a_list_that_is_rewritten_gives_no_count():
    def rebuild(items, start, found):
        found[:] = [items[:start]]
        return start < 2 and rebuild(items, start + 1, found)

    assert "solution" not in repr(trace_permutations("AB", solver=rebuild))


def safe(queens, col):
    return all(abs(col - other) not in (0, len(queens) - row) for row, other in enumerate(queens))


@pytest.mark.parametrize(("length", "faces"), [(2, 2), (4, 2), (2, 3), (3, 3)])
def test_a_list_that_is_overwritten_backtracks_from_every_try(length, faces):
    def roll(dice, place, found):
        if place == len(dice):
            found.append(dice[:])
            return
        for face in range(faces):
            dice[place] = face
            roll(dice, place + 1, found)

    trace = record(roll, [0] * length, 0, [], solutions_in="found")
    assert trace.tries == trace.backtracks == sum(faces**depth for depth in range(1, length + 1))


def test_a_no_that_is_true_to_python_gives_no_count():
    def pay(left):
        if left <= 0:
            return left == 0, []
        for coin in 4, 3:
            paid, coins = pay(left - coin)
            if paid:
                return True, [coin, *coins]
        return False, []

    trace = record(pay, 6, search=True)
    assert trace.tally(len(trace)) == "6 tries"
    with pytest.raises(ValueError, match="which calls failed"):
        _ = trace.backtracks


def test_a_flag_with_no_undo_gives_no_count_of_backtracks():
    def walk(row, col):
        nonlocal done
        if not done and row < 2 and col < 2:
            done = (row, col) == (0, 1)
            walk(row + 1, col)
            walk(row, col + 1)

    done = False
    assert "backtrack" not in repr(record(walk, 0, 0, search=True))


def test_overwriting_without_a_loop_is_not_taken_for_a_stop():
    def bits(row, place):
        if place == len(row):
            print(row)
            return
        row[place] = 0
        bits(row, place + 1)
        row[place] = 1
        bits(row, place + 1)

    assert record(bits, [0, 0], 0, search=True).backtracks == 6


def test_the_call_where_a_true_answer_begins_is_called_a_solution():
    def reach(n):
        return n == 0 or (n > 0 and (reach(n - 4) or reach(n - 3)))

    said = captions(play(record(reach, 6, search=True)))
    assert [text for text in said if "solution" in text] == [
        "A solution! reach(3) calls reach(0), which returns True straight away, because `n == 0`."
    ]


def test_a_line_that_overwrites_its_own_choice_undoes_nothing():
    def roll(dice, place):
        for face in range(2 * (place < len(dice))):
            dice[place] = face
            roll(dice, place + 1)

    assert not any(step.undoes for step in record(roll, [0, 0, 0], 0))


def test_a_no_is_a_backtrack_if_its_choice_had_to_be_undone():
    def pay(purse):
        if sum(purse) >= 6:
            return sum(purse) == 6
        for coin in 4, 3:
            purse.append(coin)
            if pay(purse):
                return True
            undone.append(purse.pop())
        return False

    undone = []
    trace = record(pay, [], search=True)
    assert (trace.backtracks, any(call.refused for call in trace.calls)) == (len(undone), False) == (4, False)


def splits(text, memo):
    if not text:
        return [[]]
    if memo is not None and text in memo:
        return memo[text]
    ways = [
        [word, *rest]
        for word in ("a", "aa")
        if text.startswith(word)
        for rest in splits(text[len(word) :], memo)
    ]
    if memo is not None:
        memo[text] = ways
    return ways


def shapes(size):
    if size == 0:
        return [None]
    return [(a, b) for left in range(size) for a in shapes(left) for b in shapes(size - 1 - left)]


def test_lists_of_answers_are_counted_only_if_they_add_up():
    assert len(record(splits, "aaaaa", None, search=True).solutions) == 8
    for trace in record(splits, "aaaaa", {}, search=True), record(shapes, 3, search=True):
        assert "solution" not in repr(trace)


def test_a_solution_that_begins_as_an_empty_list_is_not_refused():
    def pay(left):
        if left <= 0:
            return [] if left == 0 else None
        for coin in 4, 3:
            if (coins := pay(left - coin)) is not None:
                return [coin, *coins]
        return None

    trace = record(pay, 6, search=True)
    assert (len(trace.solutions), trace.backtracks) == (1, 1)
    assert [call.args[0] for call in trace.calls if call.refused] == [-2, -1, -1]


def yields_boards(n, queens=()):
    for col in range(n):
        if safe(queens, col):
            if len(queens) == n - 1:
                yield (col,)
            else:
                for rest in yields_boards(n, (*queens, col)):
                    yield (col, *rest)


def lists_boards(n, queens=()):
    if len(queens) == n:
        return [queens]
    return [board for col in range(n) if safe(queens, col) for board in lists_boards(n, (*queens, col))]


@pytest.mark.parametrize(("search", "inner_calls"), [(yields_boards, 14), (lists_boards, 16)])
def test_a_loop_over_an_inner_calls_answers_is_not_the_loop_that_chooses(search, inner_calls):
    assert record(search, 4, search=True).tries == 44 + inner_calls  # of 60 squares, 44 are attacked


def test_a_comprehension_that_finds_no_choice_is_a_dead_end():
    def splits(text):
        if text == "":
            return True
        return any(text.startswith(word) and splits(text[len(word) :]) for word in ("a", "ab"))

    trace = record(splits, "ab", search=True)
    assert trace.backtracks == 1
    assert "is false" not in " ".join(captions(play(trace)))


def test_the_question_is_never_given_as_its_own_solution():
    def clashes(borders, colours, at):
        return any(borders[at][other] and colours[other] == colours[at] for other in range(at))

    def paint(borders, colours, at):
        for colour in (1, 2) if at < len(borders) else ():
            colours[at] = colour
            if not clashes(borders, colours, at) and paint(borders, colours, at + 1):
                return True
        return at == len(borders)

    args = [[0, 1], [1, 0]], [0, 0], 0
    assert record(paint, *args, search=True).solutions == [[1, 2]]
    assert record(paint, *args, search=True, watch="borders").solutions == [True]


def test_true_parts_of_a_false_whole_are_no_solutions():
    def all_even(items):
        return items[0] % 2 == 0 if len(items) == 1 else all_even(items[:1]) and all_even(items[1:])

    assert "solution" not in repr(record(all_even, [2, 4, 5], search=True))


CLIMBS = [[1, 1, 1, 1], [1, 1, 2], [1, 2, 1], [2, 1, 1], [2, 2]]


@pytest.mark.parametrize(
    ("way", "solutions"),
    [("STOPS", [True]), ("COUNTS", [1] * 5), ("PICKS", CLIMBS), ("COLLECTS", CLIMBS), ("YIELDS", CLIMBS)],
)
def test_the_solver_that_is_shown_for_each_way_answers_in_that_way(way, solutions):
    shown = re.search(rf"{way} +(def climb\(n(, way)?\):\n)(.*\n.*\n)", answers.__doc__)
    source = shown[1] + textwrap.indent(textwrap.dedent(shown[3]), "    ")
    trace = run(f"{source}def run():\n    return climb(4{', []' if shown[2] else ''})\n", search=True)
    assert Search(trace, trace.main).answers.way.name == way
    assert trace.solutions == solutions


def test_counting_changes_nothing():
    def reach(n):
        return n == 0 or (n > 0 and (reach(n - 4) or reach(n - 3)))

    trace = record(reach, 6)
    assert Search(trace, trace.main).count().refused_at
    assert not any(call.refused for call in trace.calls)


def test_solutions_that_a_cache_hides_are_not_counted():
    @functools.cache
    def climbs(n):
        if n <= 1:
            return [[1] * n]
        return [[step, *rest] for step in (1, 2) for rest in climbs(n - step)]

    @functools.cache
    def hops(n):
        return [[]] if n == 0 else [[step, *rest] for step in (1, 2)[:n] for rest in hops(n - step)]

    for search in climbs, hops:
        trace = record(search, 6, search=True)
        assert len(trace.result) == 13
        assert "solution" not in repr(trace)


def test_a_search_that_is_run_twice_does_not_count_its_solutions_twice():
    def reach(n, way, found):
        if n == 0:
            found.append(way)
        return n == 0 or (n > 0 and any(reach(n - step, [*way, step], found) for step in (4, 3)))

    def both(one, other):
        found = []
        return reach(one, [], found) and reach(other, [], found)

    for options in {"search": True}, {"solutions_in": "found"}:
        assert "solution" not in repr(record(both, 6, 6, **options))
        assert len(record(both, 6, 7, **options).solutions) == 2


def test_a_search_that_asks_again_for_its_answer_does_not_count_it_again():
    def passed_down(left, way):
        if left <= 0:
            return way if left == 0 else None
        for coin in 4, 3:
            if passed_down(left - coin, [*way, coin]):
                return passed_down(left - coin, [*way, coin])

    def built_up(left):
        if left <= 0:
            return [] if left == 0 else None
        for coin in 4, 3:
            if built_up(left - coin) is not None:
                return [coin, *built_up(left - coin)]

    for trace in record(passed_down, 6, [], search=True), record(built_up, 6, search=True):
        assert trace.result == [3, 3]
        assert "solution" not in repr(trace)


def test_asking_again_on_one_line_is_seen_and_two_equal_choices_are_not_taken_for_it():
    def again(n):
        if n == 0:
            return [0]
        return again(n - 1) if again(n - 1) else None

    def orderings(word):
        if not word:
            return [""]
        return [word[at] + rest for at in range(len(word)) for rest in orderings(word[:at] + word[at + 1 :])]

    assert "solution" not in repr(record(again, 3, search=True))
    assert len(record(orderings, "ABB", search=True).solutions) == 6


def test_a_list_that_a_helper_takes_from_holds_no_known_solutions():
    def drop(out):
        out.pop()

    def fill(n, out):
        if n:
            out.append(n)
            fill(n - 1, out)
            drop(out)

    assert "solution" not in repr(record(fill, 2, [], solutions_in="out"))


def test_a_yielded_solution_is_announced_where_it_is_whole():
    def words(n):
        if n == 0:
            yield ""
            return
        for letter in "ab":
            for rest in words(n - 1):
                yield letter + rest

    def passed_up(n, word):
        if n == 0:
            yield word
            return
        for letter in "ab":
            yield from passed_up(n - 1, word + letter)

    for trace, depth in (record(words, 2, search=True), 0), (record(passed_up, 2, "", search=True), 2):
        said = re.findall(r"A solution! .*? yields '(.*?)'", " ".join(captions(play(trace))))
        assert said == ["aa", "ab", "ba", "bb"]
        assert {trace[at].call.depth for at in trace.solved_at} == {depth}


def test_the_list_of_solutions_is_not_confused_with_a_helpers_own_of_that_name():
    def copy_of(items):
        result = []
        for item in items:
            result.append(item)
        return result

    def bits(n, chosen, result):
        if n == 0:
            result.append(copy_of(chosen))
        for bit in (0, 1) if n else ():
            bits(n - 1, [*chosen, bit], result)

    assert record(bits, 2, [], [], solutions_in="result").solutions == [[0, 0], [0, 1], [1, 0], [1, 1]]
