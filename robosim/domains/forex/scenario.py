"""A scenario: where the prices come from, and what a trade costs."""

import os
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated, Any, ClassVar, Self

from pydantic import AfterValidator, BeforeValidator, Field, ValidationInfo, model_validator

from robosim.core.scenario import BaseScenario
from robosim.domains.forex.bars import MAX_BARS, YEAR
from robosim.domains.forex.patterns import PATTERNS
from robosim.errors import InputError
from robosim.files.disk import checksum, read_bytes
from robosim.files.schema import NameOrPath, Number, Whole, one_of
lazy from robosim.domains.forex.market import periods

SIMULATED, RANDOM_WALK, FILE = "simulated", "random-walk", "file"
QUARTER = YEAR // 4
FEES = (0.8, 1.0, 1.0, 1.2)
MAX_BYTES = 60_000_000


def _in_pips(amount: float) -> float:
    if 0 < amount < 0.01:
        raise ValueError(f"is in pips, so write {amount * 10_000:g} for {amount:f}".rstrip("0"))
    return amount


def _listed(typed: Any) -> Any:
    if isinstance(typed, str):
        return typed.split(",")
    return [typed] if isinstance(typed, int | float) else typed


def _moment(typed: Any) -> datetime:
    try:
        moment = datetime.fromisoformat(str(typed).strip())
        return moment.astimezone(UTC).replace(tzinfo=None) if moment.tzinfo else moment
    except ValueError, OverflowError:
        raise ValueError("write it as 2017-07-01 or 2017-07-01T12:00") from None


Pips = Annotated[Number, Field(ge=0, le=10_000), AfterValidator(_in_pips)]
Distance = Annotated[Pips, Field(ge=1)]
Listed = BeforeValidator(_listed)


class ForexScenario(BaseScenario):
    paths: ClassVar[tuple[str, ...]] = ("prices",)

    market: Annotated[str, one_of("choice", SIMULATED, RANDOM_WALK, *PATTERNS, FILE)] = SIMULATED
    """It becomes `file` when `prices` is given."""
    bars: Annotated[Whole, Field(ge=1, le=MAX_BARS)] | None = None
    """In an episode. None is a simulated quarter, or all of a file's test bars."""
    spread: Pips = 1.0
    stop: Distance = 50.0
    target: Distance = 75.0
    fees: Annotated[tuple[Pips, ...], Listed, Field(min_length=1, max_length=100)] = FEES
    """For each business day that a trade is held. Each trade draws one of them."""

    prices: NameOrPath | None = None
    checksum: Annotated[str, Field(max_length=64)] = ""
    """Of the price file. It is filled in, so that a later change to the file is noticed."""
    test_from: Annotated[datetime, BeforeValidator(_moment)] | None = None
    """None is half way through the file."""
    quote: Annotated[str, one_of("choice", "mid", "bid", "ask")] = "mid"
    pip: Annotated[Number, Field(ge=1e-9, le=1e6)] | None = None
    columns: Annotated[tuple[str, ...], Listed, Field(max_length=200)] = ()
    skip_lines: Annotated[Whole, Field(ge=0, le=MAX_BARS)] = 0
    day_first: bool | None = None
    time_format: Annotated[str, Field(max_length=100)] = ""

    @model_validator(mode="after")
    def _with_file(self, info: ValidationInfo) -> Self:
        """A recording is opened with no context, and so without its price file."""
        if not self.prices:
            if self.market == FILE:
                raise ValueError("the market 'file' needs prices; set prices to the file's path")
            return self
        if "market" in self.model_fields_set and self.market != FILE:
            raise ValueError(f"market {self.market!r} and prices exclude each other; leave one out")
        found = {"market": FILE}
        if info.context is not None and not self.checksum:
            path = Path(os.path.realpath(os.path.expanduser(self.prices)))  # noqa: PTH111
            found |= {"prices": str(path), "checksum": checksum(read_bytes(path, MAX_BYTES))}
        vars(self).update(found)
        return self

    def price_file(self) -> bytes:
        content = read_bytes(Path(str(self.prices)), MAX_BYTES)
        if checksum(content) != self.checksum:
            raise InputError(
                f"{self.prices}: has changed since this run was set up; restore it, or start anew"
            )
        return content

    def labels(self) -> dict[str, Any]:
        return {"market": self.market, "spread": self.spread}

    def worlds(self) -> int | None:
        return len(periods(self)) if self.prices else None
