"""The participant's window. It shows whatever the session says is next."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QApplication, QMainWindow, QWidget

from robosim.gui.participant.pages import Actions, TextPage, style_sheet
from robosim.gui.participant.questions import QuestionsPage
from robosim.gui.participant.trials.bystander import BystanderPage
from robosim.gui.participant.trials.operator import OperatorPage
from robosim.gui.participant.trials.page import Now, TrialPage
from robosim.gui.participant.trials.partner import PartnerPage
from robosim.gui.widgets.words import tr, use_words
from robosim.study.design.protocol import BYSTANDER, OPERATOR, PARTNER
from robosim.study.design.questions import AFTER, BEFORE, BETWEEN
from robosim.study.sessions.session import Screen, Session

TRIAL_PAGES: dict[str, type[TrialPage[Any]]] = {
    OPERATOR: OperatorPage,
    BYSTANDER: BystanderPage,
    PARTNER: PartnerPage,
}


class ParticipantWindow(QMainWindow):
    """Escape does not close it: a stray key must not cost a trial."""

    def __init__(self, session: Session, now: Now = None) -> None:
        protocol = session.plan.protocol
        _use_language(session.plan.wording.own, protocol.right_to_left)
        super().__init__()
        self.session, self._now = session, now
        self.fault: BaseException | None = None
        self._in_games = protocol.role == PARTNER
        """A partner's trial is called a game, since it has rounds of its own."""
        self.setWindowTitle(protocol.title)
        self.setStyleSheet(style_sheet())
        self.resize(1100, 760)
        self._go_on()

    def halt(self, fault: BaseException) -> None:
        """The fault's own words are not shown, as they may name the condition."""
        self.fault = self.fault or fault
        page = self.centralWidget()
        words = tr(
            "Something went wrong on this computer. It is not your doing, and what you did before "
            "is kept. Please fetch the researcher, who will see the cause on closing this window."
        )
        self._show(TextPage(tr("The study has stopped"), words, [(tr("Close"), self.close)]))
        if isinstance(page, TrialPage):
            page.pacer.stop()

    def closeEvent(self, event: QCloseEvent) -> None:
        if isinstance(page := self.centralWidget(), TrialPage):
            page.stop()
        _use_language({}, right_to_left=False)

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
                agree = tr("I agree"), self._after(session.consent)
                choices = [(tr("I do not agree"), self.close), agree]
                return self._text(tr("Your consent"), protocol.consent, choices)
            case Screen.INSTRUCTIONS:
                text = protocol.instructions_for(session.slot)
                return self._notice(
                    tr("What to do"), text, self._after(session.finish_instructions)
                )
            case Screen.TRIAL:
                return self._trial()
            case Screen.QUESTIONS:
                return self._questions()
            case Screen.DEBRIEF:
                session.note_debriefed()
                return self._text(tr("That is all"), protocol.debrief, [(tr("Close"), self.close)])

    def _text(self, heading: str, text: str, actions: Actions, enter: bool = False) -> TextPage:
        return TextPage(heading, text, actions, self.session.plan.folder, enter)

    def _notice(self, heading: str, text: str, onward: Callable[[], object]) -> TextPage:
        return self._text(heading, text, [(tr("Continue"), onward)], enter=True)

    def _trial(self) -> QWidget:
        """After its own instructions, if it has any."""
        protocol, trial = self.session.plan.protocol, self.session.next_trial()
        place = {"number": trial.planned.number, "count": protocol.trial_count}
        if not trial.planned.number:
            heading = tr("Practice game") if self._in_games else tr("Practice round")
        elif self._in_games:
            heading = tr("Game {number} of {count}", **place)
        else:
            heading = tr("Round {number} of {count}", **place)

        def page() -> QWidget:
            return TRIAL_PAGES[protocol.role](trial, heading, self._go_on, self._now)

        if text := "\n\n".join(trial.planned.cell.instructions):
            return self._notice(heading, text, lambda: self._show(page()))
        return page()

    def _questions(self) -> QWidget:
        session, questions = self.session, self.session.questions
        heading = {
            BEFORE: tr("Before you begin"),
            BETWEEN: tr("About that game") if self._in_games else tr("About that round"),
            AFTER: tr("Some last questions"),
        }[questions[0].when]
        done = self._after(session.finish_questions)
        return QuestionsPage(heading, questions, session.answers(), session.answer, done)


def _use_language(words: dict[str, str], right_to_left: bool) -> None:
    use_words(words)
    way = Qt.LayoutDirection
    QApplication.setLayoutDirection(way.RightToLeft if right_to_left else way.LeftToRight)
