"""The list of commands. Only the one that is called for is imported, which keeps starting quick."""

from collections.abc import Mapping, Sequence
from pkgutil import resolve_name
from typing import Annotated, Any
lazy from importlib import metadata

from typer import Context, Exit, Option, Typer

from robosim.domains import BUILT_IN, domain_names, find_domain, help_line
from robosim.files.names import plain_name
lazy from robosim.cli.gui import gui
lazy from robosim.cli.options import bound

Commands = Mapping[str, tuple[str, Any]]
"""By name: the help line, and the function or where it is."""

OF_EVERY_DOMAIN: Commands = {
    "run": ("Run one episode with no window, and print what happened.", "robosim.cli.run:run"),
    "gui": ("Open the window.", "robosim.cli.gui:gui"),
    "train": ("Train a model, for use with --model.", "robosim.cli.train:train"),
    "batch": ("Compare selectors on the same worlds, with a report.", "robosim.cli.batch:batch"),
    "samples": ("Export a model's training samples as CSV.", "robosim.cli.train:samples"),
    "scenarios": ("List the bundled scenarios.", "robosim.cli.listings:scenarios"),
    "selectors": ("List the selectors and their options.", "robosim.cli.listings:selectors"),
}
GENERAL: Commands = {
    "replay": ("Play, check or export a recording.", "robosim.cli.replay:replay"),
    "report": ("Write the report of a batch again.", "robosim.cli.batch:report"),
    "benchmark": ("Score selectors in every domain.", "robosim.cli.benchmark:benchmark"),
    "study": ("Run a user study, at the table or in a game.", "robosim.cli.study:commands"),
    "aatention": ("Train and test learned checkers.", "robosim.cli.aatention:commands"),
    "domains": ("List the domains.", "robosim.cli.listings:domains"),
}
HELP = (
    "AlegAATr arranges blocks on a table. With no command, robosim opens the window.\n\n"
    "A domain's name before a command moves it there, as in 'robosim games run'."
)


def application(words: Sequence[str]) -> Typer:
    """`words` are the arguments that it will be called with."""
    app = Typer(
        help=HELP,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback(invoke_without_command=True)(_start)
    first, second, *_ = *words, "", ""
    plugins = _plugins(words)
    _add(app, OF_EVERY_DOMAIN, first, BUILT_IN[0], plugins)
    _add(app, GENERAL, first)
    known = first in (*OF_EVERY_DOMAIN, *GENERAL, *BUILT_IN, "") or first.startswith("-")
    for name in BUILT_IN if known else domain_names(plugins):
        if name != plain_name(first):
            app.add_typer(Typer(), name=name, help=help_line(name) if name in BUILT_IN else "")
            continue
        domain, group = find_domain(name, plugins), Typer(no_args_is_help=True)
        _add(group, {**OF_EVERY_DOMAIN, **domain.commands}, second, name, plugins)
        app.add_typer(group, name=first, help=domain.description)
    return app


def _add(
    app: Typer, commands: Commands, wanted: str, domain: str = "", plugins: Sequence[str] = ()
) -> None:
    for name, (summary, reference) in commands.items():
        command: Any = lambda: None  # noqa: E731  It is only listed.
        if name == wanted:
            command = resolve_name(reference) if isinstance(reference, str) else reference
            if domain:
                command = bound(command, find_domain(domain, plugins))
        if isinstance(command, Typer):
            app.add_typer(command, name=name, help=summary)
        else:
            app.command(name, help=summary)(command)


def _plugins(words: Sequence[str]) -> list[str]:
    """A plug-in may bring the domain itself, so these are needed before the rest is parsed."""
    joined = (word.removeprefix("--plugin=") for word in words)
    return [
        path
        for before, word, path in zip(["", *words], words, joined, strict=False)
        if before == "--plugin" or word != path
    ]


def _start(
    context: Context,
    version: Annotated[bool, Option("--version", help="Print the version.")] = False,
) -> None:
    if version:
        print("robosim", metadata.version("robosim"))
        raise Exit
    if context.invoked_subcommand is None:
        gui(find_domain(BUILT_IN[0]), {})
