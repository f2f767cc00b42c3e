"""The text beneath the picture: the caption, the source with its current line, and the call stack."""

import re
from functools import lru_cache
from html import escape

from pygments import highlight
from pygments.formatters.html import HtmlFormatter
from pygments.lexers.python import PythonLexer

from ..trace import Step
from . import palette
from .scene import Scene
from .stack import stack_html

LINES = 14


def banner(text: str, tone: str = "plain") -> str:
    """A message in a coloured box, with `code` set as code. It needs no style sheet, so it works anywhere."""
    colour = {"plain": palette.ACTIVE, "good": palette.SOLVED, "bad": palette.FAILED}[tone]
    style = (
        f"margin: 2px 0; padding: 5px 10px; border-left: 4px solid {colour}; background-color: {colour}22; "
        "white-space: pre-wrap; font-size: 14px"
    )
    words = re.sub("`([^`]+)`", r"<code>\1</code>", escape(text))
    return f'<div class="bl-banner" style="{style}">{words}</div>'


@lru_cache(32)
def _coloured(source: tuple[str, ...]) -> list[str]:
    return highlight("\n".join(source), PythonLexer(stripnl=False), HtmlFormatter(nowrap=True)).splitlines()


def _source(step: Step) -> str:
    # A test is shown on its caller's line, so the panel does not flip between two functions.
    call = step.call.parent if step.kind == "test" and step.call.parent else step.call
    function = call.function
    if not function.source:
        return (
            f"<div>Python kept no source for {escape(function.name)}: define it in a cell of its own.</div>"
        )
    lines, current = _coloured(tuple(function.source)), step.line - function.first_line
    top = max(0, min(current - LINES // 2, len(lines) - LINES))
    return "".join(
        f"<div class=bl-now><i>▶</i>{line}</div>"
        if number == current
        else f"<div><i>{number + 1}</i>{line}</div>"
        for number, line in enumerate(lines[top : top + LINES], top)
    )


def readout(scene: Scene, index: int) -> str:
    return (
        f"<div class=bl-words><div class=bl-caption>{escape(scene.caption(index))}</div>"
        f"<div class=bl-counts>{scene.progress(index).replace(': ', '<br>')}</div></div>"
        f"<div class=bl-code><div class='bl-source highlight'>{_source(scene.trace[index])}</div>"
        f"<div class=bl-stack>{stack_html(scene.trace, index)}</div></div>"
    )
