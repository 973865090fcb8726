"""Users' own selectors, generators, checkers and bystanders."""
