"""The screen on which a participant directs the robot."""

from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QVBoxLayout

from robosim.aat.repertoire import GeneratorInfo
from robosim.gui.panels.generator_buttons import GeneratorButtons
from robosim.gui.participant.pages import large_label
from robosim.gui.participant.trials.page import TablePage
from robosim.gui.views.table.view import TableView
from robosim.gui.widgets.words import tr
from robosim.recording.words import amount
from robosim.study.sessions.trial import OperatorTrial


class OperatorPage(TablePage[OperatorTrial]):
    def lay_out(self, column: QVBoxLayout) -> TableView:
        self.set_up(TableView())
        repertoire = self.trial.episode.repertoire
        generators = tuple(
            replace(each, label=tr(each.label), description=tr(each.description))
            for each in repertoire.generators
        )
        self.buttons = GeneratorButtons(replace(repertoire, generators=generators))
        self.buttons.chosen.connect(self._choose)
        self.buttons.setEnabled(False)
        column.addWidget(self.table, 1)
        column.addWidget(self.speech)
        column.addWidget(self.buttons)
        self._describe_buttons(generators)
        return self.table

    def refresh(self) -> None:
        super().refresh()
        trial, story = self.trial, self.trial.recorder.story
        self.buttons.setEnabled(trial.running)
        if not trial.running:
            self.buttons.light(None)
            return
        hint = "" if trial.chosen else tr("Choose what the robot does, with the buttons below.")
        notes = {}
        if advice := story.choice_at(trial.episode.tick):
            hint = tr("Suggestion: {button}", button=tr(story.label(advice.generator)))
            if forecast := advice.forecast:
                hint += ". " + tr("On the buttons: {measure}", measure=tr(forecast.measure))
                notes = {name: amount(value) for name, value in forecast.values.items()}
        if trial.chosen and self.table.frame and trial.chosen != self.table.frame.generator:
            notes[trial.chosen] = tr("starts shortly")
        self.hint.setText(hint)
        self.buttons.light(trial.chosen, notes)

    def _describe_buttons(self, generators: tuple[GeneratorInfo, ...]) -> None:
        """Put each description under its button, in the buttons' own grid."""
        grid = self.buttons.layout()
        assert isinstance(grid, QGridLayout)
        across = grid.columnCount()
        for index, generator in enumerate(generators):
            words = large_label(generator.description, 1)
            words.setAlignment(Qt.AlignmentFlag.AlignTop)
            words.setContentsMargins(8, 0, 4, 4)
            row, column = divmod(index, across)
            grid.addWidget(self.buttons.buttons[generator.name], 2 * row, column)
            grid.addWidget(words, 2 * row + 1, column)
            grid.setColumnStretch(column, 1)

    def _choose(self, generator: str) -> None:
        self.trial.click(generator)
        self.refresh()
