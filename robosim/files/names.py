"""Names as people type them."""

import difflib
import re
import reprlib
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from robosim.errors import InputError


@lru_cache(maxsize=1024)
def plain_name(text: str) -> str:
    """`text` with letter case and the choice of word separator taken out."""
    return re.sub(r"[\s_-]+", "-", unicodedata.normalize("NFKC", text).strip().casefold())


def match_name(text: str, known: Iterable[str], what: str) -> str:
    """The known name that `text` spells; `what` says in the refusal what was being named."""
    by_plain_name = {plain_name(name): name for name in known}
    typed = plain_name(text)
    if typed in by_plain_name:
        return by_plain_name[typed]
    close = difflib.get_close_matches(typed[:100], by_plain_name, n=1, cutoff=0.75)
    guess = f"did you mean {by_plain_name[close[0]]!r}? Use" if close else "use"
    choices = ", ".join(by_plain_name.values()) or "(there are none)"
    raise InputError(f"unknown {what} {reprlib.repr(text)}; {guess} one of: {choices}")
