"""A table, its splits, the random streams and the subscribers."""
