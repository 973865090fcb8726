"""How a run went, as plain data and in words."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

from robosim.aat.run import Decision
from robosim.core.domain import Domain
from robosim.core.environment import OUTCOME
from robosim.core.episode import DomainRun
from robosim.core.measures import Clock


def results(domain: Domain, run: DomainRun) -> dict[str, Any]:
    episode = run.episode
    return {
        "domain": domain.name,
        "score": episode.score,
        "completed": episode.completed,
        **episode.environment.results(),
    }


def time_followed(run: DomainRun) -> dict[str, float]:
    """For how long each generator was the one followed. Together they are the episode's length."""
    ticks = dict.fromkeys(run.episode.repertoire.names, 0)
    starts = [*(each.tick for each in run.decisions), run.episode.tick]
    for decision, (start, end) in zip(run.decisions, pairwise(starts), strict=True):
        if decision.generator is not None:
            ticks[decision.generator] += end - start
    return {name: run.episode.clock.time(count) for name, count in ticks.items()}


def decision_rows(decisions: Sequence[Decision], clock: Clock) -> list[dict[str, Any]]:
    """`predictions` is empty where the selector made none."""
    rows = []
    for decision in decisions:
        forecast = decision.choice and decision.choice.forecast
        values = forecast.values if forecast else {}
        rows.append(
            {
                "t": clock.decision_time(decision.tick),
                "generator": decision.generator,
                "predictions": {name: round(value, 4) for name, value in values.items()},
            }
        )
    return rows


def summarise(domain: Domain, run: DomainRun, selector: str) -> dict[str, Any]:
    """What `run --json` prints."""
    episode, scenario = run.episode, run.episode.scenario
    spec = domain.catalog_of(scenario).selector(selector)
    return {
        **results(domain, run),
        "scenario": scenario.name,
        "selector": str(spec),
        "privileged": spec.kind.privileged,
        **scenario.labels(),
        "seed": scenario.seed,
        **episode.environment.details(run.decisions),
        "decisions": decision_rows(run.decisions, episode.clock),
    }


def in_words(domain: Domain, run: DomainRun, selector: str) -> Iterator[str]:
    """A line for each switch, or for each decision where the domain tells its outcome."""
    episode, clock, summary = run.episode, run.episode.clock, summarise(domain, run, selector)
    who = summary["selector"] + (" (privileged)" if summary["privileged"] else "")
    shown = [each.name for each in domain.shortcuts if each.in_window and each.name in summary]
    settings = [f"{name} {summary[name]}".removesuffix(".0") for name in shown]
    yield f"{summary['scenario']}, seed {summary['seed']}: {', '.join([who, *settings])}"
    outcomes = {
        (event.tick - 1) // clock.decision_ticks: event.text
        for event in episode.events
        if event.kind == OUTCOME
    }
    width, previous = max(map(len, episode.repertoire.names)) + 2, ""
    for number, row in enumerate(summary["decisions"]):
        generator = row["generator"] or "nothing"
        if generator != previous or number in outcomes:
            predicted = row["predictions"].get(generator)
            note = "" if predicted is None else f"predicted {predicted:.2f}"
            when = f"{row['t']:6.0f} s" if clock.in_seconds else f"{row['t']:6}"
            yield f"{when}  {generator:{width}}{note:18}{outcomes.get(number, '')}".rstrip()
        previous = generator
    metric = domain.score
    unfinished = ", unfinished at the limit" if metric.finished and not episode.completed else ""
    usual = f"{metric.label}: {metric.show(episode.score)}{unfinished}."
    yield from episode.environment.conclusion() or [usual]
