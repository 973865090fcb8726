"""Choose among currency trading rules, by default on a simulated market. A test bed only."""
