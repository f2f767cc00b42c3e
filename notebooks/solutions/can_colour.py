from backtrack_lessons import check


def allowed(neighbours, colours, colour):
    for other in neighbours[len(colours)]:
        if other < len(colours) and colours[other] == colour:
            return False
    return True


def paint(neighbours, k, colours):
    if len(colours) == len(neighbours):
        return True
    for colour in range(k):
        if allowed(neighbours, colours, colour):
            colours.append(colour)  # choose
            if paint(neighbours, k, colours):  # explore
                return True
            colours.pop()  # undo
    return False


def can_colour(neighbours, k):
    return paint(neighbours, k, [])


check("can_colour", can_colour)
