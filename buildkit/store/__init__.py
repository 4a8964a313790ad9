"""Artifacts and evidence by key."""
