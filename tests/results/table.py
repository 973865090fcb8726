"""The table's results."""

from tests.results.pages import episodes, estimate, number, write

PAPER = {
    "unresponsive": "Slightly slower (p = 0.436), after about 30 s of asking",
    "helpful": "Faster (p = 0.251)",
    "fully-responsive": "Faster (p < 0.001)",
}
"""AlegAATr against twelve people, in section 6.2."""
SWEEPS = {"noise": "perception.noise", "blocks": "task.blocks", "period": "task.decision_period"}


def _heading(bystander):
    return bystander.replace("-", " ").capitalize()


def four_people(folder):
    rows = episodes(folder, "batch all-selectors")
    means = rows.pivot_table("score", "selector", "bystander", sort=False)
    selectors = (
        (name, rows[rows.selector == name]) for name in means.mean(axis=1).sort_values().index
    )
    table = (
        {"Selector": name + (" (privileged)" if own.privileged.any() else "")}
        | {_heading(person): number(mean, 0) for person, mean in means.loc[name].items()}
        | {"All": estimate(own.groupby("world_number").score.mean(), 0)}
        | {"Finished": f"{own.completed.mean():.1%}"}
        for name, own in selectors
    )
    write("results", "four people", table)
    ratios = means.loc["alegaatr"] / means.loc["solo"]
    table = (
        {
            "Bystander": _heading(person),
            "The paper: AlegAATr against people": finding,
            "robosim: alegaatr's time over solo's": number(ratios[person], 2),
        }
        for person, finding in PAPER.items()
    )
    write("results", "beside the paper", table)


def other_tasks(folder):
    table = []
    for name, key in SWEEPS.items():
        rows = episodes(folder, f"batch {name}")
        means = rows.pivot_table("score", key, "selector", sort=False)
        table += [
            {"Key": key if at == 0 else "", "Value": f"{value:g}"}
            | {selector: number(mean, 0) for selector, mean in row.items()}
            | {"Finished": f"{rows[rows[key] == value].completed.mean():.0%}"}
            for at, (value, row) in enumerate(means.iterrows())
        ]
    write("results", "other tasks", table)
