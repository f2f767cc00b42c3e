"""Takes the rows out of pasted code, leaving its comments, names, brackets and quotes."""

import re

from .rows import GAPS, Row, plain
from .titles import is_title

QUOTED = re.compile(r""" "[^"\n]*" | '[^'\n]*' """, re.VERBOSE)
COMMENT = re.compile(
    r"""(?P<string> "[^"]*" | '[^']*' )                          # "S.#" is kept whole
      | (?: (?<=[\]}]) | (?<=[\]})"'],) ) \s*+ (?:\#|//) .*      # [0, 1],  # after code, anything
      | /\* [^*]* \*/ | ,\ *DTYPE= .*                            # /* row 1 */   or   , dtype=int8)
      | (?P<prose> (?<!\S) (?: \#(?=\ \w|\w{3}) | // | <- )      # S.#  // elsewhere only words,
                   (?: (?!//|<-) [^#] )*+ $ )                    #         as # is a wall too""",
    re.VERBOSE,
)
DECLARATION = re.compile(
    r"""^\s*+ (?: [^=]*+ = [^"'{]*? | [A-Z.]{4,} )               # int[][] maze =   or   np.array
        (?= [\[{(] \s*+ (?:[\[{("']|$) | "{3} | '{3} )           #   before a list or a long string
      | "{3} | '{3} | ```\w* | ^""$                              # long quotes, ```text, CSV's empty line""",
    re.VERBOSE,
)
LIST = re.compile(
    r"""(?P<nested> (?: [\[{(] \s*+ ){2,} )                      # [[0, 1], ...
      | ^\ *+ [\[{(] \s*+ ["'] [^"'\n]{2}                        # ["S.#", ...""",
    re.VERBOSE | re.MULTILINE,
)
INNER_LIST = re.compile(r"[\[{(] [^\[\]{}()]*+ [\]})]", re.VERBOSE)  # [0, 1]
OUTER_BRACKET = re.compile(r"^[\[{(]|[\]})]$")
BRACKET = re.compile(r"[\[\]{}()]")


def unwrap(lines: list[str], given: set[str], quoted: bool) -> list[Row]:
    """The rows in these lines. An empty line gives an empty row, except in a list."""
    spelled = list(map(plain, lines))
    uncommented = [_without_comments(line, given) for line in spelled]
    code = "\n".join(DECLARATION.sub("", line) for line in uncommented)
    the_list = _only_list(code, lines)
    if the_list and the_list["nested"]:
        code = INNER_LIST.sub(_on_one_line, code)

    rows = []
    for at, (line, text) in enumerate(zip(lines, code.split("\n"))):
        comment = spelled[at].removeprefix(uncommented[at])
        is_bracketed = OUTER_BRACKET.search(text.strip(GAPS)) and not is_title(text, given)
        pieces = BRACKET.split(text) if is_bracketed else [text]
        for piece in pieces:
            strings = _quoted_rows(piece)
            if strings:
                rows += [Row(at + 1, line, string, comment, quoted=True) for string in strings]
            elif piece.strip(GAPS) or not (the_list or is_bracketed):
                rows.append(Row(at + 1, line, piece, comment, quoted))
    return rows


def _without_comments(line: str, given: set[str]) -> str:
    def what_stays(match: re.Match[str]) -> str:
        is_maze = match["string"] or (match["prose"] and not is_title(match[0], given))
        return match[0] if is_maze else ""

    return COMMENT.sub(what_stays, line)


def _only_list(code: str, lines: list[str]) -> re.Match[str] | None:
    """Where a list of rows begins, if there is one. A second may be another maze, so it is refused."""
    lists = LIST.finditer(code)
    first = next(lists, None)
    second = next(lists, None)
    if second:
        at = code.count("\n", 0, second.start())
        raise Row(at + 1, lines[at]).error(0, "a second list begins here. Keep only the maze's own.")
    return first


def _on_one_line(row: re.Match[str]) -> str:
    """Join a row that NumPy has wrapped. Its line breaks go after it, so later lines keep their numbers."""
    return row[0].replace("\n", " ") + "\n" * row[0].count("\n")


def _quoted_rows(piece: str) -> list[str]:
    """The rows in code such as `"S.#", "#.G"`. There are none in `"S", ".", "#"`, whose strings are cells."""
    strings = [string[1:-1] for string in QUOTED.findall(piece)]
    are_long = min(map(len, strings), default=0) > 1
    has_nothing_else = not QUOTED.sub("", piece).strip(GAPS)
    return strings if are_long and has_nothing_else else []
