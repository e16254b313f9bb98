"""Every recipe on the same held-out chromosomes and mutants, as the tables of docs/accuracy.md: `make accuracy`."""

import sys
from collections.abc import Callable, Iterator
from functools import cache

import numpy as np

from benchmarks import rebuild_model as shipped
from benchmarks.tables import markdown
from explorer import Band, Model, Study, Workspace, ectopic_agreement, evaluate
from explorer.analysis.metrics import correlation, pair_mask, score
from explorer.errors import InputError
from explorer.models.store import ON_DEMAND

CASES = [("k562", "chr16"), ("k562", "chr20"), ("nhek", "chr16"), ("nhek", "chr20"), ("gm12878", "chr20")]
LINES, TRAINING = ["k562", "nhek", "gm12878"], ["chr17", "chr19", "chr21", "chr22"]
EPHA4 = "chr1:72.5-79.5Mb"
WORKSPACE = Workspace()


@cache
def pooled(recipe: str, reach: str | None = None) -> Model:
    return WORKSPACE.train(LINES, TRAINING, recipe, tracks=["CTCF"], reach=reach)


def junction_error(study: Study) -> float:
    """Root mean square of ln(measured / predicted) over the 50 kb pairs that cross a new junction, within 2 Mb.

    The overall scale is fitted on the pairs that cross none. Bins that hold a breakpoint are left out.
    """
    size, factor = 50_000, 50_000 // study.bin_size
    measured, genotype = study.truth.coarsened(size), study.contacts.genotype
    apart = study.contacts.of(lambda stretch, left, right: stretch.pieces.apart(left, right)).mean_in_reference()
    for at in (at for edit in study.edits for at in (edit.region.start, edit.region.end)):
        measured = measured.without(range(at // size, at // size + 1))
    left, right, counts = measured.pairs()
    one, other = (ends * factor + factor // 2 for ends in (left, right))
    near = (apart.at(one, other) * study.bin_size <= 2_000_000) & (right - left >= 2) & (counts > 0)
    error = np.log(counts[near] / study.predicted.coarsened(size).at(left[near], right[near]))
    crosses = study.predicted.with_values(~genotype.undisturbed(study.predicted)).at(one[near], other[near]) == 1
    return float(np.sqrt(np.nanmean((error[crosses] - np.nanmean(error[~crosses])) ** 2)))


def chromosomes() -> str:
    def row(label: str, auc: Callable[[str, str], float]) -> list[object]:
        values = [auc(*case) for case in CASES]
        return [label, *values, np.mean(values)]

    def of(model: str | Model) -> Callable[[str, str], float]:
        def auc(sample: str, chrom: str) -> float:
            study = WORKSPACE.study(sample, chrom, model=model)
            assert study.held_out or study.model.recipe.copies_a_map
            return score(study.measured, study.predicted).auc

        return auc

    def transfer(sample: str, chrom: str) -> float:
        return max(one.auc for name, one in evaluate(WORKSPACE.study(sample, chrom)).items() if "measured" in name)

    rows = [
        row("**Shipped model**", of("default")),
        row("3DPredictor, pooled as the shipped model is", of(pooled("3dpredictor"))),
    ]
    rows += [row(offer.label, of(name)) for name, (_, offer) in ON_DEMAND.items()]
    rows.append(row("Baseline: best other line's measured map", transfer))
    return markdown(["AUC", *(f"{sample.upper()} {chrom}" for sample, chrom in CASES), "Mean"], rows, 3)


def mutants() -> str:
    names = [name for name in ("DelB", "DelBs", "InvF") if WORKSPACE.study("limb", EPHA4, edits=[name]).truth]

    def rows() -> Iterator[list[object]]:
        models = {
            "**Shipped model**": "default",
            "3DPredictor at 3 Mb reach": pooled("3dpredictor", "3Mb"),
            "Distance alone": "distance",
        }
        for label, model, anchor in [
            *((label, model, False) for label, model in models.items()),
            ("Shipped model, anchored", "default", True),
        ]:
            studies = [WORKSPACE.study("limb", EPHA4, model=model, edits=[name], anchor=anchor) for name in names]
            found = ectopic_agreement(studies[0])["model"]
            yield [label, *map(junction_error, studies), found.precision, found.recall, found.f1]

    header = ["Model", *(f"{name} error" for name in names), "DelB precision", "Recall", "F1"]
    return markdown(header, list(rows()), 3)


def fine_bins() -> str:
    maps = shipped.curriculum({name: WORKSPACE.sample(name) for name in LINES}, without=["chr22"])
    models: dict[str, Model | str] = {"**The shipped model's recipe**": shipped.train_version(maps)}
    models |= {ON_DEMAND[name][1].label: name for name in ("extrusion", "3dpredictor", "hicreg", "distance")}
    rows = []
    for label, model in models.items():
        study = WORKSPACE.study("k562-hg38", "chr22", model=model)
        assert study.held_out
        scores = score(study.measured, study.predicted)
        rows.append([label, scores.auc, scores.auc_with_empty, scores.scc, scores.insulation])
    return markdown(["K562 chr22 at 5 kb", "AUC", "AUC with empty pairs", "SCC", "Insulation r"], rows, 3)


def far_pairs() -> str:
    """What fading the compartment features costs in cell lines."""
    rows = []
    for label, model in (
        ("Shipped model", "default"),
        ("Extrusion, all tracks", "extrusion"),
        ("3DPredictor at 3 Mb reach", pooled("3dpredictor", "3Mb")),
    ):
        means = []
        for study in (WORKSPACE.study(*case, model=model) for case in CASES):
            measured = np.log(np.where(study.measured.values > 0, study.measured.values, np.nan))
            means.append(
                np.mean(
                    [
                        correlation(measured[:, apart], np.log(study.predicted.values[:, apart]))
                        for apart in range(41, 121)
                    ]
                )
            )
        rows.append([label, np.mean(means)])
    return markdown(["1 to 3 Mb apart", "Mean correlation"], rows, 3)


def corner_dots() -> str:
    """How far the published loops of the held-out cases stand above the pairs 100 kb away on their diagonal."""

    def folds(study: Study, band: Band) -> np.ndarray:
        loops = pair_mask(study.measured, study.sample.pairs("loops"))
        left, apart = np.nonzero(loops[:, : 1_000_000 // band.bin_size])
        shift = 100_000 // band.bin_size
        return 2 * band.at(left, left + apart) / sum(band.at(left + by, left + apart + by) for by in (-shift, shift))

    def row(label: str, model: str, shown: str = "predicted") -> list[object]:
        studies = [WORKSPACE.study(*case, model=model) for case in CASES]
        return [label, np.nanmedian(np.concatenate([folds(study, getattr(study, shown)) for study in studies]))]

    rows = [row("Measured", "default", "measured"), row("Shipped model", "default")]
    rows += [row(ON_DEMAND[name][1].label, name) for name in ("extrusion", "3dpredictor", "hicreg")]
    return markdown(["At published loops", "Median fold over neighbours"], rows, 2)


if __name__ == "__main__":
    tables = {table.__name__: table for table in (chromosomes, mutants, fine_bins, far_pairs, corner_dots)}
    try:
        for name in sys.argv[1:] or tables:
            print(tables[name](), end="\n\n", flush=True)
    except InputError as error:
        sys.exit(f"Error: {error}")
