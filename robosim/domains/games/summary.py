"""How a match went, as plain data."""

from functools import partial
from typing import Any

from robosim.aat.run import Run
from robosim.domains.games.episode import GameEpisode
from robosim.lab.decisions import decision_rows


def outcome(episode: GameEpisode) -> dict[str, Any]:
    """Payoffs are means a round."""
    seat = episode.match.seat
    payoff = episode.mean_payoff(seat)
    return {
        "seat": seat.index + 1,
        "payoff": payoff,
        "partner_payoff": episode.mean_payoff(seat.opposite),
        "normalised": seat.game.normalise(seat.index, payoff),
    }


def round_rows(run: Run[GameEpisode]) -> list[dict[str, Any]]:
    episode = run.episode
    own, other = episode.match.seat.index, episode.match.seat.opposite.index
    decisions = decision_rows(run.decisions, partial(episode.match.seat.game.denormalise, own))
    return [
        {
            **decision,
            "actions": played.actions(own),
            "payoff": played.payoffs[own],
            "partner_generator": partner,
            "partner_actions": played.actions(other),
            "partner_payoff": played.payoffs[other],
        }
        for decision, played, partner in zip(
            decisions, episode.history, episode.partner_generators, strict=True
        )
    ]
