"""Stills, GIFs and videos of the window's centre."""
