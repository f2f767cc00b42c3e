from lab import write_notebook
from nbclient import NotebookClient
from nbformat import read

from backtrack_lessons import MazeError
from backtrack_lessons.errors import Interrupted

SENTENCES = {
    "Maze('S.?')": "MazeError: Line 1, column 3: '?' has no meaning",
    "Maze.load('no such maze.txt')": "MazeError: There is no file",
    "Timer(0.3, interrupt_main).start()\ncount_queens(17)": "Interrupted: You stopped this cell",
}


def test_a_notebook_shows_the_sentence_alone(tmp_path):
    imports = "from _thread import *\nfrom threading import Timer\nfrom backtrack_lessons import *"
    write_notebook(path := tmp_path / "errors.ipynb", imports, *SENTENCES)
    cells = NotebookClient(read(path, 4), allow_errors=True).execute().cells
    for cell in cells[1:]:
        [shown] = cell.outputs[-1].traceback
        assert shown.startswith(SENTENCES[cell.source])


def test_they_are_caught_as_the_usual_kinds():
    assert issubclass(MazeError, ValueError)
    assert issubclass(Interrupted, KeyboardInterrupt)
    assert not issubclass(Interrupted, Exception)
