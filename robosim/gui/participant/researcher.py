"""The researcher's dialog. It runs `robosim study`, so a session has a process of its own."""

import sys
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QProcess, QProcessEnvironment, Qt, QUrl
from PySide6.QtGui import QDesktopServices, QFontDatabase
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QFileDialog,
    QFormLayout,
    QHBoxLayout,
    QLineEdit,
    QMessageBox,
    QPlainTextEdit,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from robosim.core.domain import Domain
from robosim.gui.widgets.actions import message, settings
from robosim.study.data.outputs import EXPORT, EXPORTED, REPORT
from robosim.study.data.records import REHEARSAL
from robosim.study.design.protocol import PROTOCOL
from robosim.study.design.templates import TEMPLATES

HINT = "Choose or type a folder. New study writes the template's protocol there, for you to edit."


class StudyDialog(QDialog):
    def __init__(self, parent: QWidget | None, domain: Domain) -> None:
        super().__init__(parent)
        self.setWindowTitle("User study")
        self._plugins = [f"--plugin={path}" for path in domain.plugin_files]
        self._result: Path | None = None
        self._hidden: list[QWidget] = []
        self.folder = QLineEdit(str(settings().value("study", "")))
        self.template = QComboBox()
        self.template.addItems(TEMPLATES)
        self.participant = QLineEdit(placeholderText="A pseudonym, such as P01")
        self.replaces = QLineEdit(placeholderText="A dropout’s id, or empty")
        self.pilot, self.resume = QCheckBox("Pilot"), QCheckBox("Resume")
        self.output = QPlainTextEdit(readOnly=True, placeholderText=HINT)
        self.output.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self.output.setAccessibleName("Output")
        self.process = QProcess(self)
        self.process.setProcessChannelMode(QProcess.ProcessChannelMode.MergedChannels)
        environment = QProcessEnvironment.systemEnvironment()
        environment.insert("PYTHONIOENCODING", "utf-8")
        self.process.setProcessEnvironment(environment)
        self.process.finished.connect(self._conclude)
        self._controls = QWidget()
        self._lay_out()
        self.resize(860, 560)

    def reject(self) -> None:
        """Closing would end the command, so it waits."""
        if self._controls.isEnabled():
            super().reject()

    def _lay_out(self) -> None:
        form = QFormLayout(self._controls)
        form.setContentsMargins(0, 0, 0, 0)
        form.addRow("Folder", _row(self.folder, _button("Choose…", self._choose_folder)))
        form.addRow("Template", self.template)
        preparing = _row(
            _button("New study", self._new),
            _button("Edit protocol", lambda: _open(self._path() / PROTOCOL)),
            _button("Rehearse", lambda: self._report("rehearse", Path(REHEARSAL))),
        )
        form.addRow("Prepare", preparing)
        form.addRow("Participant", _row(self.participant, self.pilot, self.resume))
        form.addRow("Replaces", self.replaces)
        form.addRow(
            "", _row(_button("Run session", self._seat), _button("Withdraw…", self._withdraw))
        )
        results = _row(
            _button("Status", lambda: self._command("status", *self._plugins)),
            _button("Report", lambda: self._report("report", Path())),
            _button("Export", self._export),
        )
        form.addRow("Results", results)
        column = QVBoxLayout(self)
        column.addWidget(self._controls)
        column.addWidget(self.output, 1)

    def _path(self) -> Path:
        return Path(self.folder.text().strip()).expanduser().absolute()

    def _choose_folder(self) -> None:
        if chosen := QFileDialog.getExistingDirectory(self, "Study folder", str(self._path())):
            self.folder.setText(chosen)

    def _command(self, name: str, *options: str) -> bool:
        if not self.folder.text().strip():
            self.output.setPlainText("Choose a folder first.")
            return False
        settings().setValue("study", str(self._path()))
        self._result = None
        self._controls.setEnabled(False)
        self.output.setPlainText("Working…")
        command = ["-P", "-m", "robosim", "study", name, str(self._path()), *options]
        self.process.start(sys.executable, command)
        return True

    def _new(self) -> None:
        self._command("new", f"--template={self.template.currentText()}")

    def _report(self, name: str, within: Path) -> None:
        self._command(name, *self._plugins)
        self._result = self._path() / within / REPORT / "report.html"

    def _export(self) -> None:
        exists = any((self._path() / EXPORT / name).exists() for name in EXPORTED)
        if not exists or self._confirmed("Replace the last export?"):
            self._command("export", *(["--force"] if exists else []), *self._plugins)

    def _seat(self) -> None:
        options = [f"--participant={self.participant.text()}", *self._plugins]
        boxes = {"--pilot": self.pilot, "--resume": self.resume}
        options += [option for option, box in boxes.items() if box.isChecked()]
        if self.replaces.text().strip():
            options.append(f"--replaces={self.replaces.text()}")
        if self._command("run", *options):
            # Both windows can name conditions, so the participant must not find them behind theirs.
            self._hidden = [each for each in (self.parentWidget(), self) if each is not None]
            for window in self._hidden:
                window.hide()

    def _withdraw(self) -> None:
        name = self.participant.text().strip()
        if not name:
            self.output.setPlainText("Type the participant’s id first.")
        elif self._confirmed(f"Delete {name} and all their data for good?"):
            self._command("withdraw", f"--participant={name}", "--yes")

    def _confirmed(self, question: str) -> bool:
        box, buttons = (
            message(self, question, QMessageBox.Icon.Question),
            QMessageBox.StandardButton,
        )
        box.setStandardButtons(buttons.Yes | buttons.Cancel)
        box.setDefaultButton(buttons.Cancel)
        return box.exec() == buttons.Yes

    def _conclude(self, status: int) -> None:
        said = bytes(self.process.readAll().data()).decode(errors="replace")
        self.output.setPlainText(said or "The command was stopped. Status shows what is kept.")
        self._controls.setEnabled(True)
        while self._hidden:
            self._hidden.pop(0).show()
        if self._result and not status:
            _open(self._result)


def _button(text: str, action: Callable[[], object]) -> QPushButton:
    button = QPushButton(text, autoDefault=False)
    button.clicked.connect(lambda: action())
    return button


def _row(*widgets: QWidget) -> QHBoxLayout:
    row = QHBoxLayout()
    for widget in widgets:
        row.addWidget(widget)
    return row


def _open(path: Path) -> None:
    QDesktopServices.openUrl(QUrl.fromLocalFile(str(path)))


def open_study_dialog(parent: QWidget | None, domain: Domain) -> StudyDialog:
    dialog = StudyDialog(parent, domain)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setModal(True)
    dialog.show()
    return dialog
