import pytest
from samples import MAZE_A, fib

from backtrack_lessons import Maze, predict, record, trace_maze, trace_permutations, trace_queens
from backtrack_lessons.showing.scene import Scene
from backtrack_lessons.widgets.questions import questions_about


def many_traces():
    yield from (trace_maze(Maze.random(7, 9, seed=seed)) for seed in range(30))
    yield from (trace_queens(n, first) for n in range(4, 8) for first in (False, True))
    yield from (trace_permutations(word) for word in ["ABC", "ABCD", "STACK", [1, 2, 3, 4]])
    yield from (record(fib, n) for n in range(5, 12))
    yield from (record(climb, stairs, [], [], solutions_in="found") for stairs in range(4, 10))


def climb(stairs, strides, found):
    if sum(strides) == stairs:
        found.append(strides[:])
    for stride in 1, 2, 3:
        if sum(strides) + stride <= stairs:
            strides.append(stride)
            climb(stairs, strides, found)
            strides.pop()


@pytest.fixture(scope="module")
def asked():
    views = [Scene(trace).narrator for trace in many_traces()]
    return [(view, question) for view in views for question in questions_about(view, 5)]


def test_the_right_option_is_what_the_trace_does_next(asked):
    assert len(asked) == 5 * len({view for view, _ in asked})
    for view, question in asked:
        then, right = view.trace[question.step + 1], question.options[question.answer]
        assert len(set(question.options)) == len(question.options) >= 3
        if "hold" in question.prompt:
            assert right == repr(then.state)
        elif right == "It returns.":
            assert then.kind == "return"
            assert view.name(then.call) in question.prompt
        elif right.startswith("It "):
            begun = next(call for call in view.trace.calls if call.first > question.step)
            assert right.endswith(f" {view.choice(begun)}.")
            assert view.name(begun.parent) in question.prompt
        else:
            opening = "To" if then.call.result is None else f"{then.call.result}, to"
            assert (then.kind, right) == ("return", f"{opening} {view.name(then.call.parent)}.")
    assert {question.prompt.split()[0] for _, question in asked} == {"What", "Where", "Which"}


def shares_most_words(options):
    return max(options, key=lambda one: sum(len({*one.split()} & {*other.split()}) for other in options))


STRATEGIES = {
    "first": lambda options: options[0],
    "last": lambda options: options[-1],
    "longest": lambda options: max(options, key=len),
    "shortest": lambda options: min(options, key=len),
    "second longest": lambda options: sorted(options, key=len)[-2],
    "first in the alphabet": min,
    "last in the alphabet": max,
    "most like the others": shares_most_words,
    "says False": lambda options: max(options, key=lambda option: "False" in option),
    "says True": lambda options: max(options, key=lambda option: "True" in option),
    "never returns": lambda options: min(options, key=lambda option: option == "It returns."),
}


@pytest.mark.parametrize("name", STRATEGIES)
def test_no_fixed_strategy_does_much_better_than_chance(asked, name):
    score = sum(STRATEGIES[name](q.options) == q.options[q.answer] for _, q in asked)
    by_chance = sum(1 / len(question.options) for _, question in asked)
    assert score < by_chance + 0.1 * len(asked)


def test_it_shows_the_step_explains_and_keeps_score():
    quiz = predict(trace_maze(MAZE_A, "URDL"))
    for number, question in enumerate(quiz.questions):
        assert quiz.index == question.step
        picture = quiz.png
        quiz.options[(question.answer + number % 2) % len(question.options)].click()
        quiz.options[question.answer].click()  # a second guess does not count
        assert (quiz.index, quiz.score) == (question.step + 1, number // 2 + 1)
        assert quiz.png != picture
        assert question.why in quiz.message
        quiz.next_button.click()
    assert (quiz.number, quiz.score) == (0, 0)


def test_a_run_with_nothing_to_ask():
    quiz = predict(record(fib, 1))
    assert "too short" in quiz.message
    assert quiz.question is None
    quiz.answer(0)
    quiz.next()
    assert quiz.score == 0


def test_no_explanation_says_which_line_comes_next(asked):
    """Between two steps other lines may run, such as a loop's."""
    explanations = {question.why for _, question in asked}
    assert len(explanations) == 5
    assert not any("next line" in why for why in explanations)
