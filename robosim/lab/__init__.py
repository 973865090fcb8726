"""Batches, statistics, figures and reports, for any domain."""
