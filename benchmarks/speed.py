"""Each job beside the fastest alternative, as ratios within one run: `make bench`, or name the rows to run."""

import json
import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from pathlib import Path

import numpy as np
import xgboost
from scipy.sparse import csr_array

from benchmarks import in_browser
from benchmarks.tables import markdown
from explorer import Study, Workspace
from explorer.analysis.scan import scan as scan_edits
from explorer.analysis.scan import site_removals
from explorer.models.card import Effort
from explorer.models.examples import Examples, gather
from explorer.models.model import trees_of
from explorer.models.recipes import RECIPES
from explorer.models.training import choose_design, training_maps
from explorer.models.trees.learners import from_scikit_learn, new_forest
from explorer.models.trees.trees import Trees
from explorer.threads import CORES

WORKSPACE = Workspace()
EPHA4, CHROMS = "chr1:73-79Mb", ["chr17", "chr19", "chr21", "chr22"]
TARGETS = {
    "trees": 5,
    "repredict": 4,
    "click": 1.5,
    "drag": 1,
    "scan": 10,
    "usage": 6,
    "train": 3,
    "start": 1.2,
    "first": 1 / 3,
}
RESULTS = Path(__file__).with_name("results.json")


@dataclass(frozen=True)
class Case:
    work: str
    ours: float
    theirs: float
    counts: bool = True  # towards its row's ratio


def race(
    work: str, ours: Callable[[], object], theirs: Callable[[], object], rounds: int = 7, counts: bool = True
) -> Case:
    """Median seconds over alternating runs, after one run of each to warm up if there are several."""

    def seconds(job: Callable[[], object]) -> float:
        time.sleep(0.05)  # lets the other's idle threads stop spinning
        start = time.perf_counter()
        job()
        return time.perf_counter() - start

    runs = [(seconds(ours), seconds(theirs)) for _ in range(rounds + (rounds > 1))][-rounds:]
    return Case(work, *np.median(runs, axis=0), counts)


def features_of(study: Study) -> np.ndarray:
    return np.hstack([study.predictor.features(*batch[:3]) for batch in study.contacts.batches()])


@cache
def booster() -> xgboost.Booster:
    """As many trees as the default model, as deep, fitted to its own output."""
    study = WORKSPACE.study("k562", "chr17")
    matrix, trees = features_of(study)[:, ::4], trees_of(study.model)
    settings = {"max_depth": trees.depth, "nthread": CORES, "eta": 0.1}
    return xgboost.train(settings, xgboost.QuantileDMatrix(matrix.T, trees.predict(matrix)), len(trees))


def trees() -> Iterator[Case]:
    study = WORKSPACE.study("k562", "chr20", resolution="10kb", edits=[])
    matrix = np.hstack([features_of(study), features_of(WORKSPACE.study("k562", "chr16", resolution="10kb"))])
    for count in (60_000, 3_000_000):
        columns = np.ascontiguousarray(matrix[:, :count])
        rows = np.ascontiguousarray(columns.T)
        yield race(
            f"{count:,} pairs",
            lambda x=columns: trees_of(study.model).predict(x),
            lambda x=rows: booster().inplace_predict(x),
            7 if count < 1e6 else 3,
        )


def repredict() -> Iterator[Case]:
    site = "ctcf-del:chr1:77,943,283"
    for label, window, resolution, edit in (
        ("One site, Epha4 at 10 kb", EPHA4, "10kb", site),
        ("DelB, Epha4 at 10 kb", EPHA4, "10kb", "DelB"),
        ("A translocation, Epha4 at 10 kb", EPHA4, "10kb", "tra:chr1:77,000,123:chr2:74,500,456"),
        ("One site, 2 Mb at 5 kb", "chr1:77-79Mb", "5kb", site),
        ("DelB, 2 Mb at 5 kb", "chr1:75.5-79.17Mb", "5kb", "DelB"),
    ):

        def study(window: str = window, resolution: str = resolution, edit: str = edit) -> Study:
            return WORKSPACE.study("limb", window, resolution=resolution, edits=[edit])

        rows = np.ascontiguousarray(features_of(study()).T)
        yield race(label, lambda study=study: study().predicted, lambda x=rows: booster().inplace_predict(x))


def click() -> Iterator[Case]:
    ours, bare = in_browser.click_times()
    for label, percentile in (("Median", 50), ("95th percentile", 95)):
        yield Case(label, np.percentile(ours, percentile), np.percentile(bare, percentile))


