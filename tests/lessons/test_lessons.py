import inspect
import re
import runpy
from pathlib import Path

import nbformat
import pytest
from attempts import lesson_from_the_guide
from refresh import execute, refresh
from tasks import beside, tasks_in

from backtrack_lessons import check, cli, solvers

ROOT = Path(__file__).parents[2]
LESSONS = sorted((ROOT / "notebooks").glob("*.ipynb"))
CELLS = [cell for lesson in LESSONS for cell in nbformat.read(lesson, 4).cells]
CODE = [cell.source for cell in CELLS if cell.cell_type == "code"]
TASKS = [task for lesson in LESSONS for task in tasks_in(lesson)]
PATIENTS = [match.groups() for source in CODE if (match := re.match(r'# check\("(\w+)", (\w+)', source))]


def define(name):
    """A function as its lesson defines it, with the helpers that the lessons give it."""
    names = runpy.run_path(ROOT / "notebooks/solutions/clinic_wanderer.py") | {"safe": solvers.safe}
    exec(next(source for source in CODE if f"def {name}(" in source).split("\n\n\n")[0], names)
    return names[name]


def answer(file, name):
    with beside(LESSONS[0]):
        return runpy.run_path(ROOT / "notebooks/solutions" / f"{file}.py")[name]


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


def test_the_links_to_the_next_lesson_lead_through_the_course_in_order():
    """A teacher's own lessons need not be among them."""
    visited = [LESSONS[0]]
    while link := re.search(r"Next: \[[^]]*\]\((\w+\.ipynb)", nbformat.read(visited[-1], 4).cells[-1].source):
        assert link[1] > visited[-1].name
        visited.append(ROOT / "notebooks" / link[1])
    assert len(visited) >= 14


def test_a_lesson_that_follows_the_guide_is_taken_like_any_other(tmp_path, monkeypatch):
    lesson = lesson_from_the_guide(tmp_path / "notebooks")
    refresh(lesson)
    test_lessons_are_executed_small_and_linked(lesson)
    [task] = tasks_in(lesson)
    test_each_answer_passes_and_no_blank_does(task)
    monkeypatch.setattr(cli, "LESSONS", lesson.parent)
    cli.main([str(tmp_path / "desk"), "--no-lab", "--no-solutions"])
    assert {path.name for path in (tmp_path / "desk").iterdir()} == {lesson.name, "powers.py"}

    def power(base, n):
        return base if n == 0 else base * power(base, n - 1)

    player = check(task.exercise(), power).player
    assert type(player.scene.views[0]).__name__ == "FactorsView"
    assert player.scene.png(player.slider.value)


def test_code_fits_a_small_screen():
    """With the file browser open, a cell on a 1024 px screen shows 75 characters."""
    lines = [line for source in CODE for line in source.splitlines() if not line.startswith("from ")]
    assert [line for line in lines if len(line) > 75] == []


@pytest.mark.parametrize("function", [solvers.solve, solvers.safe, solvers.place, solvers.arrange])
def test_the_lessons_show_the_packages_own_text(function):
    assert any(inspect.getsource(function).strip() in source for source in CODE)


@pytest.mark.parametrize("task", TASKS, ids=lambda task: task.name)
def test_each_answer_passes_and_no_blank_does(task):
    feedback = check(task.exercise(), task.run(task.blank)[task.check["function"]])
    assert not feedback.passed
    assert "not attempted yet" in feedback.message.lower()
    assert check(task.exercise(), task.worked_answer()).passed
    assert task.answer_file.read_text(encoding="utf-8").splitlines()[-1] == task.check[0]


@pytest.mark.parametrize(("exercise", "name"), PATIENTS)
def test_each_patient_is_ill_and_its_repair_works(exercise, name):
    assert "It goes wrong on" in check(exercise, define(name)).message
    assert check(exercise, answer(f"clinic_{name}", name)).passed


def test_every_answer_belongs_to_an_exercise():
    files = {path.stem for path in (ROOT / "notebooks/solutions").glob("*.py")}
    assert files == {task.name for task in TASKS} | {f"clinic_{name}" for _, name in PATIENTS}


def test_the_lessons_symmetry_code_gives_the_published_counts():
    names = {}
    exec(next(source for source in CODE if "def versions(" in source).rsplit("\n\n\n", 1)[0], names)
    counts = []
    for n in range(1, 11):
        solvers.place(n, [], found := [])
        counts.append(sum(queens == min(names["versions"](queens)) for queens in found))
    assert counts == [1, 0, 0, 1, 2, 1, 6, 12, 46, 92]  # OEIS A002562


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
