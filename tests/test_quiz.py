import pytest
from samples import MAZE_A, fib

from backtrack_lessons import predict, record, trace_maze, trace_permutations, trace_queens

TRACES = [trace_maze(MAZE_A, "URDL"), trace_queens(5), trace_permutations("ABC"), record(fib, 5)]


@pytest.mark.parametrize("trace", TRACES)
def test_the_right_option_is_what_the_trace_does_next(trace):
    questions = predict(trace).questions
    assert len(questions) == 5
    assert len({question.answer for question in questions}) > 1
    for question in questions:
        now, then = trace[question.step], trace[question.step + 1]
        right = question.options[question.answer]
        assert len(set(question.options)) == len(question.options) >= 3
        assert (" returns to " in right) == (then.kind == "return" and then.call.first <= question.step)
        if right.startswith("A new call"):
            assert then.call.parent is now.call
        if "undoes" in right:
            assert then.state == trace[then.call.first].state != now.state
        if "next choice" in right:
            assert now.call.parent in (then.call, then.call.parent)


def test_it_shows_the_step_explains_and_keeps_score():
    quiz = predict(TRACES[0])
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
    assert "too short" in predict(record(fib, 1)).message
