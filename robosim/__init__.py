"""A simulator of the robot pick-n-place task from the paper "AlegAATr the Bandit"."""
