"""Results to sentences: facts, labels, numbers and templates."""
