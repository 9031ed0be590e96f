"""Notebooks and the manual as pages to read: a site, and slides."""
