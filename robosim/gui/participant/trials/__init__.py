"""The screen of a trial, for each role."""
