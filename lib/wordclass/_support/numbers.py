"""Checks of the whole numbers that users give."""

from numbers import Integral
from typing import Any

from wordclass.errors import InputError


def is_whole(value: object, least: int = 1) -> bool:
    """Whether a value is a whole number from `least` up."""
    return isinstance(value, Integral) and not isinstance(value, bool) and int(value) >= least


def whole_number(name: str, value: Any, least: int) -> int:
    """Return `value` as an int, or say that it is not one."""
    if not is_whole(value, least):
        raise InputError(f"{name} must be a whole number, {least} or more, not {value!r}.")
    return int(value)


def check_jobs(jobs: Any) -> int:
    """A number of processes as joblib counts them: -1 is all cores, and -2 all but one."""
    if not isinstance(jobs, Integral) or jobs == 0:
        raise InputError(f"jobs must be a number of processes, or -1 for all cores, not {jobs!r}.")
    return int(jobs)
