"""Four predators surround a prey on a torus."""
