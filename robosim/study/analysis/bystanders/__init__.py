"""What bystanders did, and the simulated people who are fitted to it."""
