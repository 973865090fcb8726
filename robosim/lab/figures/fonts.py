"""Figures that show text in any script for which the system has a font."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from typing import Any

from matplotlib import font_manager
from matplotlib.figure import Figure
from matplotlib.ft2font import FT2Font
from matplotlib.text import Text


class AnyScriptFigure(Figure):
    """It picks fonts when it is drawn, so this holds wherever it is saved or shown."""

    def draw(self, renderer: Any) -> None:
        with self._fallback_fonts():
            super().draw(renderer)

    def get_tightbbox(self, *arguments: Any, **options: Any) -> Any:
        with self._fallback_fonts():
            return super().get_tightbbox(*arguments, **options)

    def _repr_png_(self) -> bytes:
        """A notebook knows how to show a figure only after pyplot has run, or by this."""
        picture = io.BytesIO()
        self.savefig(picture, format="png")
        return picture.getvalue()

    @contextmanager
    def _fallback_fonts(self) -> Iterator[None]:
        for text in self.findobj(Text):
            if not text.get_text().isascii():
                needed = filter(None, map(_family_with, text.get_text()))
                text.set_fontfamily(list(dict.fromkeys([*text.get_fontfamily(), *needed])))
        with warnings.catch_warnings():
            # A character that no font has is drawn as a box, which says as much.
            warnings.filterwarnings("ignore", "Glyph .* missing from|Matplotlib currently does not")
            yield


@cache
def _family_with(character: str) -> str | None:
    """A font family that has the character; None if the default font has it, or no font does."""
    default = font_manager.get_font(font_manager.findfont(font_manager.FontProperties()))
    if character.isascii() or default.get_char_index(ord(character)):
        return None
    for path, family, characters in _system_fonts():
        if ord(character) in characters:
            # matplotlib's own list lacks fonts that were installed after it first ran.
            if path not in {font.fname for font in font_manager.fontManager.ttflist}:
                font_manager.fontManager.addfont(path)
            return family
    return None


@cache
def _system_fonts() -> list[tuple[str, str, set[int]]]:
    """Each upright font of normal weight, with its family and characters. Sans serif is first."""
    fonts = []
    for path in sorted(font_manager.findSystemFonts(), key=lambda path: ("Sans" not in path, path)):
        with suppress(OSError, RuntimeError):  # Damaged and bitmap fonts cannot be used.
            font = FT2Font(path)
            entry = font_manager.ttfFontProperty(font)
            placeholder = entry.name.replace(" ", "").lstrip(".").startswith("LastResort")
            if entry.style == "normal" and entry.weight in (400, "normal") and not placeholder:
                fonts.append((path, entry.name, set(font.get_charmap())))
    return fonts
