"""A notebook's parameters, prose and outputs."""

from wordclass.notebook.prose import listing, say, show

__all__ = ["listing", "say", "show"]
