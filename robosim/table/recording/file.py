"""`robosim.open_recording`, under its name in 0.1.0."""

from robosim.api import open_recording

__all__ = ["open_recording"]
