"""Playing a batch's episodes in workers, and storing their results."""
