"""What would make a score too good. A rule is a file: what it finds, and what is then done."""
