"""Finds the telling moments of a trace, and asks what happens next at each."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from itertools import zip_longest
from random import Random

from ..trace import Call, Trace

RESTART = "Everything starts again from the first call."
# For each kind of moment, most telling first: what happens, a misconception, and the reason.
MOMENTS = {
    "dead end": (
        "{this} returns to {caller}.",
        "The search stops: this is a dead end.",
        "A call that has run out of choices returns to its own caller, which remembers where it was.",
    ),
    "undo": (
        "{this} undoes its last choice.",
        "{this} keeps its last choice, and adds another.",
        "Returning undoes nothing by itself. The caller takes its choice back before it tries the next.",
    ),
    "refusal": (
        "{this} tries its next choice.",
        "The search stops: it is stuck.",
        "One refused choice is not a dead end. A call gives up only when it has no choices left.",
    ),
    "solution": (
        "{this} returns to {caller}.",
        "The search stops: it has a solution.",
        "Saving a solution ends only that one call. Its caller is still waiting, and goes on.",
    ),
    "answer": (
        "{this} returns to {caller}.",
        "Every call ends at once: the answer is known.",
        "An answer goes only to the call that asked for it, so it travels back one call at a time.",
    ),
    "deeper": (
        "A new call begins, while {this} waits.",
        "A new call begins, and replaces {this}.",
        "A call that makes another is not over: it waits on the stack.",
    ),
}


@dataclass
class Question:
    step: int  # what is on show; the answer is the step after it
    options: list[str]
    answer: int
    why: str
    prompt: str = "What happens next?"


def _moment(trace: Trace, index: int) -> tuple[str, Call] | None:
    """What kind of moment follows a step, and which call acts in it."""
    now, then = trace[index], trace[index + 1]
    is_new, just_returned = then.call.first == index + 1, now.kind == "return" and not now.call.refused
    actor = then.call.parent if is_new else then.call
    if not actor or not actor.parent:
        return None
    if then.kind == "return" and not is_new:
        if now.kind == "solution":
            return "solution", actor
        if actor.result or not trace.is_search:
            return ("answer", actor) if just_returned else None
        return ("dead end", actor) if actor.children and not just_returned else None
    if then.kind == "change" and just_returned and then.state == trace[actor.first].state:
        return "undo", actor
    makes_a_choice = then.kind == "change" and trace[min(index + 2, len(trace) - 1)].kind == "call"
    if now.call.refused and now.call.parent is actor and (is_new or makes_a_choice):
        return "refusal", actor
    if then.kind == "call" and actor is now.call and now.kind in ("change", "call"):
        return "deeper", actor
    return None


def _question(index: int, kind: str, actor: Call, name: Callable[[Call], str]) -> Question:
    right, wrong, why = MOMENTS[kind]
    names = dict(zip(["this", "caller", "beyond"], map(name, actor.stack())))
    options = [right, wrong, RESTART]
    if "{caller}" not in right:
        options.append("{this} gives up, and returns.")
    elif "beyond" in names:
        options.append("{this} jumps two calls back, to {beyond}.")
    texts = [option.format(**names) for option in options]
    texts = ["T" + text[1:] if text.startswith("the ") else text for text in texts]
    shuffled = Random(index).sample(texts, len(texts))
    return Question(index, shuffled, shuffled.index(texts[0]), why)


def questions_about(trace: Trace, most: int, name: Callable[[Call], str]) -> list[Question]:
    landmarks = [at + shift for at in trace.backtracked_at[:20] + trace.solved_at[:20] for shift in (-1, 0)]
    found: dict[str, list[tuple[int, str, Call]]] = defaultdict(list)
    for index in sorted({*range(400), *landmarks}):
        if 0 <= index < len(trace) - 1 and (moment := _moment(trace, index)):
            kind, actor = moment
            found[kind].append((index, kind, actor))
    # Near the first call, "go back" and "start again" look alike, so deeper moments come first.
    ranked = [sorted(found[kind], key=lambda moment: moment[2].depth < 2) for kind in MOMENTS]
    in_turn = [moment for batch in zip_longest(*ranked) for moment in batch if moment]
    return [_question(index, kind, actor, name) for index, kind, actor in sorted(in_turn[:most])]
