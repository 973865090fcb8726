"""The table's picture, and its scenario editor."""
