import robosim


def play(game, selector, partner, implementation=2, seat=0, **keys):
    keys |= {"partner": partner, "implementation": implementation, "seat": seat + 1}
    return robosim.run(game, selector, domain="games", **keys)


def load_game(name):
    return robosim.load_scenario(name, domain="games").game


def history(run):
    return run.episode.environment.history


def payoffs(run):
    return [each.payoffs[run.episode.agent.seat] for each in history(run)]


def moves(run, partner=False):
    """The first letter of each action."""
    seat = run.episode.agent.seat ^ partner
    return "".join(each.actions(seat)[0][0] for each in history(run))
