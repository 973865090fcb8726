"""The paper's second case study: four predators surround a prey on a torus (section 5)."""
