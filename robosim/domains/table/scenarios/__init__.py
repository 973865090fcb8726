"""Starting tables: typed in a file, or drawn from a seed."""
