"""Marking a form: its rows, whose each is, what each answer earns, and what is handed back."""
