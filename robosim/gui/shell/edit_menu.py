"""The scenario's editor, and the options of the selector and the partner."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QWidget

from robosim.aat.selectors.kinds import SelectorSpec
from robosim.core.settings import Typed
from robosim.gui.playback.playback import Playback
from robosim.gui.shell.options import OptionsDialog, guarded, guards_swapped, with_options
from robosim.gui.shell.setup_bar import SetupBar
from robosim.gui.widgets.actions import add_action


class EditMenu(QMenu):
    def __init__(
        self, window: QWidget, playback: Playback, setup: SetupBar, edit: Callable[[], None]
    ) -> None:
        super().__init__("&Edit", window)
        self._window, self._playback, self._setup = window, playback, setup
        self.scenario = add_action(self, "Edit &scenario…", edit, "Ctrl+E")
        self.addSeparator()
        self._entries: list[QAction] = []
        self.aboutToShow.connect(self._offer)

    def _offer(self) -> None:
        for old in self._entries:
            self.removeAction(old)
            old.deleteLater()
        self._entries = []
        setup, catalog = self._setup, self._playback.catalog
        spec = with_options(self._playback.story.selector, catalog)
        if spec is not None and guarded(spec) is not None:
            swap = add_action(
                self, "Without its &guards", partial(setup.restart, guards_swapped(spec))
            )
            swap.setCheckable(True)
            swap.setChecked(not guarded(spec))
            self._entries.append(swap)
        self._add("Selector", spec, setup.restart)
        for field in setup.shortcuts.values():
            if field.shortcut.choices is not None:
                spec = with_options(field.value, catalog, partner=True)
                self._add(field.widget.accessibleName(), spec, partial(_pick, field.picked))

    def _add(self, name: str, spec: SelectorSpec | None, use: Callable[[str], object]) -> None:
        def ask() -> None:
            assert spec is not None
            OptionsDialog(self._window, spec, use).open()

        action = add_action(self, f"{name} options…" if spec else f"{name} has no options", ask)
        action.setEnabled(spec is not None)
        self._entries.append(action)


def _pick(picked: Any, text: str) -> None:
    picked.emit(Typed(text))
