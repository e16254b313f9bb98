"""Every recipe on the same held-out chromosomes and mutants, as the tables of docs/accuracy.md: `make accuracy`."""

import sys
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import cache, partial

import numpy as np

from benchmarks import rebuild_model as shipped
from benchmarks.tables import markdown
from explorer import Band, Model, Study, Workspace, ectopic_agreement
from explorer.analysis.metrics import correlation, score
from explorer.errors import InputError
from explorer.genome.pair_lists import pair_mask
from explorer.models.store import ON_DEMAND
from explorer.models.training import train
from explorer.samples.sample import Sample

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


@cache
def with_only(name: str, inputs: str) -> Sample:
    """A line with some of its tracks, and its measured maps."""
    entry = WORKSPACE.sample(name).entry
    changes = {
        "CTCF": {"tracks": {}},
        "DNase": {"ctcf": "", "expression": None, "tracks": {"DNase": entry.tracks.get("DNase")}},
        "ATAC": {"ctcf": "", "expression": None, "tracks": {"DNase": "k562-atac-chr22"}},  # the recipes' name for it
    }
    return WORKSPACE.catalog.build(name, entry.model_copy(update=changes[inputs]))


def chromosomes() -> str:
    def row(label: str, auc: Callable[[str, str], float]) -> list[object]:
        values = [auc(*case) for case in CASES]
        return [label, *("" if np.isnan(value) else value for value in values), np.nanmean(values)]

    def of(model: str | Model, inputs: str = "") -> Callable[[str, str], float]:
        def auc(name: str, chrom: str) -> float:
            if inputs == "DNase" and inputs not in WORKSPACE.sample(name).marks:
                return np.nan
            study = WORKSPACE.study(with_only(name, inputs) if inputs else name, chrom, model=model)
            assert study.held_out or study.model.recipe.copies_a_map
            return score(study.measured, study.predicted).auc

        return auc

    def transfer(sample: str, chrom: str) -> float:
        study = WORKSPACE.study(sample, chrom)
        others = (study.measured_in(other) for other in WORKSPACE.catalog.peers(study.sample))
        return max(score(study.measured, band).auc for band in others if band)

    rows = [
        row("**Default model**", of("default")),
        row("Default, from CTCF, motifs and expression", of("default", "CTCF")),
        row("Default, from DNase and motifs alone", of("default", "DNase")),
        row("**Informed model**", of("informed")),
        row("3DPredictor, trained on all three lines", of(pooled("3dpredictor"))),
    ]
    rows += [row(offer.label, of(name)) for name, (_, offer) in ON_DEMAND.items()]
    rows.append(row("Baseline: best other line's measured map", transfer))
    return markdown(["AUC", *(f"{sample.upper()} {chrom}" for sample, chrom in CASES), "Mean"], rows, 3)


def mutants() -> str:
    names = [name for name in ("DelB", "DelBs", "InvF") if WORKSPACE.study("limb", EPHA4, edits=[name]).truth]

    def rows() -> Iterator[list[object]]:
        models = {
            "**Default model**": "default",
            "3DPredictor at 3 Mb reach": pooled("3dpredictor", "3Mb"),
            "Distance alone": "distance",
        }
        for label, model, anchor in [
            *((label, model, False) for label, model in models.items()),
            ("Default model, anchored", "default", True),
        ]:
            studies = [WORKSPACE.study("limb", EPHA4, model=model, edits=[name], anchor=anchor) for name in names]
            found = ectopic_agreement(studies[0])["model"]
            yield [label, *map(junction_error, studies), found.precision, found.recall, found.f1]

    header = ["Model", *(f"{name} error" for name in names), "DelB precision", "Recall", "F1"]
    return markdown(header, list(rows()), 3)


def _four_scores(title: str, studies: Mapping[str, Study]) -> str:
    assert all(study.held_out for study in studies.values())
    scores = {label: score(study.measured, study.predicted) for label, study in studies.items()}
    rows = [[label, one.auc, one.auc_with_empty, one.scc, one.insulation] for label, one in scores.items()]
    return markdown([title, "AUC", "AUC with empty pairs", "SCC", "Insulation r"], rows, 3)


def foxp1() -> str:
    region = WORKSPACE.catalog.locus("foxp1").region
    models = {"**Default model**": "default", "3DPredictor": "3dpredictor", "HiC-Reg, WINDOW": "hicreg"}
    studies = {
        f"{label}, {name.upper()}": WORKSPACE.study(name, region, model=model, resolution="5kb")
        for name in ("gm12878", "imr90")
        for label, model in models.items()
    }
    return _four_scores("FOXP1 at 5 kb", studies)


def atac() -> str:
    """The default model saw chr22, so its recipe is trained again without it, briefly and with no teachers."""
    maps = [one for one in shipped.measured_maps(WORKSPACE.catalog) if one.chrom != "chr22"]
    effort = replace(shipped.PUPIL, pairs=1_500_000, steps=1500, trees=200)
    dnase = partial(WORKSPACE.train, [with_only("k562", "DNase")], TRAINING[:-1])
    models = {
        "**The default model's recipe**": train(
            shipped.design(), shipped.also_without_ctcf(WORKSPACE.catalog, maps), effort=effort
        ),
        "3DPredictor": dnase("3dpredictor"),
        "HiC-Reg, WINDOW": dnase("hicreg"),
    }
    sample = with_only("k562-hg38", "ATAC")
    studies = {label: WORKSPACE.study(sample, "chr22", model=one, resolution="25kb") for label, one in models.items()}
    return _four_scores("K562 chr22 from ATAC, at 25 kb", studies)


def far_pairs() -> str:
    rows = []
    for label, model, line in (
        ("Default model", "default", WORKSPACE.sample),
        ("Default, from CTCF, motifs and expression", "default", partial(with_only, inputs="CTCF")),
        ("3DPredictor at 3 Mb reach", pooled("3dpredictor", "3Mb"), WORKSPACE.sample),
    ):
        means = []
        for study in (WORKSPACE.study(line(name), chrom, model=model) for name, chrom in CASES):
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

    rows = [row("Measured", "default", "measured"), row("Default model", "default")]
    rows += [row(ON_DEMAND[name][1].label, name) for name in ("3dpredictor", "hicreg")]
    return markdown(["At published loops", "Median fold over neighbours"], rows, 2)


if __name__ == "__main__":
    tables = {table.__name__: table for table in (chromosomes, far_pairs, corner_dots, mutants, foxp1, atac)}
    try:
        for name in sys.argv[1:] or tables:
            print(tables[name](), end="\n\n", flush=True)
    except InputError as error:
        sys.exit(f"Error: {error}")
