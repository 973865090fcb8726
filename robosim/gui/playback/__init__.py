"""What the window plays, and when. Nothing here is a widget."""
