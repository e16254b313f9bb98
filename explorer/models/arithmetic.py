"""The array operations behind the features, each with its gradient, so that one code both predicts and is fitted.

NumPy's ufuncs, such as `np.log`, need no help: autograd follows them as they are.
"""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from autograd.extend import defvjp, primitive

from explorer.models.trees.kernels import kernel


@primitive
def pick(values: np.ndarray, index: np.ndarray) -> np.ndarray:
    return values.take(index, mode="clip")  # the fastest mode; indices are always in range


@kernel
def _put_back(gradient: np.ndarray, index: np.ndarray, size: int) -> np.ndarray:
    total = np.zeros(size, gradient.dtype)
    for at in range(len(index)):
        total[index[at]] += gradient[at]
    return total


defvjp(pick, lambda _, values, index: lambda g: _put_back(g.ravel(), index.ravel(), values.size).reshape(values.shape))


@primitive
def rows(values: np.ndarray, which: Any) -> np.ndarray:
    """`values[which]`, where no part is taken twice. That makes its gradient quick."""
    return values[which]


def _among_zeros(gradient: np.ndarray, shape: tuple[int, ...], which: Any) -> np.ndarray:
    total = np.zeros(shape, gradient.dtype)
    total[which] = gradient
    return total


defvjp(rows, lambda _, values, which: lambda g: _among_zeros(g, values.shape, which))


@primitive
def smooth(profiles: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Correlate a profile, or each row of several, with an odd number of weights."""
    if len(weights) == 1:
        return profiles * weights
    if profiles.ndim == 1:
        return np.correlate(profiles, weights, "same")
    return np.array([np.correlate(row, weights, "same") for row in profiles]).reshape(profiles.shape)


defvjp(smooth, lambda _, profiles, weights: lambda g: smooth(g, weights[::-1]))


@primitive
def rectify(values: np.ndarray) -> np.ndarray:
    """A smooth max(values, 0)."""
    return (values + np.sqrt(values * values + 1)) / 2


defvjp(rectify, lambda result, values: lambda g: g * result / (2 * result - values))


@dataclass(frozen=True, eq=False)
class Shares:
    """A sparse matrix: the share of each source that each bin receives."""

    source: np.ndarray
    bin: np.ndarray
    share: np.ndarray

    @classmethod
    def of_points(cls, position: np.ndarray, bins: range, bin_size: int) -> Self:
        """Each point is divided between the two bins whose middles it lies between."""
        before, offset = np.divmod(position - bin_size // 2 - bins.start * bin_size, bin_size)
        index, share = np.r_[before, before + 1], np.r_[bin_size - offset, offset] / bin_size
        inside = (index >= 0) & (index < len(bins))
        return cls(np.tile(np.arange(len(position)), 2)[inside], index[inside], share[inside])

    def weighted(self, weights: np.ndarray) -> Self:
        """With one weight for each source."""
        return type(self)(self.source, self.bin, self.share * weights[self.source])


@kernel
def _accumulate(values: np.ndarray, source: np.ndarray, target: np.ndarray, share: np.ndarray, size: int) -> np.ndarray:
    total = np.zeros((len(values), size))
    for row in range(len(values)):
        for at in range(len(source)):
            total[row, target[at]] += share[at] * values[row, source[at]]
    return total


@primitive
def distribute(values: np.ndarray, shares: Shares, bins: int) -> np.ndarray:
    """From rows × sources to rows × bins."""
    return _accumulate(np.ascontiguousarray(values), shares.source, shares.bin, shares.share, bins)


defvjp(
    distribute,
    lambda _, values, shares, bins: (
        lambda g: distribute(g, Shares(shares.bin, shares.source, shares.share), values.shape[1])
    ),
)
