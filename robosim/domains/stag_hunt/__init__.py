"""Three hunters on a torus choose between a hare and a stag."""
