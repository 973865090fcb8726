"""The one place that reads and writes users' files."""
