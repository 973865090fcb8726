"""The Junior High Game: `python -m tests.benchmarks.bench_junior_high`."""

import secrets
from dataclasses import replace
from statistics import fmean

import numpy as np

import robosim
from robosim.aat.correction import WeightedNeighbours
from robosim.domains.junior_high.genes import GENE_SETS
from robosim.domains.junior_high.selectors import NEIGHBOURS, SOFTENING

REFERENCE_SELF_PLAY = (82, 241, 208, 181, 208, 164, 230, 82)
FOLDS, SUBSETS = 10, 6


def game(selector, **keys):
    return robosim.run(selector=selector, domain="junior-high", **keys).episode.environment


def compare_gene_sets(first):
    for name, reference in zip(GENE_SETS, REFERENCE_SELF_PLAY, strict=True):
        games = (game(name, society="self", players=5, rounds=20, seed=first + n) for n in range(5))
        mean = fmean(each.results()["society_mean"] for each in games)
        print(f"five of {name}: {mean:.0f} after 20 rounds (the authors' {reference})")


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


def compare_checkers():
    model, rng = robosim.load_model(domain="junior-high"), np.random.default_rng(0)
    count = model.samples[0].veracity.shape[1]
    print(f"best single generator: η {max(each.correction.mean() for each in model.samples):.3f}")
    for kept in (3, 6, 9, 12, 15):
        worths = [held_out_worth(model, rng.permutation(count) < kept) for _ in range(SUBSETS)]
        print(f"chosen with {kept} random checkers: η {fmean(worths):.3f}")
    print(f"chosen with all {count}: η {held_out_worth(model, np.ones(count)):.3f}")


if __name__ == "__main__":
    first = secrets.randbelow(10**9)
    print(f"Seeds from {first}")
    compare_gene_sets(first)
    compare_checkers()
