"""HiC-Reg's feature analysis: groups of pairs that the trees decide with the same features."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, combinations
from typing import Any

import numpy as np
import pandas as pd

from explorer.analysis.pair_table import PairTable
from explorer.errors import InputError
from explorer.lazy import lazy
from explorer.maps import Maps
from explorer.memory_cache import cached
from explorer.models.features import Feature
from explorer.models.model import trees_of
from explorer.models.predictor import Predictor
from explorer.models.trees.trees import Trees
from explorer.progress import begin_heavy_work, report, tracked
from explorer.threads import one_blas_thread

MAX_CLUSTERS = 10
MAX_PAIRS = 20_000
_DRAWN_PAIRS = 300
_STEPS_A_ROUND, _MOST_ROUNDS, _SETTLED = 6, 24, 2e-3
_STABILITY_SEEDS, _STABILITY_PAIRS = 3, 1000


@dataclass(frozen=True, eq=False)
class Biclusters:
    features: Sequence[Feature[Any]]
    pairs: pd.DataFrame  # reference bins `left` and `right`, and their `distance`
    columns: np.ndarray  # the two features of each column; the same twice for single features
    # The whole table of usage can be 100 MB, which would push other visitors' maps out of the cache.
    mean_usage: np.ndarray  # clusters × columns
    drawn_usage: np.ndarray  # the columns of the pairs that are drawn
    u: np.ndarray  # pairs × clusters; rows sum to 1
    v: np.ndarray  # clusters × columns; columns sum to 1
    stability: float  # mean adjusted Rand index between seeds
    chosen: str
    asked: int  # how many clusters; some may have ended up without a pair

    @property
    def pair_cluster(self) -> np.ndarray:
        return self.u.argmax(axis=1)

    @property
    def column_cluster(self) -> np.ndarray:
        return self.v.argmax(axis=0)

    @property
    def follows_distance(self) -> float:
        """The share of the variance of log distance that the clusters explain."""
        distance = np.log(self.pairs.distance)
        return float(distance.groupby(self.pair_cluster).transform("mean").var() / (distance.var() or 1))

    @property
    def verdict(self) -> str:
        fewer = f"Only {len(self.v)} of the {self.asked} clusters hold any pair. " if len(self.v) < self.asked else ""
        return (
            f"{fewer}Agreement between seeds is {self.stability:.2f} (adjusted Rand index; 1 is identical). "
            f"The clusters explain {self.follows_distance:.0%} of the variation in distance."
        )

    def nearest(self, trees: Trees, values: np.ndarray) -> int:
        """The cluster whose mean usage is most like that of a pair with these feature values."""
        counts = np.zeros((len(values),) * 2)
        if (self.columns[:, 0] == self.columns[:, 1]).all():
            np.fill_diagonal(counts, trees.usage(values[:, None])[0])
        else:
            counts[np.triu_indices(len(values))] = trees.pair_usage(values[:, None]).toarray()[0]
        return int(((self.mean_usage - counts[tuple(self.columns.T)]) ** 2).sum(axis=1).argmin())

    def network(self, cluster: int, edges: int = 24) -> pd.DataFrame:
        """The cluster's most used columns, with their mean usage by its pairs."""
        own = np.flatnonzero(self.column_cluster == cluster)
        own = own[np.argsort(-self.mean_usage[cluster, own], kind="stable")[:edges]]
        return pd.DataFrame(
            {"one": self.columns[own, 0], "other": self.columns[own, 1], "usage": self.mean_usage[cluster, own]}
        )

    @lazy
    def names(self) -> list[str]:
        """Each cluster is named for the two features that its pairs use most beyond the average pair.

        Where a larger cluster has taken those two, the next features in that order serve.
        """
        excess = self.mean_usage - np.average(self.mean_usage, axis=0, weights=np.bincount(self.pair_cluster))
        by_feature = [np.bincount(self.columns.ravel(), row.repeat(2), len(self.features)) for row in excess]
        taken: list[tuple[int, ...]] = []
        for row in by_feature:
            choices = chain(combinations(np.argsort(-row), 2), combinations(np.argsort(-row), 1))
            taken.append(next(one for one in choices if set(one) not in map(set, taken)))
        return [" + ".join(self.features[index].label for index in chosen) for chosen in taken]

    def ordered(self, most_columns: int = 400) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Usage, U and V with rows and columns by cluster, thinned to a size that can be drawn."""
        used = np.sort(np.argsort(-self.mean_usage.max(axis=0))[:most_columns])
        columns = used[np.lexsort((-self.v[:, used].max(axis=0), self.column_cluster[used]))]
        return self.drawn_usage[:, columns], self.u[_drawn_rows(self.u)], self.v[:, columns]

    def tables(self, chrom: str, bin_size: int) -> dict[str, pd.DataFrame]:
        numbers = range(1, len(self.v) + 1)
        names = np.array([feature.name for feature in self.features])
        pairs = {
            "chrom": chrom,
            "start1": self.pairs.left * bin_size,
            "start2": self.pairs.right * bin_size,
            "cluster": self.pair_cluster + 1,
        }
        columns = {
            "feature": names[self.columns[:, 0]],
            "with": names[self.columns[:, 1]],
            "cluster": self.column_cluster + 1,
        }
        return {
            "clusters": pd.DataFrame(
                {"cluster": numbers, "name": self.names, "pairs": np.bincount(self.pair_cluster, minlength=len(self.v))}
            ),
            "pairs": pd.DataFrame(pairs | {f"u{number}": self.u[:, number - 1] for number in numbers}),
            "features": pd.DataFrame(columns | {f"v{number}": self.v[number - 1] for number in numbers}),
        }


def _drawn_rows(u: np.ndarray) -> np.ndarray:
    return np.lexsort((-u.max(axis=1), u.argmax(axis=1)))[:: -(-len(u) // _DRAWN_PAIRS)]


def factorise(usage: Any, clusters: int, seed: int) -> tuple[np.ndarray, np.ndarray]:
    """U normalised by row and V by column."""
    from sklearn.decomposition import non_negative_factorization
    from sklearn.exceptions import ConvergenceWarning

    # Boosted trees use most feature pairs for every pair, and dense arithmetic is then several times faster.
    matrix = usage.toarray() if usage.nnz > np.prod(usage.shape) / 2 else usage
    settings = {"n_components": clusters, "random_state": seed, "tol": 0, "max_iter": _STEPS_A_ROUND, "shuffle": True}
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning), one_blas_thread():
        u, v, _ = non_negative_factorization(matrix, init="nndsvdar", **settings)
        # In short rounds, between which a server can let edits go first.
        for _ in tracked("Factorising", range(_MOST_ROUNDS)):
            before = u.copy()
            u, v, _ = non_negative_factorization(matrix, u, v, init="custom", **settings)
            if np.linalg.norm(u - before) < _SETTLED * np.linalg.norm(u):
                break
    # Factors come on arbitrary scales. Give each an equal share of U, so that none wins by scale alone.
    scale = np.maximum(u.mean(axis=0), 1e-12)
    return _normalised(u / scale, v * scale[:, None])


def _occupied(u: np.ndarray, v: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The factors from the largest cluster down, without those that are no pair's strongest."""
    sizes = np.bincount(u.argmax(axis=1))
    kept = np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes)]
    return _normalised(u[:, kept], v[kept])


