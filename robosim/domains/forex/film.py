"""A recording keeps each bar and trade once, though many frames show it."""

from collections.abc import Mapping
from typing import Any, Self

from robosim.domains.forex.environment import CHART_BARS
from robosim.domains.forex.trading import Trade
from robosim.files.archive import Arrays
from robosim.recording.film import JsonFilm


class ChartFilm(JsonFilm):
    def __init__(self) -> None:
        super().__init__()
        self._bars: list[list[float]] = []
        self._trades: dict[int, Trade] = {}
        """By the tick at which each closed."""

    @classmethod
    def from_arrays(cls, header: Mapping[str, Any], arrays: Arrays) -> Self:
        film = super().from_arrays(header, arrays)
        for tick in range(len(arrays["ticks"])):
            film._keep(tick, JsonFilm.at(film, tick))
        return film

    def add(self, tick: int, frame: Any) -> None:
        bars = frame["bars"][-1:] if tick else frame["bars"]
        trades = [each for each in frame["trades"][-1:] if each.closed == frame["bar"]]
        super().add(tick, news := {**frame, "bars": bars, "trades": trades})
        self._keep(tick, news)

    def at(self, tick: int) -> Any:
        tick = max(0, min(tick, len(self._bars) - CHART_BARS))
        trades = tuple(trade for closed, trade in self._trades.items() if closed <= tick)
        return super().at(tick) | {"bars": self._bars[tick : tick + CHART_BARS], "trades": trades}

    def _keep(self, tick: int, news: Mapping[str, Any]) -> None:
        self._bars[tick + CHART_BARS - len(news["bars"]) :] = news["bars"]
        if news["trades"]:
            self._trades[tick] = Trade(*news["trades"][0])
