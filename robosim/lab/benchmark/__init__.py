"""The benchmark: a fixed suite of tasks in every domain, on which selectors get one score."""
