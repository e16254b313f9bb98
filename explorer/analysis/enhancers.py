"""Which genes gain or lose contact with enhancers after an edit."""

from dataclasses import replace

import numpy as np
import pandas as pd

from explorer.genome.contacts import Contacts, Stretch
from explorer.genome.pieces import Pieces
from explorer.genome.tracks import ENHANCER_MARKS, Signal, Tracks
from explorer.maps import Maps
from explorer.memory_cache import cached
from explorer.models.predictor import Predictor

_OWN, _LISTED = "own: enhancers", "listed: enhancers"  # no track of a user's can have these names
_LEAST_INTACT = 0.01


def enhancer_predictor(study: Maps) -> Predictor:
    """The predictor, also carrying the tracks that stand for enhancer activity."""
    name = _OWN if study.sample.entry.enhancers else _LISTED

    def with_listed(predictor: Predictor) -> Predictor:
        tracks = predictor.tracks
        marks = {**tracks.marks, name: study.catalog.enhancer_track(study.sample, tracks.chrom)}
        return replace(
            predictor, tracks=replace(tracks, marks=marks), partners=tuple(map(with_listed, predictor.partners))
        )

    return with_listed(study.predictor_with(*(mark for mark in ENHANCER_MARKS if mark in study.sample.marks)))


def _signals(tracks: Tracks) -> list[Signal]:
    if _OWN in tracks.marks:
        return [tracks.marks[_OWN]]
    return [tracks.marks[mark] for mark in ENHANCER_MARKS if mark in tracks.marks] or [tracks.marks[_LISTED]]


def enhancer_activity(tracks: Tracks, bins: range, bin_size: int) -> np.ndarray:
    """The sample's own enhancers, else the geometric mean of its `ENHANCER_MARKS`, else the loci's enhancers."""
    signals = _signals(tracks)
    return np.prod([signal.binned(bins, bin_size) for signal in signals], axis=0) ** (1 / len(signals))


@cached
def gene_table(study: Maps) -> pd.DataFrame:
    predictor, wild_type = enhancer_predictor(study), study.wild_type.predicted
    after = study.contacts.with_partners()
    if after is study.contacts:  # which has been computed for the map, and lacks only the enhancers' tracks
        after = after.with_genotype(predictor.genotype(study.edits))
    else:
        after = predictor.contacts(after.windows, study.edits, wild_type)
    return gene_changes(predictor, predictor.contacts(after.windows, (), wild_type), after)


def gene_changes(predictor: Predictor, before: Contacts, after: Contacts) -> pd.DataFrame:
    """Genes from the largest gain to the largest loss of contact × activity, summed over the windows.

    `log2_change` is the sum of `closeness`, which distance and copy number explain, and `folding`, the change in
    observed/expected.
    """
    old, new = (_enhancer_contact(predictor, contacts) for contacts in (before, after))
    old = old[old.contact > 0]
    new = new.reindex(old.index)
    with np.errstate(divide="ignore", invalid="ignore"):
        change, closeness = np.log2(new.contact / old.contact), np.log2(new.expected / old.expected)
    table = pd.DataFrame({"before": old.contact, "after": new.contact, "gain": new.contact - old.contact})
    table = table.assign(
        log2_change=change, closeness=closeness, folding=change - closeness, deleted=new.contact.isna()
    )
    return table.sort_values("gain", ascending=False, kind="stable").rename_axis("gene").reset_index()


def _enhancer_contact(predictor: Predictor, contacts: Contacts) -> pd.DataFrame:
    activity = {stretch: _activity_of_pieces(stretch) for stretch in contacts.stretches}
    excess = {stretch: np.zeros(len(stretch.pieces)) for stretch in contacts.stretches}
    for stretch, left, right, values in contacts.batches():
        # Beyond the model's reach a pair keeps its expected contact, so leaving the reach is no sudden loss.
        more = (values - predictor.expected_at(stretch, left, right)) * _outside_own_bin(stretch.pieces, left, right)
        for promoter, enhancer in ((left, right), (right, left)):
            excess[stretch] += np.bincount(promoter, more * activity[stretch][enhancer], len(stretch.pieces))
    tables = [_of_genes(predictor, one, activity[one], excess[one]) for one in contacts.stretches]
    return (
        pd.concat(tables).groupby(level=0).sum()
        if tables
        else pd.DataFrame(columns=["contact", "expected"], dtype=float)
    )


def _outside_own_bin(pieces: Pieces, one: np.ndarray, other: np.ndarray) -> np.ndarray:
    """Nothing is predicted within a promoter's own bin. An enhancer that an edit moves into it fades out."""
    return np.minimum(abs(pieces.edge[other] - pieces.edge[one]) / pieces.bin_size, 1)


def _activity_of_pieces(stretch: Stretch) -> np.ndarray:
    """A bin's activity is shared among its pieces as its marks are."""
    pieces, size = stretch.pieces, stretch.pieces.bin_size
    activity, rows = np.zeros(len(pieces)), np.array(stretch.rows)
    for index in np.unique(pieces.segment[rows]).tolist():
        segment, own = pieces.path.segments[index], rows[pieces.segment[rows] == index]
        bins = range(pieces.origin[own].min(), pieces.origin[own].max() + 1)
        whole = enhancer_activity(segment.source, bins, size)
        shares = [
            signal.clipped(segment.start, segment.end).binned(bins, size) / np.maximum(signal.binned(bins, size), 1e-30)
            for signal in _signals(segment.source)
        ]
        activity[own] = (whole * np.mean(shares, axis=0))[pieces.origin[own] - bins.start]
    return activity


def _of_genes(predictor: Predictor, stretch: Stretch, activity: np.ndarray, excess: np.ndarray) -> pd.DataFrame:
    pieces, span, size = stretch.pieces, stretch.span, stretch.pieces.bin_size
    genes = pieces.tracks.genes
    genes = genes[(genes.promoter >= span.start) & (genes.promoter < span.end) & (genes.intact > _LEAST_INTACT)]
    promoters, active = pieces.at(genes.promoter), np.flatnonzero(activity)

    def by_distance(promoter: int) -> float:
        one, other = np.minimum(promoter, active), np.maximum(promoter, active)
        apart = pieces.apart(one, other)
        near = apart < predictor.reach + 0.5
        contact = np.empty(len(active))
        contact[near] = predictor.expected_at(stretch, one[near], other[near])
        own = predictor.by_chrom.get(pieces.path.segments[pieces.segment[promoter]].chrom, predictor)
        contact[~near] = own.curve.at(apart[~near] * size, size)
        return float(np.nansum(contact * _outside_own_bin(pieces, one, other) * activity[active]))

    expected, copies = (
        np.array([by_distance(promoter) for promoter in promoters]),
        genes.intact * stretch.copy_weight[promoters],
    )
    columns = {"contact": (expected + excess[promoters]) * copies, "expected": expected * copies}
    return pd.DataFrame(columns, pd.Index(genes.name, dtype=str))
