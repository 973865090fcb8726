"""The pages that set out a batch's results."""
