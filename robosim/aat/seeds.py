"""Random streams. Each purpose has its own, so that all selectors meet the same luck."""

import zlib

import numpy as np

MAX_SEED = 2**63 - 1
"""Users' seeds go up to here. Training draws from above it, so the two never share a world."""


def training_seed(training: int, index: int) -> int:
    """The seed of the `index`-th world of the training numbered `training`."""
    return ((training + 1) << 64) + index


def stream(seed: int, purpose: str) -> np.random.Generator:
    sequence = np.random.SeedSequence(seed, spawn_key=(zlib.crc32(purpose.encode()),))
    return np.random.Generator(np.random.PCG64(sequence))
