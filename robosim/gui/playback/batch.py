"""The episodes of a batch folder, played again from their rows. No code that it names is run."""

import math
from pathlib import Path
from typing import Any

from robosim.core.domain import Domain
from robosim.core.models import open_model
from robosim.core.scenario import BaseScenario
from robosim.core.settings import load_scenario, with_settings
from robosim.core.simulator import Simulator
from robosim.errors import InputError
from robosim.gui.playback.domains import Domains
from robosim.lab.running.store import read_results
from robosim.recording.history import Recording
from robosim.recording.recorder import Recorder


class BatchFolder:
    def __init__(self, folder: Path, domains: Domains) -> None:
        self.folder, self._results = folder, read_results(folder)
        self._simulator = domains.simulator(self._results.domain)
        self.domain = domain = self._simulator.domain
        self._rows = rows = self._results.played.reset_index(drop=True)
        self._score = "score" if "score" in rows else domain.score.column
        if rows.empty or not {"selector", "seed", self._score} <= set(rows):
            raise InputError(f"{folder}: holds no episode that was played to its end")
        varied = [*self._results.settings.get("vary", ()), *(e.name for e in domain.shortcuts)]
        named = ["group", "scenario" if "scenario" in rows else "game", *varied]
        differing = [key for key in named if key in rows and rows[key].astype(str).nunique() > 1]
        wanted = [*differing, "seed", "selector", self._score, domain.score.finished]
        self.table = rows[[key for key in dict.fromkeys(wanted) if key in rows]].rename(
            columns={self._score: domain.score.label}
        )
        """A row an episode, with the columns that tell them apart."""

    def play(self, number: int) -> tuple[Recording, str]:
        """The episode in that row, and a warning if it no longer ends as it did."""
        row = self._rows.iloc[[number]].to_dict("records")[0]
        try:
            scenario, stored = self._scenario(self.domain, row), float(row[self._score])
            simulator = self._simulator
            if (files := self._results.settings.get("model files")) and not simulator.models:
                simulator = self._with_models(files, scenario)
            recording = Recorder(simulator, scenario, str(row["selector"])).finish().recording
        except InputError as error:
            raise InputError(f"This episode cannot be played: {error}.{self._advice()}") from error
        except (LookupError, TypeError, ValueError, AttributeError) as error:
            raise InputError(f"{self.folder}: this episode's row is damaged") from error
        metric, score = self.domain.score, recording.story.score
        if math.isclose(score, stored, abs_tol=0.5 * 10**-metric.decimals):
            return recording, ""
        return recording, (
            f"This is not quite the batch's episode: played again, {row['selector']} ends with "
            f"{metric.show(score)}, not {metric.show(stored)}. robosim, a model or the scenario's "
            f"file has changed since.{self._advice()}"
        )

    def _scenario(self, domain: Domain, row: dict[Any, Any]) -> BaseScenario:
        settings = row.get("_settings", row.get("_overrides"))
        if settings is None:  # The case studies of 0.1.0 kept theirs in columns of their own.
            known = {**self._results.settings, **row}
            settings = {each.name: known.get(each.name) for each in domain.shortcuts}
        base = load_scenario(domain, row.get("world", row.get("game")))
        scenario: BaseScenario = with_settings(domain, base, settings)
        return scenario.model_copy(update={"seed": int(row["seed"])})

    def _with_models(self, files: list[str], scenario: BaseScenario) -> Simulator:
        scenarios = (self._scenario(self.domain, r) for r in self._rows[:5000].to_dict("records"))
        catalogs = [self.domain.catalog_of(scenario)]
        if self.domain.catalog_for is not None:  # Each of its games may have had a model.
            catalogs += dict.fromkeys(map(self.domain.catalog_of, scenarios))
        return Simulator(self.domain, [open_model(Path(e), self.domain, catalogs) for e in files])

    def _advice(self) -> str:
        used = self._results.settings.get("plug-ins") or {}
        loaded = set(self.domain.plugin_files.values())
        if not (missing := [Path(path).name for path in used if used[path] not in loaded]):
            return ""
        return (
            f" The batch used the plug-in {', '.join(missing)[:200]}, which is not loaded as it "
            "was then. If you trust it, start robosim with --plugin."
        )
