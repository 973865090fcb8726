"""Teach a greedy learner which arm of a bandit is best (Stone)."""
