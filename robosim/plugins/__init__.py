"""Loading users' own domains, selectors and other parts, and holding them to their contracts."""
