"""What one or more stations have stored, and which of it counts."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Self

from robosim.core.domain import Domain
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
from robosim.study.design.plan import Settings, StudyPlan, describe_changes, frozen_settings
from robosim.study.sessions.trial import recording_path, recover

REHEARSAL = "rehearsal"
TABLES = ("participants", "trials", "clicks", "answers")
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
    answers: list[Row]
    withdrawn: int

    @classmethod
    def of(cls, store: Store) -> Self:
        # Children first: a session that is writing meanwhile can then leave no orphan.
        answers, clicks, trials, participants = map(store.rows, reversed(TABLES))
        for each in participants:
            each["station"] = str(store.folder)
        for each in trials:
            each["recording"] = recording_path(each["participant"], each["trial"]).as_posix()
        return cls(participants, trials, clicks, answers, store.rows("station")[0]["withdrawn"])

    @property
    def settings(self) -> Settings:
        """The frozen settings, or the last pilot's if the study is not yet frozen."""
        return frozen_settings(self.participants) or self.participants[-1]["settings"]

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

    def absence(self, participant: Row) -> str:
        """Why none of their trials counts. Empty if they do."""
        played = len(self.played[participant["participant"]])
        planned = len(participant["settings"]["protocol"]["conditions"])
        if participant["role"] == PILOT:
            return "pilot"
        if participant["replaced"]:
            return "replaced"
        return f"unfinished: began {played} of {planned} trials" if played < planned else ""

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


def read_station(folder: Path, domain: Domain) -> Records:
    """Unless a session is under way, what a crash left is tidied first."""
    if not (folder / STORE).is_file():
        return Records([], [], [], [], 0)
    with open_store(folder) as store:
        lost = (recording_path(each["participant"], each["trial"]) for each in store.rows("trials"))
        if not all((folder / each).exists() for each in lost):
            with suppress(FolderBusyError), sole_use(folder):
                if not _plugins_in_doubt(store, domain):
                    recover(store, domain)
        return Records.of(store)


def _plugins_in_doubt(store: Store, domain: Domain) -> bool:
    """A recording that is rebuilt with a changed plug-in would show a trial that never happened."""
    if not domain.plugin_files:
        return False
    try:
        return bool(changes_since_freeze(StudyPlan(store.folder, domain), store))
    except InputError:
        return True


def read_stations(folders: Sequence[Path], domain: Domain) -> Records:
    stations = [read_station(folder, domain) for folder in folders]
    frozen: dict[Path, Settings] = {}
    for folder, station in zip(folders, stations, strict=True):
        if not station.participants:
            advice = "'robosim study run' seats one"
            if (folder / REHEARSAL / STORE).exists():
                advice += f". For the scripted operators, give {folder / REHEARSAL}"
            raise InputError(f"{folder}: holds no participant yet; {advice}")
        if station.scripted != stations[0].scripted:
            raise InputError(f"{folder}: scripted operators are never reported with people")
        if settings := frozen_settings(station.participants):
            frozen[folder] = settings
            first = next(iter(frozen))
            if changes := describe_changes(frozen[first], settings):
                raise InputError(f"{folder}: is not the same study as {first} ({changes})")
    _tell_apart(stations)
    participants, trials, clicks, answers = (
        [row for station in stations for row in getattr(station, table)] for table in TABLES
    )
    return Records(participants, trials, clicks, answers, sum(each.withdrawn for each in stations))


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
