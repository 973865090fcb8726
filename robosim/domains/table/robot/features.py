"""The robot's knowledge as named numbers, each roughly from 0 to 1."""

from robosim.domains.table.robot.knowledge import Knowledge

LONG_SILENCE_SECONDS = 20


def features(view: Knowledge) -> dict[str, float]:
    robot, table = view, view.table
    count = len(table.blocks) + table.missing
    shares = {
        "placed": table.placed,
        "flipped": len(table.flipped),
        "outside": len(table.outside),
        "ungrippable": len(table.ungrippable),
        "out of reach": sum(not block.reachable for block in table.resting),
        "missing": table.missing,
        "ready": sum(not (block.placed or block.anomalies) for block in table.resting),
        "helped": robot.helped,
        "harmed": robot.harmed,
    }
    return {
        **{name: amount / count for name, amount in shares.items()},
        "gripper x": robot.gripper[0] / table.task.width,
        "gripper y": robot.gripper[1] / table.task.depth,
        "arm moving": float(robot.move is not None),
        "arm committed": float(robot.committed),
        "person holding": float(robot.sightings.holding),
        **{
            f"{request} unanswered": min(1.0, silence / LONG_SILENCE_SECONDS)
            for request, silence in robot.unanswered.items()
        },
    }
