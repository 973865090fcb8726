"""Gathering experience, and fitting networks to it. Only `fitting` needs JAX."""
