"""Reads from a student's cells whether a variable is a memo, and what it held when it was made."""

import re
import sys
from typing import NamedTuple

ALL = sys.maxsize  # of a memo's entries

# The ways to make a memo. They follow `memo =`.
MADE = r"""(?x:
    \{ (?P<pairs> (?:[^{}:]*:[^{}]*)? ) \}  # {} or {0: 0, 1: 1}
  | \[+ (?P<blank> None|-1|0 ) (?: \]\s*\* | \s+for\s )  # [None] * 100, or [[0] * 9 for ...], or [0 for ...]
  | \[ (?P<items> [\d,\s]* ) \] (?!\s*\*)  # [] or [0, 1]
  | (?:dict|set|Counter|OrderedDict) \(\)
  | defaultdict \(
  | \w+\.(?P<zeros> zeros ) \(  # np.zeros((9, 9))
  | \w+\.full \( (?: \(.*?\) | [^,]* ) ,\s* (?P<filling> None|-1|0 ) \b  # np.full((9, 9), -1)
)"""


class Memo(NamedTuple):
    """What a memo held when it was made."""

    entries: int  # 2 for `{0: 0, 1: 1}`, and 0 for `{}` or `defaultdict(int)`
    blank: str | None = None  # "None" for `[None] * 100`
    is_exact: bool = True  # False if it may have been given more entries, as by a line `memo[0] = 0`


NO_MEMO = Memo(entries=ALL)


def _as_made(name: str, is_global: bool, cells: str) -> Memo:
    """Read the last line that makes a variable, and look below it for lines that add to it."""
    start = "^" if is_global else r"\b"
    makings = list(re.finditer(rf"(?m){start}{name}(?::[^=\n]*)? *= *{MADE}", cells))
    if not makings:
        return Memo(entries=0, is_exact=False)
    made = makings[-1]
    by_a_constant_key = rf"""\b{name}\[[-\d'"(, )\]\[]+\] *=[^=]"""  # memo[0] = 0
    by_a_method = rf"^{name}\.(update|append|add|extend)"
    in_a_loop = rf"^for .*\n( .*\n)*? +{name}[.\[]"
    by_a_comprehension = " for " in (made["pairs"] or "")
    is_added_to = re.search(f"(?m){by_a_constant_key}|{by_a_method}|{in_a_loop}", cells[made.end() :])
    entries = (made["pairs"] or "").count(":") + len(re.findall(r"\d+", made["items"] or ""))
    blank = "0" if made["zeros"] else made["blank"] or made["filling"]
    return Memo(entries, blank, is_exact=not (is_added_to or by_a_comprehension))


def read_memo(name: str, is_global: bool, functions: str, cells: str) -> Memo:
    """How a variable began, if it is a memo. `functions` is the text of those that are being checked."""
    memo = _as_made(name, is_global, cells)
    is_stored_in = re.search(rf"\b{name}(\[.*\] *=[^=]|\.(setdefault|update|add|append)\()", functions)
    # In `helper(n, memo)`, the helper may store in it under another name.
    is_passed_on = re.search(rf"[,=] *{name}[,)]", functions)
    return memo if is_stored_in or (is_passed_on and memo == Memo(entries=0)) else NO_MEMO
