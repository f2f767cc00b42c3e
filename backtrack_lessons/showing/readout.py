"""The text beneath the picture, as HTML: the caption, the source, what was printed, and the call stack."""

from functools import lru_cache
from html import escape

from pygments import highlight
from pygments.formatters.html import HtmlFormatter
from pygments.lexers.python import PythonLexer

from ..drawing import palette
from ..drawing.pen import Area
from ..facts.run import Function, Step
from ..reading.trace import Trace
from ..wording.marks import pieces
from ..wording.stack import Stack, StackRow, printed_lines, source_in_view, stack_at
from .scene import Scene

MOST_SOURCE_LINES = 14
MOST_CALLS = 12
MOST_PRINTED_LINES = 200
TINTS = 4  # style.css has this many, so lines that are near each other differ
TONES = {"plain": palette.ACTIVE, "good": palette.SOLVED, "bad": palette.FAILED}


def readout(scene: Scene, index: int) -> str:
    """All the text of one step. style.css lays it out."""
    trace = scene.trace
    stack = stack_at(trace, index, MOST_CALLS)
    # A wide player breaks the line at this span, in place of the colon.
    counts = escape(scene.progress(index)).replace(": ", "<span>: </span>", 1)
    return (
        "<div class=bl-words>"
        f"<div class=bl-caption>{with_code(scene.caption(index))}</div>"
        f"<div class=bl-counts>{counts}</div>"
        "</div>"
        "<div class=bl-code>"
        f"<div style='--bl-lines: {_source_height(trace)}'>"
        f"<div class='bl-source highlight'>{_source(trace[index], stack)}</div>{_printed(trace, index)}"
        "</div>"
        f"<div class=bl-stack>{_stack(stack)}</div>"
        "</div>"
        f"<div class=bl-following>{with_code(trace.following)}</div>"
    )


def with_code(text: str) -> str:
    """Text as HTML, with the parts in `backticks` set as code."""
    html = ""
    for plain, code in pieces(text):
        html += escape(plain)
        if code:
            html += f"<code>{escape(code)}</code>"
    return html


def banner(text: str, tone: str = "plain") -> str:
    """A message in a box coloured by one of the TONES. It needs no style sheet, so it works anywhere."""
    colour = TONES[tone]
    style = (
        f"margin: 2px 0; padding: 5px 10px; border-left: 4px solid {colour}; background-color: {colour}22; "
        "white-space: pre-wrap; font-size: 14px"
    )
    return f'<div class="bl-banner" style="{style}">{with_code(text)}</div>'


def pane_size(area: Area) -> dict[str, str]:
    """The CSS size of one view: as the style sheet scales it, but never wider than the player."""
    return {
        "width": f"min({area.width} * var(--bl-pixel), 100cqw)",
        "height": f"min({area.height} * var(--bl-pixel), {100 * area.height / area.width:.3f}cqw)",
    }


def _source(step: Step, stack: Stack) -> str:
    """The lines round the current one, which has an arrow in place of its number."""
    function, current, top = source_in_view(step, MOST_SOURCE_LINES)
    if not function.source.lines:
        return f"<p>Python kept no source for {escape(function.name)}: define it in a cell of its own.</p>"
    lines = _coloured(tuple(function.source.lines))
    in_view = lines[top : top + MOST_SOURCE_LINES]
    waiting_lines = _waiting_lines(function, step, stack)
    rows = []
    for number, line in enumerate(in_view, top + 1):
        margin = f"<i class={_tint(number)}>" if number in waiting_lines else "<i>"
        if number == current + 1:
            rows.append(f"<div class=bl-now>{margin}▶</i>{line}</div>")
        else:
            rows.append(f"<div>{margin}{number}</i>{line}</div>")
    return "".join(rows)


def _source_height(trace: Trace) -> int:
    """Room for the run's longest function, so that a step into a shorter one moves nothing."""
    longest = max(len(function.source.lines) for function in trace.functions)
    return min(longest, MOST_SOURCE_LINES)


def _waiting_lines(function: Function, step: Step, stack: Stack) -> set[int]:
    """The lines of a function at which the calls on show are waiting."""
    calls = zip(step.call.stack(), stack.rows)
    return {_line_number(row) for call, row in calls if row.line and call.function is function}


def _line_number(row: StackRow) -> int:
    return int(row.line.split()[-1])


def _tint(line_number: int) -> str:
    """The CSS class that colours a line's number in the source, and the calls that wait at that line."""
    return f"bl-tint{line_number % TINTS}"


@lru_cache(32)
def _coloured(source: tuple[str, ...]) -> list[str]:
    html = highlight("\n".join(source), PythonLexer(stripnl=False), HtmlFormatter(nowrap=True))
    return html.splitlines()


def _printed(trace: Trace, index: int) -> str:
    """A run that ever prints has this box from its first step, so that nothing moves when it does."""
    if not trace.printed_at:
        return ""
    lines = printed_lines(trace, index, MOST_PRINTED_LINES + 1)  # one may say how many are left out
    rows = "".join(f"<div>{escape(line)} </div>" for line in lines)  # the space gives an empty line a height
    return f"<section class=bl-printed><div><h6>Printed so far</h6>{rows}</div></section>"


def _stack(stack: Stack) -> str:
    rows = "".join(map(_stack_row, stack.rows))
    if stack.more:
        rows += _plain_row(stack.more)
    html = f"<section><h6>{stack.heading}</h6>{rows}</section>"
    if stack.shared:
        html += f"<section><h6>Shared</h6>{''.join(map(_plain_row, stack.shared))}</section>"
    return html


def _stack_row(row: StackRow) -> str:
    opening = "<div class=bl-now>" if row.is_running else "<div>"
    line = f"<span class='bl-line {_tint(_line_number(row))}'>{escape(row.line)}</span> " if row.line else ""
    return f"{opening}{escape(row.call)} {line}<span class=bl-vars>{escape(row.variables)}</span></div>"


def _plain_row(text: str) -> str:
    return f"<div>{escape(text)}</div>"
