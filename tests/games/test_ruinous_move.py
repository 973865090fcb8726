"""One huge penalty must not hide the differences between the other payoffs."""

import robosim

RUIN = [-1e11, -1e11]
DILEMMA = robosim.build_scenario(
    domain="games",
    rows=["cooperate", "defect", "forbidden"],
    columns=["cooperate", "defect", "forbidden"],
    payoffs=[[[3, 3], [-3, 5], RUIN], [[5, -3], [-1, -1], RUIN], [RUIN] * 3],
)


def test_bbl_still_finds_the_best_response():
    for seed in range(12):
        run = robosim.run(DILEMMA, "bbl:one-round=on", partner="coop", rounds=6, seed=seed)
        assert run.episode.environment.history[-1].payoffs in [(5, -3), (-3, 5)]
