from copy import deepcopy
from types import SimpleNamespace

import ipywidgets
import nbformat
from jupyter_server.services.contents.filemanager import FileContentsManager
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from backtrack_lessons import check, play, saving, trace_queens


def shown(thing):
    data = thing._repr_mimebundle_()
    if "image/png" in data:
        data["image/png"] = "the still"
    return new_output("display_data", data)


def test_only_our_widgets_go_and_a_hook_of_ones_own_still_runs(tmp_path):
    paths = []
    manager = FileContentsManager(root_dir=str(tmp_path))
    manager.pre_save_hook = lambda path, **_: paths.append(path)
    saving._load_jupyter_server_extension(SimpleNamespace(contents_manager=manager))
    theirs = [shown(ipywidgets.IntSlider()), new_output("stream", text="hello")]
    ours = [shown(play(trace_queens(4))), shown(check("reverse", lambda text: text))]
    cells = [new_markdown_cell("Hi"), new_code_cell(outputs=theirs), new_code_cell(outputs=ours)]
    notebook = new_notebook(cells=deepcopy(cells))
    for _ in range(2):  # a second save adds no second hint
        manager.save({"type": "notebook", "content": notebook}, "lesson.ipynb")
        notebook = nbformat.read(tmp_path / "lesson.ipynb", 4)
    manager.save({"type": "file", "format": "text", "content": "S.G"}, "maze.txt")

    nbformat.validate(notebook)
    assert paths == ["lesson.ipynb", "lesson.ipynb", "maze.txt"]
    assert notebook.cells[:2] == cells[:2]
    *stills, hint = notebook.cells[2].outputs
    assert [sorted(still.data) for still in stills] == [["image/png", "text/plain"]] * 2
    assert "run this cell again" in hint.data["text/markdown"]
