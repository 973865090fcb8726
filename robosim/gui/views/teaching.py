"""The arms, what the learner makes of them, and what a lesson would cost and gain."""

from dataclasses import replace
from typing import Any

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from robosim.domains.teaching.bandit import OWN_ARM, Bandit, Tally, arm_name, best_pull
from robosim.gui.views.base import Moment, View
from robosim.gui.views.team import (
    Chip,
    Member,
    draw_pair,
    draw_strip,
    draw_team,
    fill,
    number,
    rounds_played,
    strip_length,
)
from robosim.gui.widgets import theme
from robosim.gui.widgets.shapes import CENTRE, NO_PEN, draw_card, draw_text, pen, polygon
from robosim.gui.widgets.words import tr
from robosim.recording.what_if import Ending


class TeachingView(View):
    guide = (
        "Each round the teacher pulls any arm, and then the learner pulls the one of its own with "
        "the best estimate. A bar is an arm's true mean, and the orange line the learner's "
        "estimate. A lesson is a teacher's pull of a learner's arm. It costs the difference of "
        "the means now, and gains what the team then wins back with best play.\n\n"
        "Tick “Teach by hand” to try it yourself: click an arm, or press the letter on it."
    )
    move_buttons = False

    def status(self, moment: Moment) -> str:
        if moment.moves:
            return tr("Pull an arm")
        return rounds_played(moment.frame["played"], moment.scenario.rounds)

    def conclude(self, frame: Any, ending: Ending) -> list[str]:
        regret = "" if frame["regret"] is None else f", regret {number(frame['regret'], 3)}"
        return [f"Team payoff {number(frame['payoff'])}{regret}"]

    def draw(self, painter: QPainter, moment: Moment, box: QRectF) -> None:
        zoom, board, frame = self.zoom(), QRectF(box), moment.frame
        arms = _Arms(self, painter, _as_the_teacher_knows(moment) if moment.blind else moment)
        if box.height() > 200:
            top = QRectF(box.left(), box.top(), box.width(), 46 * zoom)
            name = "You" if moment.seated else moment.agent
            lessons = f"Teacher, {frame['lessons']} taught"
            favourites = " or ".join(map(str, arms.tally.favourites()))
            kind = frame["teammate"].capitalize()
            teacher = Member(name, lessons, number(frame["payoff"]), "team payoff")
            learner = Member("Learner", kind, f"Arm {favourites}", "its favourite")
            if moment.blind:
                earned = teacher.figure, tr("team payoff")
                teacher, learner = (
                    Member(tr("You"), "", *earned),
                    Member(tr("Learner"), "", *earned),
                )
            draw_team(painter, top, teacher, learner, zoom)
            board.setTop(top.bottom() + 12)
        if box.height() > 330:
            strip = QRectF(box.left(), box.bottom() - 42 * zoom, box.width(), 42 * zoom)
            self._draw_rounds(painter, moment, strip, arms)
            board.setBottom(strip.top() - 12)
        arms.draw(board)

    def _draw_rounds(self, painter: QPainter, moment: Moment, box: QRectF, arms: _Arms) -> None:
        """The arm pulled, darker the more it paid."""
        look, length = theme.current(), strip_length(box, self.zoom(), 38)

        def chip(pull: int, payoff: float, colour: str) -> Chip:
            return Chip(str(pull or tr("own")), colour, 0.12 + 0.45 * arms.level(payoff))

        rounds = [
            (chip(own, won, look.accent), chip(pull, paid, look.partner))
            for own, won, pull, paid in moment.frame["latest"][-length:]
        ]
        draw_strip(painter, box, (tr("Teacher"), tr("Learner")), rounds, length, self.zoom())


def _as_the_teacher_knows(moment: Moment) -> Moment:
    """The pulls that were made in place of the learner's own tally, and no values of lessons."""
    pulls, totals = made = moment.frame["pulled"]
    known = {"pulls": pulls, "totals": totals, "before": made, "values": []}
    return replace(moment, frame=moment.frame | known)


