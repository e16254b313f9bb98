"""Fit the informed model's weights to the default model's errors on the training chromosomes: `make informed`.

Each line in turn is predicted from every set of the other lines, so that the weights suit any number of lenders.
"""

import json
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np
from scipy.optimize import minimize

from explorer import Workspace
from explorer.genome.band import Band
from explorer.models.informed import WEIGHTS, Blend, Evidence, distance_shares, levels, log_enrichment, wild_type_map
from explorer.models.lenders import BIN_SIZE, Loan
from explorer.models.model import Model
from explorer.models.store import DEFAULT
from explorer.threads import one_blas_thread

# Named, so that the weights are the same whichever other maps can be had.
LINES = {
    "chr17": ("k562", "nhek", "imr90"),
    "chr19": ("k562", "nhek", "imr90", "gm12878"),
    "chr21": ("k562", "nhek", "imr90", "gm12878"),
    "chr22": ("k562", "nhek", "imr90", "gm12878"),
}
_PAIRS_A_CASE = 3000
_FULL_WEIGHT_WITHIN = 1_000_000
_SHARE_THINNED = 0.2
_RIDGE = 1e-4


@dataclass(frozen=True)
class Case:
    """Some pairs of one line's map, and what some of the other lines say of them."""

    target: np.ndarray  # ln(measured / predicted)
    spread: np.ndarray  # of the measured map at each pair's distance
    shares: np.ndarray
    own: np.ndarray
    evidence: list[Evidence]


def at_two_depths(loan: Loan, model: Model, own: Band, random: np.random.Generator) -> list[Evidence]:
    """From the map as it is, and with few of its reads. The public maps are all deep, and a user's may not be."""
    measured = loan.measured()
    predicted = wild_type_map(model, loan.lender, loan.region, measured.bin_size)
    reads = random.poisson(np.nan_to_num(measured.values) * 10 ** random.uniform(-3.5, -1))
    maps = measured, measured.with_values(reads).where_known(measured)
    return [Evidence.of(band, predicted, loan.positions(own.bins), own) for band in maps]


def cases(workspace: Workspace, name: str, chrom: str, random: np.random.Generator) -> Iterator[Case]:
    sample, store = workspace.sample(name), workspace.store
    whole = sample.assembly.whole(chrom)
    own = log_enrichment(wild_type_map(store.model(DEFAULT, sample, chrom), sample, whole, BIN_SIZE))
    measured = sample.measured(whole, BIN_SIZE)
    assert measured
    measured = measured.with_values(np.maximum(measured.values, measured.half_a_read)).like(own).where_known(own)
    observed, own_levels = log_enrichment(measured), levels(own)
    spread = np.sqrt(observed.with_values(observed.values**2).diagonal_means())
    error = observed.values - own.values + own.where_known(observed).diagonal_means()
    lent = [loan for loan in store.loans(sample, chrom) if loan.lender.name in LINES[chrom]]
    evidence = [at_two_depths(loan, store.model(DEFAULT, loan.lender, chrom), own, random) for loan in lent]
    rows, diagonals = np.nonzero(np.isfinite(error))
    chance = np.minimum(_FULL_WEIGHT_WITHIN / (diagonals * BIN_SIZE), 1) ** 2
    for group in (group for size in range(len(evidence)) for group in combinations(evidence, size + 1)):
        chosen = random.choice(len(rows), _PAIRS_A_CASE, replace=False, p=chance / chance.sum())
        row, apart = rows[chosen], diagonals[chosen]
        picked = [
            Evidence(*(part[:, row, apart] for part in (one.error, one.predicted, one.noise)), one.unlikeness)
            for one in (depths[random.random() < _SHARE_THINNED] for depths in group)
        ]
        yield Case(
            error[row, apart], spread[apart], distance_shares(apart * BIN_SIZE), own_levels[:, row, apart], picked
        )


def fitted(trust: np.ndarray, examples: list[Case]) -> tuple[Blend, float]:
    """The best weights under these logarithms of the settings of trust, and the share of the variance left over."""
    blend = Blend(*np.exp(trust).round(3).tolist(), weights=np.empty(0))
    columns = [case.shares[:, None] * blend.terms(case.own, case.evidence) / case.spread for case in examples]
    terms = np.concatenate(columns, axis=-1).reshape(-1, len(examples) * _PAIRS_A_CASE)
    target = np.concatenate([case.target / case.spread for case in examples])
    weights = np.linalg.solve(terms @ terms.T + _RIDGE * len(target) * np.eye(len(terms)), terms @ target)
    left_over = float(np.mean((target - weights @ terms) ** 2))
    return replace(blend, weights=weights.reshape(len(columns[0]), -1).round(3)), left_over


if __name__ == "__main__":
    workspace, random = Workspace(), np.random.default_rng(0)
    with one_blas_thread():
        examples = [
            case for chrom, names in LINES.items() for name in names for case in cases(workspace, name, chrom, random)
        ]
        start = np.log([50, 30, 0.3])
        options = {"maxfev": 30, "initial_simplex": start + np.vstack([np.zeros(3), np.eye(3)])}
        bounds = [(np.log(0.01), np.log(1000))] * 3
        best = minimize(
            lambda trust: fitted(trust, examples)[1], start, method="Nelder-Mead", bounds=bounds, options=options
        )
        blend, left_over = fitted(best.x, examples)
    settings = json.dumps(vars(blend) | {"weights": blend.weights.tolist()})
    WEIGHTS.write_text(settings.replace("[[", "[\n [").replace("], ", "],\n ") + "\n")
    before = np.mean([(case.target / case.spread) ** 2 for case in examples])
    print(f"Unexplained variance: {before:.3f} by the default model, {left_over:.3f} by the informed one.")
