"""Damaged copies of every kind of file, read and then used. Only InputError may come of them.

python -m tests.by_hand.fuzz SECONDS_A_KIND [KIND ...]
"""

import contextlib
import faulthandler
import io
import json
import math
import random
import shutil
import sys
import tempfile
import time
import tomllib
import traceback
import warnings
from collections import Counter
from itertools import islice
from pathlib import Path

import numpy as np
import tomlkit

import robosim
from robosim import open_recording
from robosim.aat.model import MODEL_FORMAT
from robosim.core.simulator import Simulator
from robosim.domains import BUILT_IN, find_domain
from robosim.domains.table.interventions import ChangeBystander, Lift, Put
from robosim.lab.experiment import load_experiment
from robosim.lab.plan import Plan
from robosim.recording import explain, exports, verify
from robosim.recording.file import FORMAT, save_recording
from robosim.recording.recorder import Recorder
from robosim.study.design.plan import StudyPlan
from tests.forex.prices import real_bars, saved
from tests.table.tables import TABLE

ROOT = Path(__file__).parents[2]
EVERY_KEY = ROOT / "tests" / "fixtures" / "domains-v1"
HANG_SECONDS = 60
ODD_VALUES = [
    *(0, -1, 1, 2, 0.5, 1e-300, 1e300, -1e300, 2**63 - 1, 10**6, math.nan, math.inf, True),
    *("", " ", "x" * 400, "<b>", "=1", "\0", "a\nb", "é", ".", "a.toml", "4", "random", "helpful"),
    *([], [[]], [1, "a"], [{}], {}, {"kind": "steer"}, "red square", "flip-blocks"),
]
ODD_CELLS = ['"', "time", "Date", "close", "0001-01-01", "9999-12-31 23:00", "1/2/2017 13:00 PM"]


def damage_bytes(content):
    content = bytearray(content)
    for _ in range(random.randint(1, 4)):
        at, length = random.randrange(len(content) + 1), random.choice([0, 1, 1, 8, 10**9])
        source = random.randrange(len(content) + 1)
        pieces = [b"", random.randbytes(1), content[source : source + 30], b"[" * 2000]
        content[at : at + length] = random.choice(pieces)
    return bytes(content)


def damage_tree(tree, odd=ODD_VALUES):
    """Replace, drop or repeat one entry, at any depth."""
    key = random.choice(list(tree) if isinstance(tree, dict) else range(len(tree)))
    if isinstance(tree[key], dict | list) and tree[key] and random.random() < 0.85:
        damage_tree(tree[key], odd)
    elif random.random() < 0.15:
        del tree[key]
    elif isinstance(tree, list) and random.random() < 0.3:
        tree.append(tree[key])
    else:
        tree[key] = random.choice(odd)
    return tree


def damage_toml(content):
    return tomlkit.dumps(damage_tree(tomllib.loads(content.decode()))).encode()


def damage_table(content):
    rows = [line.split(",") for line in content.decode().splitlines()]
    row = random.choice([*rows[:3], random.choice(rows)])
    row[random.randrange(len(row))] = str(random.choice([*ODD_VALUES, *ODD_CELLS]))
    return "\n".join(map(",".join, rows)).encode()


def damage_array(array):
    spoiled = array.copy()
    with np.errstate(all="ignore"):
        odd = np.array(random.choice([np.nan, -1, 1e38, 1e300, 99]))
        spoiled.flat[random.randrange(array.size)] = odd.astype(array.dtype)
    others = [array[:0], array[1:], array.T, array.ravel(), array.astype(np.int8), np.array("x")]
    return random.choice([*others, array * 0, *[spoiled] * 7])


def damage_archive(form):
    def damage(content):
        header, arrays = form.unpack(content, "sample")
        name = random.choice(["header", *arrays, *["story"] * 3 * ("story" in arrays)])
        if name == "header":
            damage_tree(header, [*ODD_VALUES, None])
        elif name == "story":
            story = damage_tree(json.loads(arrays[name].tobytes()), [*ODD_VALUES, None])
            arrays[name] = np.frombuffer(json.dumps(story).encode(), np.uint8)
        else:
            with np.errstate(all="ignore"):
                arrays[name] = damage_array(arrays[name])
        return form.pack(header, arrays)

    return damage


def use_scenario(path, domain):
    run = robosim.start(path, "random", domain=domain)
    for _ in range(4):
        run.step()


def use_prices(path, domain):
    robosim.run(None, "random", domain=domain, prices=path, bars=10)


def sample_prices(folder):
    for at, form in enumerate(["%F %T", "%m/%d/%Y %I:%M %p", "%d.%m.%Y %T +0100"]):
        yield Path(saved(real_bars(320), folder / f"sample-{at}.csv", date_format=form))


def use_experiment(path, domain):
    list(islice(Plan(domain, load_experiment(domain, str(path)))._episodes(), 20))


