"""Finds the parts of a sentence that are marked as `code`.

A backtick in one of the student's values is no mark. In the sentence

    clean('a`b`') returns 'ab', because `text == ""`.

only the test at the end is code.
"""

import re

PIECE = re.compile(
    r"""
    (?P<plain>(?:
        \)\ prints:\ .*                          # whatever a call printed
      | (?<![\w`)]) (?:
            '(?:\\.|[^'\\\n])*+'(?!\w)           # a text in quotes, which an apostrophe does not begin
          | '[^'\n…]*+…                          # one whose end was cut off
          | "[^"'\n]*+'[^"\n]*+"                 # one that has an apostrophe in it
        )
      | [^`]
      | `(?![^`]+`)                              # a backtick that has no partner
    )*+)
    (?:`(?P<code>(?:['"]`+['"]|[^`])+)`)?        # Code may compare with "`".
    """,
    re.VERBOSE,
)


def pieces(text: str) -> list[tuple[str, str]]:
    """A sentence as pairs of plain text and the code that follows it, without marks. Either may be empty."""
    return PIECE.findall(text)


def without_marks(text: str) -> str:
    """A sentence for a place that cannot set code apart, such as a slide."""
    return PIECE.sub(r"\g<plain>\g<code>", text)
