"""The trained models that the table's selectors run on."""

from collections.abc import Iterable, Sequence
from functools import cache
from importlib.resources import files
from pathlib import Path

from robosim.aat.model import Model, fit_stamp, load_model
from robosim.aat.selectors.kinds import SelectorKind, parse_selector
from robosim.domains.table.catalog import Catalog
from robosim.domains.table.selectors.plus.model import PlusModel, holds_plus_model, load_plus_model
from robosim.errors import InputError

SHIPPED: dict[type, str] = {Model: "alegaatr.npz", PlusModel: "alegaatr-plus.npz"}

ModelLike = str | Path | Model | PlusModel


def open_model(path: Path, catalog: Catalog) -> Model | PlusModel:
    """A model for whichever selector it was trained for."""
    plugins = "".join(f'--plugin "{path}" ' for path in catalog.plugin_files)
    rest = f"{plugins}--out FILE, then use --model FILE"
    if holds_plus_model(path):
        return load_plus_model(
            path, catalog.repertoire, f"robosim train --selector alegaatr-plus {rest}"
        )
    return load_model(path, catalog.repertoire, f"robosim train {rest}")


def open_models(
    models: Iterable[ModelLike] | None, catalog: Catalog, selector: str | None = None
) -> list[Model | PlusModel]:
    """One that `selector` would pass over for the shipped model is refused."""
    needed = None if selector is None else parse_selector(selector, catalog.selectors).kind.model
    opened: list[Model | PlusModel] = []
    for given in models or ():
        model = open_model(Path(given), catalog) if isinstance(given, str | Path) else given
        source = given if isinstance(given, str | Path) else "model"
        if fit_stamp(model.repertoire) != fit_stamp(catalog.repertoire):
            raise InputError(f"{source}: was trained for other generators or checkers; train again")
        if any(type(each) is type(model) for each in opened):
            raise InputError(f"{source}: is a second model for the same selectors; give only one")
        opened.append(model)
    if needed and opened and not any(isinstance(model, needed) for model in opened):
        raise InputError(f"{source}: was trained for another selector; train one for {selector}")
    return opened


def shipped_path(model_class: type) -> Path:
    return Path(str(files("robosim_assets"))) / "models" / "table" / SHIPPED[model_class]


@cache
def _shipped_model(model_class: type, catalog: Catalog) -> object:
    return open_model(shipped_path(model_class), catalog)


def model_for(kind: SelectorKind, models: Sequence[object], catalog: Catalog) -> object:
    """The first of the user's `models` that suits the selector, or else the shipped one."""
    if kind.model is None:
        return None
    suitable = (model for model in models if isinstance(model, kind.model))
    return next(suitable, None) or _shipped_model(kind.model, catalog)
