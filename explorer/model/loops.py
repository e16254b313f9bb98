"""Loop extrusion as a recurrence over diagonals. Arrays are diagonals × bins, in float32."""

import numpy as np

from explorer.model.kernels import kernel


@kernel
def occupancy(left_speed: np.ndarray, right_speed: np.ndarray, release: float, diagonals: int) -> np.ndarray:
    """The steady-state density of extruders with ends at (i, i + d), relative to a chromosome without barriers.

    An extruder reaches a pair by moving its left end from the next bin, or its right end from the previous
    one, and leaves it by moving either end or by falling off.
    """
    count, falling = len(left_speed), np.float32(release)
    density = np.zeros((diagonals, count), np.float32)
    density[0] = (2 + falling) / (left_speed + right_speed + falling)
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
def _add_scaled(target: np.ndarray, source: np.ndarray, weight: np.float32) -> None:
    for i in range(min(len(target), len(source))):
        target[i] += weight * source[i]


@kernel
def blurred(density: np.ndarray, weights: np.ndarray, diagonals: int) -> np.ndarray:
    """Smooth along both ends of each pair. `density` needs `len(weights)` more diagonals than are asked for."""
    radius = len(weights) // 2
    along_right = np.zeros((diagonals + radius, density.shape[1]), np.float32)
    result = np.zeros((diagonals, density.shape[1]), np.float32)
    for apart in range(len(along_right)):
        for step in range(max(-radius, -apart), radius + 1):
            _add_scaled(along_right[apart], density[apart + step], weights[step + radius])
    for apart in range(diagonals):
        for step in range(-radius, min(radius, apart) + 1):
            source = along_right[apart - step, max(step, 0) :]
            _add_scaled(result[apart, max(-step, 0) :], source, weights[step + radius])
    return result


@kernel
def enclosed(density: np.ndarray, decay: float, diagonals: int) -> np.ndarray:
    """The loops inside each pair, weighted by `decay` for every bin between their ends and its own."""
    kept, fresh = np.float32(decay), np.float32(1 - decay)
    along_right = fresh * density[0]
    result = np.zeros((diagonals, density.shape[1]), np.float32)
    result[0] = fresh * along_right
    for apart in range(1, diagonals):
        row, shorter, loops = result[apart], result[apart - 1, 1:], density[apart]
        for i in range(len(shorter)):
            along_right[i] = kept * along_right[i] + fresh * loops[i]
            row[i] = kept * shorter[i] + fresh * along_right[i]
    return result
