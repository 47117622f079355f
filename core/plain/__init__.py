"""The experiment in plain Python: what the lesson prints and students take home."""
