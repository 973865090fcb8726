"""What is kept of a finished run: its outcome and its recording."""

from pathlib import Path
from typing import Any

from robosim.core.environment import Environment
from robosim.domains.table.robot.generator import RequestGenerator
from robosim.domains.table.rules.clock import seconds
from robosim.lab.tables import made_folder
from robosim.recording.file import SUFFIX, save_recording
from robosim.recording.recorder import Recorder
from robosim.study.data.store import Row, Store
from robosim.study.design.factors import Cell
from robosim.study.design.protocol import BYSTANDER, PARTNER
from robosim.study.sessions.side_task import side_results

RECORDINGS = "recordings"


def recording_path(participant: str, trial: int, opponent: bool = False) -> Path:
    """The path of a trial's recording, relative to the study's folder."""
    stem = f"trial-{trial}-opponent" if opponent else f"trial-{trial}"
    return Path(RECORDINGS, participant, stem + SUFFIX)


def save(played: Recorder, store: Store, key: Row, opponent: bool = False) -> None:
    path = store.folder / recording_path(key["participant"], key["trial"], opponent)
    made_folder(path.parent)
    save_recording(played.recording, path)


def participants_seat(environment: Environment[Any]) -> int:
    """The first partner's, or the agent's own where it has no partner."""
    return next(iter(environment.partners), environment.seat)


def trial_outcome(played: Recorder, role: str, cell: Cell, store: Store, key: Row) -> Row:
    side = side_results(store.rows("side_answers", **key)) if cell.side_task else {}
    return outcome_of(played, role) | side


def outcome_of(played: Recorder, role: str) -> Row:
    episode = played.run.episode
    environment = episode.environment
    outcome = {"completed": episode.completed, "score": episode.score}
    if role == PARTNER:
        reward = environment.reward(participants_seat(environment))
        return {**environment.results(), **outcome, "participant_reward": reward}
    return outcome | _robots_work(played) | (environment.results() if role == BYSTANDER else {})


def _robots_work(played: Recorder) -> Row:
    episode = played.run.episode
    asking = {
        g.name for g in episode.environment.catalog.generators if isinstance(g, RequestGenerator)
    }
    stretches = [each for each in played.story.stretches(episode.tick) if each.generator]
    requests = [each for each in stretches if each.generator in asking]
    return {
        "time_s": episode.time,
        "blocks_placed": episode.frame().placed,
        "switches": max(0, len(stretches) - 1),
        "requests": len(requests),
        "asking_s": seconds(sum(each.end - each.start for each in requests)),
        **{
            f"used_{name}_s": seconds(
                sum(s.end - s.start for s in stretches if s.generator == name)
            )
            for name in episode.repertoire.names
        },
    }
