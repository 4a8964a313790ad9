"""Evidence levels, smoke runs and their reports."""
