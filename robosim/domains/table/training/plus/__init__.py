"""Training alegaatr-plus, by policy iteration on forked runs."""
