from backtrack_lessons import check


def count_files(folders, name):
    if name not in folders:
        return 1  # a file
    total = 0
    for inner in folders[name]:
        total += count_files(folders, inner)
    return total


check("count_files", count_files)
