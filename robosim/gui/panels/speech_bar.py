"""What the agent is saying."""

from PySide6.QtCore import QEvent, QTimer
from PySide6.QtGui import QFontMetrics, QResizeEvent
from PySide6.QtWidgets import QFrame, QHBoxLayout, QSizePolicy

from robosim.gui.widgets import theme
from robosim.gui.widgets.shapes import label
from robosim.gui.widgets.words import tr


class SpeechBar(QFrame):
    def __init__(self, speaker: str = "") -> None:
        super().__init__()
        self.setObjectName("card")
        self.setAccessibleName(tr("Speech"))
        self._words = label(wrap=True)
        self._words.setFont(theme.font(1.15))
        self._words.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        row = QHBoxLayout(self)
        row.setContentsMargins(14, 2, 14, 2)
        row.setSpacing(14)
        self._speaker = label(speaker, "muted")
        row.addWidget(self._speaker)
        row.addWidget(self._words, 1)
        self._name = speaker
        self._fit_height()

    def set_speaker(self, speaker: str) -> None:
        """With none, the bar is hidden."""
        self._name = speaker
        self._speaker.setText(speaker)
        self.setVisible(bool(speaker))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            QTimer.singleShot(0, self, self._fit)
        super().changeEvent(event)

    def _fit(self) -> None:
        """A narrow bar has smaller type and no speaker, so that two lines still hold a speech."""
        self._fit_height()
        roomy = self.width() > 42 * self.fontMetrics().height()
        self._speaker.setVisible(roomy)
        self._words.setFont(theme.font(1.15 if roomy else 1.0))

    def _fit_height(self) -> None:
        self.setFixedHeight(2 * QFontMetrics(theme.font(1.15)).lineSpacing() + 8)

    def say(self, speech: str, doing: str = "") -> None:
        """`doing` is shown, faintly, while the speaker is silent."""
        self._words.setText(tr("“{speech}”", speech=speech) if speech else doing)
        self._speaker.setText("Doing" if doing and not speech else self._name)
        self._words.setEnabled(bool(speech))

    def text(self) -> str:
        return self._words.text()
