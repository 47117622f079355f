"""The exercises' givens and answers."""
