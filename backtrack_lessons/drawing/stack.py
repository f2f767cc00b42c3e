"""The call stack and the printed text at one step, as HTML."""

from bisect import bisect_right
from html import escape
from itertools import islice

from ..trace import Trace
from ..values import show

LINES = 14
PRINTED_LINES = 4


def stack_html(trace: Trace, index: int) -> str:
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
