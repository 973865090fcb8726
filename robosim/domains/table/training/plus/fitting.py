"""From rollouts to networks."""

from collections.abc import Sequence

import numpy as np

from robosim.aat.model import Floats
from robosim.domains.table.selectors.plus.model import PERCENTILES
from robosim.domains.table.selectors.plus.network import Network, Singles
from robosim.domains.table.training.plus.adam import Indices, Slope, adam, new_network
from robosim.domains.table.training.plus.rollouts import DECISIONS_AHEAD, Rollout, Trace

HIDDEN = (96, 48)
CRITIC_UNIT = 50.0
"""Seconds."""
SWEEPS = 6
WORST_DELAY = 30.0
"""Seconds. A rare disaster in one fork counts for no more than this."""
SHORT_RUN, USUAL_RUN = 30.0, 100.0


class Experience:
    """Rollouts laid end to end, a row for each decision and one for each finish."""

    def __init__(self, rollouts: Sequence[Rollout]) -> None:
        traces: list[Trace] = []
        ahead: list[int] = []

        def add(trace: Trace) -> int:
            first, count = len(ahead), len(_times(trace))
            traces.append(trace)
            ahead.extend(first + min(at + DECISIONS_AHEAD, count - 1) for at in range(count))
            return first

        trial_rows, options, outcomes = [], [], []
        for main, trials in rollouts:
            first = add(main)
            for decision, described, chosen, forks in trials:
                ends = np.full(len(described), -1)
                ends[chosen] = ahead[first + decision]
                for generator, fork in forks.items():
                    add(fork)
                    ends[generator] = len(ahead) - 1
                trial_rows.append(first + decision)
                options.append(described)
                outcomes.append(ends)
        self.trial_rows, self.options = np.array(trial_rows), np.array(options)
        self.outcomes = np.array(outcomes)
        """For each trial and generator, the row that it led to; -1 if it was not tried."""
        self.ahead = np.array(ahead)
        """For each row, the one DECISIONS_AHEAD later, or the last of its trace."""
        self.times = np.concatenate([_times(trace) for trace in traces])
        self.running = np.concatenate([np.arange(len(_times(t))) < len(t.times) for t in traces])
        self.state_width = rollouts[0].main.states.shape[1]
        known = np.vstack([np.hstack((t.states, t.privileged)) for t in traces if len(t.times)])
        self.inputs = np.zeros((len(self.times), known.shape[1]), np.float32)
        self.inputs[self.running] = known

    def finishing_times(self, critic: Network) -> Singles:
        return self.times + self.running * CRITIC_UNIT * critic(self.inputs)[:, 0]


def _times(trace: Trace) -> Singles:
    if trace.finished_at is None:
        return trace.times
    return np.concatenate((trace.times, [trace.finished_at]), dtype=np.float64)


def fit_critic(seen: Experience, critic: Network | None, rng: np.random.Generator) -> Network:
    """The mean time left, from privileged features too. Each sweep looks further ahead."""
    sweeps = SWEEPS if critic else 4 * SWEEPS
    critic = critic or new_network((seen.inputs.shape[1], *HIDDEN, 1), rng)
    rows = np.flatnonzero(seen.ahead > np.arange(len(seen.ahead)))
    for _ in range(sweeps):
        left = (seen.finishing_times(critic)[seen.ahead] - seen.times)[:, None] / CRITIC_UNIT

        def batch(picked: Indices, left: Singles = left) -> tuple[Singles, Slope]:
            return seen.inputs[rows[picked]], lambda outputs: outputs - left[rows[picked]]

        critic = adam(critic, batch, len(rows), rng, epochs=1, rate=2e-3, decay=0.3)
    return critic


def fit_delay(seen: Experience, critic: Network, rng: np.random.Generator) -> Network:
    """Least squares on the differences within each trial, in which the shared luck cancels."""
    tried = seen.outcomes >= 0
    expected = seen.finishing_times(critic)
    finishes = np.where(tried, expected[seen.outcomes], np.nan)
    # A second counts for more in a short run, or the robot would give up a tenth of its time with
    # a willing person to save a fiftieth with an idle one.
    weights = USUAL_RUN / np.maximum(expected[seen.trial_rows], SHORT_RUN)
    delays = np.clip(finishes - np.nanmedian(finishes, axis=1)[:, None], -WORST_DELAY, WORST_DELAY)
    states = seen.inputs[seen.trial_rows, : seen.state_width]

    def batch(picked: Indices) -> tuple[Singles, Slope]:
        trial, generator = np.nonzero(tried[picked])
        inputs = np.hstack((states[picked[trial]], seen.options[picked[trial], generator]))

        def slope(outputs: Singles) -> Floats:
            errors = outputs[:, 0] - delays[picked[trial], generator]
            shared = np.bincount(trial, errors) / np.bincount(trial)
            weighted: Floats = (errors - shared[trial]) * weights[picked[trial]]
            return weighted[:, None]

        return inputs, slope

    start = new_network((states.shape[1] + seen.options.shape[2], *HIDDEN, 1), rng)
    return adam(start, batch, len(states), rng, epochs=45, rate=3e-3, decay=0.7)


def fit_time_left(runs: Sequence[Trace], rng: np.random.Generator) -> Network:
    """Quantile regression on the times that finished runs really took."""
    finished = [(run, run.finished_at) for run in runs if run.finished_at is not None]
    states = np.vstack([run.states for run, _ in finished])
    logarithms = np.log(np.concatenate([end - run.times for run, end in finished]))[:, None]
    shares = np.array(PERCENTILES) / 100

    def batch(picked: Indices) -> tuple[Singles, Slope]:
        return states[picked], lambda outputs: (outputs > logarithms[picked]) - shares

    start = new_network((states.shape[1], *HIDDEN, len(shares)), rng)
    start.biases[-1][:] = np.percentile(logarithms, PERCENTILES)
    return adam(start, batch, len(states), rng, epochs=20, rate=3e-3, decay=0.1)