class _Arms:
    def __init__(self, view: View, painter: QPainter, moment: Moment) -> None:
        self._view, self._painter, self._moment, frame = view, painter, moment, moment.frame
        self._bandit: Bandit
        self._bandit, start = moment.scenario.start()
        self.tally = Tally(tuple(frame["pulls"]), tuple(frame["totals"]))
        self._before = Tally(*map(tuple, frame["before"]))
        means, sds = self._bandit.means, self._bandit.sds
        ends = [mean + side * sd for mean, sd in zip(means, sds, strict=True) for side in (-2, 2)]
        ends += [total / pulls for pulls, total in zip(*start, strict=True) if pulls]
        ends = [0.0, 1.0] if self._bandit.binary else ends
        self._low, self._high = float(min(ends)), float(max(ends))

    def level(self, payoff: float) -> float:
        """From 0 at the foot of a gauge to 1 at its top."""
        return min(1, max(0, (payoff - self._low) / (self._high - self._low or 1)))

    def draw(self, box: QRectF) -> None:
        count, zoom = len(self._bandit.means), self._view.zoom()
        gap = 12 if count < 6 else 4
        width = min((box.width() + gap) / count, 240 * zoom)
        left = box.center().x() - (count * width - gap) / 2
        for pull in range(count):
            self._draw_arm(pull, QRectF(left + pull * width, box.top(), width - gap, box.height()))

    def _draw_arm(self, pull: int, card: QRectF) -> None:
        painter, view, look, frame = self._painter, self._view, theme.current(), self._moment.frame
        wide = card.width() > 125 * view.zoom()
        zoom, move = view.zoom() if wide else 0.8, arm_name(pull)
        best = bool(frame["values"]) and pull == best_pull(frame["values"])
        draw_card(painter, card, look.good if best else None, 2 if best else 1)
        name = tr("Arm {number}", number=pull) if pull else tr("Own arm")
        name = name if wide else str(pull or tr("own").capitalize())
        if move in self._moment.moves:
            view.targets[move] = card
            name += f" ({key})" if (key := view.key_of(move)) else ""
            if view.hovered == move:
                fill(painter, card, theme.tint(look.accent, 0.12), 8)
        inner, line = (
            card.adjusted(12, 8, -12, -8) if wide else card.adjusted(2, 8, -2, -8),
            20 * zoom,
        )
        head = QRectF(inner.left(), inner.top(), inner.width(), line)
        painter.setFont(theme.font(1.1 * zoom, bold=True))
        draw_text(painter, head, name, look.text, CENTRE)
        painter.setFont(theme.font(0.88 * zoom))
        draw_text(painter, head.translated(0, line), self._record(pull, wide), look.muted, CENTRE)
        gauge = inner.adjusted(0, 2.6 * line, 0, -0.4 * line)
        if gauge.height() > 6 * line:
            gauge.adjust(0, 0, 0, -3.4 * line)
            self._draw_lesson(pull, head.translated(0, inner.height() - 3 * line), best, wide)
        if gauge.height() > line:
            self._draw_gauge(pull, gauge, zoom, wide)

    def _record(self, pull: int, wide: bool) -> str:
        if pull == OWN_ARM:
            return tr("the teacher's alone") if wide else ""
        pulls, total = self.tally.pulls[pull - 1], number(self.tally.totals[pull - 1])
        if not pulls:
            return tr("untried")
        words = "{amount} in 1 pull" if pulls == 1 else "{amount} in {count} pulls"
        return tr(words, amount=total, count=pulls) if wide else f"×{pulls}"

    def _draw_gauge(self, pull: int, box: QRectF, zoom: float, wide: bool) -> None:
        painter, look, mean = self._painter, theme.current(), self._bandit.means[pull]
        width = min(box.width() * (0.3 if wide else 0.5), 52 * zoom)
        tube = QRectF(box.center().x() - width / 2, box.top(), width, box.height())

        def height(payoff: float) -> float:
            return tube.bottom() - tube.height() * self.level(payoff)

        fill(painter, tube, theme.tint(look.muted, 0.12), 6)
        colour = theme.tint(look.accent, 0.85) if pull == OWN_ARM else theme.tint(look.muted, 0.5)
        fill(painter, QRectF(QPointF(tube.left(), height(mean)), tube.bottomRight()), colour, 6)
        side = (box.width() - width) / 2
        label = QRectF(box.left() - 6, height(mean) - 15 * zoom, side, 15 * zoom)
        if wide:
            self._draw_figure(label, mean, tr("mean"), look.text, zoom)
        if pull != OWN_ARM and self.tally.pulls[pull - 1]:
            estimate = self.tally.estimates()[pull - 1]
            old = self._before.estimates()[pull - 1] if self._before.pulls[pull - 1] else estimate
            y = height(old + (estimate - old) * self._moment.eased)
            painter.setPen(pen(look.partner, 3))
            painter.drawLine(QLineF(tube.left() - 3, y, tube.right() + 3, y))
            if pull in self.tally.favourites():
                painter.setBrush(QColor(look.partner))
                x = tube.right() + 2
                painter.drawPolygon(polygon((x - 6, y), (x + 2, y - 5), (x + 2, y + 5)))
            if wide:
                label.moveTo(tube.right() + 8, y - 15 * zoom)
                self._draw_figure(label, estimate, tr("estimate"), look.partner, zoom)
        for own, won, learners, paid in self._moment.frame["latest"][-1:]:
            both = (own, won, look.accent), (learners, paid, look.partner)
            pulled = [(payoff, who) for arm, payoff, who in both if arm == pull]
            radius = min(width / 2, 12 * zoom) * (0.4 + 0.6 * self._moment.eased)
            for at, (payoff, who) in enumerate(pulled):
                x = tube.center().x() + (2 * at + 1 - len(pulled)) * radius
                y = min(max(height(payoff), tube.top() + radius), tube.bottom() - radius)
                self._draw_coin(QPointF(x, y), radius, payoff, who)

    def _draw_figure(self, box: QRectF, value: float, what: str, colour: str, zoom: float) -> None:
        self._painter.setFont(theme.font(zoom, bold=True))
        draw_text(self._painter, box, number(value, 3), colour, CENTRE)
        self._painter.setFont(theme.font(0.78 * zoom))
        below = box.translated(0, box.height())
        draw_text(self._painter, below, what, theme.current().muted, CENTRE)

    def _draw_coin(self, centre: QPointF, radius: float, payoff: float, colour: str) -> None:
        """The last round's payoff, in the colour of whoever won it."""
        painter = self._painter
        painter.setPen(pen(theme.current().card, 1.5))
        painter.setBrush(QColor(colour))
        painter.drawEllipse(centre, radius, radius)
        painter.setPen(NO_PEN)
        if len(words := number(payoff, 2)) <= 3:
            painter.setFont(theme.font(round(radius / 14, 1), bold=True))
            box = QRectF(centre.x() - 2 * radius, centre.y() - radius, 4 * radius, 2 * radius)
            draw_text(painter, box, words, theme.current().card, CENTRE)

    def _draw_lesson(self, pull: int, line: QRectF, best: bool, wide: bool) -> None:
        """Three lines, from `line` down."""
        painter, look, frame = self._painter, theme.current(), self._moment.frame
        if not (values := frame["values"]):
            return
        painter.setPen(pen(look.line))
        painter.drawLine(QLineF(line.topLeft(), line.topRight()).translated(0, -4))
        cost = self._bandit.means[OWN_ARM] - self._bandit.means[pull]
        net, verdict = values[pull] - values[OWN_ARM], look.good if best else look.bad
        rows = [
            ("A lesson costs", f"{cost:z.3f}", look.text),
            ("and gains", f"{net + cost:z.3f}", look.text),
            ("Best pull" if best else "Net", f"{net:+z.3f}", verdict),
        ]
        if pull == OWN_ARM:
            rows = [
                ("Rounds ahead", str(frame["ahead"]), look.text),
                ("They will pay", number(values[OWN_ARM]), look.text),
                ("Best pull", "no lesson", look.good) if best else ("", "", look.text),
            ]
        for at, (words, figure, colour) in enumerate(rows):
            place, figure = line.translated(0, at * line.height()), figure.replace("-", "−")
            if wide:
                draw_pair(painter, place, (words, look.muted), (figure, colour))
            elif pull != OWN_ARM:
                draw_text(painter, place, figure, colour, CENTRE)
