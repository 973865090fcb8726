"""The product's own words that participants see, and what a protocol puts in their place."""

import difflib
import re
import tomllib
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from importlib.resources import files
from itertools import chain
from typing import Any

from robosim.core.domain import Domain
from robosim.domains.games.scenario import GameScenario
from robosim.domains.table.robot.speech import LINES, worded
from robosim.errors import InputError
from robosim.files.names import plain_name
from robosim.study.design.factors import Cell
from robosim.study.design.protocol import OPERATOR, PARTNER, Protocol
from robosim.study.design.questions import stock_questionnaires

_FIELD = re.compile(r"\{\w*\}")


class Wording:
    """`stock` is all that the study can show, and `own` what the protocol puts in its place."""

    def __init__(self, typed: Mapping[str, str], stock: Sequence[str], complete: bool) -> None:
        """`stock` is not `complete` where a plug-in or a package may show words of its own."""
        self.stock, self.own = stock, dict[str, str]()
        # Words of other roles are let pass, so that one translation serves several studies.
        known = [*(each for part in _listed().values() for each in part), *stock]
        loosely = {_plain(each): each for each in known}
        for key, words in typed.items():
            original = key if key in known else loosely.get(_plain(key), key)
            if complete and original not in known:
                close = difflib.get_close_matches(key, stock, n=1)
                guess = f"did you mean {close[0]!r}? " if close else ""
                raise InputError(
                    f"words: this study never shows {key!r}; {guess}"
                    "'robosim study words' lists what it shows"
                )
            if original in self.own:
                raise InputError(f"words: {original!r} is given twice; remove one")
            for field in set(_FIELD.findall(words)).difference(_FIELD.findall(original)):
                raise InputError(f"words: {original!r} has no {field}; leave names in braces as is")
            for field in set(_FIELD.findall(original)).difference(_FIELD.findall(words)):
                raise InputError(f"words: what replaces {original!r} needs {field}; put it back")
            self.own[original] = words


def _plain(words: str) -> str:
    return plain_name(words.replace("’", "'"))


@cache
def _listed() -> dict[str, list[str]]:
    text = (files("robosim_assets") / "study" / "words.toml").read_text(encoding="utf-8")
    return tomllib.loads(text)


def stock_words(
    protocol: Protocol, domain: Domain, samples: Sequence[tuple[Cell, Any]], measures: Iterable[str]
) -> list[str]:
    """`samples` are the study's cells, each with a scenario. Its advice predicts `measures`."""
    games = [scenario for _, scenario in samples if isinstance(scenario, GameScenario)]
    parts = ["all", protocol.role, domain.name, *(each.rules for each in games)]
    parts += (key for key in ("advice", "side_task") if any(getattr(c, key) for c, _ in samples))
    if protocol.questions:
        parts.append("questions")
    if domain.name not in _listed():
        parts.append("other domains")
    words = [each for part in parts for each in _listed().get(part, ())]
    words += (action for each in games for action in (*each.rows, *each.columns))
    if protocol.role != PARTNER:
        lines = [*LINES["help"].values(), *chain(*LINES["setup"].values())]
        for count in sorted({len(scenario.build_task().targets) for _, scenario in samples}):
            words += (worded(line, count) for line in lines)
    if protocol.role == OPERATOR:
        generators = domain.catalog.repertoire.generators
        words += (text for each in generators for text in (each.label, each.description))
    asked = {each.text for each in protocol.questions}
    for item in (item for items in stock_questionnaires().values() for item in items):
        if item["text"] in asked:
            words += (item["text"], *item["ends"])
    return list(dict.fromkeys([*words, *measures]))
