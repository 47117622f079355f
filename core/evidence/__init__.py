"""What the experiment measures, and how far it can be trusted."""
