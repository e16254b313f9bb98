"""Domains from the directionality index and its hidden Markov model (Dixon et al. 2012)."""

import numpy as np

from explorer.genome.band import Band

_WINDOW = 2_000_000
_UPSTREAM, _DOWNSTREAM = 0, 2


def directionality(band: Band) -> np.ndarray:
    """Positive where a bin prefers partners to its right. Only distances known on both sides count."""
    bins, apart = np.array(band.bins)[:, None], np.arange(1, min(_WINDOW // band.bin_size + 1, band.width))
    before, after = band.at(bins, bins - apart), band.at(bins, bins + apart)
    both = np.isfinite(before + after)
    upstream, downstream = (np.where(both, side, 0).sum(axis=1, dtype=float) for side in (before, after))
    bias = downstream - upstream
    return bias * abs(bias) / np.where(upstream + downstream > 0, upstream + downstream, np.nan)


def call_domains(band: Band) -> np.ndarray:
    """Rows of start and end in base pairs: from a run of downstream bias to the end of the next upstream run."""
    from hmmlearn.hmm import GaussianHMM

    index = directionality(band)
    bins = np.flatnonzero(np.isfinite(index))
    # The index is a signed chi-square; its root is close enough to normal for one Gaussian a state.
    root = np.sign(index[bins]) * np.sqrt(abs(index[bins]))
    if len(bins) < 10 or not root.std():
        return np.empty((0, 2), int)
    means = np.array([[-1.0], [0], [1]])
    priors = {"transmat_prior": 2.0, "means_weight": 1.0, "means_prior": means}
    model = GaussianHMM(3, "tied", init_params="", params="mct", n_iter=30, **priors)
    model.startprob_, model.transmat_ = np.full(3, 1 / 3), 0.1 + 0.7 * np.eye(3)
    model.means_, model.covars_ = means.copy(), np.array([[0.3]])
    observed = (root / root.std())[:, None]
    states = np.argsort(np.argsort(model.fit(observed).means_.ravel()))[model.predict(observed)]
    biased = np.isin(states, (_UPSTREAM, _DOWNSTREAM))
    bins, rightward = bins[biased], (states[biased] == _DOWNSTREAM).astype(int)
    starts = np.flatnonzero(np.diff(rightward, prepend=0) == 1)
    lasts = np.r_[starts[1:], len(bins)][: len(starts)] - 1
    closed = rightward[lasts] == 0
    return (np.column_stack([bins[starts], bins[lasts] + 1])[closed] + band.first) * band.bin_size


def jaccard(one: np.ndarray, other: np.ndarray) -> float:
    """HiC-Reg's agreement: each domain's best overlap in the other set, averaged in both directions."""
    if not (len(one) and len(other)):
        return np.nan
    shared = np.clip(np.minimum(one[:, 1:], other[:, 1]) - np.maximum(one[:, :1], other[:, 0]), 0, None)
    overlap = shared / (np.diff(one) + np.diff(other).T - shared)
    return float(overlap.max(axis=0).mean() + overlap.max(axis=1).mean()) / 2
