"""The report, a part of the page a file."""
