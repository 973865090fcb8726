"""The pickers: domain, scenario, seed, selector, and the domain's own shortcuts."""

import random
from contextlib import suppress
from functools import cache, partial
from typing import Any

from PySide6.QtCore import QEvent, Qt, QTimer, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QHBoxLayout,
    QLabel,
    QSizePolicy,
    QToolBar,
    QWidget,
)

from robosim.aat.inputs import Steer
from robosim.core.catalog import Catalog
from robosim.core.domain import RANDOM, Domain, Shortcut
from robosim.core.scenario import BaseScenario
from robosim.core.settings import Typed, load_scenario, scenario_names, setting_of, with_settings
from robosim.errors import InputError
from robosim.gui.playback.playback import Playback
from robosim.gui.shell.shortcut_field import ShortcutField
from robosim.gui.widgets.fields import DigitsWide, choice_field, pick, seed_field
from robosim.gui.widgets.shapes import label, tip
from robosim.recording.history import Recording


class SetupBar(QToolBar):
    """A shortcut that has a `change` takes effect in mid-run. Any other pick starts a new run."""

    used = Signal()

    def __init__(self, playback: Playback) -> None:
        super().__init__("Setup", movable=False)
        self.setObjectName("setup")
        self._playback = playback
        self._catalog: Catalog | None = None
        self._picks: dict[str, Any] = {}
        """Changes in mid-run, which a restart keeps."""
        self._labels: dict[QWidget, QLabel] = {}
        self.shortcuts: dict[str, ShortcutField] = {}
        self._row = QHBoxLayout(holder := QWidget())
        self._row.setContentsMargins(10, 4, 10, 0)
        self._row.setSpacing(6)
        self.seat = QCheckBox()
        self.seat.setToolTip("Playback then waits for each of your moves")
        self._row.addWidget(self.seat)
        self._row.addStretch(1)
        holder.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.addWidget(holder)
        self.domain = choice_field("Domain", playback.domains.names)
        self.scenario, self.selector = choice_field("Scenario", ()), choice_field("Selector", ())
        self.scenario.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self.scenario.setMinimumContentsLength(15)
        self.seed = seed_field()
        DigitsWide(self.seed, 9)
        self.selector.setToolTip("Who chooses among the generators")
        self.selector.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        for field in (self.domain, self.scenario, self.seed, self.selector):
            self._add(field)
        self.domain.activated.connect(self._pick_domain)
        self.scenario.activated.connect(self._pick_scenario)
        self.seed.editingFinished.connect(self._pick_seed)
        self.selector.activated.connect(self._pick_selector)
        self.seat.clicked.connect(self._pick_seat)
        playback.failed.connect(self._show_fields)
        playback.kept.connect(self.used)  # A field with the focus would keep what was typed.
        playback.kept.connect(self._show_fields)

    def show_run(self) -> None:
        self._picks, domain = {}, self._playback.domain
        catalog = self._playback.catalog
        if catalog is not self._catalog:
            self._catalog = catalog
            self._offer(domain, catalog)
        for field in (self.scenario, self.seed, self.selector):
            field.setEnabled(domain is not None)
        self.seat.setText(domain.user_role if domain else "")
        self.seat.setVisible(bool(self.seat.text()))
        self._show_fields()
        self._fit_labels()

    def show_status(self) -> None:
        playback, live = self._playback, self._playback.live
        status = playback.story.reading_at(playback.tick).status
        if live is not None:
            status = live.run.episode.environment.status()
        self.seat.setChecked(playback.seated)
        for name, field in self.shortcuts.items():
            replaced = field.shortcut.names_partner and playback.user_plays()
            field.show_value("you" if replaced else status.get(name, self._values[name]))
            field.widget.setEnabled(not replaced)

    def restart(self, selector: str | None = None, **settings: Any) -> None:
        """Whoever steered from the start does so again."""
        playback, story = self._playback, self._playback.story
        manual = story.manual_at(story.end) and story.steering_at(0) == Steer(None)
        with playback.attempt():
            domain = playback.simulator.domain
            scenario = with_settings(domain, story.scenario, self._picks | settings)
            playback.start(domain, scenario, selector, manual)

    def new_world(self) -> None:
        """The fields keep their values. A domain with no random scenario only gets new luck."""
        playback, seed = self._playback, {"seed": random.randrange(100_000)}
        with playback.attempt():
            domain, scenario = playback.simulator.domain, playback.story.scenario
            if domain.default_scenario == RANDOM:
                keys, scenario = scenario.model_dump(mode="json"), load_scenario(domain)
                kept = {_top_key(each) for each in domain.shortcuts if each.in_window}
                with suppress(InputError):  # They may name parts of a plug-in that is not loaded.
                    scenario = with_settings(domain, scenario, {key: keys[key] for key in kept})
            playback.start(domain, scenario.model_copy(update=seed))

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            QTimer.singleShot(0, self, self._fit_labels)
        super().changeEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_labels()
        super().resizeEvent(event)

    def _fit_labels(self) -> None:
        """In a narrow window the fields stay and their labels go."""
        parts = (*self._labels, *self._labels.values(), self.seat)
        wanted = 0.88 * sum(min(e.sizeHint().width(), e.maximumWidth()) + 6 for e in parts)
        for words in self._labels.values():
            words.setVisible(self.width() >= wanted)

    def _add(self, field: QWidget) -> None:
        words = label(field.accessibleName(), "muted")
        words.setContentsMargins(8 if self._labels else 0, 0, 0, 0)
        words.setBuddy(field)
        field.setMinimumWidth(max(60, field.minimumWidth()))
        self._labels[field] = words
        for part in (words, field):
            self._row.insertWidget(self._row.indexOf(self.seat), part)

    def _offer(self, domain: Domain | None, catalog: Catalog | None) -> None:
        for old in self.shortcuts.values():
            for part in (old.widget, self._labels.pop(old.widget)):
                part.hide()
                part.deleteLater()
        self.shortcuts = {}
        self.selector.clear()
        if domain is None or catalog is None:
            return
        for index, kind in enumerate(catalog.kinds):
            words = f"{kind.name} (privileged)" if kind.privileged else kind.name
            self.selector.addItem(words, kind.name)
            self.selector.setItemData(index, tip(kind.description), Qt.ItemDataRole.ToolTipRole)
        for shortcut in domain.shortcuts:
            if shortcut.in_window:
                field = self.shortcuts[shortcut.name] = ShortcutField(shortcut, catalog)
                field.picked.connect(partial(self._change, shortcut))
                field.entered.connect(self.used)
                self._add(field.widget)

    def _show_fields(self) -> None:
        """Also takes back a pick that was refused."""
        story, domain = self._playback.story, self._playback.domain
        pick(self.domain, story.domain)
        self.domain.setToolTip(tip(domain.description if domain else "Its plug-in is not loaded."))
        self.scenario.clear()
        for name in scenario_names(domain) if domain else ():
            self.scenario.addItem(name, name)
        if domain and (key := _listed_as(domain, story.scenario)):
            pick(self.scenario, key)
        else:
            self.scenario.addItem(story.scenario.name or "untitled")
            self.scenario.setCurrentIndex(self.scenario.count() - 1)
        self.scenario.setToolTip(tip(story.scenario.description))
        self.seed.setText(str(story.scenario.seed))
        self.seed.setCursorPosition(0)
        pick(self.selector, story.selector or (domain.default_selector if domain else ""))
        if story.operated and (
            story.selector is None or isinstance(self._playback.subject, Recording)
        ):
            self.selector.setPlaceholderText("operator")
            self.selector.setCurrentIndex(-1)
        self._values = {n: setting_of(domain, story.scenario, n) for n in self.shortcuts if domain}
        self.show_status()

    def _pick_domain(self) -> None:
        playback, name = self._playback, self.domain.currentData()
        if name != playback.story.domain:
            with playback.attempt():
                domain = playback.domains.simulator(name).domain
                playback.start(domain, load_scenario(domain, domain.window_scenario or None))

    def _pick_scenario(self) -> None:
        if (name := self.scenario.currentData()) is not None:
            with self._playback.attempt():
                domain = self._playback.simulator.domain
                self._playback.start(domain, load_scenario(domain, name))

    def _pick_seed(self) -> None:
        if self.seed.isModified():
            self.seed.setModified(False)
            self.restart(seed=int(self.seed.text() or 0))
            self.used.emit()

    def _pick_selector(self) -> None:
        self.restart(self.selector.currentData())

    def _pick_seat(self) -> None:
        self._playback.set_seated(self.seat.isChecked())
        self.show_status()
        self.used.emit()

    def _change(self, shortcut: Shortcut, value: Any) -> None:
        playback = self._playback
        if shortcut.change is None or playback.ended or playback.tick == 0:
            self.restart(None, **{shortcut.name: value})
        elif playback.send(shortcut.change(value.value() if isinstance(value, Typed) else value)):
            self._picks[shortcut.name] = value


_load_listed = cache(load_scenario)


def _top_key(shortcut: Shortcut) -> str:
    return shortcut.key.partition(".")[0]


def _listed_as(domain: Domain, scenario: BaseScenario) -> str | None:
    """The bundled scenario that this is, but for its seed and shortcuts."""
    free = {"seed", *map(_top_key, domain.shortcuts)}
    for name in scenario_names(domain):
        with suppress(InputError):  # A package's faulty file is refused when it is picked.
            listed = _load_listed(domain, name)
            if listed.model_dump(exclude=free) == scenario.model_dump(exclude=free):
                return name
    return None
