"""The Method panel: how a prediction is made, and how past ones turned out."""
