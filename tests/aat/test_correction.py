import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from sklearn.linear_model import LinearRegression
from sklearn.neighbors import KNeighborsRegressor, RadiusNeighborsRegressor

from robosim.aat.correction import Mixture, NearestNeighbours, Regression
from robosim.aat.model import Model, Samples
from robosim.aat.repertoire import CheckerInfo, GeneratorInfo, Repertoire

REPERTOIRE = Repertoire(
    (GeneratorInfo("wide", "", "", tuple("abcd")), GeneratorInfo("narrow", "", "", tuple("ea"))),
    tuple(CheckerInfo(name, "") for name in "abcde"),
)
queries = st.lists(st.floats(0, 1), min_size=5, max_size=5)


def random_model(decimals):
    rng = np.random.default_rng(0)
    samples = tuple(
        Samples(1.0, rng.random((400, len(own))).round(decimals), rng.normal(size=400))
        for own in REPERTOIRE.columns
    )
    return Model(REPERTOIRE, samples)


def by_scikit_learn(model, regressor, query):
    return [
        regressor.fit(samples.veracity, samples.correction).predict([np.take(query, own)])[0]
        for own, samples in zip(REPERTOIRE.columns, model.samples, strict=True)
    ]


@given(queries, st.sampled_from([0, 1, 8]))
def test_the_mixture_agrees_with_scikit_learn(query, decimals):
    model = random_model(decimals)
    reference = RadiusNeighborsRegressor(
        p=1, radius=19**0.2, weights=lambda rows: [1 / (1 + row**5) for row in rows]
    )
    assume(all(Mixture(model)(query)[1]))
    assert Mixture(model)(query)[0] == pytest.approx(by_scikit_learn(model, reference, query))


def test_far_from_every_sample_the_nearest_stand_in_and_support_is_zero():
    wide = Samples(
        1.0, np.array([[0, 0, 0, 0], [1, 0, 0, 0], [0, 1, 0, 0.0]]), np.array([9, 1, 2.0])
    )
    narrow = Samples(1.0, np.array([[1, 1], [0, 1.0]]), np.array([3, 0.0]))
    corrections, support = Mixture(Model(REPERTOIRE, (wide, narrow)))([1] * 5)
    assert corrections == pytest.approx([1.5, 3 / 1.5])
    assert list(support) == [0, 2]


def test_knn_and_any_regressor_agree_with_scikit_learn():
    model, query = random_model(8), [0.1, 0.9, 0.4, 0.3, 0.7]
    knn = by_scikit_learn(model, KNeighborsRegressor(15, p=1), query)
    assert NearestNeighbours(model)(query)[0] == pytest.approx(knn)
    line = by_scikit_learn(model, LinearRegression(), query)
    assert Regression(model, LinearRegression())(query)[0] == pytest.approx(line)


def test_knn_counts_k_copies_of_a_point_and_never_another_generators_samples():
    crowded = Samples(1.0, np.repeat([[0.0] * 4, [1.0] * 4], 40, axis=0), np.repeat([2.0, 9.0], 40))
    few = Samples(1.0, np.array([[1, 1], [0, 1.0]]), np.array([3, 0.0]))
    corrections, support = NearestNeighbours(Model(REPERTOIRE, (crowded, few)))([0.1] * 5)
    assert (corrections, support) == (pytest.approx([2, 1.5]), [15, 2])
