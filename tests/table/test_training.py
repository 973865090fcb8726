import numpy as np

from robosim import load_model, load_scenario
from robosim.aat.seeds import MAX_SEED
from robosim.domains.table.catalog import CATALOG
from robosim.domains.table.training.alegaatr import Curriculum, observe_world
from tests.table.tables import BUNDLED, PAPER_PEOPLE

SCENARIOS = list(Curriculum().scenarios(CATALOG))


def test_the_curriculum_is_the_papers():
    assert len({scenario.blocks for scenario in SCENARIOS}) == 16 + 5
    assert {scenario.bystander.kind for scenario in SCENARIOS} == set(PAPER_PEOPLE)
    assert {scenario.bystander.pace for scenario in SCENARIOS} == {2, 3, 6}


def test_training_uses_no_world_that_a_user_can_run():
    assert min(scenario.seed for scenario in SCENARIOS) > MAX_SEED
    bundled = {load_scenario(name).starting_blocks() for name in BUNDLED}
    assert not bundled & {scenario.starting_blocks() for scenario in SCENARIOS}


def test_the_shipped_model_is_what_training_makes_today():
    """If this fails the rules have changed: raise RULES_REVISION and train the models again."""
    model = load_model()
    observations = [each for world in SCENARIOS[::35] for each in observe_world(world, CATALOG)]
    repertoire = model.repertoire
    for name, columns, samples in zip(
        repertoire.names, repertoire.columns, model.samples, strict=True
    ):
        rows = np.column_stack([samples.veracity, samples.correction * samples.baseline])
        stored = set(map(tuple, rows.round(6)))
        fresh = {
            tuple(np.round([*(each.veracity[column] for column in columns), each.outcome], 6))
            for each in observations
            if each.generator == name
        }
        assert fresh
        assert fresh <= stored
