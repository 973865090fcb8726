"""Selectors written for the table."""
