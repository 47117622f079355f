"""Features in, predictions out."""
