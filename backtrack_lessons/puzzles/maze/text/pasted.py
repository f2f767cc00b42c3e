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


def unwrap(lines: list[str], given: set[str], quoted: bool) -> list[Row]:
    """The rows in these lines. An empty line gives an empty row, except in a list."""

    def uncomment(match: re.Match[str]) -> str:
        is_maze = match["string"] or (match["prose"] and not is_title(match[0], given))
        return match[0] if is_maze else ""

    spelled = list(map(plain, lines))
    uncommented = [COMMENT.sub(uncomment, line) for line in spelled]
    code = "\n".join(DECLARATION.sub("", line) for line in uncommented)
    lists = list(LIST.finditer(code))
    if len(lists) > 1:
        at = code.count("\n", 0, lists[1].start())
        raise Row(at + 1, lines[at]).error(0, "a second list begins here. Keep only the maze's own.")
    if lists and lists[0]["nested"]:  # a row runs on to its closing bracket
        code = INNER_LIST.sub(lambda row: row[0].replace("\n", " ") + "\n" * row[0].count("\n"), code)
    rows = []
    for number, (line, bare) in enumerate(zip(lines, code.split("\n")), 1):
        comment = spelled[number - 1].removeprefix(uncommented[number - 1])
        bracketed = re.search(r"^[\[{(]|[\]})]$", bare.strip(GAPS)) and not is_title(bare, given)
        for piece in re.split(r"[\[\]{}()]", bare) if bracketed else [bare]:
            # Long strings are rows, as in "S.#", "#.G"; short ones are cells, as in "S", ".", "#".
            strings = [string[1:-1] for string in QUOTED.findall(piece)]
            if strings and min(map(len, strings)) > 1 and not QUOTED.sub("", piece).strip(GAPS):
                rows += [Row(number, line, string, comment, quoted=True) for string in strings]
            elif piece.strip(GAPS) or not (lists or bracketed):
                rows.append(Row(number, line, piece, comment, quoted))
    return rows
