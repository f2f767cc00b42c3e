from queues import SHORTEST_ROUTE, ways_on

from backtrack_lessons import check


def route_to(square, came_from):
    route = []
    while square is not None:
        route = [square] + route
        square = came_from[square]
    return route


def shortest_route(grid, start, goal):
    waiting = [start]
    came_from = {start: None}
    while waiting != []:
        square = waiting.pop(0)  # the oldest
        if square == goal:
            return route_to(goal, came_from)
        for way in ways_on(grid, square, came_from):
            came_from[way] = square
            waiting.append(way)
    return []


check(SHORTEST_ROUTE, shortest_route)
