"""The participant's window. It shows whatever the session says is next."""

from collections.abc import Callable

from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QMainWindow, QWidget

from robosim.gui.participant.pages import QuestionsPage, TextPage
from robosim.gui.participant.trial_page import TrialPage
from robosim.study.sessions.session import Screen, Session
from robosim.study.sessions.trial import OperatorTrial

HALTED = (
    "Something went wrong on this computer. It is not your doing, and what you did before is "
    "kept. Please fetch the researcher, who will see the cause on closing this window."
)


class ParticipantWindow(QMainWindow):
    """Escape does nothing here: a stray key must not cost a trial."""

    def __init__(self, session: Session, now: Callable[[], float] | None = None) -> None:
        super().__init__()
        self.session, self._now = session, now
        self.fault: BaseException | None = None
        self.setWindowTitle(session.plan.protocol.title)
        self.resize(1100, 760)
        self._go_on()

    def halt(self, fault: BaseException) -> None:
        """The fault's own words are not shown, as they may name the condition."""
        self.fault = self.fault or fault
        page = self.centralWidget()
        self._show(TextPage("The study has stopped", HALTED, {"Close": self.close}))
        if isinstance(page, TrialPage):
            page.pacer.stop()

    def closeEvent(self, event: QCloseEvent) -> None:
        if isinstance(page := self.centralWidget(), TrialPage):
            page.stop()

    def _after(self, step: Callable[[], None]) -> Callable[[], None]:
        def store_then_go_on() -> None:
            step()
            self._go_on()

        return store_then_go_on

    def _go_on(self) -> None:
        self._show(self._page())

    def _show(self, page: QWidget) -> None:
        self.setCentralWidget(page)
        page.show()
        page.setFocus()  # Not on a button, so that a held key cannot press the next one.

    def _page(self) -> QWidget:
        session, protocol = self.session, self.session.plan.protocol
        match session.screen:
            case Screen.CONSENT:
                choices = {"I do not agree": self.close, "I agree": self._after(session.consent)}
                return TextPage("Your consent", protocol.consent, choices)
            case Screen.INSTRUCTIONS:
                onward = {"Continue": self._after(session.finish_instructions)}
                return TextPage("What to do", protocol.instructions, onward, enter="Continue")
            case Screen.TRIAL:
                trial = session.next_trial()
                assert isinstance(trial, OperatorTrial)
                number, count = trial.planned.number, protocol.trial_count
                heading = f"Round {number} of {count}" if number else "Practice round"
                return TrialPage(trial, heading, self._go_on, self._now)
            case Screen.QUESTIONS:
                done = self._after(session.finish_questions)
                return QuestionsPage(session.questions, session.answers(), session.answer, done)
            case Screen.DEBRIEF:
                session.note_debriefed()
                return TextPage("That is all", protocol.debrief, {"Close": self.close})
