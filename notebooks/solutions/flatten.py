from backtrack_lessons import check


def flatten(thing, found):
    if not isinstance(thing, list):
        found.append(thing)
        return
    for part in thing:
        flatten(part, found)  # the same list for every call


check("flatten", flatten)
