"""The caption for a step of any function. Each kind of step has a function here, listed in `SENTENCES`."""

import re
from collections.abc import Callable

from ..facts.history import History, text_at
from ..facts.run import Call, Decision, Kind, Step
from ..facts.text import shorten, show
from ..reading.trace import Trace
from .changes import changes_in
from .conditions import decision_as_a_step
from .reasons import reason, reason_for_calling, working

BRIEF = 30  # characters of a call that is not the subject of its sentence
LONG = 100  # characters of a sentence, after which nothing is added to it


def caption(trace: Trace, index: int) -> str:
    """What happens at one step, in a sentence or two."""
    step = trace[index]
    sentence = SENTENCES[step.kind](trace, step)
    is_a_solution = trace.knows_solutions and index in trace.solved_at
    return f"A solution! {sentence}" if is_a_solution else sentence


def briefly(call: Call) -> str:
    """A call that is not the subject of a sentence. A long one loses the arguments that never change."""
    if len(repr(call)) <= BRIEF:
        return repr(call)
    names = [name for name in call.function.parameters if name != "self"]
    texts = [call.shown(name) if _tells_calls_apart(call, name) else "…" for name in names]
    arguments = re.sub("…(, …)+", "…", ", ".join(filter(None, texts)))  # An empty *args has no text.
    return f"{call.name}({arguments})" if len(arguments) <= BRIEF else f"{call.name}(…)"


def _tells_calls_apart(call: Call, name: str) -> bool:
    """Whether an argument differs between calls. If none does, a list that they all change has to do."""
    value, function = call.given.get(name), call.function
    if len(function.constant) < len(function.parameters):
        return name not in function.constant
    return type(value) is History and len(value.times) > 1 and name not in function.by_name


def _opening(call: Call) -> str:
    return f"{briefly(call.parent)} calls {call}" if call.parent else f"Start by calling {call}"


def _calling(trace: Trace, step: Step) -> str:
    call = step.call
    why = reason_for_calling(call)
    if why:
        return f"{_opening(call)}, {why}."
    return f"{_opening(call)}, and waits for it." if call.parent else f"{_opening(call)}."


def _running_a_line(trace: Trace, step: Step) -> str:
    if isinstance(step.detail, Decision):
        return f"{decision_as_a_step(step.call.function.source, step.detail)}."
    return _changing(trace, step)


def _turning_down(trace: Trace, step: Step) -> str:
    return f"{step.call} answers {step.call.result}."


def _changing(trace: Trace, step: Step) -> str:
    return f"{changes_in(step)}."


def _saving(trace: Trace, step: Step) -> str:
    saves_just_one = len(step.changes) == len(step.changes[0].new) == 1
    if not saves_just_one:
        return _changing(trace, step)
    if trace.knows_solutions:  # The player's small print says where they are saved.
        return f"Save {show(step.detail)}."
    return f"Save {show(step.detail)} in {trace.saves_in}."


def _printing(trace: Trace, step: Step) -> str:
    return f"{step.call} prints: {shorten(str(step.detail).rstrip(), LONG)}"


def _yielding(trace: Trace, step: Step) -> str:
    return f"{step.call} yields {show(step.detail)}, and pauses."


def _returning(trace: Trace, step: Step) -> str:
    call = step.call
    returns, because = _ending(call)
    if step.edits:  # The call's last change has been merged with its return.
        return f"{changes_in(step)}, and {briefly(call)} {returns}{because}."
    if trace[call.first] is step:
        return f"{_opening(call)}, which {returns} straight away{because}."
    subject = briefly(call) if because else repr(call)
    sentence = f"{subject} {returns}{because}."
    if not call.parent:
        return f"{sentence} That was the first call, so the run is over."
    return f"{sentence} Next, back to {briefly(call.parent)}." if len(sentence) < LONG else sentence


def _ending(call: Call) -> tuple[str, str]:
    """How a call ends and why, such as "returns 1" and ", because `n == 0`". The second may be empty."""
    sum_, why = working(call), reason(call)
    returns = f"returns {sum_ or text_at(call.answer, call.ended, 44)}" if has_an_answer(call) else "finishes"
    is_explained_by_its_sum = sum_ and call.inner
    because = f", {why}" if why and not is_explained_by_its_sum else ""
    return returns, because


def has_an_answer(call: Call) -> bool:
    """Whether a call "returns" something. One whose function never returns a value just "finishes"."""
    return call.answer is not None or call.function.source.returns_a_value


def _raising(trace: Trace, step: Step) -> str:
    return f"{step.call} ends with an error, {step.detail}, and passes it to its caller."


def _stopping(trace: Trace, step: Step) -> str:
    return f"The run stops here, in {step.call}."


SENTENCES: dict[Kind, Callable[[Trace, Step], str]] = {
    "call": _calling,
    "line": _running_a_line,
    "test": _turning_down,
    "change": _changing,
    "solution": _saving,
    "print": _printing,
    "yield": _yielding,
    "return": _returning,
    "raise": _raising,
    "stop": _stopping,
}
