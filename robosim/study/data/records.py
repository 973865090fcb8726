"""What one or more stations have stored, and which of it counts."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Self

from robosim.errors import InputError
from robosim.study.data.freeze import changes_since_freeze
from robosim.study.data.store import (
    CLOSED,
    CRASHED,
    PILOT,
    RUNNING,
    SCRIPTED,
    STORE,
    FolderBusyError,
    Row,
    Store,
    open_store,
    sole_use,
)
from robosim.study.design.plan import Plugins, StudyPlan
from robosim.study.design.protocol import Protocol
from robosim.study.design.questions import BETWEEN, subscale_score
from robosim.study.design.settings import Settings, describe_changes, frozen_settings, protocol_of
from robosim.study.sessions.outcomes import recording_path
from robosim.study.sessions.recovery import recover

REHEARSAL = "rehearsal"
TABLES = ("participants", "trials", "clicks", "moves", "side_answers", "answers", "questionnaires")
FLAGS = {
    RUNNING: "still under way",
    CLOSED: "broken: the window was closed",
    CRASHED: "broken: the program stopped",
}


@dataclass
class Records:
    participants: list[Row]
    trials: list[Row]
    clicks: list[Row]
    moves: list[Row]
    side_answers: list[Row]
    answers: list[Row]
    questionnaires: list[Row]
    """Those before and after the trials that were finished."""
    withdrawn: int

    @classmethod
    def of(cls, store: Store) -> Self:
        # Children first: a session that is writing meanwhile can then leave no orphan.
        tables = {name: store.rows(name) for name in reversed(TABLES)}
        records = cls(**tables, withdrawn=store.rows("station")[0]["withdrawn"])
        met = {}
        for each in records.participants:
            protocol, slot = protocol_of(each["settings"]), store.slot_followed(each)
            each |= {"station": str(store.folder), "levels": protocol.group(slot)}
            met[each["participant"]] = protocol, slot
        for each in records.trials:
            protocol, slot = met[each["participant"]]
            cell = protocol.cell(each["condition"], slot)
            each |= {
                key: getattr(cell, key) for key in ("levels", "selector", "advice", "side_task")
            }
            each["recording"] = recording_path(each["participant"], each["trial"]).as_posix()
            for outcome in filter(None, (each["outcome"], each["opponent"])):
                outcome.setdefault("score", outcome.get("time_s"))  # Version 1 has only the time.
        return records

    @property
    def settings(self) -> Settings:
        """The frozen settings, or the last pilot's if the study is not yet frozen."""
        return frozen_settings(self.participants) or self.participants[-1]["settings"]

    @cached_property
    def protocol(self) -> Protocol:
        return protocol_of(self.settings)

    @property
    def scripted(self) -> bool:
        return any(each["role"] == SCRIPTED for each in self.participants)

    @cached_property
    def by_name(self) -> dict[str, Row]:
        return {each["participant"]: each for each in self.participants}

    @cached_property
    def played(self) -> dict[str, list[Row]]:
        """Each participant's trials, without the practice."""
        played = defaultdict(list)
        for each in self.trials:
            if each["trial"]:
                played[each["participant"]].append(each)
        return played

    @cached_property
    def answered(self) -> dict[tuple[str, int | None], dict[str, str]]:
        """Answers by question, for each participant and trial. None is before and after."""
        answered: dict[tuple[str, int | None], dict[str, str]] = defaultdict(dict)
        for each in self.answers:
            answered[each["participant"], each["trial"]][each["question"]] = each["answer"]
        return dict(answered)

    @cached_property
    def scores(self) -> list[Row]:
        """Of the subscales."""
        return [
            {"participant": name, "trial": trial, "subscale": subscale, "score": score}
            for (name, trial), answers in self.answered.items()
            for subscale, items in protocol_of(self.by_name[name]["settings"]).subscales.items()
            if (score := subscale_score(items, answers)) is not None
        ]

    def failed_checks(self, participant: Row) -> int:
        """An attention check that was skipped is failed too, once its questionnaire is over."""
        name, protocol = participant["participant"], protocol_of(participant["settings"])
        over = [(BETWEEN, each["trial"]) for each in self.played[name] if each["questioned"]]
        over += [(e["time"], None) for e in self.questionnaires if e["participant"] == name]
        return sum(
            not each.passes(self.answered.get((name, trial), {}).get(each.name, ""))
            for when, trial in over
            for each in protocol.questions_at(when)
            if each.expected
        )

    def absence(self, participant: Row) -> str:
        """Why none of their trials counts. Empty if they do."""
        protocol = protocol_of(participant["settings"])
        played, planned = len(self.played[participant["participant"]]), protocol.trial_count
        if participant["role"] == PILOT:
            return "pilot"
        if participant["replaced"]:
            return "replaced"
        if played < planned:
            return f"unfinished: began {played} of {planned} trials"
        allowed = protocol.max_failed_checks
        if allowed is not None and (failed := self.failed_checks(participant)) > allowed:
            return f"attention checks failed: {failed}"
        return ""

    def flag(self, trial: Row) -> str:
        """What went wrong in the trial. Empty if nothing did."""
        allowed = self.by_name[trial["participant"]]["settings"]["protocol"]["max_lag"]
        lagged = f"the machine fell {trial['lag_s']:g} s behind real time"
        return FLAGS.get(trial["state"], lagged if trial["lag_s"] > allowed else "")

    def exclusion(self, trial: Row) -> str:
        """Why the trial does not count. Empty if it does."""
        absence = self.absence(self.by_name[trial["participant"]])
        return "; ".join(
            filter(None, ["" if trial["trial"] else "practice", absence, self.flag(trial)])
        )

    def lacks_data(self, participant: Row) -> bool:
        played = self.played[participant["participant"]]
        return bool(self.absence(participant) or any(map(self.flag, played)))

    def order(self, participant: Row) -> str:
        return " → ".join(each["condition"] for each in self.played[participant["participant"]])


