"""Reasons and workings are held to a tracer that notes what each test really gave."""

import ast
import copy
import inspect
import linecache
import random
import re

import pytest
import textbook
from samples import captions
from textbook import TEXTBOOK

from backtrack_lessons import play, record
from backtrack_lessons.wording.reasons import reason, reason_for_calling, working

OPPOSITES = {" not in ": " in ", " != ": " == ", " is not ": " is "}


def define(source):
    file = f"cell-{hash(source)}"
    linecache.cache[file] = len(source), None, source.splitlines(keepends=True), file
    exec(compile(source, file, "exec"), names := {"__name__": "cell"})
    return names


class Tracer(ast.NodeTransformer):
    """Rewrites a program so that each call notes the outcomes of its tests and of its loops."""

    def __init__(self):
        self.calls, self.running = [], []

    def visit_FunctionDef(self, node):
        self.generic_visit(node)
        entered = ast.withitem(ast.parse(f"tracer.enter({node.name!r})", mode="eval").body)
        node.body = [ast.With([entered], node.body)]
        return node

    def noted(self, how, node, visit=None):
        call = ast.parse(f"tracer.{how}({ast.unparse(node)!r})", mode="eval").body
        call.args.append((visit or self.visit)(node))
        return call

    def visit_test(self, node):
        if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not):
            call = ast.parse(f"tracer.test({ast.unparse(node)!r})", mode="eval").body
            call.args.append(ast.UnaryOp(node.op, self.visit_test(node.operand)))
            return call
        return self.noted("test", node)

    def visit_If(self, node):
        test, node.test = self.visit_test(node.test), ast.Constant(0)
        self.generic_visit(node).test = test
        return node

    visit_IfExp = visit_While = visit_If

    def visit_Compare(self, node):
        return self.noted("test", node, visit=self.generic_visit)

    def visit_BoolOp(self, node):
        return ast.BoolOp(node.op, list(map(self.visit_test, node.values)))

    def visit_For(self, node):
        items, node.iter = self.noted("loop", node.iter), ast.Constant(0)
        self.generic_visit(node).iter = items
        return node

    visit_comprehension = visit_For

    def enter(self, name):
        self.calls.append((name, notes := {}))
        self.running.append(notes)
        return self

    def __enter__(self):
        pass

    def __exit__(self, *_):
        self.running.pop()

    def test(self, text, value):
        if self.running:
            self.running[-1].setdefault(text, set()).add(bool(value))
            for one, other in OPPOSITES.items():
                if text.count(one) == 1:
                    self.running[-1].setdefault(text.replace(one, other), set()).add(not value)
        return value

    def loop(self, text, items):
        notes = self.running[-1] if self.running else {}
        notes[f"loop {text}"] = "empty"
        for item in items:
            notes[f"loop {text}"] = "left early"
            yield item
        notes[f"loop {text}"] = notes[f"loop {text}"].replace("left early", "ran out")


def traced(source, name, args):
    tracer = Tracer()
    tree = ast.fix_missing_locations(tracer.visit(ast.parse(source)))
    exec(compile(tree, "<traced>", "exec"), names := {"tracer": tracer, "__name__": "textbook"})
    del tracer.calls[:]
    names[name](*(names["TEXTBOOK"][name][1] if args is None else copy.deepcopy(args)))
    return tracer.calls


def check_reasons(trace, truth):
    """Gives the number of claims that were checked."""
    claims = 0
    assert [call.function.name for call in trace.calls] == [name for name, _ in truth]
    for call, (_, notes) in zip(trace.calls, truth):
        whys = [reason(call), *(reason_for_calling(inner) for inner in call.inner)]
        why = " ".join(filter(None, whys))
        for loop, quoted, values, verdict in re.findall(
            r"(loop over )?`([^`]*)`(?: \((.*?)\))?( is false| is empty| matches `.*`)?", why
        ):
            if "matches" in verdict:
                continue
            claims += 1
            text = ast.unparse(ast.parse(quoted))
            if loop or verdict == " is empty":
                assert notes[f"loop {text}"] in (["empty", "ran out"] if loop else ["empty"]), (call, why)
            else:
                assert (not verdict) in notes[text], (call, why)
                assert not values or eval(values) == (not verdict), (call, why)
        if (sums := working(call)) and "…" not in sums:
            left, right = sums.split(" = ")
            assert eval(left) == pytest.approx(eval(right)) == call.result
    return claims


