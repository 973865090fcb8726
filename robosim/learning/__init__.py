"""Networks, their selectors and their training. Playing needs only NumPy."""
