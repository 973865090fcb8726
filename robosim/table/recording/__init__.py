"""Holds the one name that the docs of 0.1.0 showed here."""
