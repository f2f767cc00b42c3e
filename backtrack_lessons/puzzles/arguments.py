"""Finds which of a function's arguments say where on a board a call is, whatever their names and order."""

from collections.abc import Callable
from itertools import permutations

from ..run import Call
from ..values import thaw

Place = Callable[[Call], tuple[int, int] | None]


def numbers(call: Call) -> dict[str, int]:
    """A call's whole numbers, with each half of a pair such as (row, col)."""
    found = {}
    for name in call.function.parameters:
        match thaw(call.given.get(name), call.began, most=3, levels=1):
            case bool():
                pass
            case int(number):
                found[name] = number
            case [int(one), int(other)]:
                found[f"{name}[0]"], found[f"{name}[1]"] = one, other
    return found


def place_at(row: str, col: str) -> Place:
    def place(call: Call) -> tuple[int, int] | None:
        given = numbers(call)
        return (given[row], given[col]) if row in given and col in given else None

    return place


def possible_places(call: Call) -> list[Place]:
    return [place_at(row, col) for row, col in permutations(numbers(call), 2)]


def only_fit(places: list[Place], calls: list[Call], fits: Callable[[Place, Call], bool]) -> Place | None:
    """The reading that fits every call, unless two that fit disagree."""
    fitting = [place for place in places if all(fits(place, call) for call in calls)]
    different = {tuple(map(place, calls)) for place in fitting}
    return fitting[0] if len(different) == 1 else None