def use_protocol(path, domain):
    plan = StudyPlan(path.parent)
    json.dumps(plan.settings)
    robosim.start(plan.trials(1)[-1].scenario, plan.protocol.selector, domain=plan.domain).step()


def use_population(path, domain):
    robosim.run(None, "ask-first", bystander=path, time_limit=20, seed=random.randrange(100))


def use_model(path, domain):
    model = robosim.load_model(path, domain=domain)
    run = robosim.start(None, model.kind, domain=domain, models=[model])
    for _ in range(3):
        run.step()
    forecasts = [each.choice.forecast for each in run.decisions]
    json.dumps([each.values for each in forecasts if each], allow_nan=False)


def use_recording(path, domain):
    recording = open_recording(path)
    story = recording.story
    for tick in range(0, story.end + 1, 50):
        recording.film.at(tick), story.reading_at(tick), story.choice_at(tick)
    for index in story.switches():
        explain.explain(story, index)
    exports.save_csv(recording, path.with_suffix(".csv"))
    verify.verify(recording, Simulator(domain))


def sample_recording(folder, domain):
    scenario = robosim.load_scenario(domain=domain)
    recorder = Recorder(Simulator(domain), scenario, domain.default_selector)
    inputs = [robosim.Steer(recorder.story.repertoire.names[1]), robosim.HandBack()]
    if domain is TABLE:
        inputs += Lift("red square"), Put("red square", 0.2, 0.2, True), ChangeBystander("helpful")
    for sent in inputs:
        recorder.advance_to(recorder.story.end + 2 * recorder.story.clock.ticks)
        recorder.send(sent)
    save_recording(recorder.recording, path := folder / f"{domain.name}.robosim")
    return [path]


def default_models(domain):
    """Those that the default scenario can use."""
    for path in domain.model_folder.glob("*.npz"):
        with contextlib.suppress(robosim.InputError):
            robosim.load_model(path, domain=domain)
            yield path


def kinds(folder):
    """For each: samples with their domains, a name for copies, how to damage one, how to use it."""

    def in_each(paths):
        return [(path, domain) for domain in map(find_domain, BUILT_IN) for path in paths(domain)]

    scenarios = in_each(lambda domain: domain.scenario_folder.glob("*.toml"))
    scenarios += 5 * in_each(lambda domain: [EVERY_KEY / f"{domain.name}.toml"])
    shutil.copy(EVERY_KEY / "forex.csv", folder)
    prices = [(path, find_domain("forex")) for path in sample_prices(folder)]
    experiments = in_each(lambda domain: domain.scenario_folder.glob("experiments/*.toml"))
    protocols = [(path, TABLE) for path in ROOT.glob("scenarios/studies/*.toml")]
    populations = [(path, TABLE) for path in ROOT.glob("tests/fixtures/population-*.toml")]
    models = in_each(default_models)
    recordings = in_each(lambda domain: sample_recording(folder, domain))
    return {
        "scenario": (scenarios, "a.toml", damage_toml, use_scenario),
        "experiment": (experiments, "e.toml", damage_toml, use_experiment),
        "prices": (prices, "p.csv", damage_table, use_prices),
        "protocol": (protocols, "protocol.toml", damage_toml, use_protocol),
        "population": (populations, "p.toml", damage_toml, use_population),
        "model": (models, "m.npz", damage_archive(MODEL_FORMAT), use_model),
        "recording": (recordings, "r.robosim", damage_archive(FORMAT), use_recording),
    }


def fuzz(samples, path, damage, use, seconds):
    endings, end = Counter(), time.process_time() + seconds
    while time.process_time() < end:
        sample, domain = random.choice(samples)
        content = sample.read_bytes()
        path.write_bytes(random.choice([damage_bytes, damage, damage])(content))
        faulthandler.dump_traceback_later(HANG_SECONDS, exit=True)
        try:
            with warnings.catch_warnings(action="error"), contextlib.redirect_stdout(io.StringIO()):
                use(path, domain)
            endings["used"] += 1
        except robosim.InputError:
            endings["refused"] += 1
        except Exception as error:
            place = traceback.extract_tb(error.__traceback__)[-1]
            ending = f"FAILED {type(error).__name__} at {Path(place.filename).name}:{place.lineno}"
            if not endings[ending]:
                print(repr(error)[:200], shutil.copy(path, path.with_stem(f"{endings.total()}")))
            endings[ending] += 1
    faulthandler.cancel_dump_traceback_later()
    return endings


def main(seconds, *chosen):
    folder, failed = Path(tempfile.mkdtemp()), False
    print(f"Files that fail or hang are left in {folder}")
    for kind, (samples, name, damage, use) in kinds(folder).items():
        if kind in chosen or not chosen:
            endings = fuzz(samples, folder / name, damage, use, float(seconds))
            print(kind, dict(endings), flush=True)
            failed |= any(ending.startswith("FAILED") for ending in endings)
    return failed


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
