"""`robosim teaching solve`."""

import json
from typing import Annotated, Any

from typer import Argument, Option

from robosim.core.domain import Domain
from robosim.core.settings import Settings, chosen_scenario
from robosim.domains.teaching import solver
from robosim.domains.teaching.bandit import OWN_ARM, Bandit, Tally, arm_name, best_pull
from robosim.domains.teaching.scenario import TeachingScenario


def _start(scenario: TeachingScenario) -> tuple[Bandit, Tally]:
    """With the tally as the learner has it."""
    bandit, tally = scenario.start()
    return bandit, scenario.teammate.imagined(tally, bandit.means)


def solution(scenario: TeachingScenario) -> dict[str, Any]:
    """What `solve --json` prints. `values` and `best` number the teacher's own arm 0."""
    bandit, tally = _start(scenario)
    values, error = solver.solve(bandit, scenario.teammate, tally, scenario.rounds)
    return {
        "scenario": scenario.name,
        "kind": scenario.kind,
        "learner": str(scenario.teammate),
        "rounds": scenario.rounds,
        "values": values,
        "error": error,
        "best": best_pull(values),
    }


def solve(
    domain: Domain,
    settings: Settings,
    scenario: Annotated[str | None, Argument(help="A bundled name or a TOML file.")] = None,
    seed: Annotated[int | None, Option(metavar="N", help="Decides what is random.")] = None,
    as_json: Annotated[bool, Option("--json", help="Print one JSON object.")] = False,
) -> None:
    world = chosen_scenario(domain, scenario, seed, settings)
    found, (bandit, tally) = solution(world), _start(world)
    if as_json:
        print(json.dumps(found))
        return
    values, best, error = found["values"], found["best"], found["error"]
    rounds = domain.environment.clock.amount(world.rounds)
    print(f"{world.name}: {world.kind} arms, {found['learner']} learner, {rounds}")
    print(f"{'first pull':10}{'mean':>10}{'estimate':>10}{'team payoff':>14}")
    seen = ["", *(f"{total / n:.4g}" if n else "untried" for n, total in zip(*tally, strict=True))]
    for pull, value in enumerate(values):
        print(f"{arm_name(pull):10}{bandit.means[pull]:10.4g}{seen[pull]:>10}{value:14.6f}")
    gain = values[best] - values[OWN_ARM]
    print(
        "Do not teach now." if best == OWN_ARM else f"Teach with arm {best}: it gains {gain:.4g}."
    )
    if error:
        print(f"The values are from a grid, with an estimated error of {error:.1g}.")
