"""alegaatr-plus: follow the generator that leaves the least time to finish."""
