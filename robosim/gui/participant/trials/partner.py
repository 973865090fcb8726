"""The screen on which a participant has a seat in a game, in the domain's own view."""

from PySide6.QtCore import QPointF
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QVBoxLayout

from robosim.core.episode import UserMove
from robosim.gui.participant.pages import is_enter
from robosim.gui.participant.trials.arrows import ARROWS, next_towards
from robosim.gui.participant.trials.page import TrialPage
from robosim.gui.views.base import Moment, View
from robosim.gui.views.plain import make_view
from robosim.gui.views.team import number
from robosim.gui.widgets.words import tr
from robosim.study.sessions.outcomes import participants_seat
from robosim.study.sessions.trial import PartnerTrial


class PartnerPage(TrialPage[PartnerTrial]):
    """The pacer runs while a tick is being shown, and no move is taken until it has been."""

    def lay_out(self, column: QVBoxLayout) -> View:
        view = make_view(self.trial.plan.domain)
        view.sent.connect(self._move)
        self.pacer.crept.connect(self.refresh)
        self.hint.setText(tr("The game begins when you press Start."))
        self._spot: QPointF | None = None
        """Where the arrow keys last were."""
        column.addWidget(view, 1)
        return view

    def advance(self, count: int) -> None:
        if self.trial.running and not self.trial.moves:
            self.trial.wait()
            self.pacer.start()
        else:
            self.pacer.stop()
        self.refresh()
        if not (self.trial.running or self.pacer.running):
            self.offer_to_continue()

    def refresh(self) -> None:
        episode, shown = self.trial.episode, not self.pacer.running
        moves = self.trial.moves if shown else ()
        moment = Moment(
            episode.scenario,
            episode.clock,
            episode.tick,
            self.trial.recorder.recording.film.at(episode.tick),
            self.pacer.share if episode.tick else 1.0,
            episode.events,
            tr("Other player"),
            self._ending() if shown and episode.over else (),
            live=True,
            seated=True,
            blind=True,
            moves=moves,
        )
        self.view.show_moment(moment)
        self.hint.setText(tr("Your turn") if moves else "")
        if moves and self.view.buttons:  # They lose the focus while they are disabled.
            next(iter(self.view.buttons.values())).setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """The keys that the view has no use for choose among the places that a click would."""
        view = self.view
        if not self.trial.running:
            super().keyPressEvent(event)
        elif event.key() in ARROWS and view.targets:
            places = {move: box.center() for move, box in view.targets.items()}
            start = places.get(view.hovered or "", self._spot)
            view.hovered = next_towards(event.key(), start, places) if start else next(iter(places))
            self._spot = places.get(view.hovered or "")
            view.update()
        elif is_enter(event) and not event.isAutoRepeat():
            view.make_move(view.hovered)

    def _move(self, sent: object) -> None:
        if isinstance(sent, UserMove):
            self.trial.move(sent.move)
            self.pacer.start()
            self.refresh()

    def _ending(self) -> tuple[str, ...]:
        environment = self.trial.episode.environment
        earned = number(environment.reward(participants_seat(environment)), 6)
        return tr("The game is over"), tr("You earned {amount} in all.", amount=earned)
