"""Scripted participants, who rehearse a study."""