@pytest.mark.parametrize("name", TEXTBOOK)
def test_each_textbook_program_gives_the_true_reason_for_its_base_case(name):
    function, args, _ = TEXTBOOK[name]
    trace = record(function, *args)
    claims = check_reasons(trace, traced(inspect.getsource(textbook), name, None))
    base_cases = [call for call in trace.calls if call.function.recursive and not call.inner]
    assert all(reason(call) or working(call) for call in base_cases)
    assert claims or name in ("total", "census")


def random_block(chance, depth):
    tests = ["n < 2", "n % 2 == 0", "k != 1", "not seen", "n not in seen", "k > n", "len(seen) >= 2"]
    lines = []
    for _ in range(chance.randint(1, 3)):
        test = chance.choice(["{}", "{}", "{} or {}", "{} and {}", "not ({} and {})"])
        test = test.format(*chance.sample(tests, 2))
        inner = ["    " + line for line in random_block(chance, depth - 1)] if depth else ["    pass"]
        lines += chance.choice(
            [
                [f"if {test}:", *inner],
                [f"if {test}:", *inner, "else:", "    k = n"],
                [f"if {test}:", "    return 1", f"elif {chance.choice(tests)}:", *inner],
                [f"if {test}: return"],
                [f"if {test}: k += 1"],
                ["for k in range(n):", *inner, *chance.choice([[], [f"    if {test}:", "        break"]])],
                ["while k < n:", "    k += 1"],
                ["seen.append(n)"],
                ["k = 1"],
                ["if n > 0:", "    run(n - 1, k, seen)"],
            ]
        )
    ends = ["return", "return k + n", f"return 2 if {test} else 3", f"return {test}", "pass", "pass", "pass"]
    return [*lines, chance.choice(ends)][: len(lines) + chance.randint(0, 1)]


def test_random_programs_get_only_true_reasons():
    claims = 0
    for seed in range(300):
        chance = random.Random(seed)
        source = "\n    ".join(["def run(n, k, seen):", *random_block(chance, 2)]) + "\n"
        function = define(source)["run"]
        for args in (0, 0, []), (2, 1, [1]), (3, 4, [3, 0]):
            claims += check_reasons(record(function, *args), traced(source, "run", args))
    assert claims > 500


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("gcd", "which returns 12 straight away, because `b == 0`."),
        ("locate", "because `lo > hi` (3 > 2)."),
        ("locate", "calls locate(data, 6, 0, 4), because `data[middle] > wanted` (13 > 6)."),
        ("stairs", "which returns 2 straight away, because `n in known`."),
        ("way_out", 'because `plan[y][x] == "#"`.'),
        ("way_out", "because `0 <= y < len(plan)` is false: y is 4, len(plan) is 4."),
        ("sudoku", "because its loop over `range(1, 5)` has nothing left."),
        ("heaviest", "returns max(7, 5 + 2) = 7."),
        ("total", "because `digits` matches `[]`."),
        ("graft", "branch.low is now Branch(key=5)."),
        ("census", "Branch(key=3, …).size() calls Branch(key=1).size()"),
        ("towers", "Take 1 off pegs[0], which is now [3, 2]; add 1 to pegs[2], which is now [1]."),
    ],
)
def test_the_words_of_a_caption(name, words):
    function, args, _ = TEXTBOOK[name]
    assert any(words in caption for caption in captions(play(record(function, *args))))


def test_the_working_has_a_value_as_it_was_before_an_inner_call_changed_it():
    def bump(n, box):
        if n == 0:
            box[0] += 10
            return 0
        return box[0] + bump(n - 1, box)

    trace = record(bump, 1, [1])
    assert (trace.result, working(trace.calls[0])) == (1, "1 + 0 = 1")


def test_a_function_with_text_at_the_left_edge_and_a_lambda_have_reasons():
    source = (
        "class Sums:\n    def down(self, n):\n# at the edge\n        if n == 0:\n            return 0\n"
        "        return n + self.down(n - 1)\nfact = lambda n: 1 if n == 0 else n * fact(n - 1)\n"
    )
    names = define(source)
    for function, sums in (names["Sums"]().down, "3 + 3 = 6"), (names["fact"], "3 * 2 = 6"):
        trace = record(function, 3)
        assert (reason(trace.calls[-1]), working(trace.calls[0])) == ("because `n == 0`", sums)