def _normalised(u: np.ndarray, v: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    return u / np.maximum(u.sum(axis=1, keepdims=True), 1e-12), v / np.maximum(v.sum(axis=0), 1e-12)


def check_clustering(clusters: int, share: float) -> None:
    if not (2 <= clusters <= MAX_CLUSTERS and 0 < share <= 1):
        raise InputError(f"Ask for 2 to {MAX_CLUSTERS} clusters, and a share of the pairs above 0 and up to 1.")


@cached
def find_biclusters(
    study: Maps, clusters: int, share: float, feature_pairs: bool, chromosome: bool, seed: int
) -> Biclusters:
    from sklearn.metrics import adjusted_rand_score

    check_clustering(clusters, share)
    trees = trees_of(study.model)
    study = study.varied(region=study.sample.assembly.whole(study.region.chrom)) if chromosome else study
    begin_heavy_work()
    # The best share of a random sample is a random sample of the best share.
    predictor, random = study.predictor, np.random.default_rng(seed)
    table = PairTable.of(study, MAX_PAIRS / share, random)
    rows, chosen = _choose_pairs(predictor, table, share, random)
    usage, columns = _usage(trees, table.compute(predictor.features, rows), feature_pairs)
    if min(usage.shape) < 2 * clusters:
        raise InputError(
            f"{usage.shape[0]} pairs and {usage.shape[1]} used features are too few for {clusters} clusters. "
            "Take a larger window or share, fewer clusters, or a model with more features."
        )
    report("Factorising", 0)
    u, v = _occupied(*factorise(usage, clusters, seed))
    some = np.sort(random.permutation(len(rows))[:_STABILITY_PAIRS])
    others = tracked("Checking other seeds", range(seed + 1, seed + 1 + _STABILITY_SEEDS))
    runs = [u[some].argmax(axis=1), *(factorise(usage[some], clusters, other)[0].argmax(axis=1) for other in others)]
    stability = float(np.mean([adjusted_rand_score(*two) for two in combinations(runs, 2)]))
    apart = table.compute(lambda stretch, left, right: stretch.pieces.apart(left, right), rows)
    pairs = pd.DataFrame({"left": table.low[rows], "right": table.high[rows], "distance": apart * predictor.bin_size})
    members = u.argmax(axis=1)[:, None] == np.arange(len(v))
    kept = (usage.T @ (members / members.sum(axis=0)).astype(np.float32)).T, usage[_drawn_rows(u)].toarray()
    return Biclusters(predictor.model.features.features, pairs, columns, *kept, u, v, stability, chosen, clusters)


def _choose_pairs(
    predictor: Predictor, table: PairTable, share: float, random: np.random.Generator
) -> tuple[np.ndarray, str]:
    counts = table.measured
    if (counts > 0).any():
        cost = abs(np.log1p(counts) - np.log1p(table.predicted))
        chosen = f"the {share:.0%} of pairs with the lowest error"
    else:
        cost = -table.predicted / table.compute(predictor.expected_at, np.arange(len(counts)))
        chosen = f"the {share:.0%} of pairs predicted strongest for their distance, as there is no measured map"
    rows = random.permutation(np.argsort(cost, kind="stable")[: round(len(cost) * share)])[:MAX_PAIRS]
    if table.is_sampled:
        chosen = f"a random {len(rows):,} of {chosen}"
    if not len(rows):
        raise InputError("The window holds too few pairs to cluster. Take a larger window or share.")
    return np.sort(rows), chosen


def _usage(trees: Trees, matrix: np.ndarray, feature_pairs: bool) -> tuple[Any, np.ndarray]:
    from scipy.sparse import csr_array

    if feature_pairs:
        usage, columns = trees.pair_usage(matrix), np.column_stack(np.triu_indices(len(matrix)))
    else:
        usage, columns = (
            csr_array(trees.usage(matrix).astype(np.float32)),
            np.arange(len(matrix)).repeat(2).reshape(-1, 2),
        )
    used = np.flatnonzero(usage.sum(axis=0))
    return usage[:, used], columns[used]
