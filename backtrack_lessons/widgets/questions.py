"""Questions on the next step of a trace. Each wrong option is a misconception, applied to this run."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, zip_longest
from random import Random

from ..facts.run import Call
from ..facts.text import show
from ..views.view import View

RETURNS = "It returns."


@dataclass
class Question:
    step: int  # what is on show; the answer is the step after it
    prompt: str
    options: list[str]
    why: str
    answer: int = 0  # the right option is first until they are shuffled


def _inner_calls(call: Call) -> list[Call]:
    return [inner for inner in call.children if inner.is_test or inner.function is call.function]


def _on_returning(view: View, call: Call, chance: Random) -> Iterator[Question]:
    """Does a call pass on an inner answer, or the final one? Does it jump back further than one call?"""
    if not call.parent or call.first == call.last:
        return
    inner = [child for child in _inner_calls(call) if not child.is_test]
    caller, *beyond = map(view.name, islice(call.stack(), 1, 4))
    places = [name for name in [*beyond, *map(view.name, inner[-1:])] if name != caller]
    why = "A call returns to the call that made it, which is waiting just beneath it on the stack."
    if call.answer is None:
        options = [f"To {place}." for place in [caller, *places]]
        yield Question(call.last - 1, f"Where does {view.name(call)} return to?", options, why)
        return
    results = [not call.answer] if type(call.answer) is bool else [c.result for c in [*inner, call.parent]]
    right = show(call.result, 24)
    wrong = [text for text in (show(result, 24) for result in results) if text != right]
    if wrong and places:
        values, targets = (right, chance.choice(wrong)), (caller, chance.choice(places))
        options = [f"{value}, to {target}." for value in values for target in targets]
        yield Question(call.last - 1, f"What does {view.name(call)} return, and to which call?", options, why)


def _on_carrying_on(view: View, call: Call, chance: Random) -> Iterator[Question]:
    """Does a caller start again, repeat itself, skip a choice or give up?"""
    trace, inner = view.trace, _inner_calls(call)
    verb = "tries" if trace.is_search else "calls"
    choices = [f"It {verb} {view.choice(child)}." for child in inner[:12]]
    why = "A call keeps its own variables while it waits, so it carries on from just where it was."
    prompt = f"Which of these does {view.name(call)} do next?"
    for done, following, right in zip(inner[:11], [*inner[1:], None], [*choices[1:], RETURNS]):
        step = (following.first if following else call.last) - 1
        while following and step > done.last and trace[step].edits and not trace[step].undoes:
            step -= 1  # back to before the choice is made
        if choices.count(right) <= 1:
            yield Question(step, prompt, [right, RETURNS, *chance.sample(choices, len(choices))], why)


def _on_the_state(view: View, call: Call, chance: Random) -> Iterator[Question]:
    """Does returning undo a choice? Does an undo take back one choice, or two, or all?"""
    trace = view.trace
    if not trace.is_search or not call.parent or call.last + 1 >= len(trace):
        return
    around = [*islice(call.stack(), 3), *call.children[:12], *call.parent.children[:12]]
    states = list(dict.fromkeys(show(trace[other.first].state, 41) for other in around))
    if any("…" in state for state in states) or not trace[call.first - 1].edits:
        return
    moments = {
        call.first - 2: "The next step makes a choice, and the choices before it stay.",
        call.last - 1: "Returning undoes nothing by itself: the caller does that afterwards.",
        call.last: "The undo takes back only the last choice, so the call has what it began with.",
    }
    undone = trace[call.last + 1].edits and trace[call.last + 1].state == trace[call.parent.first].state
    if undone and not trace[call.last].edits and call.first < call.last:
        for step, why in moments.items():
            options = [show(trace[step + 1].state, 41), *states[:2], *chance.sample(states, len(states))]
            yield Question(step, f"What does `{trace.watch}` hold after the next step?", options, why)


def questions_about(view: View, most: int) -> list[Question]:
    trace = view.trace
    chance = Random(len(trace))
    ended = (call for call in trace.calls if call.function.recursive and call.last < len(trace))
    calls = [call for call in islice(ended, 60) if trace[call.last].kind == "return"]
    kinds = []
    for ask in _on_returning, _on_carrying_on, _on_the_state:
        questions = [question for call in calls for question in ask(view, call, chance)]
        for question in questions:
            question.options = list(dict.fromkeys(question.options))[:4]
        kinds.append([q for q in chance.sample(questions, len(questions)) if len(q.options) >= 3])
    by_step: dict[int, Question] = {}
    for in_turn in zip_longest(*kinds):
        for question in filter(None, in_turn):
            by_step.setdefault(question.step, question)
    chosen = sorted(islice(by_step.values(), most), key=lambda question: question.step)
    for question in chosen:
        right = question.options[0]
        chance.shuffle(question.options)
        question.answer = question.options.index(right)
    return chosen
