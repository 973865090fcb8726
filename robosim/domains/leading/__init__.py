"""Lead a teammate who best-responds to the best joint action (Stone)."""
