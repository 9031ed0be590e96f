"""Refuse a job that would not fit, before it allocates anything."""

import psutil

from wordclass.errors import InputError


def check_memory(needed: float, job: str, advice: str) -> None:
    """Stop if so many more bytes are not available."""
    if needed > (available := psutil.virtual_memory().available):
        raise InputError(
            f"{job} needs about {needed / 1e9:.1f} GB of memory, and {available / 1e9:.1f} GB are "
            f"available. {advice}"
        )
