"""Reads the manual: its pages, and their commands, files, links and headings."""

import re
import shlex
from pathlib import Path

ROOT = Path(__file__).parents[2]
DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", *sorted(DOCS.glob("*.md"))]
FENCE = re.compile(r"^```(\w*)\n(.*?)^```", re.S | re.M)


def blocks(page, *languages):
    found = FENCE.findall(page.read_text(encoding="utf-8"))
    return [code for language, code in found if language in languages]


def prose(page):
    return FENCE.sub("", page.read_text(encoding="utf-8"))


def saved_files(page):
    """The code blocks whose first line names their file, such as `# question.toml`."""
    named = (re.match(r"# (\w+\.\w+)\n.*", code, re.S) for code in blocks(page, "python", "toml"))
    return {each[1]: each[0] for each in named if each}


def commands(page):
    """The arguments of each `robosim` command in the page's code blocks."""
    lines = re.findall(r"^robosim\b(.*)", "".join(blocks(page, "", "sh")), re.M)
    return [shlex.split(line, comments=True) for line in lines]


def mentioned_commands(page):
    """Likewise in its sentences, where a command may leave out what it requires."""
    return [shlex.split(each) for each in re.findall(r"`robosim\s([^`]+)`", prose(page))]


def links(page):
    text = re.sub(r"`[^`]*`", "", prose(page))
    return ["".join(each) for each in re.findall(r'\]\(([^)]+)\)|src="([^"]+)"', text)]


def anchors(page):
    """As GitHub makes them."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.M)
    return {re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings}
