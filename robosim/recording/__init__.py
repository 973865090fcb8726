"""The history of a run: in memory for the timeline, on disk for replay, and as exports."""
