"""Two players repeat a matrix game or the Block Dilemma."""
