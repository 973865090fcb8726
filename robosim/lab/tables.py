"""Tables as CSV and LaTeX, in which text stays text."""

from pathlib import Path

lazy from pandas import DataFrame

from robosim.errors import InputError
from robosim.files.disk import write_atomically
from robosim.lab.reports.latex import latex_table

FORMULA_STARTS = ("=", "+", "-", "@")


def _inert(value: object) -> object:
    """Spreadsheets take a cell that starts with an apostrophe as text."""
    if isinstance(value, str) and value.lstrip().startswith(FORMULA_STARTS):
        return f"'{value}"
    return value


def write_csv(table: DataFrame, path: Path) -> None:
    safe = table.rename(columns=_inert)
    for column in safe.select_dtypes(exclude=["number", "bool"]).columns:
        # Left as they are otherwise: `map` would turn whole numbers with gaps into floats.
        cells = safe[column].astype(object)
        safe[column] = cells.where(~cells.map(type).isin([str]), cells.map(_inert))
    text = safe.to_csv(index=False, lineterminator="\r\n")
    write_atomically(path, text.encode("utf-8-sig", errors="backslashreplace"))


def write_latex(table: DataFrame, path: Path) -> None:
    rows = [list(table.columns), *table.to_numpy(object).tolist()]
    write_atomically(path, latex_table(rows).encode())


def made_folder(folder: Path) -> Path:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"{folder}: cannot be made a folder ({error.strerror})") from error
    return folder
