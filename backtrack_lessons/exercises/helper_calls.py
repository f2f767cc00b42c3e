"""Looks inside the helper, where the checked function only starts the recursion off:

    def can_share(numbers):
        return share(numbers, 0, 0, 0)

The exercise knows nothing of `share`, so none of its calls can be called wrong. But the run does show which
of them dropped an answer, or first gave the True or the None that came out at the top.
"""

from ..facts.run import Call
from ..facts.text import show
from ..reading.trace import Trace
from .exercise import Fault
from .hints import dropped_answer, is_ignored, missing_answer
from .phrases import how_it_came_to, how_it_ended, spelled_out, where_called


def _telling_call(trace: Trace, calls: list[Call], saves: bool) -> tuple[Call, str]:
    """The call of the helper to look at, and the reason."""
    outermost = max(calls, key=lambda call: call.last - call.first)
    if not saves and not is_ignored(outermost):
        for call in calls:
            # Dropping a False or a 0 may do no harm, and nothing here knows whether this call is wrong.
            successes = filter(lambda inner: inner.result, call.inner)
            if hint := dropped_answer(call, successes):
                return call, hint
            if call.answer is trace.returned is None:
                return call, missing_answer(trace, call) or "That is the first None."
            if call.answer is trace.returned is True:
                return call, "That is the first True."
    return outermost, ""


def _is_about_the_helper(trace: Trace, saves: bool) -> bool:
    """Whether the way that the run ended could come from the helper's answers."""
    if trace.cause:
        return "NoneType" in str(trace.error)  # The place of any other crash says more.
    if trace.returned is None and not saves:
        # The wrapper may have no `return`, or return the answer of a helper that only fills a list.
        return bool(trace[0].call.returned) and trace.main.source.returns_a_value
    return True


def _stray_save(trace: Trace, expected: object) -> Fault | None:
    """The helper fills the list that is returned, and adds something that the model answer does not have."""
    if isinstance(expected, list) and trace.found == trace.returned:
        for index, item in zip(trace.solved_at, trace.found):
            if item not in expected:
                fact = f"the helper saves {show(item)}, which is not in the model answer"
                return index, f"{fact}. {how_it_came_to(trace[index])}"
    return None


def look_in_the_helper(trace: Trace, saves: bool, expected: object) -> Fault | None:
    """A step in the function that recurses, and words for it. None if the checked function is that one."""
    helper = trace.main
    calls = [call for call in trace.returns if call.function is helper]
    if helper is trace[0].call.function or not calls or not _is_about_the_helper(trace, saves):
        return None
    if stray := _stray_save(trace, expected):
        return stray
    call, hint = _telling_call(trace, calls, saves)
    ending = f"returns {show(call.result)}" if helper.source.returns_a_value else "has finished"
    sentences = [
        f"the helper {spelled_out(call)} {ending}.",
        how_it_ended(call),
        hint,
        f"`{helper.name}` is first called at {where_called(helper.first_calls[0])}.",
    ]
    return call.last, " ".join(filter(None, sentences))
