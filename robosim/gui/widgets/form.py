"""A dialog of labelled fields, which stays open with the reason if they are refused."""

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFormLayout, QVBoxLayout, QWidget

from robosim.errors import InputError
from robosim.gui.widgets.shapes import label


class FormDialog(QDialog):
    def __init__(self, parent: QWidget, title: str, intro: str = "") -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.refusal, self._form = label(role="refusal", wrap=True), QFormLayout()
        answers = QDialogButtonBox.StandardButton
        buttons = QDialogButtonBox(answers.Ok | answers.Cancel)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        column = QVBoxLayout(self)
        if intro:
            column.addWidget(label(intro, "muted", wrap=True))
        column.addLayout(self._form)
        column.addWidget(self.refusal)
        column.addWidget(buttons)
        self.refusal.hide()
        self.setMinimumWidth(26 * self.fontMetrics().height())

    def add(self, name: str, field: QWidget) -> None:
        field.setAccessibleName(name)
        self._form.addRow(label(name), field)
        if self._form.rowCount() == 1:
            field.setFocus()

    def read(self) -> None:
        """Take the values from the fields, or raise InputError."""
        raise NotImplementedError

    def accept(self) -> None:
        try:
            self.read()
        except InputError as error:
            self.refusal.setText(str(error))
            self.refusal.show()
            self.adjustSize()
        else:
            super().accept()
