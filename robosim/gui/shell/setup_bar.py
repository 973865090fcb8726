"""The pickers: scenario, seed, selector and bystander."""

import random
from functools import cache
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QSizePolicy, QToolBar, QWidget

from robosim.aat.inputs import Steer
from robosim.domains.table.built_in import DEFAULT_SELECTOR
from robosim.domains.table.interventions import ChangeBystander
from robosim.domains.table.scenarios.files import RANDOM, bundled_scenarios, load_scenario, override
from robosim.domains.table.scenarios.scenario import Scenario
from robosim.errors import InputError
from robosim.gui.shell.playback import Playback
from robosim.gui.widgets.fields import PACES, choice_field, pick, seconds_field, seed_field
from robosim.gui.widgets.shapes import label, tip


class SetupBar(QToolBar):
    """The bystander can change in mid-run. Any other pick starts a new run."""

    used = Signal()

    def __init__(self, playback: Playback) -> None:
        super().__init__("Setup", movable=False)
        self.setObjectName("setup")
        self._playback, catalog = playback, playback.equipment.catalog
        self._picks: dict[str, Any] = {}
        """Changes of bystander in mid-run, which a restart keeps."""
        self.scenario = choice_field("Scenario", [RANDOM, *bundled_scenarios()])
        self.scenario.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self.scenario.setMinimumContentsLength(15)
        self._listed = self.scenario.count()
        self.seed = seed_field()
        self.seed.setFixedWidth(self.fontMetrics().horizontalAdvance("0" * 9))
        self.selector = choice_field("Selector", ())
        for index, kind in enumerate(catalog.selectors):
            words = f"{kind.name} (privileged)" if kind.privileged else kind.name
            self.selector.addItem(words, kind.name)
            self.selector.setItemData(index, tip(kind.description), Qt.ItemDataRole.ToolTipRole)
        self.selector.setToolTip("Who chooses among the generators")
        self.bystander = choice_field("Bystander", catalog.bystanders)
        self.bystander.setToolTip("Changes at once. The robot is not told.")
        self.pace = seconds_field("Pace", *PACES)
        self.pace.setToolTip("The bystander’s mean time for a move")
        self._fields = (self.scenario, self.seed, self.selector, self.bystander, self.pace)
        self._labels = [label(each.accessibleName(), "muted") for each in self._fields]
        self._lay_out()
        self.scenario.activated.connect(self._pick_scenario)
        self.seed.editingFinished.connect(self._pick_seed)
        self.selector.activated.connect(self._pick_selector)
        self.bystander.activated.connect(self._pick_bystander)
        self.pace.valueChanged.connect(self._pick_pace)
        self.pace.lineEdit().returnPressed.connect(self.used)
        playback.failed.connect(self._show_fields)
        playback.kept.connect(self.used)  # A field with the focus would keep what was typed.
        playback.kept.connect(self._show_fields)

    def show_run(self) -> None:
        self._picks = {}
        self._show_fields()

    def show_bystander(self) -> None:
        reading, live = self._playback.story.reading_at(self._playback.tick), self._playback.live
        kind, pace = reading.bystander, reading.pace
        if live is not None:
            episode = live.run.episode
            kind, pace = episode.bystander_kind, episode.world.bystander.temperament.pace
        if not self.bystander.view().isVisible():
            pick(self.bystander, kind)
        if not self.pace.hasFocus():
            with QSignalBlocker(self.pace):
                self.pace.setValue(pace)

    def restart(self, selector: str | None = None, **options: Any) -> None:
        """Whoever steered from the start does so again."""
        playback, story = self._playback, self._playback.story
        manual = story.manual_at(story.end) and story.steering_at(0) == Steer(None)
        selector = selector or playback.next_selector
        with playback.attempt():
            kinds, changes = playback.equipment.catalog.bystanders, self._picks | options
            if (kind := changes.get("bystander", story.scenario.bystander.kind)) not in kinds:
                raise InputError(
                    f"This run needs the bystander '{kind}'. Open it with the --plugin file that "
                    "made it, or pick another bystander or scenario."
                )
            playback.start(override(story.scenario, kinds, **changes), selector, manual)

    def new_world(self) -> None:
        playback, person = self._playback, self._playback.story.scenario.bystander
        fields: dict[str, object] = {"seed": random.randrange(100_000)}
        if person.kind in playback.equipment.catalog.bystanders:
            fields["bystander"] = person
        playback.start(load_scenario(RANDOM).model_copy(update=fields), playback.next_selector)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """In a narrow window the fields stay and their labels go."""
        wanted = 0.88 * sum(each.sizeHint().width() + 6 for each in (*self._fields, *self._labels))
        for words in self._labels:
            words.setVisible(self.width() >= wanted)
        super().resizeEvent(event)

    def _lay_out(self) -> None:
        row = QHBoxLayout(holder := QWidget())
        row.setContentsMargins(10, 4, 10, 0)
        row.setSpacing(6)
        for words, field in zip(self._labels, self._fields, strict=True):
            words.setContentsMargins(8 * bool(row.count()), 0, 0, 0)
            words.setBuddy(field)
            field.setMinimumWidth(max(60, field.minimumWidth()))
            row.addWidget(words)
            row.addWidget(field)
        row.addStretch(1)
        holder.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.addWidget(holder)

    def _show_fields(self) -> None:
        """Also takes back a pick that was refused."""
        story = self._playback.story
        self.scenario.removeItem(self._listed)
        if key := _listed_as(story.scenario):
            pick(self.scenario, key)
        else:
            self.scenario.addItem(story.scenario.name or "untitled")
            self.scenario.setCurrentIndex(self._listed)
        self.scenario.setToolTip(tip(story.scenario.description))
        self.seed.setText(str(story.scenario.seed))
        self.seed.setCursorPosition(0)
        pick(self.selector, story.selector or DEFAULT_SELECTOR)
        self.show_bystander()

    def _pick_scenario(self) -> None:
        if (name := self.scenario.currentData()) is not None:
            self._playback.start(load_scenario(name), self._playback.next_selector)

    def _pick_seed(self) -> None:
        if self.seed.isModified():
            self.seed.setModified(False)
            self.restart(seed=int(self.seed.text() or 0))
            self.used.emit()

    def _pick_selector(self) -> None:
        self.restart(self.selector.currentData())

    def _pick_bystander(self) -> None:
        self._change(bystander=self.bystander.currentData())

    def _pick_pace(self) -> None:
        self._change(pace=self.pace.value())

    def _change(self, **change: Any) -> None:
        if self._playback.ended or self._playback.tick == 0:
            self.restart(**change)
        else:
            self._playback.send(ChangeBystander(**change))
            self._picks |= change


_load_listed = cache(load_scenario)


def _listed_as(scenario: Scenario) -> str | None:
    for name in (RANDOM, *bundled_scenarios()):
        listed = _load_listed(name)
        if (listed.name, listed.blocks) == (scenario.name, scenario.blocks):
            return name
    return None
