"""The text beneath the picture: the caption, the source with its current line, and the call stack."""

import re
from functools import lru_cache
from html import escape

from pygments import highlight
from pygments.formatters.html import HtmlFormatter
from pygments.lexers.python import PythonLexer

from ..drawing import palette
from ..drawing.pen import Area
from ..facts.run import Step
from ..wording.stack import printed_html, source_in_view, stack_html
from .scene import Scene

LINES = 14


def _with_code(text: str) -> str:
    """Text as HTML, with the parts in `backticks` set as code."""
    return re.sub("`([^`]+)`", r"<code>\1</code>", escape(text))


def banner(text: str, tone: str = "plain") -> str:
    """A message in a coloured box, with `code` set as code. It needs no style sheet, so it works anywhere."""
    colour = {"plain": palette.ACTIVE, "good": palette.SOLVED, "bad": palette.FAILED}[tone]
    style = (
        f"margin: 2px 0; padding: 5px 10px; border-left: 4px solid {colour}; background-color: {colour}22; "
        "white-space: pre-wrap; font-size: 14px"
    )
    return f'<div class="bl-banner" style="{style}">{_with_code(text)}</div>'


@lru_cache(32)
def _coloured(source: tuple[str, ...]) -> list[str]:
    return highlight("\n".join(source), PythonLexer(stripnl=False), HtmlFormatter(nowrap=True)).splitlines()


def _source(step: Step) -> str:
    function, current, top = source_in_view(step, LINES)
    if not function.source.lines:
        return f"<p>Python kept no source for {escape(function.name)}: define it in a cell of its own.</p>"
    lines = _coloured(tuple(function.source.lines))
    rows = []
    for number, line in enumerate(lines[top : top + LINES], top):
        start = "<div class=bl-now><i>▶</i>" if number == current else f"<div><i>{number + 1}</i>"
        rows.append(f"{start}{line}</div>")
    return "".join(rows)


def readout(scene: Scene, index: int) -> str:
    stack, printed = stack_html(scene.trace, index), printed_html(scene.trace, index)
    counts = escape(scene.progress(index)).replace(": ", "<span>: </span>", 1)  # where a wide player breaks
    return (
        f"<div class=bl-words><div class=bl-caption>{_with_code(scene.caption(index))}</div>"
        f"<div class=bl-counts>{counts}</div></div>"
        f"<div class=bl-code><div><div class='bl-source highlight'>{_source(scene.trace[index])}</div>"
        f"{printed}</div><div class=bl-stack>{stack}</div></div>"
        f"<div class=bl-following>{_with_code(scene.trace.following)}</div>"
    )


def pane_size(area: Area) -> dict[str, str]:
    """The CSS size of one view: as the style sheet scales it, but never wider than the player."""
    return {
        "width": f"min({area.width} * var(--bl-pixel), 100cqw)",
        "height": f"min({area.height} * var(--bl-pixel), {100 * area.height / area.width:.3f}cqw)",
    }
