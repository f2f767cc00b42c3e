"""The text beneath the picture: the caption, the source with its current line, and the call stack."""

import re
from bisect import bisect_right
from functools import lru_cache
from html import escape
from itertools import islice

from pygments import highlight
from pygments.formatters.html import HtmlFormatter
from pygments.lexers.python import PythonLexer

from ..trace import Step, Trace
from ..values import show
from ..views import palette
from ..views.scene import Scene

LINES = 14
PRINTED_LINES = 4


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


def _stack(trace: Trace, index: int) -> str:
    step = trace[index]
    room = LINES - 1 - (PRINTED_LINES + 1) * bool(trace.printed_at)
    calls = [*islice(step.call.stack(), room if step.call.depth < room else room - 1)]
    answer = f" → {show(step.call.result, 20)}" * (step.kind in ("return", "test"))
    rows = [f"<div class=bl-now>{escape(f'{calls[0]}{answer}')}</div>"]
    rows += [f"<div>{escape(repr(call))}</div>" for call in calls[1:]]
    rows += [f"<div>… and {calls[-1].depth:,} more</div>"] * bool(calls[-1].depth)
    html = f"<h6>Call stack, {step.call.depth + 1:,} deep, newest first</h6>{''.join(rows)}"
    if trace.printed_at:
        count = bisect_right(trace.printed_at, index)
        printed = "".join(trace[at].detail for at in trace.printed_at[max(0, count - 60) : count])
        lines = "".join(f"<div>{escape(line[:80])} </div>" for line in printed.splitlines()[-PRINTED_LINES:])
        html += "<div> </div>" * (room - len(rows)) + f"<h6>Printed so far</h6>{lines}"
    return html


def readout(scene: Scene, index: int) -> str:
    return (
        f"<div class=bl-words><div class=bl-caption>{escape(scene.caption(index))}</div>"
        f"<div class=bl-counts>{scene.progress(index).replace(': ', '<br>')}</div></div>"
        f"<div class=bl-code><div class='bl-source highlight'>{_source(scene.trace[index])}</div>"
        f"<div class=bl-stack>{_stack(scene.trace, index)}</div></div>"
    )
