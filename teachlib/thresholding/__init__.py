"""Ways to choose a threshold, as wrappers around any classifier."""
