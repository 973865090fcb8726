"""Playing the models of alegaatr-plus that have the form of release 0.1.0."""
