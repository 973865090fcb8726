"""What hunting domains share: a torus, moves on it, and predators that find their way."""
