"""Bundled scenarios, experiments and study protocols."""
