"""Small parts that all windows share."""
