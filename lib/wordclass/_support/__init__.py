"""Plumbing, which knows nothing of words or vectors."""
