from queues import ROOM_SIZE, ways_on

from backtrack_lessons import check


def room_size(grid, start):
    waiting = [start]
    seen = [start]
    while waiting != []:
        square = waiting.pop()  # either end will do
        for way in ways_on(grid, square, seen):
            seen.append(way)
            waiting.append(way)
    return len(seen)


check(ROOM_SIZE, room_size)
