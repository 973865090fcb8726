"""TOML files that people type."""

import tomllib
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from robosim.errors import InputError
from robosim.files.disk import read_bytes
from robosim.files.schema import validate

MAX_BYTES = 250_000
MAX_DOTS_IN_A_LINE = 500  # The parser's time and memory are quadratic in a dotted key's depth.


def read_toml[ModelT: BaseModel](
    path: Path, schema: type[ModelT], context: object = None
) -> ModelT:
    return validate(schema, read_keys(path), path, context)


def read_keys(path: Path, limit: int = MAX_BYTES) -> dict[str, Any]:
    content = read_bytes(path, limit)
    try:
        text = content.decode("utf-8-sig")
        if any(line.count(".") > MAX_DOTS_IN_A_LINE for line in text.split("\n")):
            raise RecursionError
        data = tomllib.loads(text)
    except UnicodeDecodeError as error:
        raise InputError(f"{path}: is not UTF-8 text; save it as UTF-8") from error
    except RecursionError as error:
        raise InputError(f"{path}: is nested too deeply; is it the right file?") from error
    except ValueError as error:
        raise InputError(
            f"{path}: is not valid TOML: {error}; write each line as key = value, "
            'with text in "straight quotes", a point in decimals, and no non-breaking spaces'
        ) from error
    return data
