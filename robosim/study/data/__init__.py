"""What a study has stored, and removing it."""
