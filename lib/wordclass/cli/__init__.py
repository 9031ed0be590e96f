"""The `wordclass` command."""

from wordclass.cli.commands import main

__all__ = ["main"]
