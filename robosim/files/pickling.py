"""Pickling for another process, which may lack the script or plug-in that defined a class."""

import io
import operator
from annotationlib import Format, ForwardRef, get_annotations
from types import FunctionType, LazyImportType
from typing import Any, TypeAliasType

import cloudpickle


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    """cloudpickle fails on what Python evaluates late: imports, annotations and `type` aliases."""

    def reducer_override(self, value: Any) -> Any:
        match value:
            case LazyImportType():
                return _replaced_by(value.resolve())
            case ForwardRef():
                return _replaced_by(value.__forward_arg__)
            case TypeAliasType() if _is_sent_whole(value):
                return _replaced_by(value.__value__)
            case FunctionType() if _is_sent_whole(value):
                value.__annotations__ = get_annotations(value, format=Format.FORWARDREF)
        return super().reducer_override(value)


def _is_sent_whole(value: Any) -> bool:
    return value.__module__ in ("__main__", *cloudpickle.list_registry_pickle_by_value())


def _replaced_by(value: object) -> tuple[Any, ...]:
    return operator.getitem, ((value,), 0)


def pickled(value: object) -> bytes:
    """`pickle.loads` reads it."""
    content = io.BytesIO()
    _Pickler(content).dump(value)
    return content.getvalue()
