"""The robot's lines."""

import tomllib
from importlib.resources import files

LINES = tomllib.loads(files("robosim_assets").joinpath("speech.toml").read_text(encoding="utf-8"))
