"""What measured maps add to a prediction, in a form that travels with the DNA through edits."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Self

import numpy as np

from explorer.genome.band import Band
from explorer.genome.pieces import Pieces
from explorer.models.smoothing import interpolated, smoothed

if TYPE_CHECKING:
    from scipy.sparse import csr_array

_KNOT_SPAN = 50_000
_RIDGE = 30.0
_FEWEST_PAIRS, _PAIRS_A_KNOT = 20_000, 100
_SMOOTHING = 25_000
_FORGOTTEN_OVER = 50_000  # base pairs by which an edit moves one end of a pair against the other


@dataclass(frozen=True, eq=False)
class Anchor:
    """The model's error in the wild type, as ln(better / predicted). It serves predictions of any bin size.

    A pair keeps its own error for as long as the edits leave its two ends as they were. Otherwise it gets what could
    be fitted to the errors: a term for each end, extra insulation at each knot between them, and a few overall terms.
    """

    error: Band  # NaN where it is unknown
    knot_span: int  # knots count from the start of `error`
    ends: np.ndarray
    insulation: np.ndarray
    covered: np.ndarray  # which knots have any known error
    overall: np.ndarray

    @classmethod
    def to_map(cls, measured: Band, predicted: Band, expected: np.ndarray) -> Self:
        """From the measured map of the very cells that are predicted."""
        measured, radius = measured.like(predicted).where_known(predicted), max(_SMOOTHING // predicted.bin_size, 1)
        ratio = smoothed(measured.with_values(measured.values / predicted.values), radius)
        return cls.of(ratio.with_values(np.log(np.clip(ratio.values, 0.05, 20))), predicted.over_expected(expected))

    @classmethod
    def of(cls, error: Band, enrichment: Band) -> Self:
        """`enrichment` is the predicted observed/expected of the same pairs."""
        from scipy.sparse import block_diag, csr_array, eye_array, hstack, kron
        from scipy.sparse.linalg import splu

        step = max(_KNOT_SPAN // error.bin_size, 1)
        knots, (left, right, values) = len(error.bins) // step + 1, error.pairs()
        one, other = ((end - error.first + 0.5) / step for end in (left, right))
        covered = np.bincount(np.r_[one, other].astype(int), minlength=knots) > 0
        count = min(max(_FEWEST_PAIRS, _PAIRS_A_KNOT * int(covered.sum())), len(values))
        chosen = np.linspace(0, len(values) - 1, count).astype(int)
        left, right, values, one, other = (column[chosen] for column in (left, right, values, one, other))
        exposure, overall = _shape((right - left) * error.bin_size, enrichment.at(left, right))
        # Insulation is solved for as its running total, so that a pair has few terms however many knots it spans.
        passed = (_between_knots(other, knots) - _between_knots(one, knots)) * exposure[:, None]
        at_ends = _between_knots(np.floor(one), knots) + _between_knots(np.floor(other), knots)
        # The two terms of each knot lie side by side, which keeps a whole chromosome's equations in a narrow band.
        terms = hstack([kron(at_ends, [[1, 0]]) + kron(passed, [[0, 1]]), csr_array(overall.T)], format="csr")
        rises = eye_array(knots + 1) - eye_array(knots + 1, k=-1)
        by_knot = kron(eye_array(knots + 1), np.diag([1, 0])) + kron(rises.T @ rises, np.diag([0, 1]))
        equations = terms.T @ terms + _RIDGE * block_diag([by_knot, eye_array(len(overall))])
        weights = splu(equations.tocsc(), "NATURAL", diag_pivot_thresh=0).solve(terms.T @ values)
        (ends, total), rest = weights[: -len(overall)].reshape(-1, 2).T, weights[-len(overall) :]
        return cls(error, step * error.bin_size, ends[:-1], np.diff(total) * covered, covered, rest)

    def for_bins(self, bin_size: int) -> Self:
        """A large bin takes the mean error of the pairs that it holds."""
        radius = (bin_size - 1) // (2 * self.error.bin_size)
        return replace(self, error=smoothed(self.error, radius)) if radius else self

    def factor(self, pieces: Pieces, left: np.ndarray, right: np.ndarray, enrichment: np.ndarray) -> np.ndarray:
        """What to multiply pairs by, given their predicted observed/expected."""
        origin = pieces.origin_on(self.error.chrom)
        own = interpolated(self.error, *((origin[end] + 0.5) * pieces.bin_size for end in (left, right)))
        kept = np.isfinite(own).astype(np.float32)
        if pieces.path.junctions:
            kept *= (
                np.exp(-pieces.displaced(left, right) / _FORGOTTEN_OVER) * (origin[left] >= 0) * (origin[right] >= 0)
            )
        error = kept * np.nan_to_num(own)
        if len(rows := np.flatnonzero(kept < 1)):
            error[rows] += (1 - kept[rows]) * self._fitted(pieces, left[rows], right[rows], enrichment[rows])
        return np.exp(error)

    def _fitted(self, pieces: Pieces, left: np.ndarray, right: np.ndarray, enrichment: np.ndarray) -> np.ndarray:
        held = slice(left.min(), right.max() + 1)
        origin, one, other = pieces.origin_on(self.error.chrom)[held], left - held.start, right - held.start
        knot = (((origin + 0.5) * pieces.bin_size - self.error.region.start) // self.knot_span).astype(int)
        inside = (origin >= 0) & (knot >= 0) & (knot < len(self.ends))
        ends, insulation, covered = (
            terms[knot * inside] * inside for terms in (self.ends, self.insulation, self.covered)
        )
        insulation = insulation * pieces.share[held] * pieces.bin_size / self.knot_span
        passed = np.cumsum(insulation) - insulation / 2
        exposure, overall = _shape(pieces.apart(left, right) * pieces.bin_size, enrichment)
        # Each end brings half of the overall terms, so DNA that no map covers is left as it was predicted.
        share = covered[one] / 2 + covered[other] / 2
        return ends[one] + ends[other] + exposure * (passed[other] - passed[one]) + share * (self.overall @ overall)


def _shape(distance: np.ndarray, enrichment: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """How much insulation matters to each pair, which is less if it is far apart or insulated; and overall terms."""
    far, log_ratio = np.log(distance / 500_000), np.log(enrichment)
    exposure = np.exp(0.5 * np.minimum(log_ratio, 1) - 0.5 * np.maximum(far, 0))
    return exposure, 10 * np.array([np.ones(len(far)), far, far**2, log_ratio])


def _between_knots(position: np.ndarray, knots: int) -> "csr_array":
    """Pairs × the edges of the knots: the weights that interpolate at these positions, counted in knots."""
    from scipy.sparse import csr_array

    lower, share = position.astype(int), position % 1
    weights, columns = np.column_stack([1 - share, share]).ravel(), np.column_stack([lower, lower + 1]).ravel()
    return csr_array((weights, columns, 2 * np.arange(len(position) + 1)), (len(position), knots + 1))
