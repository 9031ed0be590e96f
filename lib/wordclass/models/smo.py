"""One solver for all three SVMs: sequential minimal optimisation on a float32 kernel.

With signed coefficients b, each of them solves

    minimise  b'Kb / 2 - y'b   subject to   lower <= b <= upper,  sum(b) fixed,

and keeps the residual y - Kb up to date. A held-out word has both bounds at zero, so every fold
works on the same kernel, and the word's score can be read from its residual.
"""

from typing import Any

import numpy as np

from wordclass._support.jit import jit
from wordclass.arrays import Matrix, Vector

TOLERANCE = 1e-3  # as in scikit-learn
MAX_STEPS = 10_000_000
_STEPS_BETWEEN_CHECKS = 400
_MOST_OVERSHOOT = 0.75


@jit
def _aligned(size: int) -> Vector:
    """A float32 array that starts on a cache line, so that wide loads do not straddle two."""
    spare = np.empty(size + 16, np.float32)
    start = (16 - np.int64(spare.ctypes.data) // 4 % 16) % 16
    return spare[start : start + size]


@jit
def extremes(beta: Vector, residual: Vector, lower: Vector, upper: Vector) -> tuple[Any, Any]:
    """The largest residual whose coefficient can rise, and the smallest whose can fall."""
    top, bottom = np.float32(-1e30), np.float32(1e30)
    for k in range(len(beta)):
        top = max(top, residual[k] if beta[k] < upper[k] else np.float32(-1e30))
        bottom = min(bottom, residual[k] if beta[k] > lower[k] else np.float32(1e30))
    return top, bottom


@jit
def _descend(
    kernel: Matrix,
    beta: Vector,
    residual: Vector,
    lower: Vector,
    upper: Vector,
    stride: float,
    limit: int,
) -> int:
    """Move weight between the most violating pair, at most `limit` times; count the steps.

    A `stride` of 1 goes to the best point on the pair's line, and any below 2 is an improvement.
    """
    size = len(beta)
    # An argmax does not vectorise, but an integer maximum does: positive floats order as their
    # bits do, so a key holds a value's high bits and its index. `rise` and `fall` mask the value
    # away where a bound forbids the move.
    index_bits = np.int32((1 << int(np.ceil(np.log2(size + 1)))) - 1)
    value_bits = np.int32(~index_bits)
    r, rise, fall = _aligned(size), _aligned(size).view(np.int32), _aligned(size).view(np.int32)
    for k in range(size):
        r[k] = residual[k]
        rise[k] = value_bits if beta[k] < upper[k] else 0
        fall[k] = value_bits if beta[k] > lower[k] else 0
    top, bottom = extremes(beta, residual, lower, upper)
    i, j, step, steps = np.int32(0), np.int32(0), np.float32(0), 0
    while True:
        floor, roof = np.float32(2 * bottom - top), np.float32(2 * top - bottom)
        up, down = np.int32(0), np.int32(0)
        for k in range(size):
            r[k] -= step * (kernel[i, k] - kernel[j, k])
            up = max(up, np.int32(np.float32(r[k] - floor).view(np.int32) & rise[k] | np.int32(k)))
            down = max(
                down, np.int32(np.float32(roof - r[k]).view(np.int32) & fall[k] | np.int32(k))
            )
        i, j = up & index_bits, down & index_bits
        top, bottom = r[i], r[j]
        # The keys' gap is a shade under the caller's exact one, so the first step is always taken.
        if min(up, down) <= index_bits or (steps and top - bottom < TOLERANCE) or steps == limit:
            break
        # Twins have no curvature between them: the step then runs to a bound.
        curvature = max(kernel[i, i] + kernel[j, j] - 2 * kernel[i, j], 1e-12)
        room_i, room_j = upper[i] - beta[i], beta[j] - lower[j]
        move = min(stride * (top - bottom) / curvature, room_i, room_j)
        beta[i] = upper[i] if move == room_i else beta[i] + move
        beta[j] = lower[j] if move == room_j else beta[j] - move
        rise[i], fall[i] = value_bits if beta[i] < upper[i] else 0, value_bits
        rise[j], fall[j] = value_bits, value_bits if beta[j] > lower[j] else 0
        step, steps = np.float32(move), steps + 1
    for k in range(size):
        residual[k] = r[k]
    return steps


@jit
def _descend_among(
    active: Vector,
    kernel: Matrix,
    beta: Vector,
    residual: Vector,
    lower: Vector,
    upper: Vector,
    stride: float,
) -> int:
    """`_descend` on a copy of a few words' kernel; then bring the other residuals up to date."""
    count = len(active)
    small = np.empty((count, count), np.float32)
    for row in range(count):
        whole = kernel[active[row]]
        for column in range(count):
            small[row, column] = whole[np.uint64(active[column])]
    moved = beta[active]
    done = _descend(
        small, moved, residual[active], lower[active], upper[active], stride, 10 * count
    )
    for row in range(count):
        whole = kernel[active[row]]
        change = np.float32(moved[row] - beta[active[row]])
        beta[active[row]] = moved[row]
        if change:
            for k in range(len(residual)):
                residual[k] -= change * whole[k]
    return done


@jit
def solve(
    kernel: Matrix, beta: Vector, residual: Vector, lower: Vector, upper: Vector, max_steps: int
) -> bool:
    """Optimise `beta` and `residual` in place, from a feasible start; say whether it converged."""
    size, steps, work = len(beta), 0, 0
    active = np.empty(size, np.int64)
    while True:
        top, bottom = extremes(beta, residual, lower, upper)
        if top - bottom < TOLERANCE or steps >= max_steps:
            return top - bottom < TOLERANCE
        count = 0
        for k in range(size if steps else 0):
            active[count] = k
            rises = (beta[k] < upper[k]) & (residual[k] >= bottom)
            falls = (beta[k] > lower[k]) & (residual[k] <= top)
            count += rises | falls
        # Many steps for each active word mean a zigzag, which overshooting cuts short.
        stride = 1 + _MOST_OVERSHOOT * steps**2 / (1 + steps**2 + (2 * count) ** 2)
        # Copying the active words' kernel pays once full steps have cost as much as the copy.
        if count > size // 2 or work <= 8 * count * count:
            done = _descend(kernel, beta, residual, lower, upper, stride, _STEPS_BETWEEN_CHECKS)
            work += done * size
        else:
            done = _descend_among(active[:count], kernel, beta, residual, lower, upper, stride)
        steps += done + 1


@jit
def solve_path(
    kernel: Matrix, labels: Vector, train: Vector, costs: Matrix, max_steps: int
) -> tuple[Matrix, Matrix, bool]:
    """Solve a two-class SVM for each row of `costs` (members', negatives').

    Each starts from the earlier solution that, scaled to fit its bounds, is nearest its optimum.
    """
    size, count = len(labels), len(costs)
    betas, residuals = np.zeros((count, size)), np.zeros((count, size), np.float32)
    lower, upper = np.empty(size), np.empty(size)
    # Of each solution: y'b, b'Kb, and its largest coefficient on either side.
    linear, quadratic, highest, lowest = np.zeros((4, count))
    converged = True
    for n in range(count):
        start, scale, gain = n, 0.0, 0.0
        for m in range(n):
            s = min(costs[n, 0] / highest[m], costs[n, 1] / lowest[m], linear[m] / quadratic[m])
            if s * linear[m] - s * s * quadratic[m] / 2 > gain:
                start, scale, gain = m, s, s * linear[m] - s * s * quadratic[m] / 2
        beta, residual = betas[n], residuals[n]
        earlier, earlier_residual = betas[start], residuals[start]
        most, least = costs[n, 0], -costs[n, 1]
        # One short loop for each array, because only such loops are vectorised.
        for k in range(size):
            upper[k] = most * (train[k] & (labels[k] > 0))
            lower[k] = least * (train[k] & (labels[k] < 0))
        for k in range(size):
            b = scale * earlier[k]
            # Rounding must not leave a coefficient a hair off its bound.
            b = most if b > most * (1 - 1e-12) else b
            beta[k] = least if b < least * (1 - 1e-12) else b
        for k in range(size):
            residual[k] = labels[k] - scale * (labels[k] - earlier_residual[k])
        converged &= solve(kernel, beta, residual, lower, upper, max_steps)
        gained, curved, high, low = 0.0, 0.0, 1e-30, 1e-30
        for k in range(size):
            gained += beta[k] * labels[k]
            curved += beta[k] * (labels[k] - residual[k])
            high, low = max(high, beta[k]), max(low, -beta[k])
        linear[n], quadratic[n], highest[n], lowest[n] = gained, max(curved, 1e-30), high, low
    return betas, residuals, converged


def intercept(beta: Vector, residual: Vector, lower: Vector, upper: Vector) -> float:
    """The constant that puts free support vectors on the margin, chosen as LIBSVM does."""
    free = (lower < beta) & (beta < upper)
    if free.any():
        return float(residual[free].mean(dtype=float))
    return float(np.mean(extremes(beta, residual, lower, upper)))
