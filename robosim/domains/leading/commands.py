"""`robosim leading solve` and `robosim leading lengths`."""

import json
from typing import Annotated, Any

from typer import Argument, Option

from robosim.aat.seeds import MAX_SEED
from robosim.core.domain import Domain
from robosim.core.settings import Settings, chosen_scenario
from robosim.domains.leading.game import OPENING
from robosim.domains.leading.scenario import LeadingScenario
from robosim.domains.leading.solver import Solver
lazy from robosim.domains.leading.lengths import FURTHER_SHAPES, SLIDES, count_lengths


def solution(scenario: LeadingScenario) -> dict[str, Any]:
    """What `solve --json` prints. `columns` are those intended; play rests at `target`."""
    game, teammate = scenario.game, scenario.teammate
    solver, costs = Solver(game, teammate), game.costs(teammate.epsilon)
    history = scenario.history or (OPENING,)
    rows, last = solver.sequence(history)
    *steps, target = solver.steps(history, [*rows, last])
    if not scenario.history and costs[OPENING, OPENING]:
        steps.insert(0, (OPENING, OPENING))
    return {
        "scenario": scenario.name,
        **teammate._asdict(),
        "cost": _rounded(sum(costs[step] for step in steps)),
        "length": len(steps),
        "sequence": [row for row, _ in steps],
        "columns": [column for _, column in steps],
        "costs": [_rounded(costs[step]) for step in steps],
        "target": list(target),
        "best_payoff": _rounded(game.expected(teammate.epsilon).max()),
    }


def _rounded(number: float) -> float:
    """Without the noise of floating point in its last digits."""
    return float(f"{number:.13g}")


def solve(
    domain: Domain,
    settings: Settings,
    scenario: Annotated[str | None, Argument(help="A bundled name or a TOML file.")] = None,
    seed: Annotated[int | None, Option(metavar="N", help="Decides what is random.")] = None,
    as_json: Annotated[bool, Option("--json", help="Print one JSON object.")] = False,
) -> None:
    world = chosen_scenario(domain, scenario, seed, settings)
    found = solution(world)
    if as_json:
        print(json.dumps(found))
        return
    print(f"{world.name}: {'×'.join(map(str, world.shape))}, {world.teammate}")
    print(f"{'step':>4}{'row':>6}{'column':>8}{'cost':>12}")
    steps = zip(found["sequence"], found["columns"], found["costs"], strict=True)
    for number, (row, column, cost) in enumerate(steps, 1):
        print(f"{number:4}{f'a{row}':>6}{f'b{column}':>8}{cost:12.8g}")
    row, column = found["target"]
    print(f"Then a{row} with b{column} pays {found['best_payoff']:.8g} a round for good.")
    rows = " ".join(map(str, found["sequence"])) or "(empty)"
    print(f"Sequence {rows}: length {found['length']}, cost {found['cost']:.10g}.")


def lengths(
    matrices: Annotated[
        int, Option(metavar="N", min=1, max=100_000, help="Random matrices of each shape.")
    ] = 1000,
    seed: Annotated[int, Option(metavar="N", min=0, max=MAX_SEED, help="Draws others.")] = 0,
    as_json: Annotated[bool, Option("--json", help="Print one JSON object.")] = False,
) -> None:
    found = []
    if not as_json:
        print(f"The longest optimal sequence of each of {matrices:,} random matrices")
        print("memory   size  bound   over      p  lengths 1, 2, … in 1,000")
    for shape in (*SLIDES, *FURTHER_SHAPES):
        found.append(each := count_lengths(shape, matrices, seed))
        if not as_json:
            size, p = f"{shape.rows}×{shape.columns}", "" if each.p is None else f"{each.p:.3f}"
            counts = "".join(f"{1000 * count / matrices:6.1f}" for count in each.counts)
            print(f"{shape.memory:6}{size:>7}{shape.bound:7}{each.over_bound:7}{p:>7} {counts}")
            if shape in SLIDES:
                print(f"{'the slides':>34} {''.join(f'{n:4}  ' for n in SLIDES[shape])}".rstrip())
    if as_json:
        shapes = [
            {**each._asdict(), "shape": each.shape._asdict(), "bound": each.shape.bound}
            | {"slides": SLIDES.get(each.shape), "p": each.p}
            for each in found
        ]
        print(json.dumps({"matrices": matrices, "seed": seed, "shapes": shapes}))
        return
    print(
        f"p is from a χ² test against the slides' counts. Of {matrices * len(found):,} matrices, "
        f"{sum(each.over_bound for each in found)} are over the bound "
        f"(min(x, y) − 1) × memory + 1 from some start, and "
        f"{sum(each.over_bound_from_opening for each in found)} from a memory full of one row."
    )
