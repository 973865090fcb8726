"""`robosim study`."""

from pathlib import Path
from typing import Annotated

import tomlkit
import typer
from typer import Argument, Option

from robosim.cli import options, study_analysis
from robosim.cli.progress import with_progress
from robosim.gui.participant import seat
from robosim.study.data import withdrawal
from robosim.study.data.status import status_lines
from robosim.study.design.plan import StudyPlan
from robosim.study.design.templates import TEMPLATES, write_template
from robosim.study.scripted import rehearsal
from robosim.study.sessions.admission import Arrival, admit
from robosim.study.sessions.session import Screen

commands = typer.Typer(no_args_is_help=True)

Folder = Annotated[Path, Argument(metavar="DIR", help="The study's folder.")]
Participant = Annotated[
    str, Option(metavar="ID", prompt="Participant's id", help="A pseudonym, such as P01.")
]


@commands.command()
def new(
    folder: Folder,
    template: Annotated[
        str,
        Option(
            metavar="|".join(TEMPLATES),
            help="People direct the robot, stand at its table, or play a game against selectors.",
        ),
    ] = TEMPLATES[0],
) -> None:
    """Write a protocol to edit."""
    path = write_template(folder, template)
    print(f"Wrote {path}. Fill in its consent text, then try 'robosim study rehearse'.")


@commands.command()
def words(folder: Folder, plugin: options.Plugins = None) -> None:
    """Print the words that participants can see, to translate and add to the protocol."""
    wording = StudyPlan(folder, plugin).wording
    print(tomlkit.dumps({"words": {e: wording.own.get(e, e) for e in wording.stock}}), end="")


@commands.command()
def run(
    folder: Folder,
    participant: Participant,
    pilot: Annotated[
        bool, Option("--pilot", help="Takes no slot, freezes nothing and is not analysed.")
    ] = False,
    resume: Annotated[
        bool, Option("--resume", help="Go on after a break, from the next trial.")
    ] = False,
    replaces: Annotated[str | None, Option(metavar="ID", help="Take this dropout's slot.")] = None,
    slots: Annotated[
        str | None,
        Option(metavar="FIRST-LAST", help="This station's share of the slots. It is remembered."),
    ] = None,
    plugin: options.Plugins = None,
) -> None:
    """Seat one participant, in a window of their own."""
    arrival = Arrival(participant, pilot, resume, replaces, slots)
    with admit(folder, arrival, plugin) as session:
        seat(session)
        if session.screen is Screen.CONSENT:
            print(f"{session.name} did not consent. Nothing about them is stored.")
        elif session.debriefed:
            print(f"{session.name} has finished.")
        else:
            print(f"{session.name} stopped early, and all so far is kept. --resume goes on.")


@commands.command()
def status(folder: Folder, plugin: options.Plugins = None) -> None:
    """List the participants, their slots and any flagged trials."""
    print(*status_lines(folder, plugin), sep="\n")


@commands.command()
def rehearse(folder: Folder, plugin: options.Plugins = None) -> None:
    """Fill every slot with a scripted participant, and report that in DIR/rehearsal."""
    study_analysis.report([rehearsal.rehearse(folder, plugin, with_progress)], plugin)


for command in study_analysis.COMMANDS:
    commands.command()(command)


@commands.command()
def withdraw(
    folder: Folder,
    participant: Participant,
    yes: Annotated[bool, Option("--yes", help="Do not ask for confirmation.")] = False,
) -> None:
    """Delete one participant from the store, and the files made from their data."""
    notes = withdrawal.withdraw(folder, participant, lambda asked: yes or typer.confirm(asked))
    print(*notes, sep="\n")
