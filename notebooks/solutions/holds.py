from backtrack_lessons import check


def holds(thing, wanted):
    if not isinstance(thing, list):
        return thing == wanted
    for part in thing:
        if holds(part, wanted):
            return True
    return False  # only now has every part said no


check("holds", holds)
