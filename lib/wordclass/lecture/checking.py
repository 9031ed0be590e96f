"""Try a student's function, and say in one line what is wrong with it."""

import gc
import io
import sys
import traceback
import warnings
from collections.abc import Iterable, Iterator, Mapping
from contextlib import redirect_stdout
from copy import deepcopy
from functools import cache
from types import FrameType
from typing import Any

import numpy as np

from wordclass.arrays import unit
from wordclass.lecture.exercises import EXERCISES, Arguments, Exercise, Function

DRAWS = 200
_READY_MADE = {"wordclass", "scipy", "sklearn", "gensim"}


class NotYet(AssertionError):
    """An exercise's answer is wrong."""

    def _render_traceback_(self) -> list[str]:
        """A notebook shows the hint alone, because a traceback would frighten a beginner."""
        return [str(self)]


def check(
    function: Function,
    name: str = "",
    examples: Iterable[tuple[Arguments, Any]] = (),
    mistakes: Mapping[str, Function] | None = None,
) -> None:
    """Try an exercise's function. Print that it is right, or raise an error that says why not.

    `name` is the exercise's name, and by default the function's. A lesson's own exercise is tried
    on 200 inputs, and must be answered with Python, numpy and `unit` alone.

    For an exercise of your own, give `examples`: pairs of a tuple of arguments and the right
    answer. `mistakes` may map a hint to a wrong function. An answer that agrees with that function
    gets the hint, as one that forgets the square root does here::

        check(
            length,
            examples=[((np.array([3, 4]),), 5), ((np.array([-1]),), 1)],
            mistakes={"Take the root.": lambda v: v @ v},
        )
    """
    name = name or getattr(function, "__name__", "")
    examples = list(examples)
    if not callable(function) or not (examples or name in EXERCISES):
        raise NotYet(
            "Give check the function itself, under the name that the exercise gave it. "
            "A new exercise needs examples too."
        )
    with warnings.catch_warnings(action="ignore"):  # nbgrader takes a warning for a failure
        if examples:
            inputs = [arguments for arguments, _ in examples]
            answers = [answer for _, answer in examples]
            _try_all(function, name, inputs, answers, mistakes or {})
        else:
            exercise = EXERCISES[name]
            inputs = _drawn_inputs(name)
            right = _right_answers(exercise, function, inputs)
            _try_all(function, name, inputs, right, exercise.mistakes)
            _refuse_ready_made(function, exercise.first)
    print(f"Right: {name} passes its check.")


@cache
def _drawn_inputs(name: str) -> list[Arguments]:
    """The short inputs come first, so that a student is shown the simplest one that fails."""
    exercise = EXERCISES[name]
    random = np.random.default_rng(0)
    drawn = [exercise.draw(random) for _ in range(DRAWS - 1)]
    drawn.sort(key=lambda arguments: len(_written(arguments)))
    return [exercise.first, *drawn]


def _right_answers(
    exercise: Exercise, function: Function, inputs: list[Arguments]
) -> Iterator[Any]:
    chosen = []
    if exercise.constant:
        chosen.append(exercise.constant(lambda *arguments: _call(function, arguments)[0]))
    for arguments in inputs:
        yield exercise.right(*arguments, *chosen)


def _written(arguments: Arguments) -> str:
    values = [value.tolist() if isinstance(value, np.ndarray) else value for value in arguments]
    return ", ".join(repr(value) for value in values)


def _call(function: Function, arguments: Arguments) -> tuple[Any, str]:
    """What a function returns, or the error that it raises; and what it prints."""
    with redirect_stdout(io.StringIO()) as printed:
        try:
            answer = function(*deepcopy(arguments))
        except Exception as error:
            answer = error
    return answer, printed.getvalue()


def _is_numeric(value: Any) -> bool:
    try:
        return np.asarray(value).dtype.kind in "biuf"
    except ValueError:  # rows of unequal length
        return False


def _same(answer: Any, expected: Any, tolerance: float = 1e-5) -> bool:
    if not (_is_numeric(answer) and _is_numeric(expected)):
        return bool(np.array_equal(np.array(answer, object), np.array(expected, object)))
    if np.shape(answer) != np.shape(expected):
        return False
    return np.allclose(answer, expected, rtol=tolerance, atol=1e-7, equal_nan=True)


def _try_all(
    function: Function,
    name: str,
    inputs: list[Arguments],
    right_answers: Iterable[Any],
    mistakes: Mapping[str, Function],
) -> None:
    for arguments, expected in zip(inputs, right_answers, strict=True):
        answer, printed = _call(function, arguments)
        if _same(answer, expected):
            continue
        print(printed, end="")
        _refuse_unfinished(name, answer, printed)
        call = f"{name}({_written(arguments)})"
        if isinstance(answer, Exception):
            fault = f"{call} stops with {type(answer).__name__}: {answer}."
        else:
            fault = f"{call} gives {answer}, not {expected}."
        hint = _hint(function, inputs, mistakes)
        if not hint and isinstance(answer, np.ndarray) and isinstance(expected, float):
            hint = "That is an array, and the answer is one number. Is a .sum() missing?"
        raise NotYet(" ".join(f"{fault} {hint}".split()))


def _refuse_unfinished(name: str, answer: Any, printed: str) -> None:
    if answer is None and printed:
        raise NotYet(f"{name} prints its answer. Use return in place of print.")
    # The dots are in our blanks, and the error is in nbgrader's.
    if answer is ... or isinstance(answer, NotImplementedError):
        raise NotYet(f"{name} returns nothing yet. Write your answer, and run its cell again.")
    if isinstance(answer, TypeError) and ("^" in str(answer) or "bitwise_xor" in str(answer)):
        raise NotYet("In Python, ^ is not a power. Write ** for that.")


def _hint(function: Function, inputs: list[Arguments], mistakes: Mapping[str, Function]) -> str:
    """The hint of the first mistake that gives about what the function gives on every input."""
    for hint, mistake in mistakes.items():
        if all(_agree(function, mistake, arguments) for arguments in inputs):
            return hint
    return ""


def _agree(function: Function, mistake: Function, arguments: Arguments) -> bool:
    wrong, _ = _call(mistake, arguments)
    if wrong is None:
        return True
    answer, _ = _call(function, arguments)
    return _same(answer, wrong, tolerance=0.02)


def _is_inside_unit(frame: FrameType) -> bool:
    return any(caller.f_code is unit.__code__ for caller, _ in traceback.walk_stack(frame))


def _refuse_ready_made(function: Function, arguments: Arguments) -> None:
    """Watch the calls that a function makes, so that another name for ours does not hide it."""
    borrowed = []

    def watch(frame: FrameType, event: str, _: object) -> None:
        package = frame.f_globals.get("__name__", "").partition(".")[0]
        if event == "call" and package in _READY_MADE and not _is_inside_unit(frame):
            borrowed.append(f"{package}'s {frame.f_code.co_name}")

    arguments = deepcopy(arguments)
    before = sys.getprofile()
    was_collecting = gc.isenabled()
    gc.disable()  # a collection runs other code's finalisers, which would count as calls
    try:
        with redirect_stdout(io.StringIO()):
            sys.setprofile(watch)
            function(*arguments)
    finally:
        sys.setprofile(before)
        if was_collecting:
            gc.enable()
    if borrowed:
        raise NotYet(f"That calls {borrowed[0]}. Write the steps yourself, with Python and numpy.")
