"""The trained models that the table's selectors run on."""

from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from pathlib import Path

from robosim.aat.model import Model, load_model
from robosim.aat.selectors.kinds import SelectorKind
from robosim.table.catalog import Catalog

SHIPPED: dict[type, str] = {Model: "alegaatr.npz"}


def open_model(path: Path, catalog: Catalog) -> object:
    return load_model(path, catalog.repertoire, "robosim train --out FILE, then use --model FILE")


def shipped_path(model_class: type) -> Path:
    return Path(str(files("robosim_assets"))) / "models" / SHIPPED[model_class]


@cache
def _shipped_model(model_class: type, catalog: Catalog) -> object:
    return open_model(shipped_path(model_class), catalog)


def model_for(kind: SelectorKind, models: Sequence[object], catalog: Catalog) -> object:
    """The first of the user's `models` that suits the selector, or else the shipped one."""
    if kind.model is None:
        return None
    suitable = (model for model in models if isinstance(model, kind.model))
    return next(suitable, None) or _shipped_model(kind.model, catalog)
