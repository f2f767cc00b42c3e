"""The form of every lesson: its links, size, names and lines. The docs' examples run here too."""

import ast
import inspect
import re
import runpy
from pathlib import Path

import nbformat
import pytest
from attempts import lesson_from_the_guide
from refresh import execute, refresh
from tasks import statements, tasks_in

from backtrack_lessons import check, cli, solvers

ROOT = Path(__file__).parents[2]
LESSONS = sorted((ROOT / "notebooks").glob("*.ipynb"))
CELLS = [cell for lesson in LESSONS for cell in nbformat.read(lesson, 4).cells]
CODE = [cell.source for cell in CELLS if cell.cell_type == "code"]


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.stem)
def test_lessons_are_executed_small_and_linked(lesson):
    notebook = nbformat.read(lesson, 4)
    text = lesson.read_text(encoding="utf-8")
    assert all(cell.execution_count for cell in notebook.cells if cell.cell_type == "code")
    shown = [output.data for cell in notebook.cells for output in cell.get("outputs", []) if "data" in output]
    assert all(
        "image/png" in data for data in shown if data["text/plain"].startswith(("<Gallery", "<Player"))
    )
    assert lesson.stat().st_size < 500_000
    assert "vnd.jupyter.widget" not in text, "run tools/refresh.py"
    assert "**Goals:**" in notebook.cells[0].source
    assert any("## Recap" in cell.source for cell in notebook.cells)
    assert all((lesson.parent / name).exists() for name in re.findall(r"\]\((\w+\.ipynb)", text))


LAST_OF_THE_COURSE = "11_without_recursion.ipynb"


def reached_by_next_links(endings):
    """The lessons that a student comes to from the first. `endings` has each lesson's last cell, by name."""
    reached = [min(endings)]
    while link := re.search(r"Next: \[[^]]*\]\((\w+\.ipynb)", endings[reached[-1]]):
        assert link[1] > reached[-1]
        reached.append(link[1])
    return reached


def test_the_next_links_lead_through_the_whole_course_and_each_is_needed():
    endings = {lesson.name: nbformat.read(lesson, 4).cells[-1].source for lesson in LESSONS}
    reached = reached_by_next_links(endings)
    assert LAST_OF_THE_COURSE in reached, f"{reached[-1]} has no link to the next lesson"
    before_the_last = reached[: reached.index(LAST_OF_THE_COURSE)]
    assert len(before_the_last) >= 15, "a link skips a lesson"
    for name in before_the_last:
        assert LAST_OF_THE_COURSE not in reached_by_next_links(endings | {name: "## Recap"})
    with_a_teachers_own = endings | {"05a_mine.ipynb": "## Recap", "12_mine.ipynb": "## Recap"}
    assert reached_by_next_links(with_a_teachers_own)[: len(before_the_last)] == before_the_last


def names_outside_functions(source, context):
    """The names that a cell sets (`ast.Store`) or reads (`ast.Load`) at its top level."""
    body = [one for one in statements(source) if not isinstance(one, ast.FunctionDef)]
    nodes = [node for statement in body for node in ast.walk(statement)]
    loops = [node for node in nodes if isinstance(node, ast.comprehension)]
    private = {name.id for loop in loops for name in ast.walk(loop.target) if isinstance(name, ast.Name)}
    return {node.id for node in nodes if isinstance(node, ast.Name) and type(node.ctx) is context} - private


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.stem)
def test_a_cell_that_is_run_again_finds_the_values_that_it_had(lesson):
    """A name that one cell takes from another is not set again by a third."""
    code = [cell.source for cell in nbformat.read(lesson, 4).cells if cell.cell_type == "code"]
    sets = [names_outside_functions(source, ast.Store) for source in code]
    taken = {
        name for source, own in zip(code, sets) for name in names_outside_functions(source, ast.Load) - own
    }
    assert [name for name in taken if sum(name in own for own in sets) > 1] == []


def test_a_lesson_that_follows_the_guide_is_taken_like_any_other(tmp_path, monkeypatch):
    lesson = lesson_from_the_guide(tmp_path / "notebooks")
    refresh(lesson)
    test_lessons_are_executed_small_and_linked(lesson)
    [task] = tasks_in(lesson)
    assert check(task.exercise(), task.worked_answer()).passed
    monkeypatch.setattr(cli, "LESSONS", lesson.parent)
    cli.main([str(tmp_path / "desk"), "--no-lab", "--no-solutions"])
    assert {path.name for path in (tmp_path / "desk").iterdir()} == {lesson.name, "powers.py"}

    def power(base, n):
        return base if n == 0 else base * power(base, n - 1)

    player = check(task.exercise(), power).player
    assert type(player.scene.views[0]).__name__ == "FactorsView"
    assert player.scene.png(player.slider.value)


def test_the_course_needs_no_matplotlib_which_a_browser_lacks():
    files = [path.read_text(encoding="utf-8") for path in (ROOT / "notebooks").rglob("*.py")]
    assert [source for source in CODE + files if re.search(r"(import|from) (matplotlib|PIL)", source)] == []


def test_code_fits_a_small_screen():
    """With the file browser open, a cell on a 1024 px screen shows 75 characters."""
    lines = [line for source in CODE for line in source.splitlines() if not line.startswith("from ")]
    assert [line for line in lines if len(line) > 75] == []


WAYS_ON = runpy.run_path(ROOT / "notebooks/queues.py")["ways_on"]


@pytest.mark.parametrize("function", [solvers.solve, solvers.safe, solvers.place, solvers.arrange, WAYS_ON])
def test_the_lessons_show_the_very_text_that_can_be_imported(function):
    assert any(inspect.getsource(function).strip() in source for source in CODE)


def test_rerunning_a_cell_frees_the_last_runs_widgets(tmp_path):
    cell = "display(edit('S.G'), predict(trace_queens(4)))\nplay(trace_queens(4))"
    count = "print(len(ipywidgets.widgets.widget._instances))"
    cells = ["import ipywidgets\nfrom backtrack_lessons import *", cell, count, cell, cell, count]
    nbformat.write(
        nbformat.v4.new_notebook(cells=[*map(nbformat.v4.new_code_cell, cells)]), tmp_path / "n.ipynb"
    )
    ran = execute(tmp_path / "n.ipynb").cells
    assert int(ran[2].outputs[0].text) == int(ran[5].outputs[0].text) > 0


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))], ids=lambda page: page.name
)
def test_the_docs_examples_run_and_their_links_lead_somewhere(page, tmp_path, monkeypatch):
    text = page.read_text(encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    examples = tmp_path / "examples.py"
    examples.write_text("\n".join(re.findall(r"(?s)```python\n(.*?)```", text)), encoding="utf-8")
    runpy.run_path(str(examples))
    assert all((page.parent / link).exists() for link in re.findall(r"\]\((?!http)([^)#]+)", text))
