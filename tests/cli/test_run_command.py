import json
import os
import subprocess
import sys

import pytest

STRAY = """\
name = "One stray block"
seed = 3
time_limit = 600

[bystander]
kind = "fully-responsive"
pace = 4.0

[[bystander.changes]]
at = 1
kind = "malicious"

[[blocks]]
name = "red square"
x = 0.12
y = 0.31
flipped = true
"""


@pytest.fixture
def scenario_file(tmp_path):
    def write(content, name="my table é.toml"):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


def test_json_holds_the_result_and_each_decision(robosim):
    result = json.loads(robosim("run", "--bystander", "Helpful", "--seed", 4, "--json").out)
    assert result["completed"]
    assert (result["selector"], result["bystander"], result["seed"]) == ("alegaatr", "helpful", 4)
    assert [each["t"] for each in result["decisions"][:3]] == [0, 5, 10]
    assert len(result["decisions"][0]["predictions"]) == 6


def test_the_same_seed_gives_the_same_trace_in_any_process(robosim):
    arguments = ["run", "--bystander", "malicious", "--seed", "11", "--json"]
    for hash_seed in ("1", "2"):
        elsewhere = subprocess.check_output(
            [sys.executable, "-m", "robosim", *arguments],
            env=os.environ | {"PYTHONHASHSEED": hash_seed},
            text=True,
        )
        assert elsewhere == robosim(*arguments).out


def test_a_table_that_cannot_be_finished_ends_at_the_limit_and_says_what_is_left(robosim):
    finished = robosim("run", "out-of-reach")
    assert finished.status == 0
    assert "Not finished at the limit of 90 s" in finished.out
    assert "blue circle (off the table)" in finished.out


def test_the_bystander_option_also_clears_the_files_changes(robosim, scenario_file):
    def time(*options):
        path = scenario_file(STRAY.replace("at = 1", "at = 0"))
        return json.loads(robosim("run", path, "--json", *options).out)["time_s"]

    assert time("--bystander", "fully-responsive") < 6 < time()


def test_a_file_as_people_save_it_gives_the_same_result(robosim, scenario_file):
    untidy = "\ufeff" + STRAY.replace("\n", "\r\n")
    for clean, typed in [
        ("red square", " Red_Square "),
        ("time_limit = 600", '"Time Limit" = 600.0'),
        ("fully-responsive", "Fully Responsive"),
        ("[[blocks]]", "[[Blocks]]"),
        ("seed = 3", "SEED = 3.0"),
        ("4.0", "4"),
    ]:
        untidy = untidy.replace(clean, typed)
    expected = robosim("run", scenario_file(STRAY), "--json")
    assert robosim("run", scenario_file(untidy), "--json") == expected
    assert expected.status == 0


RED = '[[blocks]]\nname = "red square"\n'


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("time_limt = 5", "unknown key 'time_limt'; did you mean 'time_limit'?"),
        ("seed = 1\nSeed = 2", "'seed' is given twice; remove one"),
        ("seed = -1", "seed: should be greater than or equal to 0, not -1"),
        ("seed = 18446744073709551616", "seed: should be less than or equal to"),
        ("version = 2", "version: this robosim reads version 1, not 2; upgrade"),
        ('bystander = "helpful"', "bystander: should be a table of keys, such as [bystander]"),
        ("[bystander]\npace = -4", "bystander.pace: should be greater than or equal to 0.1"),
        ("[bystander]\npace = true", "bystander.pace: should be a number"),
        ('[bystander]\nkind = "evil"', "bystander.kind: unknown bystander 'evil'; use one of"),
        ('[bystander]\nmax_moves = "lots"', "bystander.max_moves: should be a whole number"),
        ("[[bystander.changes]]\nat = 4", "bystander.changes[1]: changes nothing; add a kind"),
        ('[[blocks]]\nname = "green square"', "blocks[1].name: unknown block 'green square'"),
        ("[[blocks]]\nx = 0.1", "blocks[1].name: is missing; add it"),
        ('[blocks]\nname = "red square"', "blocks: should be a list ([[blocks]]"),
        (RED + RED, "blocks: the red square is listed more than once; keep one"),
        (RED + "x = 0.58", "the red square overlaps the red triangle (not listed, so on its"),
        (RED + "x = nan", "blocks[1].x: should be a finite number"),
        (RED + "x = 12", "blocks[1].x: 12 is far off the table; give metres"),
        ("needs_help = true\n" + RED, "needs_help: applies only to random worlds"),
        ("just some words", "is not valid TOML"),
        ("name = 'é'".encode("utf-16"), "is not UTF-8 text; save it as UTF-8"),
        pytest.param("a = " + "[" * 5000, "nested too deeply", id="deep list"),
        pytest.param("a." * 50_000 + "a = 1", "nested too deeply", id="deep key"),
        pytest.param("#" * 300_000, "over the limit of 0.25 MB", id="huge"),
    ],
)
def test_a_bad_scenario_gets_one_message_naming_file_field_and_mend(
    robosim, scenario_file, content, message
):
    path = scenario_file(content)
    finished = robosim("run", path)
    assert (finished.status, finished.out) == (2, "")
    assert finished.err.startswith(f"robosim: {path}: ")
    assert message in finished.err
    assert finished.err.count("\n") == 1


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["paper-figure-6"], "did you mean 'paper-figure-5'"),
        (["missing.toml"], "missing.toml: cannot be read"),
        (["--pace", "nan"], "pace: should be a finite number"),
        (["--selector", "best"], "unknown selector 'best'"),
    ],
)
def test_a_bad_option_is_refused(robosim, arguments, message):
    finished = robosim("run", *arguments)
    assert finished.status == 2
    assert message in finished.err


def test_the_listings_name_what_run_accepts(robosim):
    assert "paper-figure-5" in robosim("scenarios").out
    assert "has-work=on, stalled=on" in robosim("selectors").out


def test_output_survives_an_encoding_that_lacks_its_letters(tmp_path):
    (tmp_path / "s.toml").write_text('name = "Û − 桌"', encoding="utf-8")
    command = [sys.executable, "-m", "robosim", "run", tmp_path / "s.toml"]
    printed = subprocess.check_output(command, env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert printed.decode().startswith("Û − 桌, seed 0")
