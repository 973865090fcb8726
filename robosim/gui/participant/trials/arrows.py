"""Choosing among things on the screen with the arrow keys."""

from collections.abc import Mapping

from PySide6.QtCore import QPointF, Qt

ARROWS: dict[int, QPointF] = {
    Qt.Key.Key_Left: QPointF(-1, 0),
    Qt.Key.Key_Right: QPointF(1, 0),
    Qt.Key.Key_Up: QPointF(0, -1),
    Qt.Key.Key_Down: QPointF(0, 1),
}
"""In pixels, so y points down."""
SIDEWAYS_COST = 2


def next_towards(key: int, start: QPointF, places: Mapping[str, QPointF]) -> str | None:
    """The nearest of `places` in the arrow's direction. With none there, the nearest of all."""
    way = ARROWS[key]

    def remoteness(name: str) -> tuple[bool, float]:
        offset = places[name] - start
        ahead = QPointF.dotProduct(offset, way)
        aside = (offset - way * ahead).manhattanLength()
        return ahead < 1, abs(ahead) + SIDEWAYS_COST * aside

    return min(places, key=remoteness, default=None)
