"""Players give, keep and steal tokens to become popular."""
