"""A network with its vocabulary, and its file."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any, Self

import numpy as np

from robosim.aat.seeds import stream
from robosim.aat.sharing import Shared
from robosim.files.archive import ArchiveFormat, Arrays, checked_array
from robosim.learning.aatention.forward import LEARNED, MAX_OUTPUTS, WORD, new_weights
from robosim.learning.aatention.wording import Wording
from robosim.learning.layers import Singles

FORMAT = ArchiveFormat("network", version=1)
SOURCES: tuple[str, ...] = ("junior-high", "games:chicken")
"""Where the shipped network was trained."""
PADDING = ""
LARGEST_WEIGHT = 1000


@dataclass(frozen=True, eq=False)
class Network(Shared):
    words: Sequence[str]
    """One for each row of the embedding."""
    weights: Mapping[str, Singles]
    training: Mapping[str, Any]
    """Its seed, and its relative error in each domain that it was trained in."""

    @classmethod
    def untrained(cls, seed: int, outputs: int = LEARNED) -> Self:
        weights = new_weights(stream(seed, "weights"), outputs)
        weights["embedding"] = np.zeros((1, WORD), np.float32)
        return cls([PADDING], weights, {"seed": seed})

    @property
    def outputs(self) -> int:
        return len(self.weights["output.bias"])

    def for_wordings(self, wordings: Iterable[Wording]) -> Self:
        """With the vocabulary of these. A word that it knows keeps its vector."""
        texts = (text for each in wordings for part in each.words() for text in part)
        words = list(dict.fromkeys([PADDING, *(word for text in texts for word in text)]))
        known: dict[str, Any] = dict(zip(self.words, self.weights["embedding"], strict=True))
        for word in words:
            if word not in known:
                known[word] = stream(self.training["seed"], word).normal(size=WORD)
        embedding = np.array([known[word] for word in words], np.float32)
        return replace(self, words=words, weights={**self.weights, "embedding": embedding})

    def for_play(self, wording: Wording) -> Self:
        """Only what one domain needs, and rounded as a file keeps it."""
        weights = dict((narrow := self.for_wordings([wording])).weights)
        for name in ("output.matrix", "output.bias"):
            weights[name] = weights[name][..., :LEARNED]
        return self.from_arrays(*replace(narrow, weights=weights).contents())

    def contents(self) -> tuple[dict[str, Any], Arrays]:
        joined = np.concatenate([np.ravel(self.weights[name]) for name in sorted(self.weights)])
        header = {"words": list(self.words), "outputs": self.outputs}
        return header | {"network": dict(self.training)}, {"weights": joined.astype(np.float16)}

    @classmethod
    def from_arrays(cls, header: Mapping[str, Any], arrays: Arrays) -> Self:
        """Raises LookupError, TypeError or ValueError for contents that are damaged."""
        words, training = list(map(str, header["words"])), dict(header["network"])
        if not (LEARNED <= header["outputs"] <= MAX_OUTPUTS and words[0] == PADDING):
            raise ValueError("the header is out of range")
        blank = cls.untrained(training["seed"], header["outputs"])
        shapes = {name: each.shape for name, each in blank.weights.items()}
        shapes = dict(sorted((shapes | {"embedding": (len(words), WORD)}).items()))
        joined = checked_array(arrays["weights"], np.float16, LARGEST_WEIGHT).astype(np.float32)
        parts = np.split(joined, np.cumsum([np.prod(each) for each in shapes.values()])[:-1])
        weights = {key: part.reshape(shapes[key]) for key, part in zip(shapes, parts, strict=True)}
        return cls(words, weights, training)

    def save(self, path: Path) -> None:
        FORMAT.write(path, *self.contents())

    @classmethod
    def open(cls, path: Path) -> Self:
        header, arrays = FORMAT.read(path)
        try:
            return cls.from_arrays(header, arrays)
        except (AttributeError, LookupError, TypeError, ValueError) as error:
            raise FORMAT.damaged(path) from error


def shipped_path() -> Path:
    return Path(str(files("robosim_assets"))) / "models" / "aatention.npz"


@cache
def shipped_network() -> Network:
    return Network.open(shipped_path())
