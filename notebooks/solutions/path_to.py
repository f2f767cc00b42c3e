from backtrack_lessons import check


def path_to(folders, name, wanted):
    if name == wanted:
        return [name]
    if name not in folders:
        return []
    for inner in folders[name]:
        path = path_to(folders, inner, wanted)
        if path != []:
            return [name] + path
    return []


check("path_to", path_to)
