"""A run's decisions as plain data, and as curves, where a tick is the unit of time."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from robosim.aat.run import Decision
from robosim.errors import InputError

if TYPE_CHECKING:
    from robosim.lab.forecast_figure import Forecasts


def decision_rows(
    decisions: Iterable[Decision], in_units: Callable[[float], float] = float
) -> list[dict[str, Any]]:
    """`t` counts from one. `predictions` is empty where the selector made none."""
    rows = []
    for decision in decisions:
        forecast = decision.choice and decision.choice.forecast
        values = forecast.values if forecast else {}
        predictions = {name: round(in_units(value), 4) for name, value in values.items()}
        rows.append(
            {"t": decision.tick + 1, "generator": decision.generator, "predictions": predictions}
        )
    return rows


def forecasts_of(
    rows: Sequence[Mapping[str, Any]], measure: str, time_label: str, title: str
) -> "Forecasts":
    from robosim.lab.forecast_figure import Forecasts

    predicted = [row for row in rows if row["predictions"]]
    if not predicted:
        raise InputError("this run has no predictions to plot; use --selector alegaatr")
    names = list(predicted[0]["predictions"])
    return Forecasts(
        labels=names,
        times=[row["t"] for row in predicted],
        values=[list(row["predictions"].values()) for row in predicted],
        active=[(row["t"] - 0.5, names.index(row["generator"])) for row in rows],
        end=rows[-1]["t"] + 0.5,
        measure=measure,
        time_label=time_label,
        title=title,
    )
