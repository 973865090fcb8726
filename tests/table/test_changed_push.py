"""A push is judged again when the table changes before it begins."""

import robosim
from robosim.domains.table.interventions import Lift, Put

PAIR = [{"name": "red square", "x": 0.1, "y": 0.3}, {"name": "blue square", "x": 0.165, "y": 0.3}]


def test_blocks_put_in_the_path_of_a_push_are_not_shoved_off_the_table():
    run = robosim.start(robosim.build_scenario(blocks=PAIR), "solo")
    run.advance_to(30)
    push = run.episode.environment.world.arm.command
    (x, start), (_, end) = push.source, push.destination
    way = 1 if end > start else -1
    spare = [name for name in robosim.TARGETS if "square" not in name]
    for number, name in enumerate(spare, 1):
        y = 0.3 + way * 0.061 * number
        if 0 <= y <= 0.68:
            run.send(Lift(name))
            run.send(Put(name, x, y, False))
    blocks = run.finish().episode.frame().blocks
    assert not any({"off the table", "out of reach"} & set(each.anomalies) for each in blocks)
