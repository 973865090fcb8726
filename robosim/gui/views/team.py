"""What the views of an agent with one teammate share: their cards, and a strip of rounds."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from robosim.core.measures import typeset
from robosim.gui.widgets import theme
from robosim.gui.widgets.shapes import CENTRE, NO_PEN, RIGHT, draw_card, draw_text
from robosim.gui.widgets.words import tr


class Member(NamedTuple):
    name: str
    role: str
    figure: str
    caption: str


class Chip(NamedTuple):
    words: str
    colour: str
    strength: float = 0.35


def number(value: float, digits: int = 4) -> str:
    return typeset(value, f"z.{digits}g")


def rounds_played(played: int, rounds: int) -> str:
    return tr("{number} of {count} played", number=played, count=rounds)


def draw_team(painter: QPainter, box: QRectF, agent: Member, mate: Member, zoom: float) -> None:
    look, width = theme.current(), box.width() / 2 - 6
    for place, (member, colour) in enumerate(((agent, look.accent), (mate, look.partner))):
        card = QRectF(box.left() + place * (width + 12), box.top(), width, box.height())
        draw_card(painter, card)
        fill(painter, QRectF(card.x() + 8, card.y() + 8, 4, card.height() - 16), QColor(colour), 2)
        upper = card.adjusted(20, 4, -12, -card.height() * 0.45)
        lower = card.adjusted(20, card.height() * 0.52, -12, -4)
        painter.setFont(theme.font(1.2 * zoom, bold=True))
        draw_pair(painter, upper, (member.name, look.text), (member.figure, colour))
        painter.setFont(theme.font(0.88 * zoom))
        draw_pair(painter, lower, (member.role, look.muted), (member.caption, look.muted))


def draw_pair(
    painter: QPainter, line: QRectF, left: tuple[str, str], right: tuple[str, str]
) -> None:
    """Words and their colour at each end of a line. The left ones give way."""
    draw_text(painter, line, *right, RIGHT)
    taken = painter.fontMetrics().horizontalAdvance(f" {right[0]}")
    draw_text(painter, line.adjusted(0, 0, -taken, 0), *left)


def fill(painter: QPainter, box: QRectF, colour: QColor, radius: float = 4) -> None:
    painter.setPen(NO_PEN)
    painter.setBrush(colour)
    painter.drawRoundedRect(box, radius, radius)


def draw_chip(painter: QPainter, box: QRectF, chip: Chip) -> None:
    fill(painter, box, theme.tint(chip.colour, chip.strength))
    draw_text(painter, box, chip.words, theme.current().text, CENTRE)


def strip_length(box: QRectF, zoom: float, width: float) -> int:
    """How many rounds of about `width` fit in `box`, beside the labels."""
    return max(1, min(20, int((box.width() / zoom - 70) / width)))


def draw_strip(
    painter: QPainter,
    box: QRectF,
    labels: Sequence[str],
    rounds: Sequence[Sequence[Chip]],
    length: int,
    zoom: float,
) -> None:
    """A line for each label and a column for each round. Places that are left stay empty."""
    look, side, height = theme.current(), 70 * zoom, box.height() / len(labels)
    width = (box.width() - side) / length
    painter.setFont(theme.font(0.82 * zoom))
    for line, label in enumerate(labels):
        top = box.top() + line * height
        draw_text(painter, QRectF(box.left(), top, side, height), label, look.muted)
        for place in range(length):
            chip = rounds[place][line] if place < len(rounds) else Chip("", look.muted, 0.1)
            cell = QRectF(box.left() + side + place * width, top, width, height)
            draw_chip(painter, cell.adjusted(1, 1, -1, -1), chip)
