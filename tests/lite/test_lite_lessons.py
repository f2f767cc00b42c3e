"""Every lesson and every worked answer, in the browser's own Python."""

import json

import pytest
from lite.driver import text_of
from tasks import NOTEBOOKS


def texts(cells):
    return [text_of(cell["outputs"]) for cell in cells if cell["cell_type"] == "code"]


@pytest.mark.parametrize("lesson", sorted(NOTEBOOKS.glob("*.ipynb")), ids=lambda lesson: lesson.stem)
def test_a_lesson_gives_its_stored_text(tab, lesson):
    tab.open(lesson.name)
    assert set(texts(tab.cells())) == {""}
    assert texts(tab.run_all()) == texts(json.loads(lesson.read_text("utf-8"))["cells"])


def test_every_worked_answer_loads_and_passes(lite):
    answers = sorted(NOTEBOOKS.glob("solutions/*.py"))
    failures = {}
    for answer in answers:
        lite.run("%reset -f")
        lite.run(f"%load solutions/{answer.name}")
        verdict = lite.run_cell()
        if "✓ Correct" not in verdict or "✗" in verdict:
            failures[answer.name] = verdict
    assert answers
    assert failures == {}
