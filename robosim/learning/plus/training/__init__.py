"""Training alegaatr-plus, in any domain."""
