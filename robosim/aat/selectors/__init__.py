"""Selectors that work in any domain."""
