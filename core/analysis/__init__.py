"""The analysis of a table: its candidates, their predictions, the verdict, and the table's structure."""
