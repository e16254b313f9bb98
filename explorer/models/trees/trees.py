"""Forests and boosted trees alike, as flat arrays whose leaves add up to the prediction."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Self

import numpy as np
from numpy.typing import ArrayLike

from explorer.lazy import lazy
from explorer.models.trees import kernels, sweep
from explorer.threads import in_parallel, slices

if TYPE_CHECKING:
    from scipy.sparse import csr_array


@dataclass(frozen=True, eq=False)
class Trees:
    """A pair goes to `children[node, 1]` if its feature exceeds the threshold. Children follow their parent."""

    roots: np.ndarray
    feature: np.ndarray  # -1 at a leaf
    threshold: np.ndarray
    children: np.ndarray
    value: np.ndarray  # at an inner node, the mean over the training pairs that reach it

    @classmethod
    def single(cls, feature: ArrayLike, threshold: ArrayLike, children: ArrayLike, value: ArrayLike) -> Self:
        exact = np.asarray(threshold, float).clip(-3e38, 3e38)
        rounded = exact.astype(np.float32)
        # Rounding down keeps every float32 value on the side that the learner put it.
        rounded = np.where(rounded > exact, np.nextafter(rounded, np.float32(-np.inf)), rounded)
        columns, below = np.maximum(feature, -1).astype(np.int32), np.ascontiguousarray(children, np.int32)
        return cls(np.zeros(1, np.int32), columns, rounded, below, np.asarray(value, np.float32))

    @classmethod
    def join(cls, parts: Sequence[Self]) -> Self:
        starts = np.cumsum([0, *(len(part.value) for part in parts)]).tolist()
        moved = [
            replace(part, roots=part.roots + at, children=part.children + at)
            for part, at in zip(parts, starts, strict=False)
        ]
        return cls(
            **{name: np.concatenate([getattr(part, name) for part in moved]) for name in cls.__dataclass_fields__}
        )

    @classmethod
    def mean(cls, parts: Sequence[Self]) -> Self:
        joined = cls.join(parts)
        return replace(joined, value=joined.value * np.float32(1 / len(parts)))

    def __len__(self) -> int:
        return len(self.roots)

    def is_sound(self, features: int) -> bool:
        """Whether the kernels, which check no bounds, can safely run on these arrays."""
        count = len(self.value)
        shapes = [(array.dtype, array.shape) for array in (self.feature, self.threshold, self.children, self.value)]
        expected = [(np.int32, (count,)), (np.float32, (count,)), (np.int32, (count, 2)), (np.float32, (count,))]
        if shapes != expected or (self.roots.dtype, self.roots.ndim) != (np.int32, 1) or not len(self):
            return False
        inner = np.flatnonzero(self.feature >= 0)
        entered = np.sort(np.r_[self.roots, self.children[inner].ravel()])
        in_order = (self.children[inner] > inner[:, None]).all() and np.array_equal(entered, np.arange(count))
        return bool(in_order and self.feature.max() < features and np.isfinite(self.value).all())

    @property
    def baseline(self) -> float:
        return float(self.value[self.roots].sum(dtype=float))

    @lazy
    def depth(self) -> int:
        nodes, depth = self.roots, 0
        while len(nodes := self.children[nodes[self.feature[nodes] >= 0]].ravel()):
            depth += 1
        return depth

    @property
    def _structure(self) -> tuple[np.ndarray, ...]:
        return self.roots, self.feature, self.threshold, self.children

    @lazy
    def _padded(self) -> tuple[np.ndarray, ...] | None:
        """The arguments of `sweep`, if the trees are shallow."""
        if not 0 < self.depth <= sweep.DEPTH:
            return None
        inner, question = self.feature >= 0, np.zeros(len(self.value), np.int32)
        asked = np.column_stack([self.feature[inner], self.threshold[inner]])
        distinct, question[inner] = np.unique(asked, return_inverse=True, axis=0)
        starts = np.searchsorted(distinct[:, 0], np.arange(self.feature.max() + 2))
        below = np.where(inner[:, None], self.children, np.arange(len(self.value))[:, None])
        rows = [self.roots[:, None]]
        for _ in range(sweep.DEPTH):
            rows.append(below[rows[-1]].reshape(len(self), -1))
        tables = question[np.hstack(rows[:-1])], self.value[rows[-1]]
        spare = (0, -len(self) % sweep.TREES_AT_ONCE), (0, 0)
        return distinct[:, 1].astype(np.float32), starts, *(np.pad(table, spare) for table in tables)

    def predict(self, matrix: np.ndarray) -> np.ndarray:
        """`matrix` is features × pairs."""
        if matrix.shape[1] > (most := 32_768):
            return np.concatenate(
                in_parallel(lambda part: self.predict(matrix[:, part]), slices(matrix.shape[1], most))
            )
        matrix = np.ascontiguousarray(matrix, np.float32)
        if matrix.shape[1] >= sweep.FEWEST_PAIRS and self._padded:
            return sweep.sweep(matrix, *self._padded)
        return kernels.walk(matrix, *self._structure, self.value)

    def paths(self, values: np.ndarray) -> np.ndarray:
        """Trees × steps: the nodes that one pair visits, with its leaf repeated to the end."""
        steps = [self.roots]
        for _ in range(self.depth):
            node = steps[-1]
            exceeds = values[self.feature[node]] > self.threshold[node]
            steps.append(np.where(self.feature[node] >= 0, self.children[node, exceeds.astype(int)], node))
        return np.column_stack(steps)

    def contributions(self, matrix: np.ndarray) -> np.ndarray:
        """Pairs × features. Each row, with `baseline`, adds up to the prediction."""
        return self._per_feature(matrix, self._gain)

    @lazy
    def _gain(self) -> np.ndarray:
        """How much entering each node changes the prediction."""
        inner = self.feature >= 0
        gain = np.zeros(len(self.value))
        gain[self.children[inner]] = self.value[self.children[inner]].astype(float) - self.value[inner, None]
        return gain

    def crediting(self, column: int, count_uses: bool = False) -> Self:
        """The same trees, predicting one feature's contribution or usage instead."""
        credit, nodes = np.zeros(len(self.value), np.float32), self.roots
        while len(nodes := nodes[self.feature[nodes] >= 0]):
            below = self.children[nodes]
            credit[below] = credit[nodes, None] + (self.feature[nodes, None] == column) * (
                1 if count_uses else self._gain[below]
            )
            nodes = below.ravel()
        return replace(self, value=credit)

    def usage(self, matrix: np.ndarray) -> np.ndarray:
        """Pairs × features: how often each feature occurs on the pair's paths."""
        return self._per_feature(matrix, np.ones(len(self.value)))

    def _per_feature(self, matrix: np.ndarray, gain: np.ndarray) -> np.ndarray:
        rows = np.ascontiguousarray(matrix.T, np.float32)
        return np.concatenate(
            in_parallel(lambda part: kernels.per_feature(rows[part], *self._structure, gain), slices(len(rows), 2048))
        )

    def pair_usage(self, matrix: np.ndarray) -> "csr_array":
        """Pairs × pairs of features (as `np.triu_indices`): how often two steps of one path use them."""
        from scipy.sparse import csr_array, vstack

        rows = np.ascontiguousarray(matrix.T, np.float32)
        cells = len(matrix) * (len(matrix) + 1) // 2

        def count(part: slice) -> csr_array:
            data, indices, ends = kernels.pair_usage(rows[part], *self._structure, self.depth)
            return csr_array((data, indices, ends.astype(np.int32)), (len(ends) - 1, cells))

        return vstack(in_parallel(count, slices(len(rows), 1024)), format="csr")
