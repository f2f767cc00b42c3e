import asyncio
import subprocess
import sys
from copy import deepcopy
from types import SimpleNamespace

import ipywidgets
import nbformat
from jupyter_server.services.contents.filemanager import FileContentsManager
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

import backtrack_lessons_server as extension
from backtrack_lessons import check, play, trace_queens


def shown(thing):
    data = thing._repr_mimebundle_()
    if "image/png" in data:
        data["image/png"] = "the still"
    return new_output("display_data", data)


def started(manager):
    """A server whose contents manager is replaced after our extension loads, as Jupytext does it."""
    server = SimpleNamespace(contents_manager=FileContentsManager())

    async def start():
        extension._load_jupyter_server_extension(server)
        server.contents_manager = manager
        await asyncio.sleep(0)

    asyncio.run(start())


def test_only_our_widgets_go_and_a_hook_of_ones_own_still_runs(tmp_path):
    paths = []
    manager = FileContentsManager(root_dir=str(tmp_path))
    manager.pre_save_hook = lambda path, **_: paths.append(path)
    started(manager)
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


def test_the_server_loads_no_drawing_library():
    code = "import sys, backtrack_lessons_server; print({'matplotlib', 'numpy'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
