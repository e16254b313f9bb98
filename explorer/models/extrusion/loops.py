"""Loop extrusion as recurrences over diagonals, with their gradients. Arrays are diagonals × bins, in float32."""

import numpy as np
from autograd.extend import defvjp, primitive

from explorer.models.trees.kernels import kernel


@kernel
def _occupancy(speeds: np.ndarray, release: float, diagonals: int) -> np.ndarray:
    left_speed, right_speed = speeds[0], speeds[1]
    count, falling = len(left_speed), np.float32(release)
    density = np.zeros((diagonals, count), np.float32)
    for i in range(count):  # assigning a whole row takes numba two seconds longer to compile
        density[0, i] = (2 + falling) / (left_speed[i] + right_speed[i] + falling)
    free_growth = np.float32(1 + release / 2)
    floor = np.float32(1e-20)  # subnormal numbers are slow
    for apart in range(1, min(diagonals, count)):
        shorter, row = density[apart - 1], density[apart, : count - apart]
        next_bin, next_speed = shorter[1:], left_speed[1:]
        before_end, at_end = right_speed[apart - 1 :], right_speed[apart:]
        for i in range(len(row)):
            arriving = next_speed[i] * next_bin[i] + before_end[i] * shorter[i]
            row[i] = free_growth * arriving / (left_speed[i] + at_end[i] + falling) + floor
    return density


@kernel
def _occupancy_gradient(gradient: np.ndarray, density: np.ndarray, speeds: np.ndarray, release: float) -> np.ndarray:
    """The same recurrence run backwards, from the longest loops to the shortest."""
    left_speed, right_speed = speeds[0], speeds[1]
    count, result = len(left_speed), np.zeros(speeds.shape)
    through_longer = np.zeros(count)
    for apart in range(min(len(density), count) - 1, -1, -1):
        total, through_longer = gradient[apart] + through_longer, np.zeros(count)
        for i in range(count - apart):
            j = i + apart
            flow = total[i] / (left_speed[i] + right_speed[j] + release)
            result[0, i] -= flow * density[apart, i]
            result[1, j] -= flow * density[apart, i]
            if apart:
                flow *= 1 + release / 2
                result[0, i + 1] += flow * density[apart - 1, i + 1]
                result[1, j - 1] += flow * density[apart - 1, i]
                through_longer[i + 1] += flow * left_speed[i + 1]
                through_longer[i] += flow * right_speed[j - 1]
    return result


@primitive
def occupancy(speeds: np.ndarray, release: float, diagonals: int) -> np.ndarray:
    """The steady-state density of extruders with ends at (i, i + d), relative to a chromosome without barriers.

    `speeds` are those of the left end and of the right end in each bin. An extruder reaches a pair by moving its
    left end from the next bin, or its right end from the previous one, and leaves it by moving either end or by
    falling off.
    """
    return _occupancy(speeds.astype(np.float32), release, diagonals)


defvjp(occupancy, lambda density, speeds, release, _: lambda g: _occupancy_gradient(g, density, speeds, release))


@kernel
def _weighted_sum(total: np.ndarray, values: np.ndarray, first: int, stride: int, weights: np.ndarray) -> None:
    """Add runs of `values` that start `stride` apart. Four at a time, since `total` is slow to load and store."""
    whole = len(weights) // 4 * 4
    for tap in range(0, whole, 4):
        at = first + tap * stride
        a, b, c, d = values[at:], values[at + stride :], values[at + 2 * stride :], values[at + 3 * stride :]
        wa, wb, wc, wd = weights[tap], weights[tap + 1], weights[tap + 2], weights[tap + 3]
        for i in range(len(total)):
            total[i] = total[i] + wa * a[i] + wb * b[i] + wc * c[i] + wd * d[i]
    for tap in range(whole, len(weights)):
        run, weight = values[first + tap * stride :], weights[tap]
        for i in range(len(total)):
            total[i] += weight * run[i]


@kernel
def _blurred(density: np.ndarray, weights: np.ndarray) -> np.ndarray:
    radius, (diagonals, count) = len(weights) // 2, density.shape
    # Row r is diagonal r - radius, and column c is bin c - radius: a blur of one end alone may leave the band.
    width = count + 2 * radius
    along_right = np.zeros((diagonals + 2 * radius, width), np.float32)
    result = np.zeros_like(density)
    for row in range(len(along_right)):
        low, high = max(row - 2 * radius, 0), min(row + 1, diagonals)
        taps = weights[low - row + 2 * radius :][: high - low]
        _weighted_sum(along_right[row, radius : radius + count], density.ravel(), low * count, count, taps)
    for apart in range(diagonals):
        _weighted_sum(result[apart], along_right.ravel(), (apart + 2 * radius) * width, 1 - width, weights)
    return result


@primitive
def blurred(density: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Smooth along both ends of each pair, with symmetric weights. The last `len(weights)` diagonals fall short."""
    return (
        density
        if len(weights) == 1
        else _blurred(np.ascontiguousarray(density, np.float32), weights.astype(np.float32))
    )


defvjp(blurred, lambda _, density, weights: lambda g: blurred(g, weights))


@kernel
def _enclosed(density: np.ndarray, decay: float) -> np.ndarray:
    kept, fresh = np.float32(decay), np.float32(1 - decay)
    along_right = fresh * density[0]
    result = np.zeros_like(density)
    for i in range(len(along_right)):  # as in `_occupancy`
        result[0, i] = fresh * along_right[i]
    for apart in range(1, len(density)):
        row, shorter, loops = result[apart], result[apart - 1, 1:], density[apart]
        for i in range(len(shorter)):
            along_right[i] = kept * along_right[i] + fresh * loops[i]
            row[i] = kept * shorter[i] + fresh * along_right[i]
    return result


@kernel
def _enclosing(gradient: np.ndarray, decay: float) -> np.ndarray:
    """The transpose of `_enclosed`: for each loop, the sum over the pairs around it."""
    count = gradient.shape[1]
    along_left, along_both, result = np.zeros(count), np.zeros(count), np.zeros_like(gradient)
    for apart in range(len(gradient) - 1, -1, -1):
        for i in range(count - 1 - min(apart, 1), -1, -1):  # the last bin pairs only with itself
            along_left[i] = gradient[apart, i] + (decay * along_left[i - 1] if i else 0)
            along_both[i] = along_left[i] + decay * along_both[i]
            result[apart, i] = (1 - decay) ** 2 * along_both[i]
    return result


@primitive
def enclosed(density: np.ndarray, decay: float) -> np.ndarray:
    """The loops inside each pair, weighted by `decay` for every bin between their ends and its own."""
    return _enclosed(density, decay)


defvjp(enclosed, lambda _, density, decay: lambda g: _enclosing(g, decay))
