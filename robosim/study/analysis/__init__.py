"""What the data shows."""
