"""Compiled loops over flat trees.

Each is serial and releases the GIL, so any number of threads may enter: numba's own threading is never used.
Feature matrices are features × pairs, in float32.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from numba import njit

from explorer.errors import InputError


def kernel(function: Callable[..., Any]) -> Any:
    try:
        return njit(cache=True, nogil=True, error_model="numpy")(function)
    except RuntimeError as error:
        raise InputError(
            "There is nowhere to keep compiled code. Set CONTACT_EXPLORER_CACHE to a folder that you can write to."
        ) from error


@kernel
def walk(
    matrix: np.ndarray,
    roots: np.ndarray,
    feature: np.ndarray,
    threshold: np.ndarray,
    children: np.ndarray,
    value: np.ndarray,
) -> np.ndarray:
    """The sum of each pair's leaves, for trees of any depth."""
    total = np.zeros(matrix.shape[1], np.float32)
    lanes = 16  # pairs that descend together, so that their cache misses overlap
    nodes = np.empty(lanes, np.int32)
    for root in roots:
        for start in range(0, len(total), lanes):
            count = min(lanes, len(total) - start)
            nodes[:] = root
            descending = True
            while descending:
                descending = False
                for lane in range(count):
                    node = nodes[lane]
                    if feature[node] >= 0:
                        nodes[lane] = children[node, np.int32(matrix[feature[node], start + lane] > threshold[node])]
                        descending = True
            for lane in range(count):
                total[start + lane] += value[nodes[lane]]
    return total


@kernel
def per_feature(
    rows: np.ndarray,
    roots: np.ndarray,
    feature: np.ndarray,
    threshold: np.ndarray,
    children: np.ndarray,
    gain: np.ndarray,
) -> np.ndarray:
    """Pairs × features: the `gain` of every node entered, credited to the feature that led there."""
    credit = np.zeros(rows.shape)
    for root in roots:
        for pair in range(len(rows)):
            node = root
            while feature[node] >= 0:
                column = feature[node]
                node = children[node, np.int32(rows[pair, column] > threshold[node])]
                credit[pair, column] += gain[node]
    return credit


@kernel
def pair_usage(
    rows: np.ndarray, roots: np.ndarray, feature: np.ndarray, threshold: np.ndarray, children: np.ndarray, depth: int
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """CSR arrays of how often every two steps of a path use each pair of features, in `np.triu_indices` order."""
    count = rows.shape[1]
    cells = count * (count + 1) // 2
    room = min(cells, len(roots) * depth * depth // 2)
    data, indices = np.empty(len(rows) * room + 1, np.float32), np.empty(len(rows) * room + 1, np.int32)
    ends = np.zeros(len(rows) + 1, np.int64)
    ordered, paths = np.zeros((count, count), np.int32), np.empty((len(roots), depth), np.uint32)
    nodes, descending = np.empty(len(roots), np.uint32), np.empty(len(roots), np.uint32)
    for pair in range(len(rows)):
        row, active = rows[pair], 0
        for tree, root in enumerate(roots):
            nodes[tree], descending[active] = root, tree
            active += feature[root] >= 0
        # All trees take each step together, so that their cache misses overlap and every count is as long as the last.
        for step in range(depth):
            trees, active = active, 0
            for lane in range(trees):
                tree = descending[lane]
                node = nodes[tree]
                paths[tree, step] = column = np.uint32(feature[node])
                nodes[tree] = children[node, np.uint32(row[column] > threshold[node])]
            for lane in range(trees):
                tree = descending[lane]
                column = paths[tree, step]
                for earlier in range(step):
                    ordered[column, paths[tree, earlier]] += 1
                descending[active] = tree
                active += feature[nodes[tree]] >= 0
        end, cell = ends[pair], 0
        for one in range(count):
            for other in range(one, count):
                uses = ordered[one, other] + (ordered[other, one] if other != one else 0)
                data[end], indices[end] = uses, cell
                end += uses > 0
                cell += 1
        ends[pair + 1] = end
        ordered[:] = 0
    return data[: ends[-1]].copy(), indices[: ends[-1]].copy(), ends
