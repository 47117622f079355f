"""What the command does other than build: check and preview."""
