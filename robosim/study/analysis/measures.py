"""What a study measures, with each value that counts."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, partial

from robosim.core.measures import Bounds, Metric
from robosim.domains import find_domain
from robosim.lab.statistics import Design
from robosim.study.analysis.statistics.sample import Layout, Sample, Value
from robosim.study.analysis.trials import is_opponents, trial_rows
from robosim.study.data.records import Records
from robosim.study.data.store import Row
from robosim.study.design.plan import Plugins
from robosim.study.design.protocol import BYSTANDER, PARTNER, Protocol
from robosim.study.design.questions import BEFORE, BETWEEN, NUMBER, SCALE, Question, subscale_score

SCORE, LEAD = "score", "lead"
ASKED = (
    "Each unbroken stretch of asking counts once, unless it began in mid-move or too near the end "
    "to be answered. It is answered if a useful move begins in it, or within five seconds."
)
DELAY = (
    "From the robot's first word until the hand set off, where there was an answer. A robot that "
    "keeps asking for longer also collects later answers."
)


def layout_of(protocol: Protocol) -> Layout:
    def factors(between: bool) -> dict[str, list[str]]:
        chosen = (each for each in protocol.all_factors if each.between == between)
        return {each.name: [level.label for level in each.levels] for each in chosen}

    return Layout(factors(False), factors(True))


@dataclass(frozen=True, eq=False)
class Measure:
    name: str
    """As `study power --measure` takes it."""
    file: str
    """The name of its figure and table. It holds no text of the user's."""
    design: Design
    text: str
    layout: Layout
    values: list[Value]
    tested: bool = True
    drawn: bool = True
    """A subscale's items are only listed."""

    @cached_property
    def sample(self) -> Sample:
        return Sample.of(self.layout, self.values)


def scaled(label: str, decimals: int, bounds: Bounds = (None, None)) -> Design:
    return Design(SCORE, label, False, "condition", "participant", decimals=decimals, bounds=bounds)


class Dataset:
    """The trials and answers that are analysed."""

    def __init__(self, records: Records, plugins: Plugins = None) -> None:
        self.records, self.protocol = records, records.protocol
        self.layout = layout_of(self.protocol)
        self.metric: Metric = find_domain(self.protocol.domain, plugins).score
        place = {label: at for at, label in enumerate(self.protocol.cells)}
        rows = (each for each in trial_rows(records) if each["included"])
        self.rows = sorted(rows, key=lambda row: place[row["condition"]])
        """In the protocol's order of cells, with the opponent's."""
        self.trials = [each for each in self.rows if not is_opponents(each)]
        self.participants = [each for each in records.participants if not records.absence(each)]
        self.matched = bool(self.trials) and all(each["opponent"] for each in self.trials)

    @property
    def who(self) -> str:
        return f"scripted {self.protocol.role}s" if self.records.scripted else "people"

    def questionnaires(self, when: str) -> Iterator[tuple[Row, Mapping[str, str]]]:
        """Each trial or participant for which it was finished or begun, with the answers."""
        records = self.records
        finished = {each["participant"] for each in records.questionnaires if each["time"] == when}
        asked = {each.name for each in self.protocol.questions_at(when)}
        for each in self.trials if when == BETWEEN else self.participants:
            answers = records.answered.get((each["participant"], each.get("trial")), {})
            if each.get("questioned") or each["participant"] in finished or asked & answers.keys():
                yield each, answers

    def layout_at(self, when: str) -> Layout:
        return self.layout if when == BETWEEN else Layout({}, self.layout.between)

    @cached_property
    def outcomes(self) -> list[Measure]:
        """The first is the study's main measure."""
        return [each for each in self._outcomes() if each.values]

    @cached_property
    def ratings(self) -> list[Measure]:
        return [each for each in (*self._subscales(), *self._questions()) if each.values]

    def _of_trials(
        self, name: str, design: Design, text: str, value: Callable[[Row], float | None] | str
    ) -> Measure:
        found = ((e, e.get(value) if isinstance(value, str) else value(e)) for e in self.trials)
        return Measure(name, name, design, text, self.layout, _values(found))

    def _outcomes(self) -> Iterator[Measure]:
        metric, role = self.metric, self.protocol.role
        design = replace(
            scaled(metric.label, metric.decimals, metric.bounds), minimise=metric.minimise
        )
        text = "An unfinished trial counts at the limit." if metric.finished else ""
        if role == PARTNER and not self.matched:
            design = replace(design, label=f"The selector's {design.noun}")
        yield self._of_trials(SCORE, design, text, SCORE)
        if self.matched:
            gap = scaled(f"{metric.label} minus the opponent's", metric.decimals)
            text = "On the same world, which takes out how hard the world is."
            yield self._of_trials(LEAD, gap, text, lambda e: e[SCORE] - e["opponent"][SCORE])
        elif role == PARTNER:
            design = scaled("The participant's total reward", metric.decimals)
            yield self._of_trials("reward", design, "Over a whole trial.", "participant_reward")
        elif role == BYSTANDER:
            yield self._of_trials("answered", scaled("Answered (%)", 0, (0, 100)), ASKED, _answered)
            design = scaled("Time to answer (s)", 1, (0, None))
            yield self._of_trials("delay", design, DELAY, "answer_delay_s")
            text = "Those that placed a block, worked on an anomaly or cleared a target."
            yield self._of_trials(
                "help", scaled("Useful moves", 1, (0, None)), text, "useful_moves"
            )
            text = "Right sums less wrong ones. A longer trial leaves time for more."
            yield self._of_trials("sums", scaled("Points for sums", 1), text, "side_score")

    def _of_answers(
        self, like: Question, name: str, file: str, text: str, score: Scoring
    ) -> Measure:
        bounds = (1, like.points) if like.kind == SCALE else (None, None)
        label = f"{'Rating' if like.kind == SCALE else 'Number'}: {name}"
        values = _values((row, score(given)) for row, given in self.questionnaires(like.when))
        layout, tested = self.layout_at(like.when), like.when != BEFORE
        return Measure(name, file, scaled(label, 1, bounds), text, layout, values, tested)

    def _subscales(self) -> Iterator[Measure]:
        for number, (name, items) in enumerate(self.protocol.subscales.items(), 1):
            names = ", ".join(e.name + (" (reversed)" if e.reverse else "") for e in items)
            text = f"The mean of {names}, where at least half of them were answered."
            score = partial(subscale_score, items)
            yield self._of_answers(items[0], name, f"subscale-{number}", text, score)

    def _questions(self) -> Iterator[Measure]:
        for number, each in enumerate(self.protocol.questions, 1):
            if each.kind not in (SCALE, NUMBER) or each.expected:
                continue
            text = f"“{each.text}”"
            if each.ends:
                low, high = reversed(each.ends) if each.reverse else each.ends
                scored = " Scored in reverse, so" if each.reverse else ""
                text += f"{scored} 1 is {low}, {each.points} is {high}."
            measure = self._of_answers(
                each, each.name, f"rating-{number}", text, partial(_score, each)
            )
            yield replace(measure, tested=False, drawn=False) if each.subscale else measure


Scoring = Callable[[Mapping[str, str]], float | None]


def _score(question: Question, answers: Mapping[str, str]) -> float | None:
    return question.score(answers.get(question.name, ""))


def _answered(trial: Row) -> float | None:
    asked = trial.get("times_asked")
    return 100 * trial["times_answered"] / asked if asked else None


def _values(found: Iterable[tuple[Row, float | None]]) -> list[Value]:
    return [Value(e["participant"], e["levels"], value) for e, value in found if value is not None]
