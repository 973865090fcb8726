"""alegaatr-plus: follow the generator with the best predicted score to come."""
