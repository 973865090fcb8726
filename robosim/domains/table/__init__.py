"""A robot arranges blocks beside a person (the default)."""
