"""The paper's first case study: two-player repeated games (section 4)."""
