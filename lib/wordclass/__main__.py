"""`python -m wordclass` is the `wordclass` command."""

from wordclass.cli.commands import main

main()
