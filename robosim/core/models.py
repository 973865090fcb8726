"""The one loader for models of every kind and domain."""

import shlex
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

from robosim.aat.model import MODEL_FORMAT, Model, TrainedModel, fit_stamp
from robosim.core.catalog import Catalog
from robosim.core.domain import Domain
from robosim.errors import InputError

ModelLike = str | Path | TrainedModel


def open_model(path: Path, domain: Domain, catalogs: Sequence[Catalog]) -> TrainedModel:
    """For the first of `catalogs` that it was trained for."""
    header, arrays = MODEL_FORMAT.read(path)
    kind, catalog = _kind(header), _fitting(header, catalogs, path, domain)
    for each in catalog.kinds:
        if each.model is not None and each.model.kind == kind:
            try:
                return each.model.from_arrays(header, arrays, catalog.repertoire)
            except (LookupError, TypeError, ValueError) as error:
                raise MODEL_FORMAT.damaged(path) from error
    raise InputError(f"{path}: is a model for {kind[:40]!r}, which is no selector here")


def open_models(
    models: Iterable[ModelLike] | None, domain: Domain, catalogs: Sequence[Catalog]
) -> tuple[TrainedModel, ...]:
    opened: dict[object, TrainedModel] = {}
    for given in models or ():
        if isinstance(given, TrainedModel):
            source, model = "model", given
            _fitting(fit_stamp(model.repertoire), catalogs, source, domain)
        else:
            source, model = str(given), open_model(Path(given), domain, catalogs)
        if opened.setdefault((model.kind, repr(fit_stamp(model.repertoire))), model) is not model:
            raise InputError(f"{source}: is a second model for the same selectors; give only one")
    return tuple(opened.values())


def fits(model: TrainedModel, catalog: Catalog) -> bool:
    return fit_stamp(model.repertoire) == fit_stamp(catalog.repertoire)


def is_for(path: Path, catalog: Catalog, kind: str) -> bool:
    header = MODEL_FORMAT.read_header(path)
    return _kind(header) == kind and fit_stamp(catalog.repertoire).items() <= header.items()


@lru_cache(maxsize=32)
def shipped_model(domain: Domain, catalog: Catalog, kind: str) -> TrainedModel | None:
    for path in sorted(domain.model_folder.glob("*.npz")):
        if is_for(path, catalog, kind):
            return open_model(path, domain, [catalog])
    return None


def retraining(domain: Domain, kind: str) -> str:
    """How to make a model that fits."""
    words = domain.command("train")
    if kind != Model.kind:
        words += ["--selector", kind]
    for path in domain.plugin_files:
        words += ["--plugin", path]
    scenario = "" if domain.catalog_for is None else " SCENARIO"
    return f"make a new one: {shlex.join(words)}{scenario} --out FILE, then use --model FILE"


def _kind(header: Mapping[str, Any]) -> str:
    return str(header.get("selector", Model.kind))


def _fitting(
    header: Mapping[str, Any], catalogs: Sequence[Catalog], source: object, domain: Domain
) -> Catalog:
    for key, what in (("checkers", "generators or checkers"), ("rules", "world rules")):
        catalogs = [each for each in catalogs if fit_stamp(each.repertoire)[key] == header.get(key)]
        if not catalogs:
            advice = retraining(domain, _kind(header)[:40])
            raise InputError(f"{source}: was trained for other {what}; {advice}")
    return catalogs[0]
