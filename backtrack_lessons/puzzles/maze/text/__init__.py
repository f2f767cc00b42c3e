"""Reads a maze as people write it.

    pasted      takes the rows out of any code round them
    titles      tells the lines of words from the rows
    cells       cuts each row into cells
    margins     drops the blank cells that are only layout
    read        does those four, and gives a rectangle of cells
    walls       decides which symbols are walls
    ends        finds the start and the goal
    plan        does all of it, and writes the note

Where a guess could give another maze than was meant, each of them raises a MazeError that asks.
"""
