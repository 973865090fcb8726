"""What the window shows of the algorithm, for any domain."""
