"""Leading and teaching by hand, in the real window."""

import pytest
from PySide6.QtTest import QTest

from robosim.gui.widgets.shapes import picture_of
from tests.gui.acting import LEFT, click, let_pass


def play(window, moves):
    for move in moves:
        let_pass(window, 5)
        window.view.repaint()
        QTest.mouseClick(window.view, LEFT, pos=window.view.targets[move].center().toPoint())
    let_pass(window, 5)


@pytest.mark.parametrize(
    ("rows", "ending"),
    [(["a1", "a2", "a2"], "Cost 52: the least"), (["a2"] * 3, "Cost 55: 3 over the least")],
)
def test_the_user_leads_by_clicking_rows(open_window, rows, ending):
    window = open_window("m1", "m1-e0", domain="leading", rounds=4)
    click(window.setup.seat)
    play(window, rows)
    assert [f"a{each[0]}" for each in window.view.moment.frame["latest"]] == ["a0", *rows]
    assert window.view.moment.ending == (ending,)


def test_the_user_teaches_by_clicking_arms(open_window):
    window = open_window("unlucky-start", "never", domain="teaching", rounds=1)
    assert window.view.moment.frame["values"] == [0.85, 0.875, 0.5]
    click(window.setup.seat)
    play(window, ["arm 2"])
    assert window.view.moment.ending[0].endswith("regret 0.375")


@pytest.mark.parametrize(
    ("domain", "keys"),
    [
        ("leading", {"size": 120, "rounds": 300}),
        ("leading", {"payoffs": [[0]], "memory": 20}),
        ("teaching", {"kind": "normal", "size": 10}),
        ("teaching", {"teacher": {"mean": 0}, "arms": [{"mean": 0, "sd": 0}] * 2, "rounds": 3}),
    ],
)
def test_extreme_worlds_are_drawn_at_any_size(open_window, domain, keys):
    window = open_window("random", "random", domain=domain, set=keys)
    let_pass(window, 2)
    for size in ((190, 100), (900, 700)):
        window.view.resize(*size)
        assert picture_of(window.view).std() > 0
