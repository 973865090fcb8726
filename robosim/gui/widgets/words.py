"""Words that a study's participants can see, and that its protocol can therefore replace."""

import re
from collections.abc import Mapping

_FIELD = re.compile(r"\{(\w+)\}")
_replacements: Mapping[str, str] = {}


def use_words(replacements: Mapping[str, str]) -> None:
    """For the whole process, as a participant's window has one of its own."""
    global _replacements
    _replacements = replacements


def tr(words: str, /, **fields: object) -> str:
    """`words`, or their replacement, with each `{name}` filled in.

    List new words in assets/study/words.toml, so that researchers are offered them.
    """
    words = _replacements.get(words, words)
    return _FIELD.sub(lambda at: str(fields.get(at[1], at[0])), words) if fields else words
