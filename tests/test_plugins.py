import json

import pytest

import robosim as api

SELECTOR = """\
import robosim

class Mine(robosim.Selector):
    name = "mine"

    def choose(self, situation):
        return "request-setup"
"""
GENERATOR = """\
import robosim

@robosim.checker("Sure", "All is well")
def sure(robot):
    return 1

class Nudge(robosim.ArmGenerator):
    name = "nudge"
    checkers = [sure]

    def plan(self, table, gripper):
        return None
"""
BYSTANDER = """\
import robosim

class Odd(robosim.Bystander):
    name = "odd"

    def next_move(self, scene):
        return None
"""
EXTRA_CHECKER = """\
import robosim

@robosim.checker("Early", "It is early", "Request Help", "request-setup")
def early(robot):
    return robot.used["request-setup"] < 10
"""


@pytest.mark.parametrize(
    ("source", "options", "message"),
    [
        ("import robosim\nimport no_such_thing", [], "line 2: ModuleNotFoundError"),
        ("x = 1\ndef f(:", [], "line 2: SyntaxError"),
        ("raise SystemExit(0)", [], "line 1: SystemExit"),
        ("x = 1", [], "line 1: adds nothing"),
        (SELECTOR.replace('"mine"', '"Solo"'), [], "line 3: the name 'Solo' is in use"),
        (SELECTOR.replace('"mine"', '"a,b"'), [], "line 3: give it a name of up to 40"),
        (SELECTOR.replace("choose", "chose"), [], "line 3: mine needs the method choose"),
        (SELECTOR.replace('"request-setup"', "1 / 0"), ["--selector", "mine"], "line 7: ZeroDiv"),
        (
            SELECTOR.replace("request-setup", "dance"),
            ["--selector", "mine"],
            "line 6: choose gave 'dance'; it should give one of: set-up-table,",
        ),
        (GENERATOR.replace("nudge", "flip_blocks"), [], "line 7: the name 'flip_blocks' is in"),
        (GENERATOR.replace("Sure", "NotBad"), [], "line 3: the name 'NotBad' is in use"),
        (GENERATOR.replace("[sure]", "[]"), [], "line 7: give it `checkers`"),
        (GENERATOR.replace("return 1", "return 1.5"), ["--selector", "solo"], "line 3: sure gave"),
        (GENERATOR.replace("return 1", "return float('nan')"), ["--selector", "solo"], "0 to 1"),
        (GENERATOR.replace("None", "'left'"), ["--selector", "solo"], "line 11: plan gave 'left'"),
        (EXTRA_CHECKER.replace("Request Help", "beg"), [], "line 3: unknown generator 'beg'"),
        (
            BYSTANDER.replace("None", "robosim.HandMove('green', (0, 0))"),
            ["--bystander", "odd"],
            "line 6: next_move gave",
        ),
    ],
)
def test_a_faulty_plug_in_gets_a_message_naming_file_and_line(
    robosim, tmp_path, source, options, message
):
    plugin = tmp_path / "my plug-in.py"
    plugin.write_text(source)
    finished = robosim("run", "--plugin", plugin, *options)
    assert finished.status == 2
    assert finished.err.startswith(f"robosim: {plugin}, line ")
    assert message in finished.err


def test_several_files_add_up_and_new_checkers_need_a_new_model(robosim, tmp_path):
    options = []
    for index, source in enumerate([SELECTOR, GENERATOR, BYSTANDER, EXTRA_CHECKER]):
        (tmp_path / f"{index}.py").write_text(source)
        options += ["--plugin", tmp_path / f"{index}.py"]
    mine = robosim("run", *options, "--selector", "mine", "--bystander", "odd", "--json")
    assert json.loads(mine.out)["bystander"] == "odd"
    refused = robosim("run", *options)
    assert refused.status == 2
    assert "robosim train" in refused.err
    assert "--plugin" in refused.err


def test_an_extra_checker_joins_the_generators_that_it_names(tmp_path):
    (tmp_path / "early.py").write_text(EXTRA_CHECKER)
    run = api.start("random", None, plugins=[tmp_path / "early.py"])
    repertoire = run.episode.repertoire
    having = [each.name for each in repertoire.generators if "Early" in each.checkers]
    assert having == ["request-help", "request-setup"]
    column = [checker.name for checker in repertoire.checkers].index("Early")
    for _ in range(3):
        run.step("request-setup")
    assert [each.situation.veracity[column] for each in run.decisions] == [1, 1, 0]
    assert len(api.start("random", None).episode.repertoire.checkers) == 27


def test_a_class_can_be_given_without_a_file():
    class Beggar(api.Selector):
        name = "beggar"

        def choose(self, situation):
            return api.Choice("request-setup", reason="it never learned another way")

    run = api.run("willing-partner", "beggar", plugins=[Beggar])
    assert run.episode.completed
    assert {each.choice.reason for each in run.decisions} == {"it never learned another way"}
