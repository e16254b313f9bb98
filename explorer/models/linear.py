"""A sum of one straight line for each feature."""

from collections.abc import Sequence
from dataclasses import astuple, dataclass, replace
from typing import Self

import numpy as np


@dataclass(frozen=True, eq=False)
class Linear:
    """The first feature, distance, enters as its logarithm. No line runs past the values that it was fitted on."""

    intercept: np.ndarray
    slope: np.ndarray
    centre: np.ndarray
    low: np.ndarray
    high: np.ndarray

    @classmethod
    def fit(cls, matrix: np.ndarray, target: np.ndarray) -> Self:
        terms = _terms(matrix)
        centre = terms.mean(axis=0)
        slope = np.linalg.lstsq(terms - centre, target - target.mean(), rcond=None)[0]
        return cls(np.array(target.mean(), float), slope, centre, terms.min(axis=0), terms.max(axis=0))

    @classmethod
    def through_origin(cls, *slopes: float) -> Self:
        slope = np.array(slopes, float)
        return cls(np.array(0.0), slope, 0 * slope, np.full(len(slope), -50.0), np.full(len(slope), 50.0))

    @classmethod
    def mean(cls, parts: Sequence[Self]) -> Self:
        intercept, slope, centre, low, high = map(np.array, zip(*map(astuple, parts), strict=True))
        intercept = np.array(np.mean(intercept + (slope * (centre.mean(axis=0) - centre)).sum(axis=1)))
        return cls(intercept, slope.mean(axis=0), centre.mean(axis=0), low.min(axis=0), high.max(axis=0))

    def is_sound(self, features: int) -> bool:
        shapes = [array.shape for array in (self.slope, self.centre, self.low, self.high)]
        return self.intercept.shape == () and shapes == [(features,)] * 4

    @property
    def baseline(self) -> float:
        return float(self.intercept)

    def contributions(self, matrix: np.ndarray) -> np.ndarray:
        """Pairs × features. Each row, with `baseline`, adds up to the prediction."""
        return (_terms(matrix).clip(self.low, self.high) - self.centre) * self.slope

    def crediting(self, column: int) -> Self:
        """Predicts one feature's contribution instead."""
        return replace(self, intercept=np.array(0.0), slope=self.slope * (np.arange(len(self.slope)) == column))

    def predict(self, matrix: np.ndarray) -> np.ndarray:
        return (self.contributions(matrix).sum(axis=1) + self.intercept).astype(np.float32)


def _terms(matrix: np.ndarray) -> np.ndarray:
    return np.vstack([np.log(matrix[0]), matrix[1:]], dtype=float).T
