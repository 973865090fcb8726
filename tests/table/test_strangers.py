import robosim as api
from tests.table.tables import events, go_on, hold, random_world


def moves(run):
    return [event.tick / 60 for event in events(run, "person")]


def test_an_independent_person_works_alike_whether_asked_or_not():
    asked, unasked = (
        hold(random_world(0, bystander="independent"), generator, 60)
        for generator in ("request-setup", None)
    )
    assert moves(asked) == moves(unasked)
    assert 2 <= len(moves(asked)) <= 5


def test_a_reciprocal_person_goes_on_only_once_the_robot_has_placed_a_block():
    run = api.start(selector="solo", bystander="reciprocal:moves=1")
    for _ in range(6):
        run.step("request-setup")
    assert len(moves(run)) == 1
    table = run.episode.environment.world.tabletop
    before = table.survey.placed
    while table.survey.placed == before:
        run.step()
    assert len(moves(run)) == 1
    run.step("request-setup")
    run.step("request-setup")
    assert len(moves(run)) > 1


def test_an_irritable_person_sulks_when_nagged_but_not_when_given_rests():
    person = {"bystander": "irritable:limit=8:sulk=100", "pace": 4}
    nagged = hold(random_world(0, **person), "request-setup", 40)
    rested = hold(random_world(0, **person), "request-setup", 3)
    for _ in range(4):
        go_on(go_on(rested, None, 7), "request-setup", 3)
    assert max(moves(nagged)) < 15 < 30 < max(moves(rested))


def test_a_clumsy_person_needs_more_moves_the_more_they_slip():
    def needed(chance):
        runs = [
            api.run(selector="informed", seed=n, bystander=f"clumsy:chance={chance}")
            for n in range(3)
        ]
        assert all(run.episode.completed for run in runs)
        return sum(len(moves(run)) for run in runs)

    assert needed(0.5) > 1.4 * needed(0)
