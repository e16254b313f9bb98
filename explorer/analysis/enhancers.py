"""Which genes gain or lose contact with enhancers after an edit."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from explorer.genome.edited import moved_signal
from explorer.genome.tracks import ENHANCER_MARKS, Signal
from explorer.maps import Maps
from explorer.memory_cache import cached
from explorer.models.predictor import Prediction, Predictor


def enhancers_of(study: Maps) -> tuple[list[str], Signal]:
    """The marks that stand for enhancer activity, and the registry's enhancers as a track for a sample without any."""
    start = np.array([one.middle for one in study.catalog.enhancers(study.sample, study.region.chrom).values()], int)
    marks = [mark for mark in ENHANCER_MARKS if mark in study.sample.marks]
    return marks, Signal(start, start + 1, np.full(len(start), 1000.0))


@cached
def gene_table(study: Maps) -> pd.DataFrame:
    marks, listed = enhancers_of(study)
    predictor = study.predictor_with(*marks)
    before, after = (replace(one.prediction, genome=predictor.edited(one.edits)) for one in (study.unedited, study))
    return gene_changes(predictor, before, after, listed)


def enhancer_activity(signals: Sequence[Signal], bins: range, bin_size: int) -> np.ndarray:
    return np.prod([signal.binned(bins, bin_size) for signal in signals], axis=0) ** (1 / len(signals))


def gene_changes(predictor: Predictor, before: Prediction, after: Prediction, listed: Signal) -> pd.DataFrame:
    """Genes from the largest gain to the largest loss of contact × activity, summed over the window.

    `log2_change` is the sum of `closeness`, which distance alone explains, and `folding`, the change in
    observed/expected. Activity is the geometric mean of the `ENHANCER_MARKS` that are loaded, else `listed`.
    """
    old, new = (_enhancer_contact(predictor, prediction, listed) for prediction in (before, after))
    old = old[old.contact > 0]
    new = new.reindex(old.index)
    with np.errstate(divide="ignore", invalid="ignore"):
        change, closeness = np.log2(new.contact / old.contact), np.log2(new.expected / old.expected)
    table = pd.DataFrame({"before": old.contact, "after": new.contact, "gain": new.contact - old.contact})
    table = table.assign(
        log2_change=change, closeness=closeness, folding=change - closeness, deleted=new.contact.isna()
    )
    return table.sort_values("gain", ascending=False, kind="stable").rename_axis("gene").reset_index()


def _enhancer_contact(predictor: Predictor, prediction: Prediction, listed: Signal) -> pd.DataFrame:
    genome, size = prediction.genome, predictor.bin_size
    signals = [genome.tracks.marks[mark] for mark in ENHANCER_MARKS if mark in genome.tracks.marks]
    signals = signals or [moved_signal(listed, genome.layout)]
    count = len(genome.layout.origin)
    activity, expected = np.zeros(count), np.full(count, np.nan)
    for run in prediction.stretches:
        here = enhancer_activity(signals, run, size)
        decay = np.nan_to_num(predictor.curve.by_diagonal(len(run), size))
        activity[run.start : run.stop] = here
        expected[run.start : run.stop] = np.convolve(here, np.r_[decay[:0:-1], decay], "valid")
    # Beyond the model's reach a pair keeps its expected contact, so leaving the reach is no sudden loss.
    left, right = prediction.left, prediction.right
    excess = prediction.values - predictor.expected[right - left]
    contact = (
        expected
        + np.bincount(left, excess * activity[right], count)
        + np.bincount(right, excess * activity[left], count)
    )
    genes = genome.tracks.genes
    promoter = np.minimum(genes.promoter // size, count - 1)
    table = pd.DataFrame(
        {"contact": contact[promoter], "expected": expected[promoter]}, pd.Index(genes.name, dtype=str)
    )
    return table.dropna().groupby(level=0).sum()
