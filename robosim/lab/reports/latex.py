"""Tables as LaTeX that needs only booktabs, compiles with any text in it, and fits a page."""

import textwrap
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import zip_longest

Cell = list[str]
"""A cell's text, wrapped into lines."""

CELL_WIDTH = 16
TABLE_WIDTH = 100
"""In characters: about what the smallest type fits into the text width of the article class."""
TABLE_LINES = 36
FILLER = "\0"
"""Pads a wide character while text is wrapped and measured."""

GREEK = (
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau "
    "upsilon phi chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma Phi Psi Omega"
)
SYMBOLS = "geq leq neq approx pm times div cdot infty rightarrow leftarrow in"
COMMANDS = {
    **{character: "\\" + character for character in "&%$#_{}"},
    **{
        character: f"$\\{name}$"
        for characters, names in (
            ("αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΣΦΨΩ", GREEK),
            ("≥≤≠≈±×÷·∞→←∈", SYMBOLS),
        )
        for character, name in zip(characters, names.split(), strict=True)
    },
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "[": "{[}",
    "*": "{*}",
    "−": "$-$",
    "–": "--",
}
ACCENTS = dict(
    zip("\u0300\u0301\u0302\u0303\u0304\u0308\u030a\u030c\u0327", "`'^~=\"rvc", strict=True)
)

# XeTeX and LuaTeX take any character. pdfTeX stops at one that it does not know.
OTHER_CHARACTER = r"""\def\robosimchar#1#2{\ifdefined\Umathcode#1\else
  \ifcsname u8:\detokenize{#1}\endcsname{\fontencoding{T1}\selectfont#1}\else{[U+#2]}\fi\fi}%"""
# The table is set in the largest type in which it fits the line.
FITTED = r"""\def\robosimfit#1{\ifdim\wd0>\linewidth\sbox0{#1\tabcolsep=.35em\robosimtable}\fi}%
\sbox0{\robosimtable}\robosimfit\small\robosimfit\footnotesize\robosimfit\scriptsize
\robosimfit\tiny\leavevmode\box0}"""


def latex_table(rows: Sequence[Sequence[object]]) -> str:
    """The first row is the heading. A table too long or wide for a page is set as several."""
    body = [[_wrapped(cell, CELL_WIDTH) for cell in row] for row in rows[1:]]
    head, widths = [], []
    for column, heading in enumerate(rows[0]):
        lines = [line for row in body for line in row[column]]
        # A heading wraps at its words sooner than it widens its column.
        words = textwrap.wrap(_padded(heading), 1, break_long_words=False)
        head.append(_wrapped(heading, min(CELL_WIDTH, max(map(len, [" ", *lines, *words])))))
        widths.append(1 + max(map(len, lines + head[-1])))
    # The first two columns name the row, so each part repeats them.
    tables = [
        _tabular(head, [body[row] for row in part], [*range(len(head))[:2], *(2 + c for c in more)])
        for more in _parts(widths[2:], TABLE_WIDTH - sum(widths[:2]))
        for part in _parts([max(map(len, row)) for row in body], TABLE_LINES)
    ]
    return "\\par\\medskip\n".join(tables) + "\n"


def _parts(sizes: Sequence[int], room: int) -> Iterator[range]:
    """Runs of indices whose sizes fit the room."""
    start = 0
    for index in range(1, len(sizes)):
        if sum(sizes[start : index + 1]) > room:
            yield range(start, index)
            start = index
    yield range(start, len(sizes))


def _tabular(head: list[Cell], body: list[list[Cell]], columns: list[int]) -> str:
    def lines(row: list[Cell]) -> Iterator[str]:
        for line in zip_longest(*(row[column] for column in columns), fillvalue=""):
            yield " & ".join("".join(map(_escaped, text)) for text in line) + r" \\"

    table = [
        rf"\def\robosimtable{{\begin{{tabular}}{{{'l' * len(columns)}}}",
        r"\toprule",
        *lines(head),
        r"\midrule",
        *(line for row in body for line in lines(row)),
        r"\bottomrule",
        r"\end{tabular}}%",
    ]
    return "\n".join([r"\noindent{%", OTHER_CHARACTER, *table, FITTED])


def _wrapped(value: object, width: int) -> Cell:
    return textwrap.wrap(_padded(value), width) or [""]


def _padded(value: object) -> str:
    text = " ".join(unicodedata.normalize("NFC", str(value)).split())
    return "".join(each + FILLER * _extra_width(each) for each in text if each.isprintable())


def _extra_width(character: str) -> int:
    if _escaped(character).startswith(r"\robosimchar") and ord(character) > 0x17F:
        return 9  # pdfTeX may print its code.
    return int(character in "MWm%@")


def _escaped(character: str) -> str:
    if character.isascii() or character in COMMANDS:
        return COMMANDS.get(character, character.replace(FILLER, ""))
    letter, *marks = list(unicodedata.normalize("NFD", character))
    if letter.isascii() and letter.isalpha() and len(marks) == 1 and marks[0] in ACCENTS:
        return f"\\{ACCENTS[marks[0]]}{{{letter}}}"
    return rf"\robosimchar{{{character}}}{{{ord(character):04X}}}"
