"""Only a declared search is counted, and what its variables are called changes nothing."""

import ast
import functools
import random
import re

import pytest
from programs import NOT_SEARCHES, SEARCHES, declared, run
from samples import captions

from backtrack_lessons import play, record, trace_queens
from backtrack_lessons.showing.readout import readout

SOURCES = {name: source for name, (source, *_) in {**SEARCHES, **NOT_SEARCHES}.items()}


MISLEADING = [
    "found",
    "solutions",
    "results",
    "row",
    "col",
    "r",
    "c",
    "n",
    "grid",
    "path",
    "memo",
    "board",
    "x",
]


def claims(trace):
    return trace.tally(len(trace)) if trace.is_search else None, trace.found


def rewritten(source, chance):
    """The same program with misleading names and its parameters in another order, and the new names."""
    tree = ast.parse(source)
    nodes = list(ast.walk(tree))
    own = {node.arg for node in nodes if isinstance(node, ast.arg)}
    own |= {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
    names = dict(zip(sorted(own), chance.sample(MISLEADING, len(own))))
    orders = {
        node.name: chance.sample(range(len(node.args.args)), len(node.args.args))
        for node in nodes
        if isinstance(node, ast.FunctionDef)
    }
    for node in nodes:
        if isinstance(node, ast.FunctionDef):
            node.args.args = [node.args.args[place] for place in orders[node.name]]
        elif isinstance(node, ast.Call) and getattr(node.func, "id", "") in orders:
            node.args = [node.args[place] for place in orders[node.func.id]]
        elif isinstance(node, ast.Name):
            node.id = names.get(node.id, node.id)
        elif isinstance(node, ast.arg):
            node.arg = names[node.arg]
    return ast.unparse(tree), names


def in_a_function(source):
    return "def run():\n" + re.sub("(?m)^", "    ", source.replace("run(", "begin(")) + "\n    return begin()"


def in_a_class(source):
    for name in re.findall(r"(?m)^def (\w+)", source):
        source = re.sub(rf"(?<!def )\b{name}\(", f"self.{name}(", source)
    source = re.sub(r"(?m)^(def \w+\()", r"\1self, ", source)
    return "class Puzzle:\n" + re.sub("(?m)^", "    ", source) + "\nrun = Puzzle().run"


@pytest.mark.parametrize("name", SEARCHES)
def test_declared_searches(name):
    source, state, count, _ = SEARCHES[name]
    trace = run(source, **declared(name))
    assert (trace.is_search, trace.watch) == (True, state)
    if count is None:
        assert "solution" not in " ".join([repr(trace), *captions(play(trace))])
        with pytest.raises(ValueError, match="does not show its solutions"):
            _ = trace.solutions
    else:
        assert len(trace.solutions) == count


@pytest.mark.parametrize("name", SOURCES)
def test_with_no_options_nothing_is_claimed(name):
    trace = run(SOURCES[name])
    player = play(trace)
    buttons = [button.description + button.tooltip for button in player.buttons.values()]
    words = " ".join([repr(trace), *captions(player), *buttons])
    assert not re.search(r"backtrack|solution|\btry|tries|refuse", words)
    assert not any(call.refused for call in trace.calls)
    assert "search" not in readout(player.scene, 0).split("bl-following")[-1]
    for total in "tries", "backtracks":
        with pytest.raises(ValueError, match=r"solutions_in=|search=True"):
            getattr(trace, total)
    assert name in SEARCHES or trace.watch == NOT_SEARCHES[name][1]


@pytest.mark.parametrize("name", [name for name in SEARCHES if SEARCHES[name][3]])
def test_saves_are_found_with_no_options(name):
    source, *_, store = SEARCHES[name]
    trace = run(source)
    assert trace.solutions == run(source, solutions_in=store).solutions
    with pytest.raises(ValueError, match=f'solutions_in="{store}"'):
        _ = trace.tries
    player = play(trace)
    player.jump("next solution")
    assert not trace.found or re.fullmatch(f"Save .* in {store}.", player.caption)


def test_a_forgotten_undo_is_still_a_search():
    source = SEARCHES["finds none"][0].replace("bag.pop()", "pass")
    trace = run(source, solutions_in="hits")
    assert (trace.tries, trace.backtracks, trace.watch) == (7, 7, "bag")
    assert "Undo" not in " ".join(captions(play(trace)))


def test_undo_is_said_of_each_undo_and_of_nothing_else():
    said = captions(play(run(SEARCHES["helpers choose and undo"][0])))
    assert [text for text in said if "Undo" in text] == [text for text in said if " off cols" in text] != []
    assert "Undo" not in " ".join(captions(play(run(SEARCHES["overwritten list"][0]))))


@pytest.mark.parametrize("name", [name for name in SOURCES if "=None" not in SOURCES[name]])
def test_names_order_and_wrapping_change_nothing(name):
    original = run(SOURCES[name], **declared(name))
    for seed in range(3):
        source, names = rewritten(SOURCES[name], random.Random(seed))
        for variant in source, in_a_function(source), in_a_class(source):
            trace = run(variant, **declared(name, names))
            assert claims(trace) == claims(original), variant
            assert trace.watch == names.get(original.watch), variant


def test_a_test_of_the_base_case_is_not_a_try():
    trace, lessons = run(SEARCHES["helpers choose and undo"][0], search=True), trace_queens(6, first=True)
    assert (trace.tries, trace.backtracks, trace.solutions) == (
        lessons.tries,
        lessons.backtracks,
        lessons.solutions,
    )
    assert {call.function.name for call in trace.calls} == {"run", "put", "attacked", "down", "up"}


def test_options_choose_the_state_and_the_solutions():
    trace = run(SEARCHES["flags beside a list"][0], watch="taken")
    assert (trace.watch, trace[-1].state, len(trace.solutions)) == ("taken", [False] * 4, 9)
    assert run(NOT_SEARCHES["leaves of a tree"][0], solutions_in="leaves").solutions == [1, 2, 3, 4, 5]
    with pytest.raises(ValueError, match="no variable called 'leafs': check solutions_in="):
        run(NOT_SEARCHES["leaves of a tree"][0], solutions_in="leafs")


def test_helpers_that_do_the_work_stay_in_the_tree():
    assert sum(call.function.name == "merge" for call in run(NOT_SEARCHES["merge sort"][0]).calls) == 4


def test_what_a_decorator_prints_is_kept():
    def logged(function):
        def wrapper(*args):
            print("in", *args)
            return function(*args)

        return functools.wraps(function)(wrapper)

    down = logged(lambda n: n and down(n - 1))
    assert record(down, 2).output == "in 2\nin 1\nin 0\n"
