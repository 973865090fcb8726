"""Where the docs of 0.1.0 had programs import from. The table is `robosim.domains.table`."""
