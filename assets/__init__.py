"""Artwork, speech lines, page templates and trained models."""
