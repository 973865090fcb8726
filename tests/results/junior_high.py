"""The Junior High Game: its results, its gene sets beside the authors', and its checkers."""

from dataclasses import replace
from statistics import fmean

import numpy as np

import robosim
from robosim.aat.correction import WeightedNeighbours
from robosim.domains.junior_high.genes import GENE_SETS
from robosim.domains.junior_high.selectors import NEIGHBOURS, SOFTENING
from tests.results.pages import FIRST_SEED, against_alegaatr, write

REFERENCE_SELF_PLAY = (82, 241, 208, 181, 208, 164, 230, 82)
FOLDS, SUBSETS = 10, 6


def selectors(folder):
    table = against_alegaatr(folder, "junior-high batch", "Final popularity", 0)
    write("junior-high", "selectors", table)


def game(selector, **keys):
    return robosim.run(selector=selector, domain="junior-high", **keys).episode.environment


def self_play(name):
    keys = {"society": "self", "players": 5, "rounds": 20}
    games = (game(name, seed=FIRST_SEED + n, **keys) for n in range(5))
    return round(fmean(each.results()["society_mean"] for each in games))


def gene_sets(folder):
    table = (
        {"Generator": name, "Set": f"H{at}", "Popularity": self_play(name)}
        | {"The authors'": REFERENCE_SELF_PLAY[at]}
        for at, name in enumerate(GENE_SETS)
    )
    write("replications", "gene sets", table)


def held_out_worth(model, used):
    """The mean η of what the checkers `used` choose. Unshuffled folds keep games apart."""
    outcomes = np.array([each.correction for each in model.samples]).T
    rows, chosen = np.arange(len(outcomes)), []
    vectors = np.zeros((len(rows), len(model.repertoire.checkers)))
    for columns, each in zip(model.repertoire.columns, model.samples, strict=True):
        vectors[:, columns] = each.veracity * used
    for fold in np.array_split(rows, FOLDS):
        rest = np.delete(rows, fold)
        samples = [
            replace(each, veracity=each.veracity[rest] * used, correction=each.correction[rest])
            for each in model.samples
        ]
        predict = WeightedNeighbours(replace(model, samples=samples), NEIGHBOURS, SOFTENING)
        chosen += [np.argmax(predict(vector)[0]) for vector in vectors[fold]]
    return outcomes[rows, chosen].mean()


def checkers(folder):
    model, rng = robosim.load_model(domain="junior-high"), np.random.default_rng(0)
    count = model.samples[0].veracity.shape[1]
    worths = {"Best single generator": max(each.correction.mean() for each in model.samples)}
    for kept in (6, 12):
        subsets = (rng.permutation(count) < kept for _ in range(SUBSETS))
        worths[f"{kept} random checkers"] = fmean(held_out_worth(model, each) for each in subsets)
    worths[f"All {count}"] = held_out_worth(model, np.ones(count))
    write("replications", "checkers", [{name: f"{each:.3f}" for name, each in worths.items()}])
