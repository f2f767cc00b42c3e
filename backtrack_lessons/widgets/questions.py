"""Questions on the next step of a trace. Each wrong option is a misconception, applied to this run.

Each of the three kinds of question is a function that yields all that it can ask about one call, with the
right option first. `questions_about` picks a few of them, and shuffles their options.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice, zip_longest
from random import Random
from typing import TypeVar

from ..facts.run import Call
from ..facts.text import show
from ..reading.trace import Trace
from ..views.view import View

FEWEST_OPTIONS = 3
MOST_OPTIONS = 4
MOST_CALLS = 60  # only the first calls of a run are asked about
MOST_CHOICES = 12  # and only the first choices of each call
LONGEST_RESULT = 24  # characters
LONGEST_STATE = 41
RETURNS = "It returns."
Item = TypeVar("Item")


@dataclass
class Question:
    """A multiple-choice question on what follows a step."""

    step: int  # what is on show; the answer is the step after it
    prompt: str
    options: list[str]
    why: str
    answer: int = 0  # the right option is first until they are shuffled


def questions_about(view: View, most: int) -> list[Question]:
    """A mix of questions in the order of their steps. The same run always gets the same ones."""
    chance = Random(len(view.trace))
    calls = _calls_that_return(view.trace)
    kinds = []
    for ask in _on_returning, _on_carrying_on, _on_the_state:
        questions = [question for call in calls for question in ask(view, call, chance)]
        kinds.append(_with_enough_options(_shuffled(questions, chance)))
    chosen = _one_of_each_in_turn(kinds)[:most]
    chosen.sort(key=lambda question: question.step)
    for question in chosen:
        right = question.options[0]
        chance.shuffle(question.options)
        question.answer = question.options.index(right)
    return chosen


def _calls_that_return(trace: Trace) -> list[Call]:
    ended = (call for call in trace.calls if call.function.recursive and call.last < len(trace))
    return [call for call in islice(ended, MOST_CALLS) if trace[call.last].kind == "return"]


def _with_enough_options(questions: list[Question]) -> list[Question]:
    """Drop repeated and spare options, and then the questions that are left with too few."""
    kept = []
    for question in questions:
        question.options = list(dict.fromkeys(question.options))[:MOST_OPTIONS]
        if len(question.options) >= FEWEST_OPTIONS:
            kept.append(question)
    return kept


def _one_of_each_in_turn(kinds: list[list[Question]]) -> list[Question]:
    """The first of each kind, then the second of each, and so on. No step is asked about twice."""
    in_turn = chain.from_iterable(zip_longest(*kinds))
    by_step: dict[int, Question] = {}
    for question in filter(None, in_turn):
        by_step.setdefault(question.step, question)
    return list(by_step.values())


def _shuffled(items: list[Item], chance: Random) -> list[Item]:
    return chance.sample(items, len(items))


def _inner_calls(call: Call) -> list[Call]:
    """Its recursive calls, and the tests such as `safe(...)` that turned one of its choices down."""
    return [inner for inner in call.children if inner.is_test or inner.function is call.function]


def _on_returning(view: View, call: Call, chance: Random) -> Iterator[Question]:
    """Does a call pass on an inner answer, or the final one? Does it jump back further than one call?"""
    if not call.parent or call.first == call.last:
        return
    inner = [child for child in _inner_calls(call) if not child.is_test]
    right_place = view.name(call.parent)
    further_back = islice(call.stack(), 2, 4)
    other_places = map(view.name, [*further_back, *inner[-1:]])
    wrong_places = [place for place in other_places if place != right_place]
    step = call.last - 1
    why = "A call returns to the call that made it, which is waiting just beneath it on the stack."
    if call.answer is None:
        options = [f"To {place}." for place in [right_place, *wrong_places]]
        yield Question(step, f"Where does {view.name(call)} return to?", options, why)
        return
    right_value = show(call.result, LONGEST_RESULT)
    wrong_values = [value for value in _tempting_values(call, [*inner, call.parent]) if value != right_value]
    if wrong_values and wrong_places:
        values = right_value, chance.choice(wrong_values)
        places = right_place, chance.choice(wrong_places)
        options = [f"{value}, to {place}." for value in values for place in places]
        yield Question(step, f"What does {view.name(call)} return, and to which call?", options, why)


def _tempting_values(call: Call, neighbours: list[Call]) -> list[str]:
    """What a student might think that a call returns."""
    if type(call.answer) is bool:
        return [str(not call.answer)]
    return [show(neighbour.result, LONGEST_RESULT) for neighbour in neighbours]


def _on_carrying_on(view: View, call: Call, chance: Random) -> Iterator[Question]:
    """Does a caller start again, repeat itself, skip a choice or give up?"""
    inner = _inner_calls(call)
    verb = "tries" if view.trace.is_search else "calls"
    choices = [f"It {verb} {view.choice(child)}." for child in inner[:MOST_CHOICES]]
    prompt = f"Which of these does {view.name(call)} do next?"
    why = "A call keeps its own variables while it waits, so it carries on from just where it was."
    for number, done in enumerate(inner[: MOST_CHOICES - 1], start=1):
        if number < len(inner):
            right = choices[number]
            step = _before_the_choice(view.trace, done, following=inner[number])
        else:
            right = RETURNS
            step = call.last - 1
        is_unambiguous = choices.count(right) <= 1
        if is_unambiguous:
            yield Question(step, prompt, [right, RETURNS, *_shuffled(choices, chance)], why)


def _before_the_choice(trace: Trace, done: Call, following: Call) -> int:
    """The last step between two inner calls that gives nothing away: before `queens.append(col)`, say."""
    step = following.first - 1
    while step > done.last and trace[step].edits and not trace[step].undoes:
        step -= 1
    return step


def _on_the_state(view: View, call: Call, chance: Random) -> Iterator[Question]:
    """Does returning undo a choice? Does an undo take back one choice, or two, or all?"""
    trace = view.trace
    if not trace.is_search or not call.parent or call.last + 1 >= len(trace):
        return
    if not _lies_between_a_choice_and_its_undo(trace, call, call.parent):
        return
    callers = islice(call.stack(), 3)
    nearby = [*callers, *call.children[:MOST_CHOICES], *call.parent.children[:MOST_CHOICES]]
    states = list(dict.fromkeys(_state(trace, other.first) for other in nearby))
    is_any_cut_short = "…" in "".join(states)
    if is_any_cut_short:
        return
    reasons = {
        call.first - 2: "The next step makes a choice, and the choices before it stay.",
        call.last - 1: "Returning undoes nothing by itself: the caller does that afterwards.",
        call.last: "The undo takes back only the last choice, so the call has what it began with.",
    }
    for step, why in reasons.items():
        options = [_state(trace, step + 1), *states[:2], *_shuffled(states, chance)]
        yield Question(step, f"What does `{trace.watch}` hold after the next step?", options, why)


def _lies_between_a_choice_and_its_undo(trace: Trace, call: Call, caller: Call) -> bool:
    """As in `path.append(x)`, `search(path)`, `path.pop()`, each of which has steps of its own."""
    before = trace[call.first - 1]
    after = trace[call.last + 1]
    has_a_plain_return = call.first < call.last and not trace[call.last].edits
    is_undone = after.edits and after.state == trace[caller.first].state
    return before.edits and has_a_plain_return and is_undone


def _state(trace: Trace, index: int) -> str:
    return show(trace[index].state, LONGEST_STATE)
