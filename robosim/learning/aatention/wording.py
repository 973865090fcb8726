"""All that the network reads of a domain, and how it is cut into words."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from robosim.learning.aatention.forward import Texts

MAX_WORDS = 100
"""Of one text. The rest is not read."""
Words = list[str]


class Wording(NamedTuple):
    domain: str
    generators: Mapping[str, str]
    """Each one's description, by its name."""
    names: Sequence[str]
    """Of the state values."""

    def words(self) -> tuple[list[Words], list[Words], list[Words]]:
        """Of the descriptions, the names, and the names without their generator's."""
        descriptions = [_words(text) or ["?"] for text in (*self.generators.values(), self.domain)]
        roles = [owned(name, self.generators)[1] for name in self.names]
        return descriptions, list(map(_spelt, self.names)), list(map(_spelt, roles))

    def texts(self, vocabulary: Sequence[str]) -> Texts:
        rows = {word: at for at, word in enumerate(vocabulary)}

        def padded(texts: list[Words]) -> Any:
            longest = max(map(len, texts))
            return np.array([[rows[w] for w in t] + [0] * (longest - len(t)) for t in texts])

        owners = [owned(name, self.generators)[0] for name in self.names]
        marks = [[owner == each for each in self.generators] for owner in owners]
        descriptions, names, roles = map(padded, self.words())
        return Texts(descriptions, names, roles, np.array(marks, np.float32))

    def shuffled(self, rng: np.random.Generator) -> Wording:
        """A control: the same words dealt out again, and the same names on other values."""
        descriptions = self.words()[0]
        words = iter(rng.permutation([word for text in descriptions for word in text]).tolist())
        *generators, domain = (" ".join(next(words) for _ in text) for text in descriptions)
        names = rng.permutation(list(self.names)).tolist()
        return Wording(domain, dict(zip(self.generators, generators, strict=True)), names)


def owned(name: str, generators: Iterable[str]) -> tuple[str | None, str]:
    """The generator that a name mentions, and its role: "rsi signal" is rsi's "own signal"."""
    for generator in generators:
        if generator in name:
            role, found = re.subn(rf"(?<![\w-]){re.escape(generator)}(?![\w-])", "own", name)
            if found:
                return generator, role
    return None, name


def _words(text: str) -> Words:
    return re.findall(r"\w+", text.casefold())[:MAX_WORDS]


def _spelt(name: str) -> Words:
    """The whole name is a word too, which tells it from others with the same words."""
    return [f"[{name}]", *_words(name)]
