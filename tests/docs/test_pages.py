"""The manual's commands work, and its links lead somewhere."""

import re
from pathlib import Path

import pytest
from typer.core import TyperCommand

from robosim.lab.plan import Plan
from tests.docs.pages import (
    DOCS,
    PAGES,
    ROOT,
    anchors,
    commands,
    links,
    mentioned_commands,
    saved_files,
)

QUICK = {"run", "solve", "domains", "scenarios", "selectors", "--verify", "new"}
"""Commands with one of these words are run. A batch is planned, and the rest are parsed."""
USERS_FILE = re.compile(r".*\.(py|npz|csv)|my-table\.toml|FILE\.toml|.*/population\.toml")
"""A command that names one is only parsed. test_extending.py runs those with plug-ins."""
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def succeed(*arguments, **options):
    raise SystemExit(0)


@pytest.fixture
def with_the_manuals_files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for page in PAGES:
        for name, text in saved_files(page).items():
            Path(name).write_text(text, encoding="utf-8")


@each_page
def test_the_commands_work(page, with_the_manuals_files, robosim, monkeypatch):
    monkeypatch.setattr(Plan, "run", succeed)
    for words in commands(page) + [each for each in mentioned_commands(page) if is_whole(each)]:
        is_quick = QUICK.intersection(words) and words[:2] != ["study", "run"]
        is_tried = is_quick or "batch" in words
        with monkeypatch.context() as patch:
            if not is_tried or any(map(USERS_FILE.fullmatch, words)):
                patch.setattr(TyperCommand, "invoke", succeed)
            finished = robosim(*words or ["gui"])
        assert finished.status == 0, f"robosim {' '.join(words)}: {finished.err}"


def is_whole(words):
    """Whether it has no placeholder for a domain or a number, nor merely names a command."""
    names = (["report"], ["replay", "--verify"])
    return words not in names and not {"DOMAIN", "N"}.intersection(words)


def test_the_tutorial_shows_what_its_runs_print(robosim):
    page = DOCS / "tutorial.md"
    endings = [robosim(*words).out.splitlines()[-1] for words in commands(page) if "run" in words]
    assert len(endings) == 3
    assert "\n".join(endings) in page.read_text(encoding="utf-8")


@each_page
def test_links_lead_to_files_and_headings(page):
    for link in links(page):
        path, _, anchor = link.partition("#")
        if "://" not in path:
            target = page.parent / path if path else page
            assert target.exists(), link
            assert not anchor or anchor in anchors(target), link


@each_page
def test_the_files_and_modules_that_are_named_exist(page):
    text = page.read_text(encoding="utf-8")
    for path in re.findall(
        r"`((?:robosim|tests|scenarios|assets)/[\w./-]*(?:\.py|\.toml|/))`", text
    ):
        assert (ROOT / path).exists(), path
    for module in re.findall(r"python -m (tests[\w.]+)", text):
        path = ROOT.joinpath(*module.split("."))
        assert path.with_suffix(".py").exists() or (path / "__main__.py").exists(), module


def test_every_page_and_picture_is_linked_to():
    linked = {
        (page.parent / each.split("#")[0]).resolve() for page in PAGES for each in links(page)
    }
    assert {each.resolve() for each in DOCS.rglob("*.*")} <= linked
