"""Repeated games: a payoff matrix, or the Block Dilemma."""
