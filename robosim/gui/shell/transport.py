"""Play, pause, step, speed, the timeline, and who is in control; with their menu."""

import math

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QButtonGroup, QHBoxLayout, QMenu, QToolButton, QWidget

from robosim.gui.playback.playback import Playback
from robosim.gui.shell.setup_bar import SetupBar
from robosim.gui.shell.timeline import Timeline
from robosim.gui.widgets import theme
from robosim.gui.widgets.actions import add_action, settings
from robosim.gui.widgets.fields import choice_field
from robosim.gui.widgets.icons import icon
from robosim.gui.widgets.shapes import elapsed, label
from robosim.recording.words import selector_name

SPEEDS = (0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0, math.inf)


class Transport(QWidget):
    def __init__(self, playback: Playback, setup: SetupBar) -> None:
        super().__init__()
        self._playback, self._resume = playback, False
        self.timeline, self.time = Timeline(), label(role="muted")
        self.speed = choice_field("Speed", (f"{s:g}×" if s < math.inf else "Max" for s in SPEEDS))
        self.speed.setToolTip("Speed (+ and −). Max is as fast as possible.")
        self.speed.setCurrentIndex(SPEEDS.index(1))
        self.menu = menu = QMenu("&Run", self)
        self.play = add_action(menu, "&Play or pause", playback.toggle, "Space")
        self.step = add_action(menu, "&Next decision", playback.step, ".")
        self.back = add_action(menu, "Pre&vious decision", playback.step_back, ",")
        self.restart = add_action(menu, "&Restart", setup.restart, "Ctrl+R")
        add_action(menu, "New random &world", setup.new_world, "Ctrl+N")
        menu.addSeparator()
        faster = add_action(menu, "&Faster", lambda: self._shift_speed(1), "+")
        faster.setShortcuts([faster.shortcut(), Qt.Key.Key_Equal])  # type: ignore[list-item]
        add_action(menu, "&Slower", lambda: self._shift_speed(-1), "-")
        menu.addSeparator()
        add_action(menu, "&Take over or hand back", self._swap_control, "M")
        self.advice = add_action(menu, "Show &advice in manual control", self._keep_advice, "A")
        self.advice.setCheckable(True)
        self.advice.setChecked(bool(settings().value("advice", True, bool)))
        self.advice.setIconText("Advice")
        self.leave = add_action(menu, "&Back to the earlier run", playback.leave_branch, "Ctrl+B")
        self.leave.setIconText("Leave branch")
        self.automatic, self.manual = QToolButton(), QToolButton()
        self.manual.setText("Manual")
        self._lay_out()
        self.speed.currentIndexChanged.connect(self._set_speed)
        self.timeline.sought.connect(playback.seek)
        self.timeline.sliderPressed.connect(self._hold)
        self.timeline.sliderReleased.connect(self._let_go)
        playback.playing_changed.connect(self.draw_icons)

    def draw_icons(self) -> None:
        self.play.setIcon(icon("pause" if self._playback.pacer.running else "play"))
        for name in ("step", "back", "restart"):
            getattr(self, name).setIcon(icon(name))

    def set_presenting(self, leave: QAction) -> None:
        """Fit the zoom, and while `leave` is enabled, offer it in place of the advice."""
        self._exit_button.setDefaultAction(leave)
        self._exit_button.setVisible(leave.isEnabled())
        self._advice_button.setVisible(not leave.isEnabled())
        self.time.setMinimumWidth(self.fontMetrics().horizontalAdvance("00:00 / 00:00"))
        for button in self.findChildren(QToolButton):
            button.setIconSize(QSize(16, 16) * theme.zoom())

    def show_news(self) -> None:
        story, tick = self._playback.story, self._playback.tick
        name = selector_name(story).replace("&", "&&")
        self.automatic.setText(f"{name} (privileged)" if story.privileged else name)
        self.automatic.setEnabled(story.selector is not None)
        manual = story.manual_at(tick)
        (self.manual if manual else self.automatic).setChecked(True)
        self._advice_button.setEnabled(manual)
        self.leave.setEnabled(bool(self._playback.earlier))
        self._leave_button.setVisible(bool(self._playback.earlier))
        now, end = self._playback.now, self._playback.end
        self.time.setText(f"{elapsed(story.clock, now)} / {elapsed(story.clock, end)}")

    def _lay_out(self) -> None:
        row, modes = QHBoxLayout(self), QButtonGroup(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(4)
        for action in (self.restart, self.back, self.play, self.step):
            row.addWidget(_button(action))
        row.addWidget(self.speed)
        row.addWidget(self.timeline, 1)
        row.addWidget(self.time)
        self._leave_button, self._advice_button = _button(self.leave), _button(self.advice)
        row.addWidget(self._leave_button)
        for button, words in ((self.automatic, "Hand back"), (self.manual, "Take over")):
            button.setCheckable(True)
            button.setToolTip(f"{words} (M)")
            button.setAccessibleName(words)
            button.clicked.connect(self._choose_control)
            modes.addButton(button)
            row.addWidget(button)
        row.addSpacing(8)
        row.addWidget(self._advice_button)
        self._exit_button = QToolButton()
        row.addWidget(self._exit_button)

    def _choose_control(self) -> None:
        self._playback.set_manual(self.manual.isChecked())
        self.show_news()

    def _swap_control(self) -> None:
        self._playback.set_manual(not self.manual.isChecked())

    def _keep_advice(self) -> None:
        settings().setValue("advice", self.advice.isChecked())

    def _shift_speed(self, by: int) -> None:
        self.speed.setCurrentIndex(min(max(0, self.speed.currentIndex() + by), len(SPEEDS) - 1))

    def _set_speed(self, index: int) -> None:
        self._playback.pacer.speed = SPEEDS[index]

    def _hold(self) -> None:
        self._resume = self._playback.pacer.running
        self._playback.pause()

    def _let_go(self) -> None:
        if self._resume and not self._playback.nothing_follows():
            self._playback.play()


def _button(action: QAction) -> QToolButton:
    button = QToolButton()
    button.setDefaultAction(action)
    button.setAccessibleName(action.text().replace("&", ""))
    return button
