"""`robosim run`."""

import atexit
import gc
import json

from robosim.cli import exports, options
from robosim.core.domain import Domain
from robosim.core.settings import Settings, chosen_scenario
from robosim.core.simulator import Simulator
from robosim.core.summary import in_words, summarise
from robosim.gui.pictures.framing import Framing
from robosim.recording.recorder import Recorder


def run(
    domain: Domain,
    settings: Settings,
    scenario: options.ScenarioName = None,
    selector: options.Selector = None,
    seed: options.Seed = None,
    model: options.ModelFiles = None,
    as_json: options.Json = False,
    record: exports.Record = None,
    csv: exports.Csv = None,
    figure: exports.Figure = None,
    gif: exports.Gif = None,
    video: exports.Video = None,
    still: exports.Still = None,
    resolution: exports.Pixels = "",
    start: exports.From = "",
    end: exports.To = "",
    speed: exports.Speed = 1.0,
    force: options.Force = False,
) -> None:
    atexit.register(gc.freeze)  # Collecting garbage on the way out takes longer than the episode.
    framing = Framing(resolution, start, end, speed)
    wanted = exports.Exports(record, csv, figure, gif, video, still, framing)
    wanted.check(force)
    world = chosen_scenario(domain, scenario, seed, settings)
    selector = selector or domain.default_selector
    simulator = Simulator.load(domain, model, world, selector)
    if wanted.paths:
        recorder = Recorder(simulator, world, selector).finish()
        wanted.write(recorder.recording, domain)
        finished = recorder.run
    else:
        finished = simulator.start(world, selector).finish()
    if as_json:
        print(json.dumps(summarise(domain, finished, selector)))
    else:
        print(*in_words(domain, finished, selector), sep="\n")
