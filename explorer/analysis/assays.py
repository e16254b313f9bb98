"""Which assays a model needs: HiC-Reg's minimal-dataset selection."""

from collections.abc import Callable, Sequence
from functools import cache

import numpy as np
import pandas as pd

from explorer.analysis.metrics import correlation
from explorer.errors import InputError
from explorer.models.card import Design, Effort
from explorer.models.examples import Examples, TrainingMap, gather
from explorer.models.hicreg import HicReg
from explorer.models.trees.learners import FOREST_TREES, new_forest
from explorer.progress import tracked
from explorer.threads import CORES

_PAIRS_A_SAMPLE = 30_000
_PAIRS_A_TRIAL = 2500
_PENALTY = 0.04  # the paper's, as a share of the penalty that would remove every dataset


def group_lasso(tasks: Sequence[tuple[np.ndarray, np.ndarray]], groups: np.ndarray, penalty: float) -> np.ndarray:
    """Each group's weight norm across tasks, by proximal gradient. Group -1 is not penalised."""
    grams, moments = [], []
    for matrix, target in tasks:
        scores = (matrix - matrix.mean(axis=1, keepdims=True)) / (matrix.std(axis=1, keepdims=True) + 1e-9)
        grams.append(scores @ scores.T / len(target))
        moments.append(scores @ (target - target.mean()) / len(target))
    gram, moment = np.array(grams, float), np.array(moments, float)

    def norms(weights: np.ndarray) -> np.ndarray:
        return np.sqrt(np.bincount(groups + 1, (weights**2).sum(axis=0)))

    step, strength = 1 / np.linalg.eigvalsh(gram).max(), penalty * norms(moment).max()
    weights = np.zeros_like(moment)
    for _ in range(1000):
        weights -= step * (np.einsum("tij,tj->ti", gram, weights) - moment)
        shrink = np.clip(1 - step * strength / np.maximum(norms(weights), 1e-12), 0, 1)
        weights *= np.where(groups < 0, 1, shrink[groups + 1])
    return norms(weights)[1:]


def rank_assays(
    design: Design, training: Sequence[TrainingMap], held_out: Sequence[TrainingMap], rounds: int = 2, seed: int = 0
) -> pd.DataFrame:
    """Datasets in order of need, with the held-out AUC of a forest on each and all above it.

    The group lasso picks a starting set for all samples at once. Greedy refinement then runs `rounds` times a
    sample, validated on the last third of its training pairs, and datasets rank by how often they are kept.
    """
    if len(design.tracks) < 2:
        raise InputError("The samples share only CTCF, so there are no assays to choose between.")
    random, features, effort = np.random.default_rng(seed), HicReg().features(design), Effort(_PAIRS_A_SAMPLE)
    groups = np.array(
        [design.tracks.index(feature.track) if feature.track in design.tracks else -1 for feature in features.features]
    )
    samples = list(dict.fromkeys(source.sample for source in training))
    taught, tested = (
        [gather(design, features, [one for one in maps if one.sample is sample], None, effort) for sample in samples]
        for maps in (training, held_out)
    )
    # Peak tracks have long tails and contact is a power law of distance, so the linear step takes logarithms.
    lasso = group_lasso(
        [(np.log1p(examples.matrix), np.log1p(examples.count)) for examples in taught], groups, _PENALTY
    )
    start = frozenset(np.flatnonzero(lasso).tolist())
    trials = [examples for examples in taught for _ in range(rounds)]
    kept = [
        _refine(start, len(lasso), _validator(examples, groups, random))
        for examples in tracked("Refining the set", trials)
    ]
    shares = [np.mean([group in one for one in kept]) for group in range(len(lasso))]
    table = pd.DataFrame({"dataset": design.tracks, "kept": shares, "lasso": lasso})
    table = table.sort_values(["kept", "lasso"], ascending=False)

    def auc(count: int) -> float:
        forests = (_forest(examples, slice(None), groups, table.index[:count], FOREST_TREES) for examples in taught)
        return float(np.mean([_auc(test, forest(test.matrix)) for test, forest in zip(tested, forests, strict=True)]))

    table["auc"] = [auc(count) for count in tracked("Scoring each set", range(1, len(table) + 1))]
    return table.reset_index(drop=True).assign(datasets=range(1, len(table) + 1))


def _forest(
    examples: Examples, rows: np.ndarray | slice, groups: np.ndarray, chosen: Sequence[int], trees: int
) -> Callable[[np.ndarray], np.ndarray]:
    columns = np.isin(groups, [-1, *chosen])
    forest = new_forest(trees, CORES if trees > 10 else 1)
    # Against observed/expected, a set is not judged by how often its trees happen to be offered distance.
    forest.fit(examples.matrix[columns][:, rows].T, np.log(examples.count / examples.expected)[rows])
    return lambda matrix: forest.predict(matrix[columns].T)


def _validator(
    examples: Examples, groups: np.ndarray, random: np.random.Generator
) -> Callable[[frozenset[int]], float]:
    cut = len(examples.count) * 2 // 3
    rows = random.permutation(cut)[:_PAIRS_A_TRIAL]
    checked = cut + random.permutation(len(examples.count) - cut)[:_PAIRS_A_TRIAL]
    truth = np.log(examples.count / examples.expected)[checked]
    return cache(
        lambda chosen: float(
            np.mean((_forest(examples, rows, groups, list(chosen), 10)(examples.matrix[:, checked]) - truth) ** 2)
        )
    )


def _refine(chosen: frozenset[int], count: int, error: Callable[[frozenset[int]], float]) -> frozenset[int]:
    """Add or drop the one dataset that helps most, until none helps."""
    while error(best := min((chosen ^ {group} for group in range(count)), key=error)) < error(chosen) * 0.998:
        chosen = best
    return chosen


def _auc(examples: Examples, predicted: np.ndarray) -> float:
    groups = pd.Series(np.arange(len(predicted))).groupby(examples.group).indices.values()
    return float(np.nanmean([correlation(np.log(examples.count[rows]), predicted[rows]) for rows in groups]))
