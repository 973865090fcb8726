"""The window's centre: the domain's view, speech, the plot with its explanation, and buttons."""

from dataclasses import replace
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QFrame, QSplitter, QVBoxLayout, QWidget

from robosim.aat.repertoire import Repertoire
from robosim.core.environment import PARTNER_MOVE
from robosim.gui.panels.generator_buttons import ADVISED, GeneratorButtons
from robosim.gui.panels.pointer import Pointer
from robosim.gui.panels.speech_bar import SpeechBar
from robosim.gui.panels.why_card import WhyWords
from robosim.gui.playback.playhead import Playhead
from robosim.gui.views.base import Moment, View
from robosim.gui.widgets.shapes import label
from robosim.lab.figures.differences import difference_measure
from robosim.recording.explain import interval_in_words
from robosim.recording.history import up_to
from robosim.recording.what_if import Ending
from robosim.recording.words import amount, selector_name
lazy from robosim.gui.panels.plot import ForecastPlot

WHY = ""
"""The key of the Why card, which is no generator's name."""


class MainView(QWidget):
    """The plot joins it by `add_plot`, so that a window need not wait for pyqtgraph to load."""

    def __init__(self, view: View, repertoire: Repertoire) -> None:
        super().__init__()
        self.view, self.speech = view, SpeechBar()
        self.plot: ForecastPlot | None = None
        self.buttons = GeneratorButtons(repertoire)
        self.measure, self.hint = label(role="heading", wrap=True), label(role="muted", wrap=True)
        # A bold Û rises above the line, and cut off there it reads as Ü.
        self.measure.setContentsMargins(0, 2, 0, 0)
        self.why = words = WhyWords()
        self.why_heading = words.heading
        self._at: Playhead | None = None
        self._pointed: str | None = None
        self._pointer = Pointer(self)
        self._pointer.watch(words, WHY)
        for pointer in (self._pointer, self.buttons.pointer):
            pointer.pointed.connect(self.point_at)
        self._plot_place = QVBoxLayout(holder := QWidget())
        self._plot_place.setContentsMargins(0, 0, 0, 0)
        self._why_card = _column(QFrame(), 12, self.why_heading, words, grow=1)
        self._why_words = words
        plot_card = _column(QFrame(), 12, self.measure, self.hint, holder, grow=2)
        self.splitter = QSplitter(childrenCollapsible=False, handleWidth=8)
        self.splitter.addWidget(view)
        self._cards = _column(QWidget(), 0, plot_card, self._why_card)
        self.splitter.addWidget(self._cards)
        self.share_width()
        rows = QVBoxLayout(self)
        rows.setContentsMargins(10, 6, 10, 4)
        rows.setSpacing(8)
        rows.addWidget(self.splitter, 1)
        rows.addWidget(self.speech)
        rows.addWidget(self.buttons)
        self.setMinimumSize(380, 160)
        self.speech.set_speaker(view.speaker)

    def set_view(self, view: View) -> None:
        self.splitter.replaceWidget(0, view)
        self.view.deleteLater()
        self.view = view
        view.show()
        self.speech.set_speaker("" if self.stacked else view.speaker)

    @property
    def stacked(self) -> bool:
        return self.splitter.orientation() == Qt.Orientation.Vertical

    def set_stacked(self, stacked: bool) -> None:
        """For half a window: the view on top, and under it the plot beside the Why card."""
        if stacked == self.stacked:
            return
        across, cards = QBoxLayout.Direction, self._cards.layout()
        assert isinstance(cards, QBoxLayout)
        cards.setDirection(across.LeftToRight if stacked else across.TopToBottom)
        cards.setStretch(1, int(stacked))
        turned = Qt.Orientation.Vertical if stacked else Qt.Orientation.Horizontal
        self.splitter.setOrientation(turned)
        self.speech.set_speaker("" if stacked else self.view.speaker)
        self.setMinimumWidth(190 if stacked else 380)
        self.share_width()
        self._fit()

    def set_brief(self, brief: bool) -> None:
        """For a projector: the Why card has its one sentence, and no figures."""
        self.why.details.setHidden(brief)
        self._fit()

    def share_width(self) -> None:
        self.splitter.setSizes([5600, 4400])

    def add_plot(self) -> None:
        self.plot = ForecastPlot()
        self.plot.reshaped.connect(self._show_news_again)
        self._plot_place.addWidget(self.plot)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        """In a low window the plot keeps its room, and the Why panel has the sentences."""
        line = self.fontMetrics().lineSpacing()
        brief = self.why.details.isHidden()
        if self.stacked:
            self._why_card.setVisible(self.width() > (26 if brief else 34) * line)
            self.hint.hide()
            self._why_words.setMinimumHeight(0)
            self._why_words.setMaximumHeight(self.height())
            return
        self._why_card.setVisible(self.height() > (18 if brief else 22) * line)
        self.hint.setVisible(self.height() > 16 * line)
        self._why_words.setFixedHeight(line * (7 if self.height() > 32 * line else 5))

    def show_frame(self, at: Playhead, frame: Any, more: tuple[str, ...] = (), **rest: Any) -> None:
        """`more` lines join the ending card. `rest` are further fields of the view's moment."""
        story, ending = at.story, Ending.told(at.story)
        moment = Moment(
            story.scenario,
            story.clock,
            at.tick,
            frame,
            events=up_to(story.events, at.tick),
            agent="Operator" if at.manual else selector_name(story),
            ending=(*self.view.conclude(frame, ending), *more) if at.ended else (),
            cut_off=at.ended and ending.cut_off,
            seated=at.seated,
            highlighted=self._highlighted(),
            **rest,
        )
        self.view.show_moment(moment)
        turn = None if at.ended else story.turn_at(at.told)
        doing = story.repertoire.generator(turn.generator) if turn and turn.generator else None
        self.speech.say(self.view.speech(moment), doing.description if doing else "")

    def show_news(self, at: Playhead) -> None:
        story, tick, manual, forecast = at.story, at.told, at.manual, at.forecast
        self._at = at
        if self.plot is not None:
            self.plot.show_moment(at)
        readings = up_to(story.readings, tick) if at.shows_predictions else ()
        # Some selectors predict at only some decisions.
        if latest := next((each.forecast for each in reversed(readings) if each.forecast), None):
            relative = self.plot is not None and self.plot.relative
            self.measure.setText(difference_measure(latest.measure) if relative else latest.measure)
            hint = f"{'Lower' if latest.minimise else 'Higher'} is better.{self._legend()}"
            if interval := interval_in_words(forecast, story.clock):
                hint = f"{interval}. {hint}"
        else:
            self.measure.setText("Generators followed")
            hint = "There are no predictions." if at.shows_predictions else "Advice is hidden."
        if any(each.kind == PARTNER_MOVE for each in up_to(story.events, tick)):
            hint += f"  ▼\u00a0{self.view.partner}’s\u00a0move"
        self.hint.setText(hint if tick >= 0 else "Predictions show once they have been played out.")
        self.why.show_moment(at)
        choice = story.choice_at(tick) if at.shows_predictions else None
        notes = {}
        for name in story.repertoire.names:
            parts = [amount(forecast.values[name])] if forecast and name in forecast.values else []
            if choice and manual and name == choice.generator:
                parts.append(ADVISED)
            elif choice and name in choice.set_aside:
                parts.append(choice.set_aside[name].removeprefix("has ").removeprefix("is "))
            notes[name] = " · ".join(parts)
        order = story.steering_at(at.tick) or story.turn_at(tick)
        turn = story.advised_at(tick)
        obstacles = {
            name: obstacle.words
            for name, obstacle in (turn.obstacles if turn else {}).items()
            if choice and name in choice.set_aside and ADVISED not in notes[name]
        }
        self.buttons.light(order.generator if order else None, notes, obstacles)

    def point_at(self, key: str | None) -> None:
        """Light up what is in the way of the generator `key`, or of those that Why speaks of."""
        self._pointed = key
        if (moment := self.view.moment) is not None:
            self.view.show_moment(replace(moment, highlighted=self._highlighted()))

    def _highlighted(self) -> frozenset[str]:
        at = self._at
        if self._pointed is None or at is None:
            return frozenset()
        if self._pointed == WHY:
            return self.why.things
        turn = at.story.advised_at(at.told) if at.shows_predictions else None
        obstacle = turn.obstacles.get(self._pointed) if turn else None
        return frozenset(obstacle.things if obstacle else ())

    def _show_news_again(self) -> None:
        if self._at is not None:
            self.show_news(self._at)

    def _legend(self) -> str:
        """For what is on the plot by now."""
        curves, words = self.plot and self.plot.curves, ""
        if curves is not None and curves.set_aside.any():
            words += " Faint:\u00a0set\u00a0aside."
        if curves is not None and curves.records:
            words += "  ○\u00a0record"
        return words


def _column(holder: QWidget, margin: int, *parts: QWidget, grow: int = 0) -> QWidget:
    """A frame becomes a card. The part at `grow` takes the spare height."""
    column = QVBoxLayout(holder)
    column.setContentsMargins(margin, margin * 3 // 4, margin, margin // 2)
    column.setSpacing(3 if margin else 8)
    if isinstance(holder, QFrame):
        holder.setObjectName("card")
    for index, part in enumerate(parts):
        column.addWidget(part, int(index == grow))
    return holder
