"""One measure's values, laid out by the design: a row a participant, a column a cell."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, product
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from pandas import DataFrame
from scipy.linalg import helmert

from robosim.aat.model import Floats

Factors = Mapping[str, Sequence[str]]
"""Each factor's levels, by its name."""
Term = tuple[str, ...]
"""A factor alone, or two that interact."""


class Value(NamedTuple):
    participant: str
    levels: Mapping[str, str]
    value: float


class Contrast(NamedTuple):
    """Weights that sum the cells' means to what is tested. Each column is a degree of freedom."""

    groups: Floats
    cells: Floats

    def of(self, means: Floats) -> Floats:
        return self.groups.T @ means @ self.cells  # type: ignore[no-any-return]


@dataclass(frozen=True)
class Layout:
    within: Factors
    between: Factors

    @property
    def factors(self) -> Factors:
        return {**self.within, **self.between}

    @cached_property
    def cells(self) -> list[tuple[str, ...]]:
        """Those that each participant meets."""
        return list(product(*self.within.values()))

    @cached_property
    def groups(self) -> list[tuple[str, ...]]:
        return list(product(*self.between.values()))

    @property
    def terms(self) -> list[Term]:
        varied = [name for name, levels in self.factors.items() if len(levels) > 1]
        return [*combinations(varied, 1), *combinations(varied, 2)]

    def contrast(self, term: Term) -> Contrast:
        return self._weights({name: helmert(len(self.factors[name])).T for name in term})

    def difference(self, factor: str, level: str, other: str) -> Contrast:
        signs = [[(each == level) - (each == other)] for each in self.factors[factor]]
        return self._weights({factor: np.array(signs, float)})

    def _weights(self, given: Mapping[str, Floats]) -> Contrast:
        """The factors that are not given are averaged over."""

        def crossed(factors: Factors) -> Floats:
            means = {name: np.full((len(e), 1), 1 / len(e)) for name, e in factors.items()}
            weights: Floats = np.ones((1, 1))
            for name in factors:
                weights = np.kron(weights, given.get(name, means[name])).astype(float)
            return weights

        return Contrast(crossed(self.between), crossed(self.within))


@dataclass(frozen=True)
class Sample:
    layout: Layout
    values: Floats
    """Not a number where a participant lacks the cell."""
    group: NDArray[np.intp]
    """Each participant's place in the layout's groups."""

    @classmethod
    def of(cls, layout: Layout, values: Iterable[Value]) -> Self:
        """Repeats of a cell are averaged. A level that has no value is left out of the layout."""
        values = list(values)

        def met(factors: Factors) -> Factors:
            seen = {name: {each.levels[name] for each in values} for name in factors}
            return {
                name: [e for e in levels if e in seen[name]] for name, levels in factors.items()
            }

        layout = Layout(met(layout.within), met(layout.between))
        rows = DataFrame(
            [
                (
                    participant,
                    layout.groups.index(tuple(levels[name] for name in layout.between)),
                    layout.cells.index(tuple(levels[name] for name in layout.within)),
                    value,
                )
                for participant, levels, value in values
            ],
            columns=["participant", "group", "cell", "value"],
        )
        wide = rows.groupby(["participant", "group", "cell"])["value"].mean().unstack()
        wide = wide.reindex(columns=range(len(layout.cells)))
        group = wide.index.get_level_values("group").to_numpy(np.intp)
        return cls(layout, wide.to_numpy(float), group)

    @cached_property
    def sizes(self) -> NDArray[np.intp]:
        return np.bincount(self.group, minlength=len(self.layout.groups))

    @cached_property
    def complete(self) -> Sample:
        """The participants who lack no cell."""
        whole = ~np.isnan(self.values).any(axis=1)
        return self if whole.all() else Sample(self.layout, self.values[whole], self.group[whole])

    @property
    def freedom(self) -> int:
        """The degrees of freedom between participants."""
        return len(self.group) - int(np.count_nonzero(self.sizes))

    @cached_property
    def means(self) -> Floats:
        """Of a complete sample: a row a group, a column a cell."""
        members = self.group == np.arange(len(self.sizes))[:, None]
        return np.asarray(members @ self.values / self.sizes.clip(min=1)[:, None])

    @cached_property
    def covariance(self) -> Floats:
        """Of a complete sample's cells, within groups."""
        residuals = self.values - self.means[self.group]
        return np.asarray(residuals.T @ residuals / max(1, self.freedom))