def drag() -> Iterator[Case]:
    for label, seconds in in_browser.drag_frame_times().items():
        yield Case(f"{label}, {1 / seconds:.0f} frames a second", seconds, 0.1)


def scan() -> Iterator[Case]:
    study = WORKSPACE.study("limb", EPHA4)
    predictor, region = study.predictor, study.region
    sites, pair = site_removals(predictor.genotype(), region), (study.point(75_803_000), study.point("Epha4"))

    def one_by_one() -> None:
        for site in sites:
            predictor.predict(region, [site]).in_reference  # noqa: B018 - computed on first use

    yield race(f"{len(sites)} sites, effect on the map", lambda: scan_edits(predictor, region, sites), one_by_one, 2)
    yield race("Effect on one pair", lambda: scan_edits(predictor, region, sites, pair=pair), one_by_one, 2)
    yield race(
        "With `--every-pair`",
        lambda: scan_edits(predictor, region, sites, every_pair=True),
        one_by_one,
        1,
        counts=False,
    )


def examples_for(recipe: str, effort: Effort, multiscale: bool = False) -> Examples:
    samples = [WORKSPACE.sample("k562")]
    design = choose_design(recipe, samples)
    return gather(design, RECIPES[recipe].features(design), training_maps(samples, CHROMS), None, effort, multiscale)


def usage() -> Iterator[Case]:
    examples = examples_for("hicreg", Effort(60_000))
    forest = new_forest().fit(examples.matrix.T, np.log1p(examples.count))
    flat, matrix = (
        Trees.join([from_scikit_learn(tree) for tree in forest.estimators_]),
        np.ascontiguousarray(examples.matrix[:, :10_000]),
    )
    rows, count = np.ascontiguousarray(matrix.T), len(matrix)
    inner = np.flatnonzero(flat.feature >= 0)
    tree_of = np.searchsorted(flat.roots, inner, "right") - 1
    node_to_feature = csr_array(
        (np.ones(len(inner), np.float32), (inner, tree_of * count + flat.feature[inner])),
        (len(flat.feature), 20 * count),
    )
    one, other = np.triu_indices(count)

    def with_sparse_products() -> csr_array:
        uses = (
            (forest.decision_path(rows)[0] @ node_to_feature).toarray().astype(np.float32).reshape(len(rows), 20, count)
        )
        together = (uses.transpose(0, 2, 1) @ uses)[:, one, other]
        together[:, one == other] = (together[:, one == other] - uses.sum(axis=1)) / 2
        return csr_array(together)

    assert (flat.pair_usage(matrix) != with_sparse_products()).nnz == 0
    yield race("10,000 pairs, HiC-Reg's forest", lambda: flat.pair_usage(matrix), with_sparse_products)


def train() -> Iterator[Case]:
    import_module("lightgbm")  # as scikit-learn already is
    examples = examples_for("extrusion", Effort(), multiscale=True)
    # The forest gets HiC-Reg's 43 columns' worth of the same pairs, ready-made.
    rows = np.ascontiguousarray(examples.matrix[:43].T)
    forest = new_forest()
    yield race(
        f"{len(rows):,} pairs, all 14 datasets",
        lambda: WORKSPACE.train(["k562"], CHROMS),
        lambda: forest.fit(rows, np.log1p(examples.count)),
        1,
    )


def start() -> Iterator[Case]:
    yield Case("Warm `serve` to the first picture", *np.median(in_browser.start_times(), axis=0))


def first() -> Iterator[Case]:
    yield Case("From an empty cache to HBA1's picture", *np.median(in_browser.first_times(), axis=0))


if __name__ == "__main__":
    rows = {row.__name__: row for row in (trees, repredict, click, drag, scan, usage, train, start, first)}
    table, results = [], {}
    for name in sys.argv[1:] or rows:
        cases = list(rows[name]())
        ratio = float(min(case.theirs / case.ours for case in cases if case.counts))
        results[name] = {"ratio": ratio, "target": TARGETS[name], "met": ratio >= TARGETS[name]}
        table += [
            [
                f"`{name}`",
                case.work,
                f"{case.ours * 1000:,.0f}",
                f"{case.theirs * 1000:,.0f}",
                f"{case.theirs / case.ours:.1f}×",
            ]
            for case in cases
        ]
    print(markdown(["Row", "Work", "Ours (ms)", "Alternative (ms)", "Times as fast"], table, 1))
    RESULTS.write_text(json.dumps(results, indent=1))
