"""What a domain is, and how an episode of any domain is set up, played and trained on."""
