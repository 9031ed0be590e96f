"""Grow a few seed words into a list."""
