"""Who plays in the comparison, and on what model."""

from typing import NamedTuple

from robosim.learning.aatention.comparison.beds import Bed
from robosim.learning.aatention.network import SOURCES

SOURCE_NAMES = {SOURCES[:1]: "JHG", SOURCES[1:]: "Chicken", SOURCES: "Both", (): "None"}


class Entrant(NamedTuple):
    label: str
    selector: str
    sources: tuple[str, ...] | None = SOURCES
    """Where its network was trained. None is for a selector that has no network."""
    tenth: bool = False
    """Whether it has only a tenth of the training worlds of the bed's domain."""

    @property
    def name(self) -> str:
        """Its own among all entrants."""
        sources = "" if self.sources is None else f" {SOURCE_NAMES[self.sources]}"
        return self.selector + sources + (" tenth" if self.tenth else "")


ALEGAATR = Entrant("AlegAATr", "alegaatr", None)
RANDOM = Entrant("Random, within the guards", "random:guards=on", None)
FROZEN, TUNED, HEAD = VARIANTS = (
    Entrant("AlegAAATr", "alegaaatr"),
    Entrant("AlegAAATTr", "alegaaattr"),
    Entrant("SMAlegAAATr", "smalegaaatr"),
)
OF_ONE_SOURCE = tuple(e._replace(sources=(source,)) for source in SOURCES for e in VARIANTS)
OBSERVATION, PROJECTION, UNTRAINED, SHUFFLED, FROM_SCRATCH = CONTROLS = (
    Entrant("The observation itself", "alegaaatr:checkers=observation"),
    Entrant("A random projection", "alegaaatr:checkers=projection"),
    Entrant("The untrained network", "alegaaatr:checkers=untrained"),
    Entrant("Shuffled texts", "alegaaatr:checkers=shuffled-texts"),
    Entrant("SMAlegAAATr from scratch", "smalegaaatr", ()),
)
CONTRASTS = (*((FROZEN, each) for each in CONTROLS[:-1]), (HEAD, FROM_SCRATCH), (HEAD, OBSERVATION))
"""Each has a network that was trained elsewhere, and then its control."""
SINGLE = "A single generator"


def entrants_of(bed: Bed, each_source: bool = False) -> list[Entrant]:
    catalog = bed.domain.catalog_of(bed.scenario)
    checked = any(kind.name == ALEGAATR.selector for kind in catalog.kinds)
    singles = catalog.repertoire.names if catalog.fixed_selectors else ()
    return [
        *([ALEGAATR] if checked else []),
        RANDOM,
        *(Entrant(SINGLE, name, None) for name in singles),
        *VARIANTS,
        *CONTROLS,
        *(OF_ONE_SOURCE if each_source else ()),
        *dict.fromkeys(each._replace(tenth=True) for pair in CONTRASTS for each in pair),
    ]
