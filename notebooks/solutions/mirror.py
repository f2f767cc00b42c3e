from backtrack_lessons import check


def mirror(thing):
    if not isinstance(thing, list):
        return thing
    mirrored = []
    for part in thing:
        mirrored = [mirror(part)] + mirrored  # later parts go in front
    return mirrored


check("mirror", mirror)