@pytest.mark.parametrize(
    ("body", "why"),
    [
        ("if n < 1:|    out = 0|else:|    out = down(n - 1)|return out", "because `n < 1` (0 < 1)"),
        (
            "try:|    return 1 // n + down(n - 1)|except ArithmeticError:|    return 0",
            "caught `ArithmeticError`",
        ),
    ],
)
def test_other_shapes_of_a_base_case(body, why):
    trace = record(define("\n    ".join(["def down(n):", *body.split("|")]) + "\n")["down"], 2)
    assert why in reason(trace.calls[-1])


def test_a_test_that_only_let_a_call_go_on_is_not_its_reason():
    for ending in "    return 0", "return 0":
        lines = ["def down(n):", "if n < 9:", "    if n > 0:", "        down(n - 1)", ending]
        trace = record(define("\n    ".join(lines) + "\n")["down"], 1)
        assert reason(trace.calls[-1]) == "because `n > 0` is false: n is 0"
    trace = record(define("def down(n):\n    if n: return down(n - 1)\n    return 0\n")["down"], 1)
    assert reason(trace.calls[0]) is None


def test_with_no_source_there_is_no_reason():
    exec("def down(n):\n    return 0 if n == 0 else down(n - 1)", names := {})
    assert "because" not in " ".join(captions(play(record(names["down"], 2))))


SET_UP = """
class Node:
    right, count, size = None, 0, 0
    def attach(self):
        self.right = Node()
node, memo, grid, found, best = Node(), {}, [[0]], [], 9
def is_free():
    return grid[0][0] == 0
def note(n):
    memo[n] = 1
def keep(n):
    global best
    best = n
"""


@pytest.mark.parametrize(
    ("test", "change", "still_holds"),
    [
        ("n not in memo", "memo[n] = 1", False),
        ("n not in memo", "note(n)", False),
        ("node.right is None", "node.right = Node()", False),
        ("node.right is None", "node.attach()", False),
        ("grid[0][0] == 0", "grid[0][0] = 2", False),
        ("is_free()", "grid[0][0] = 2", False),
        ("n < best", "best = n", False),
        ("n < best", "keep(n)", False),
        ("n > 0", "n = 0", False),
        ("n not in memo", "found.append(n)", True),
        ("is_free()", "found.append(n)", True),
        ("node.size == 0", "node.count += 1", True),
        ("n == 1", "grid[0][0] = 2", True),
    ],
)
def test_a_reason_is_given_only_while_it_is_true(test, change, still_holds):
    head = (
        f"{SET_UP}def run(n):\n    global best\n    if n is None: return\n    if {test}:\n        {change}\n"
    )
    ended = record(define(f"{head}        return 1\n")["run"], 1).calls[0]
    assert (test in (reason(ended) or "")) == still_holds
    forked = record(define(f"{head}        run(None)\n    else:\n        run(None)\n")["run"], 1).calls[-1]
    assert (test in (reason_for_calling(forked) or "")) == still_holds


def test_a_match_is_no_reason_once_its_subject_has_changed():
    def look_up(key, memo, into):
        match memo.get(key):
            case None:
                into[key] = 1
                return 1

    memo = {}
    assert reason(record(look_up, 1, memo, {}).calls[0]) == "because `memo.get(key)` matches `None`"
    assert reason(record(look_up, 1, memo, memo).calls[0]) is None


def test_a_test_that_only_led_to_another_functions_call_is_no_reason():
    def even(n):
        return True if n == 0 else odd(n - 1)

    def odd(n):
        return False if n == 0 else even(n - 1)

    assert list(map(reason, record(even, 3).calls)) == [None, None, None, "because `n == 0`"]


def test_a_base_case_keeps_its_reason_beside_the_test_that_chose_its_answer():
    def score(stones, is_mine):
        if stones == 0:
            return -1 if is_mine else 1
        return score(stones - 1, not is_mine)

    assert reason(record(score, 1, True).calls[-1]) == "because `stones == 0`, and `is_mine` is false"


def test_a_clause_for_several_errors_does_not_say_which_was_caught():
    def look_up(table):
        try:
            return table[0]
        except (KeyError, TypeError):
            return 0

    assert reason(record(look_up, {}).calls[0]) == "because it caught an error"
