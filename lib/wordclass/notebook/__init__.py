"""A notebook's parameters, prose and outputs."""

from wordclass._support.wording import highest, listing
from wordclass.notebook.prose import say, show

__all__ = ["highest", "listing", "say", "show"]
