"""The errors and warnings that users are meant to read."""


class InputError(ValueError):
    """Something that the user supplied cannot be used; the message says what and why."""


class InputWarning(UserWarning):
    """Part of what the user supplied was left out; the message says how much and why."""


class StudyError(RuntimeError):
    """A notebook failed, or a run did not pass its checks."""
