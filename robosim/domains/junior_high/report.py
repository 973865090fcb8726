"""The partners and bounds of the adaptability score, from the authors' companion study."""

from robosim.lab.reports.adaptability import Adaptability, Pairing

STANDARD = {"players": 10, "rounds": 30, "start": "equal", "assassins": 0}
"""The bounds hold only here."""


def _pairing(label: str, society: str, high: float) -> Pairing:
    return Pairing(label, {**STANDARD, "society": society}, 0, high, "copies_mean")


ADAPTABILITY = Adaptability(
    competitive=[
        _pairing("against keepers", "keeper", 73.97),
        _pairing("against thieves", "thief", 171.478),
    ],
    cooperative=[
        _pairing("in self-play", "self", 397.49),
        _pairing("five copies with five allies", "ally,self", 400.35),
        _pairing("with nine allies", "ally", 383.15),
    ],
)
