"""A look for each generator or selector, by its index. Colour is never the only difference."""

from typing import NamedTuple

# After Okabe and Ito's and Paul Tol's colour-blind-safe sets: the mid tones, which show on both
# light and dark backgrounds.
COLOURS = ("#1f83c4", "#e69f00", "#009e73", "#d55e00", "#cc79a7", "#56b4e9", "#999933", "#888888")
DASHES = ((), (5.0, 2.0), (1.0, 1.5), (5.0, 1.5, 1.0, 1.5), (9.0, 2.0), (2.5, 2.5), (3, 1, 1, 1))
MARKERS = ("o", "s", "^", "D", "v", "P", "X", "*", "h")


class Style(NamedTuple):
    colour: str
    dash: tuple[float, ...]
    """Lengths on and off, in line widths. Empty for a solid line."""
    marker: str
    """In matplotlib's notation."""


def style(index: int) -> Style:
    """The three lists have coprime lengths, so the first 504 styles all differ."""
    return Style(
        COLOURS[index % len(COLOURS)], DASHES[index % len(DASHES)], MARKERS[index % len(MARKERS)]
    )
