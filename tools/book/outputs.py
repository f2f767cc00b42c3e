"""Runs in a lesson's kernel, before its first cell, to make the lesson's outputs suit a web page."""

from functools import partial
from html import escape
from itertools import count
from pathlib import Path
from urllib.parse import quote

from IPython.core.getipython import get_ipython
from IPython.display import display
from jinja2 import Template
from matplotlib.figure import Figure

from backtrack_lessons.drawing.picture import SVG
from backtrack_lessons.drawing.svg_pen import svg
from backtrack_lessons.figures.sheet import Sheet
from backtrack_lessons.saving import page
from backtrack_lessons.showing.readout import readout, with_code
from backtrack_lessons.widgets.panel import Panel
from backtrack_lessons.widgets.player import Player
from backtrack_lessons.widgets.quiz import Quiz

STUB = "# your code here"
UNWRITTEN = "A player of a function that the reader has yet to write"
QUIZ = Path(__file__).with_name("quiz.html.j2")
Output = dict[str, bytes | str]  # each form of one output, by its MIME type


def suit_a_page(site: str, lesson: str, steps: int) -> None:
    """From now on, show what needs a kernel in a form that does not."""
    numbers = count(1)

    def as_frame(player: Player, **_: object) -> Output:
        first_call = player.trace[0].call
        if any(STUB in line for line in first_call.function.source.lines):
            return {"text/plain": UNWRITTEN}
        number = next(numbers)
        name = f"players/{lesson}-{number}.html"
        player.save(Path(site, name))
        title = escape(f"Player {number}: {first_call}")  # Two players may begin with the same call.
        return {"text/html": f'<iframe src="{quote(name)}" title="{title}" loading="lazy"></iframe>'}

    page.MOST_STEPS = steps
    Panel._repr_mimebundle_ = as_still
    Player._repr_mimebundle_ = as_frame
    Quiz._repr_mimebundle_ = as_questions
    Figure.__repr__ = describe_chart
    get_ipython().display_formatter.ipython_display_formatter.for_type(Sheet, show_sheet)


def as_still(panel: Panel, **_: object) -> Output:
    """An editor's picture, without its widgets."""
    return {**panel.still().as_output(), "text/plain": repr(panel)}


def as_questions(quiz: Quiz, **_: object) -> Output:
    """Each question above the step that it asks about, with its answer folded."""
    scene = quiz.scene
    html = Template(QUIZ.read_text(encoding="utf-8"), autoescape=True).render(
        quiz=quiz,
        picture=lambda step, pane: svg(partial(scene.draw, index=step, pane=pane), pane),
        # BeautifulSoup, which the page goes through, would shrink a line's indent to one plain space.
        readout=lambda step: readout(scene, step).replace("  ", "&nbsp;&nbsp;"),
        with_code=with_code,
    )
    return {"text/html": html, "text/plain": repr(quiz)}


def show_sheet(sheet: Sheet) -> None:
    """Show a figure with no background, so that it can follow the page's theme."""
    size = {SVG: {"width": round(sheet.area.width)}}
    display({SVG: sheet.as_svg(), "text/plain": repr(sheet)}, metadata=size, raw=True)


def describe_chart(figure: Figure) -> str:
    """A repr that says what a pyplot chart plots, such as <Chart of Growth: calls against n>."""
    charts = []
    for axes in figure.axes:
        labels = " against ".join(filter(None, [axes.get_ylabel(), axes.get_xlabel()]))
        charts.append(": ".join(filter(None, [axes.get_title(), labels])))
    return f"<Chart of {'; '.join(filter(None, charts))}>"
