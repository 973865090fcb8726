"""The lines of an ending card that set a run against others."""

from contextlib import suppress

from robosim.aat.inputs import Steer
from robosim.core.episode import UserMove
from robosim.errors import InputError
from robosim.gui.playback.playback import Playback
from robosim.recording.what_if import Ending, default_selector_alone


def other_endings(playback: Playback) -> tuple[str, ...]:
    """For a run that is over: the run it branched from, and the default selector's."""
    story, others = playback.story, {}
    if playback.rival is not None:  # They would give away the end of the run beside it.
        return ()
    if playback.earlier and (before := playback.earlier[-1].story).over:
        others["The earlier run"] = Ending.told(before)
    kinds = {type(each.input) for each in story.inputs}
    # The selector alone would meet a script in place of the user.
    if playback.live and Steer in kinds and UserMove not in kinds:
        simulator = playback.simulator
        name = simulator.domain.default_selector.replace("alegaatr", "AlegAATr")
        with suppress(InputError):  # With a plug-in's generators it may have no model.
            others[f"{name} in the same world"] = default_selector_alone(story, simulator)
    lines = []
    for who, ending in others.items():
        gap = Ending.told(story).against(ending)
        lines.append(f"{who}: {ending} (this run: {gap})" if gap else f"{who}: {ending}")
    return tuple(lines)
