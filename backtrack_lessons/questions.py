"""Finds the telling moments of a trace, and asks what happens next at each."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice, zip_longest
from random import Random

from .trace import Call, Trace

RESTART = "The search starts again from the beginning."


@dataclass
class Question:
    step: int  # what is on show; the answer is the step after it
    options: list[str]
    answer: int
    why: str


Moment = tuple[list[str], str]  # the options with the right one first, and the reason


def _moment(trace: Trace, index: int, name: Callable[[Call], str]) -> tuple[str, Moment] | None:
    now, then = trace[index], trace[index + 1]
    call, caller = then.call, then.call.parent
    if then.kind == "return" and caller and call.first <= index and not call.refused:
        back = f"Go back one call, to {name(caller)}."
        further = [f"Go back two calls at once, to {name(caller.parent)}."] if caller.parent else []
        if now.kind == "solution":
            why = "Saving a solution ends only that one call. Its caller is still waiting, and goes on."
            return "solution", ([back, "The search stops: it has a solution.", RESTART, *further], why)
        if call.result is True or not trace.is_search:
            why = "An answer goes only to the call that asked for it, so it travels back one call at a time."
            return "answer", ([back, "Every call ends at once: the answer is known.", RESTART, *further], why)
        why = "A call that has run out of choices returns to its own caller, which remembers where it was."
        return "dead end", ([back, "The search stops: this is a dead end.", RESTART, *further], why)
    waiting = now.call.parent
    next_owner = call.parent if call.first == index + 1 else call
    is_choice = call.first == index + 1 or (
        then.kind == "change" and trace[min(index + 2, len(trace) - 1)].kind == "call"
    )
    if now.call.refused and waiting and next_owner is waiting and is_choice:
        retreat = [f"Go back to {name(waiting.parent)}."] if waiting.parent else []
        why = "One refused choice is not a dead end. A call gives up only when it has no choices left."
        return "refusal", (
            [f"Try the next choice in {name(waiting)}.", "The search stops: it is stuck.", RESTART, *retreat],
            why,
        )
    if then.kind == "call" and caller is now.call and now.kind in ("change", "call") and caller.parent:
        right = f"A new call begins, while {name(caller)} waits."
        wrong = [
            f"A new call begins and replaces {name(caller)}.",
            f"Go back to {name(caller.parent)}.",
            RESTART,
        ]
        return "deeper", ([right, *wrong], "A call that makes another is not over: it waits on the stack.")
    return None


def _spaced(items: list[Question]) -> Iterator[Question]:
    """The first, and then ever later ones, so that two questions of a kind are not alike."""
    return (items[2**power - 1] for power in range(len(items).bit_length()))


def questions_about(trace: Trace, most: int, name: Callable[[Call], str] = repr) -> list[Question]:
    kinds: dict[str, list[Question]] = {
        kind: [] for kind in ("dead end", "refusal", "solution", "answer", "deeper")
    }
    early = range(min(len(trace) - 1, 400))
    landmarks = [at + shift for at in trace.backtracked_at[:20] + trace.solved_at[:20] for shift in (-1, 0)]
    for index in sorted({*early, *(at for at in landmarks if 0 <= at < len(trace) - 1)}):
        if found := _moment(trace, index, name):
            kind, (options, why) = found
            shuffled = Random(index).sample(options, len(options))
            kinds[kind].append(Question(index, shuffled, shuffled.index(options[0]), why))
    # Near the start, "go back" and "start again" look alike, so deeper moments come first.
    for questions in kinds.values():
        questions.sort(key=lambda question: trace[question.step + 1].call.depth < 3)
    in_turn = (
        question for batch in zip_longest(*map(_spaced, kinds.values())) for question in batch if question
    )
    return sorted(islice(in_turn, most), key=lambda question: question.step)
