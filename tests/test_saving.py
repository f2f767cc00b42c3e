import asyncio
import subprocess
import sys
from copy import deepcopy
from types import SimpleNamespace

import ipywidgets
import nbformat
from bs4 import BeautifulSoup
from jupyter_server.services.contents.filemanager import FileContentsManager
from nbconvert import HTMLExporter
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output
from traitlets.config import Config

import backtrack_lessons_server as extension
from backtrack_lessons import check, play, trace_queens


def shown(thing):
    data = thing._repr_mimebundle_()
    if "image/png" in data:
        data["image/png"] = "the still"
    return new_output("display_data", data)


def started(manager=None):
    """A server whose contents manager is replaced after our extension loads, as Jupytext does it."""
    server = SimpleNamespace(contents_manager=FileContentsManager(), config=Config())

    async def start():
        extension._load_jupyter_server_extension(server)
        server.contents_manager = manager or FileContentsManager()
        await asyncio.sleep(0)

    asyncio.run(start())
    return server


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


def test_a_sanitised_export_keeps_its_folds_and_still_drops_scripts():
    prose = "# Title\n\n| a |\n|---|\n| b |\n\n"
    prose += '<details open ontoggle="bad()"><summary><i>Hint</i></summary>\n\nSecret.\n\n</details>\n\n'
    prose += '`<p>` <script>bad()</script> <a href="javascript:bad()">link</a>'
    exporter = HTMLExporter(config=started().config, sanitize_html=True)
    html, _ = exporter.from_notebook_node(new_notebook(cells=[new_markdown_cell(prose)]))
    cell = BeautifulSoup(html, "html.parser").select_one(".jp-RenderedMarkdown")
    assert [cell.select_one(part).text for part in ("details p", "thead th")] == ["Secret.", "a"]
    assert cell.h1 and cell.details.attrs == {}
    assert cell.code.text == "<p>" and "tbody" not in cell.text
    assert not cell.select("script, [href^=javascript]")


def test_the_server_loads_no_drawing_library():
    code = "import sys, backtrack_lessons_server; print({'matplotlib', 'numpy'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
