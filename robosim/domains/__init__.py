"""The domains that robosim ships."""
