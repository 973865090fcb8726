"""The trained models that the table's selectors run on."""

from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from pathlib import Path

from robosim.aat.model import Model, load_model
from robosim.aat.selectors.kinds import SelectorKind
from robosim.table.catalog import Catalog
from robosim.table.selectors.plus.model import PlusModel, holds_plus_model, load_plus_model

SHIPPED: dict[type, str] = {Model: "alegaatr.npz", PlusModel: "alegaatr-plus.npz"}


def open_model(path: Path, catalog: Catalog) -> Model | PlusModel:
    """A model for whichever selector it was trained for."""
    plugins = "".join(f'--plugin "{path}" ' for path in catalog.plugin_files)
    rest = f"{plugins}--out FILE, then use --model FILE"
    if holds_plus_model(path):
        return load_plus_model(
            path, catalog.repertoire, f"robosim train --selector alegaatr-plus {rest}"
        )
    return load_model(path, catalog.repertoire, f"robosim train {rest}")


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
