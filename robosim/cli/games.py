"""`robosim games`."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Argument, Option

from robosim.cli import case_studies as shared
from robosim.cli import options
from robosim.cli.batch import Cluster, Out
from robosim.errors import InputError

commands = typer.Typer(help="The paper's repeated games.", no_args_is_help=True)

GameName = Annotated[
    str,
    Argument(
        metavar="[GAME]",
        help="prisoners-dilemma, chicken, coordination, matching-pennies, block-dilemma, "
        "prisoners-dilemma-i, chicken-i, or a TOML file.",
    ),
]
Implementation = Annotated[
    int, Option(metavar="1|2", min=1, max=2, help="The paper's Implementation I or II.")
]


@commands.command()
def run(
    game: GameName = "prisoners-dilemma",
    selector: Annotated[
        str, Option(metavar="NAME", help="alegaatr, bbl, eee, spp, or a generator such as coop.")
    ] = "alegaatr",
    partner: Annotated[
        str, Option(metavar="NAME", help="A selector, or a script such as switch or coop-greedy.")
    ] = "coop-punish",
    implementation: Implementation = 2,
    rounds: Annotated[
        int | None, Option(metavar="N", min=1, max=10_000, help="(20 in I, 50 in II.)")
    ] = None,
    seat: Annotated[
        int | None, Option(metavar="1|2", min=1, max=2, help="1 plays the rows (by lot).")
    ] = None,
    seed: shared.Seed = 0,
    model: shared.ModelFile = None,
    plot: shared.Plot = None,
    force: shared.Force = False,
    as_json: options.Json = False,
) -> None:
    """Play one repeated game, and print each round."""
    from rich.console import Console

    from robosim.aat.model import load_model
    from robosim.domains.games.game import load_game
    from robosim.domains.games.start import new_match, parse_player, start_match
    from robosim.domains.games.summary import outcome, round_rows
    from robosim.files.disk import check_writable

    match = new_match(load_game(game), implementation, seed, rounds, seat and seat - 1)
    summary: dict[str, Any] = {
        "game": match.seat.game.name,
        "implementation": implementation,
        "selector": str(parse_player(selector, implementation)),
        "partner": str(parse_player(partner, implementation, True)),
        "seed": seed,
    }
    if plot:
        check_writable(plot, replace=force)
    retrain = f"robosim games train {game} --implementation {implementation} --out FILE"
    trained = load_model(model, match.repertoire, retrain) if model else None
    with Console(stderr=True).status("Training"):
        played = start_match(match, selector, partner, trained)
    played.finish()
    summary |= {**outcome(played.episode), "rounds": round_rows(played)}
    if plot:
        shared.save_plot(
            plot, summary["rounds"], match.repertoire.measure, "Round", _title(summary)
        )
    shared.show(summary, _in_words(summary), as_json)


def _title(summary: dict[str, Any]) -> str:
    return f"{summary['game']}: {summary['selector']} with {summary['partner']}"


def _in_words(summary: dict[str, Any]) -> Iterator[str]:
    yield f"{_title(summary)}, seat {summary['seat']}, seed {summary['seed']}"
    rounds = summary["rounds"]
    moves = [f"{', '.join(row['actions'])} | {', '.join(row['partner_actions'])}" for row in rounds]
    width = max(map(len, moves))
    for row, move in zip(rounds, moves, strict=True):
        payoffs = f"{row['payoff']:6g} | {row['partner_payoff']:<6g} {shared.predicted(row)}"
        yield f"{row['t']:4}  {row['generator']:13} {move:{width}} {payoffs}"
    own, partners = summary["payoff"], summary["partner_payoff"]
    yield f"Mean payoff {own:.2f} a round; the partner's {partners:.2f}."


@commands.command()
def train(
    out: shared.ModelOut,
    game: GameName = "prisoners-dilemma",
    implementation: Implementation = 2,
    seed: shared.SetSeed = 0,
    force: shared.Force = False,
) -> None:
    """Train a model for one game, for use with --model."""
    from robosim.domains.games import training
    from robosim.domains.games.game import load_game
    from robosim.files.disk import check_writable

    loaded = load_game(game)
    check_writable(out, replace=force)
    model = training.train(loaded, implementation, seed)
    model.save(out)
    print(f"Wrote {out} (model {model.digest}).")


@commands.command()
def batch(
    games: Annotated[
        list[str] | None, Argument(metavar="[GAME]...", help="Names or TOML files (the paper's).")
    ] = None,
    implementation: Annotated[
        int | None, Option(metavar="1|2", min=1, max=2, help="Only this one (both).")
    ] = None,
    selectors: shared.Selectors = None,
    trials: shared.Trials = 60,
    seed: shared.SetSeed = 0,
    out: Out = Path("robosim-games-results"),
    jobs: options.Jobs = None,
    cluster: Cluster = None,
) -> None:
    """Compare AlegAATr with BBL, EEE and S++ as the paper does, and write a report."""
    from robosim.domains.games.experiment import PAPER_GAMES, PAPER_SELECTORS, Experiment
    from robosim.domains.games.game import Game, load_game
    from robosim.domains.games.start import selector_kinds
    from robosim.lab.sweep import sweep

    by_name: dict[int, dict[str, Game]] = {}
    for number in [implementation] if implementation else PAPER_GAMES:
        named = by_name[number] = {}
        for game in map(load_game, games or PAPER_GAMES[number]):
            if named.setdefault(game.name, game) is not game:
                raise InputError(f"two different games are named {game.name!r}; rename one file")
    typed = shared.split(selectors, PAPER_SELECTORS)
    chosen = {number: list(sweep(typed, selector_kinds(number))) for number in by_name}
    shared.compare("games", Experiment(by_name, chosen, seed), trials, out, jobs, cluster)
