"""The arguments and options that commands share, and those that a domain adds."""

import inspect
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from robosim.core.domain import Domain, Shortcut
from robosim.core.settings import Typed, parse_settings, split_values
from robosim.errors import InputError
from robosim.files.names import plain_name

ScenarioName = Annotated[
    str | None,
    Argument(metavar="[SCENARIO]", help="A bundled name (see 'scenarios') or a TOML file."),
]
Selector = Annotated[
    str | None,
    Option(metavar="NAME", help="Who chooses, as NAME[:OPTION=VALUE] (alegaatr). See 'selectors'."),
]
Seed = Annotated[int | None, Option(metavar="N", help="Decides a random world, and all luck.")]
ModelFiles = Annotated[
    list[Path] | None,
    Option("--model", metavar="FILE", help="A model from 'train', in place of the shipped one."),
]
Jobs = Annotated[
    int | None, Option(metavar="N", min=1, max=1024, help="Worker processes (one for each core).")
]
Json = Annotated[bool, Option("--json", help="Print one JSON object.")]
Force = Annotated[bool, Option("--force", help="Replace files that exist.")]
Plugins = Annotated[
    list[Path] | None,
    Option("--plugin", metavar="FILE.py", help="Run this Python file, for what it defines."),
]
_Set = Annotated[
    list[str] | None,
    Option("--set", metavar="KEY=VALUE", help="Set any key of the scenario, dotted."),
]
_Vary = Annotated[
    list[str] | None,
    Option("--vary", metavar="KEY=A,B,C", help="Give a key of the scenario each of these values."),
]


def list_of(metavar: str, words: str, *flags: str) -> Any:
    return Option(*flags, metavar=f"{metavar},...", help=words)


def bound(command: Callable[..., None], domain: Domain) -> Callable[..., None]:
    """`command` for Typer, with `domain` filled in and --plugin added.

    Its parameter `settings` is filled from --set and the domain's shortcuts, and `vary` from --vary
    and their plurals.
    """
    own = inspect.signature(command).parameters
    listed = [each for each in domain.shortcuts if each.plural and "vary" in own]
    single = [each for each in domain.shortcuts if each not in listed and "settings" in own]
    added = {f"_{each.name}": _option(each, domain, each in listed) for each in (*listed, *single)}
    added |= {f"_{key}": kind for key, kind in (("settings", _Set), ("vary", _Vary)) if key in own}

    def call(**given: Any) -> None:
        typed = {name[1:]: given.pop(name) for name in (*added, "_plugin")}
        settings: dict[str, Any] = parse_settings(typed.get("settings"), "--set")
        vary = {k: split_values(v) for k, v in parse_settings(typed.get("vary"), "--vary").items()}
        for each in (*listed, *single):
            if (value := typed[each.name]) in (None, False, []):
                continue
            if each.name in settings or each.name in vary:
                raise InputError(f"{each.name}: is given twice; remove one")
            if each in listed:
                vary[each.name] = split_values(",".join(value))
            else:
                settings = {each.name: value if value is True else Typed(value), **settings}
        if given.get("seed") is not None and "seed" in map(plain_name, settings):
            raise InputError("--set seed: the seed has its own option; give only --seed")
        filled = {"domain": domain, "settings": settings, "vary": vary}
        command(**given, **{name: value for name, value in filled.items() if name in own})

    parameters = [each for name, each in own.items() if name not in ("domain", "settings", "vary")]
    parameters += [
        inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=kind)
        for name, kind in {**added, "_plugin": Plugins}.items()
    ]
    vars(call)["__signature__"] = inspect.Signature(parameters)
    call.__annotations__ = {each.name: each.annotation for each in parameters}
    return call


def _option(shortcut: Shortcut, domain: Domain, listed: bool) -> Any:
    flag, words = f"--{plain_name(shortcut.name)}", shortcut.help
    if shortcut.choices is not None:
        words += f" Such as: {', '.join(shortcut.choices(domain.catalog))}."
    if listed:
        plural = f"--{plain_name(shortcut.plural)}"
        return Annotated[list[str] | None, list_of(shortcut.metavar, words, plural, flag)]
    if not shortcut.metavar:
        return Annotated[bool | None, Option(flag, help=words)]
    return Annotated[str | None, Option(flag, metavar=shortcut.metavar, help=words)]
