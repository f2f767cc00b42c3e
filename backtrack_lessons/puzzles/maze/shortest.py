"""Finds a shortest way through the squares of a grid."""

from .squares import Square, neighbours


def shortest_route(squares: set[Square], start: Square, goal: Square) -> list[Square] | None:
    """A shortest route that keeps to `squares`, with both of its ends, or None if there is no route."""
    onward = {goal: goal}  # The search spreads from the goal, so each square learns which one comes next.
    queue = [goal]
    for square in queue:
        for near in neighbours(square):
            if near in squares and near not in onward:
                onward[near] = square
                queue.append(near)
    if start not in onward:
        return None
    route = [start]
    while route[-1] != goal:
        route.append(onward[route[-1]])
    return route
