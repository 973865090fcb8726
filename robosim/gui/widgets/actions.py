"""Settings, menu entries, and the questions that both windows ask."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QSettings, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QFileDialog, QMenu, QMessageBox, QWidget

Key = str | QKeySequence.StandardKey
SCENARIOS = "Scenarios (*.toml)"
MOST_RECENT = 8


def settings() -> QSettings:
    form, scope = QSettings.Format.IniFormat, QSettings.Scope.UserScope
    return QSettings(form, scope, "robosim", "window")


def recent_files() -> list[str]:
    return str(settings().value("recent", "")).splitlines()


def remember(path: Path) -> None:
    paths = list(dict.fromkeys([str(path.resolve()), *recent_files()]))
    settings().setValue("recent", "\n".join(paths[:MOST_RECENT]))


def add_action(menu: QMenu, text: str, slot: Callable[[], object], key: Key = "") -> QAction:
    action = menu.addAction(text)
    action.setShortcut(QKeySequence(key))
    keys = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
    action.setToolTip(f"{action.iconText()} ({keys})" if keys else action.iconText())
    action.triggered.connect(lambda: slot())
    return action


def message(parent: QWidget, text: str, icon: QMessageBox.Icon) -> QMessageBox:
    box = QMessageBox(icon, "robosim", text, parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return box


def show_error(parent: QWidget, text: str) -> None:
    message(parent, text, QMessageBox.Icon.Warning).open()


def offer_to_save(parent: QWidget, question: str, save: Callable[[], bool]) -> bool:
    """Whether to go on: the user has saved the work, or chosen to discard it."""
    answers = QMessageBox.StandardButton
    box = message(parent, question, QMessageBox.Icon.Question)
    box.setStandardButtons(answers.Save | answers.Discard | answers.Cancel)
    answer = box.exec()
    return answer == answers.Discard or (answer == answers.Save and save())


def ask_path(parent: QWidget, title: str, kinds: list[str], name: str = "") -> Path | None:
    """A file to open, or given a suggested `name`, to save. `kinds` are Qt's name filters."""
    dialog = QFileDialog(parent, title, str(settings().value("folder", Path.cwd())))
    dialog.setNameFilters(kinds)
    if name:
        # The dialog must add the suffix itself, or it would not ask before replacing a file.
        def use_suffix(kind: str) -> None:
            dialog.setDefaultSuffix(kind.rpartition(".")[2].rstrip(")"))

        use_suffix(kinds[0])
        dialog.filterSelected.connect(use_suffix)
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.selectFile(name)
    else:
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    path = Path(dialog.selectedFiles()[0]) if dialog.exec() else None
    dialog.deleteLater()
    if path is not None:
        settings().setValue("folder", str(path.parent))
    return path


def file_name(text: str) -> str:
    words = "".join(each if each.isalnum() else " " for each in text.lower()).split()
    return "-".join(words)[:60] or "untitled"
