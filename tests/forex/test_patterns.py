import numpy as np

import robosim


def closes(market, seed=0):
    """In pips."""
    run = robosim.start(domain="forex", selector="never-trade", market=market, seed=seed)
    return run.episode.environment.market.prices[:, 3] / 10


def test_a_ranging_market_keeps_between_its_bounds():
    assert np.ptp(closes("ranging")) <= 181 < np.ptp(closes("random-walk"))


def test_momentum_carries_a_days_move_into_the_next():
    def persistence(market):
        moves = np.concatenate([np.diff(closes(market, seed)[::24]) for seed in range(3)])
        return np.corrcoef(moves[:-1], moves[1:])[0, 1]

    assert abs(persistence("random-walk")) < 0.2 < persistence("momentum")


def test_a_cyclical_market_is_the_walk_and_a_swing():
    swing = closes("cyclical") - closes("random-walk")
    assert 199 < np.ptp(swing) < 201
    assert 180 <= len(swing) / (np.abs(np.fft.rfft(swing))[1:].argmax() + 1) <= 360
