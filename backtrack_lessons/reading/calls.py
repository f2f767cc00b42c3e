"""How the calls of a run stand to each other: which is the main one, and which works for which."""

from ..facts.run import Call, Run, Step

ENDINGS = "return", "raise", "test"  # the kinds of step that end a call


def owner(call: Call) -> Call:
    """The recursive call that a helper works for, or else the call itself."""
    caller: Call | None = call
    while caller:
        if caller.function.recursive:
            return caller
        caller = caller.parent
    return call


def first_recursive_call(run: Run) -> Call:
    """The first call of the function that calls itself, or would on another input; or else the first call.

    If `solve` uses a recursive `is_safe`, it is `solve`: the one that works for the fewest of the others.
    """
    firsts = [function.first_calls[0] for function in run.functions]
    recursive = [call for call in firsts if call.function.recursive or call.function.names_itself]

    def rank(call: Call) -> tuple[int, bool, bool]:
        function = call.function
        others = [other.function for other in recursive if other is not call]
        users = sum(one in function.called_within or function.name in one.code.co_names for one in others)
        gave_the_result = call.answer is not None and call.answer is run[0].call.answer
        return users, not function.recursive, not gave_the_result

    return min(recursive, key=rank, default=run[0].call)


def link_calls(steps: list[Step]) -> list[Call]:
    """Give each call its first and last step and its children. Gives the calls that have a step, in order."""
    calls: dict[Call, None] = {}  # A dictionary is a set that keeps its order.
    for index, step in enumerate(steps):
        call = step.call
        if step.kind in ENDINGS:
            call.last = index
            if step.kind == "test" and not call.children:  # One that set others to work stays in the tree.
                call.is_test = call.refused = True
        if call not in calls:
            calls[call] = None
            call.first = index
            call.children = ()  # Most calls have none, and an empty tuple takes no memory.
            if call.parent:
                _add_child(call.parent, call)
    return list(calls)


def _add_child(parent: Call, call: Call) -> None:
    if not call.function.recursive:
        call.is_helper = parent.function.recursive or parent.is_helper
    if parent.children:
        parent.children.append(call)
    else:
        parent.children = [call]