def read_station(folder: Path, plugins: Plugins = None) -> Records:
    """Unless a session is under way, what a crash left is tidied first."""
    if not (folder / STORE).is_file():
        return Records(**{name: [] for name in TABLES}, withdrawn=0)
    with open_store(folder) as store:
        lost = (recording_path(each["participant"], each["trial"]) for each in store.rows("trials"))
        if not all((folder / each).exists() for each in lost):
            with suppress(FolderBusyError), sole_use(folder):
                if not _plugins_in_doubt(store, plugins):
                    recover(store, plugins)
        return Records.of(store)


def _plugins_in_doubt(store: Store, plugins: Plugins) -> bool:
    """A recording that is rebuilt with a changed plug-in would show a trial that never happened."""
    if not plugins:
        return False
    try:
        return bool(changes_since_freeze(StudyPlan(store.folder, plugins), store))
    except InputError:
        return True


def read_stations(folders: Sequence[Path], plugins: Plugins = None) -> Records:
    stations = [read_station(folder, plugins) for folder in folders]
    frozen: dict[Path, Settings] = {}
    for folder, station in zip(folders, stations, strict=True):
        if not station.participants:
            advice = "'robosim study run' seats one"
            if (folder / REHEARSAL / STORE).exists():
                advice += f". For the scripted participants, give {folder / REHEARSAL}"
            raise InputError(f"{folder}: holds no participant yet; {advice}")
        if station.scripted != stations[0].scripted:
            raise InputError(f"{folder}: scripted participants are never reported with people")
        if settings := frozen_settings(station.participants):
            frozen[folder] = settings
            first = next(iter(frozen))
            if changes := describe_changes(frozen[first], settings):
                raise InputError(f"{folder}: is not the same study as {first} ({changes})")
    _tell_apart(stations)
    tables = {name: [row for each in stations for row in getattr(each, name)] for name in TABLES}
    return Records(**tables, withdrawn=sum(each.withdrawn for each in stations))


def _tell_apart(stations: Sequence[Records]) -> None:
    """Two stations may each have a P01. They become P01@1 and P01@2."""
    everyone = [each for station in stations for each in station.participants]
    seen: dict[tuple[str, str], str] = {}
    for each in everyone:
        consent = each["participant"], each["consented_at"]
        if consent in seen:
            raise InputError(
                f"{each['station']}: its {consent[0]} is a copy of the one in {seen[consent]}; "
                "give each station's folder once"
            )
        seen[consent] = each["station"]
    uses = Counter(each["participant"] for each in everyone)
    for number, station in enumerate(stations, 1):
        for row in (row for table in TABLES for row in getattr(station, table)):
            if uses[row["participant"]] > 1:
                row["participant"] += f"@{number}"
