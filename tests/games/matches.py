from functools import cache
from unittest.mock import patch

from robosim.domains.games import training
from robosim.domains.games.game import load_game
from robosim.domains.games.start import new_match, start_match


def small_model(match):
    """Trained on a fraction of the lessons, for tests that need any model at all."""
    return _small_model(match.seat.game, match.seat.implementation)


@cache
def _small_model(game, implementation):
    with patch.multiple(training, SWITCH_ROUNDS=range(14, 15), REPEATS=1):
        return training.train.__wrapped__(game, implementation, 0)


def play(game, selector, partner, implementation=2, seat=0, seed=0, rounds=None):
    match = new_match(load_game(str(game)), implementation, seed, rounds, seat)
    return start_match(match, selector, partner).finish()


def payoffs(run):
    return [each.payoffs[run.episode.match.seat.index] for each in run.episode.history]


def moves(run, partner=False):
    """The first letter of each action."""
    seat = run.episode.match.seat.index ^ partner
    return "".join(each.actions(seat)[0][0] for each in run.episode.history)
