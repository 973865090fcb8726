"""Training the table's models. It may fork the true world."""
