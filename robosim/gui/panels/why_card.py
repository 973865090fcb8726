"""The reason for the latest switch: one sentence in large type, and the figures under it."""

from PySide6.QtWidgets import QScrollArea, QVBoxLayout, QWidget

from robosim.gui.playback.playhead import Playhead
from robosim.gui.widgets import theme
from robosim.gui.widgets.shapes import label, when
from robosim.recording.explain import Explanation, explain
from robosim.recording.history import count_until
from robosim.recording.words import selector_name

LEAD_SCALE = 1.25


class WhyWords(QScrollArea):
    def __init__(self) -> None:
        super().__init__(widgetResizable=True)
        self.heading = label(role="muted", wrap=True)
        """Stands above it, in the card."""
        self.lead, self.details = label(wrap=True), label(wrap=True)
        self.lead.setAccessibleName("Why")
        self.details.setAccessibleName("The figures behind it")
        self.things: frozenset[str] = frozenset()
        column = QVBoxLayout(page := QWidget())
        page.setObjectName("page")
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(3)
        column.addWidget(self.lead)
        column.addWidget(self.details)
        column.addStretch(1)
        self.setWidget(page)

    def text(self) -> str:
        return str(Explanation(self.lead.text(), self.details.text()))

    def show_moment(self, at: Playhead) -> None:
        heading, said = _words(at)
        if said.lead != self.lead.text():
            self.verticalScrollBar().setValue(0)
        if self.lead.font() != (large := theme.font(LEAD_SCALE, bold=True)):
            self.lead.setFont(large)
        self.heading.setText(heading)
        self.lead.setText(said.lead)
        self.details.setText(said.details)
        self.things = said.things


def _words(at: Playhead) -> tuple[str, Explanation]:
    story, turns = at.story, at.story.turns
    index = count_until(turns, at.told) - 1
    while index > 0 and turns[index - 1].generator == turns[index].generator:
        index -= 1
    if index >= 0 and (turn := turns[index]).generator is not None:
        what, time = story.label(turn.generator), when(story.clock, turn.tick)
        if turn.by_operator:
            heading = f"Why {what}, at {time}"
        elif index and (left := turns[index - 1].generator):
            heading = f"Why {selector_name(story)} left {story.label(left)} for {what}, at {time}"
        else:
            heading = f"Why {selector_name(story)} chose {what}, at {time}"
        return heading, explain(story, index, at.advice)
    if at.manual:
        return "Why", Explanation(
            "You are in control.", "Click a generator below, or press its number."
        )
    if at.seated:
        return "Why", Explanation("", "Each decision is explained once it has been played out.")
    return "Why", Explanation("", "The first decision is taken when the run starts.")
