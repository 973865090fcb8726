"""The main window and its controls, for any domain."""
