"""Compiled loops over flat trees.

Each is serial and releases the GIL, so any number of threads may enter: numba's own threading is never used.
Feature matrices are features × pairs, in float32.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from numba import njit

from explorer.errors import InputError

SWEEP_DEPTH = 6
_BLOCK = 2048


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
def _choose(codes: np.ndarray, feature: np.ndarray, level: np.ndarray, out: np.ndarray) -> None:
    """Which of its 8 exits a subtree of depth 3 sends each pair to. All 7 nodes are tested, so it vectorises."""
    a, b, c, d = codes[feature[0]], codes[feature[1]], codes[feature[2]], codes[feature[3]]
    e, f, g = codes[feature[4]], codes[feature[5]], codes[feature[6]]
    ta, tb, tc, td, te, tf, tg = level[0], level[1], level[2], level[3], level[4], level[5], level[6]
    for pair in range(len(out)):
        first, if_low, if_high = a[pair] > ta, b[pair] > tb, c[pair] > tc
        low = (if_low & (e[pair] > te)) | (~if_low & (d[pair] > td))
        high = (if_high & (g[pair] > tg)) | (~if_high & (f[pair] > tf))
        second = (first & if_high) | (~first & if_low)
        third = (first & high) | (~first & low)
        out[pair] = (np.uint8(first) << 2) | (np.uint8(second) << 1) | np.uint8(third)


@kernel
def _holds(top: np.ndarray, subtree: np.uint8) -> bool:
    found = False
    for pair in range(len(top)):  # no early return, so that it vectorises
        found |= top[pair] == subtree
    return found


@kernel
def _keep_where(top: np.ndarray, subtree: np.uint8, exits: np.ndarray, leaf: np.ndarray) -> None:
    for pair in range(len(leaf)):
        leaf[pair] |= np.uint8((subtree << 3) | exits[pair]) * (top[pair] == subtree)


@kernel
def _encode(values: np.ndarray, edges: np.ndarray, codes: np.ndarray, counts: np.ndarray) -> None:
    """How many edges lie below each value. `edges` is padded to a multiple of 4 with infinity."""
    counts[:] = 0
    for start in range(0, len(edges), 4):
        a, b, c, d = edges[start], edges[start + 1], edges[start + 2], edges[start + 3]
        if a == np.inf:
            break
        for pair in range(len(values)):
            value = values[pair]
            counts[pair] += np.int32(value > a) + np.int32(value > b) + np.int32(value > c) + np.int32(value > d)
    for pair in range(len(values)):
        codes[pair] = counts[pair]


@kernel
def sweep(
    matrix: np.ndarray, edges: np.ndarray, feature: np.ndarray, level: np.ndarray, leaves: np.ndarray
) -> np.ndarray:
    """The same sum as `walk`, for trees padded to depth 6: a top subtree, then the 8 below it."""
    total = np.zeros(matrix.shape[1], np.float32)
    codes = np.zeros((len(matrix), _BLOCK), np.int8)
    counts = np.empty(_BLOCK, np.int32)
    for start in range(0, len(total), _BLOCK):
        block = total[start : start + _BLOCK]
        top, exits, leaf = (
            np.empty(len(block), np.uint8),
            np.empty(len(block), np.uint8),
            np.empty(len(block), np.uint8),
        )
        for column in range(len(matrix)):
            _encode(matrix[column, start : start + len(block)], edges[column], codes[column], counts)
        for tree in range(len(leaves)):
            _choose(codes, feature[tree, 0], level[tree, 0], top)
            leaf[:] = 0
            for subtree in range(8):
                # Neighbouring pairs are alike, so a block often leaves a subtree out.
                if _holds(top, np.uint8(subtree)):
                    _choose(codes, feature[tree, subtree + 1], level[tree, subtree + 1], exits)
                    _keep_where(top, np.uint8(subtree), exits, leaf)
            values = leaves[tree]
            for pair in range(len(block)):
                block[pair] += values[leaf[pair]]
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
    ordered, path = np.zeros((count, count), np.int32), np.empty(depth, np.uint32)
    for pair in range(len(rows)):
        row = rows[pair]
        for root in roots:
            node, steps = root, 0
            while feature[node] >= 0:
                column = np.uint32(feature[node])
                for earlier in range(steps):
                    ordered[column, path[earlier]] += 1
                path[steps] = column
                steps += 1
                node = children[node, np.int32(row[column] > threshold[node])]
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
