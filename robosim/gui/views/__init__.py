"""A picture of the world for each domain."""
