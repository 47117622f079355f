"""The plain tree in NumPy, for many tables at once."""
