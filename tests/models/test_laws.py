"""What must hold for every recipe, whatever its trees have learnt."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import HealthCheck, Phase, assume, given, settings
from hypothesis import strategies as st

from explorer.analysis.explain import explain_pair
from explorer.genome.region import Region
from explorer.genome.tracks import Signal
from explorer.genome.variants import (
    Breakend,
    GeneChange,
    Insertion,
    Junctions,
    NewSite,
    Rearrangement,
    SiteChange,
    TrackChange,
    Translocation,
)
from explorer.models.card import Effort
from explorer.models.examples import TrainingMap
from explorer.models.predictor import Predictor
from explorer.models.training import choose_design, train
from tests.helpers import assert_same_map, random_tracks

BIN = 50_000
TRACKS = replace(random_tracks(), centromere=0)
PARTNER = replace(random_tracks(1), chrom="chr2", centromere=7_900_000)
FEW = settings(max_examples=8, phases=[Phase.generate], suppress_health_check=[HealthCheck.filter_too_much])
WHOLE = Region("chr1", 0, TRACKS.length)


@pytest.fixture(scope="module", params=["shipped", "extrusion", "hicreg", "3dpredictor"])
def predictor(request, simulated):
    sample, model = simulated.sample, simulated.model
    if request.param != "shipped":
        model = train(
            choose_design(request.param, [sample], reach=1_000_000),
            [TrainingMap(sample, "chr17")],
            effort=Effort(pairs=4000, steps=5, trees=20),
        )
    partner = Predictor(model, PARTNER, BIN, replace(model.card.curve, bin_size=2 * model.card.curve.bin_size))
    return Predictor(model, TRACKS, BIN, model.card.curve, partners=(partner,))


def points(low=500_000, high=7_500_000, chrom="chr1"):
    return st.integers(low, high).map(lambda at: Region(chrom, at, at + 1))


def spans(low=0, high=TRACKS.length):
    return st.lists(st.integers(low, high), min_size=2, max_size=2, unique=True).map(
        lambda ends: Region("chr1", *sorted(ends))
    )


def edits(low=500_000, high=7_500_000):
    sites = [Region("chr1", at, at + 1) for at in TRACKS.sites.within(low, high).position.tolist()]
    genes = TRACKS.genes[(TRACKS.genes.start > low) & (TRACKS.genes.end < high)]
    return st.one_of(
        st.builds(Rearrangement, st.sampled_from(["del", "inv", "dup"]), spans(low, high)),
        st.builds(Rearrangement, st.just("dup"), spans(low, high), st.just(3), homologue=st.sampled_from([1, 2])),
        st.builds(Insertion, points(low, high), spans() | st.integers(1, 10**6), st.sampled_from([1, -1])),
        st.builds(Translocation, points(low, high), points(chrom="chr2")),
        st.builds(SiteChange, st.sampled_from(["ctcf-del", "ctcf-flip", "ctcf-set"]), st.sampled_from(sites)),
        st.builds(NewSite, spans(low, high), st.sampled_from([1, -1])),
        st.builds(TrackChange, st.just("H3K27ac"), spans(low, high), st.sampled_from([0, 3.0])),
        st.sampled_from(
            [
                GeneChange(name, Region("chr1", start, end), 0)
                for name, start, end in zip(genes.name, genes.start, genes.end, strict=True)
            ]
        ),
    )


def predicted(predictor, *changes, region=WHOLE):
    return predictor.predict(region, changes).in_reference


def along_the_path(contacts):
    return np.concatenate([batch.values for batch in contacts.batches()])


def test_no_edit_changes_nothing(predictor):
    idle = TrackChange("H3K27ac", Region("chr1", 0, TRACKS.length), 1.0)
    assert_same_map(predicted(predictor, idle), predicted(predictor))


@FEW
@given(spans())
def test_inverting_twice_changes_nothing(predictor, span):
    assert_same_map(predicted(predictor, *[Rearrangement("inv", span)] * 2), predicted(predictor))


@FEW
@given(st.integers(10, 100), st.integers(1, 50))
def test_a_whole_bin_deletion_equals_cutting_the_tracks(predictor, first, count):
    start, end = first * BIN, (first + count) * BIN

    assume(
        not any(
            abs(TRACKS.genes.promoter - at).min() <= 500 or TRACKS.sites.inside(at, at).any() for at in (start, end)
        )
    )

    def cut(position):
        return np.where(position >= end, position - count * BIN, np.minimum(position, start))

    sites = TRACKS.sites[~TRACKS.sites.inside(start, end)]
    genes = TRACKS.genes[(TRACKS.genes.promoter < start) | (TRACKS.genes.promoter >= end)]
    peaks = Signal.join(
        [TRACKS.marks["H3K27ac"].clipped(0, start), TRACKS.marks["H3K27ac"].clipped(end, TRACKS.length)]
    )
    shortened = replace(
        TRACKS,
        length=TRACKS.length - count * BIN,
        sites=replace(sites, position=cut(sites.position)),
        genes=replace(genes, start=cut(genes.start), end=cut(genes.end)),
        marks={"H3K27ac": replace(peaks, start=cut(peaks.start), end=cut(peaks.end))},
    )
    expected = replace(predictor, tracks=shortened).predict(Region("chr1", 0, shortened.length))
    deleted = predictor.predict(WHOLE, [Rearrangement("del", Region("chr1", start, end))])
    np.testing.assert_allclose(along_the_path(deleted), along_the_path(expected), rtol=1e-5)


@FEW
@given(edits(500_000, 3_900_000), edits(4_000_000, 7_500_000))
def test_edits_in_different_places_commute(predictor, one, other):
    assume(not any(isinstance(edit, Translocation | Insertion) and len(edit.regions) > 1 for edit in (one, other)))
    assert_same_map(predicted(predictor, one, other), predicted(predictor, other, one))


@FEW
@given(edits(500_000, 3_000_000))
def test_pairs_far_from_an_edit_keep_their_values(predictor, edit):
    far = Region("chr1", 4_500_000, TRACKS.length)
    assume(not (isinstance(edit, Insertion) and len(edit.regions) > 1))  # which adds a copy of DNA from anywhere
    assert_same_map(predicted(predictor, edit, region=far), predicted(predictor, region=far))


@FEW
@given(spans().filter(lambda span: span.length > 2 * BIN))
def test_a_window_equals_the_same_part_of_the_chromosome(predictor, span):
    assert_same_map(predicted(predictor, region=span), predicted(predictor).window(span.bins(BIN)))


@FEW
@given(edits())
def test_recomputing_only_what_an_edit_reaches_changes_nothing(predictor, edit):
    assert_same_map(predictor.predict(WHOLE, [edit], predicted(predictor)).in_reference, predicted(predictor, edit))


@FEW
@given(st.lists(edits(2_500_000, 5_500_000), min_size=2, max_size=4))
def test_versions_laid_end_to_end_are_predicted_as_each_is_alone(predictor, changes):
    versions = (predictor.contacts([Region("chr1", 3_000_000, 5_000_000)], [edit]) for edit in changes)
    batches = [batch for contacts in versions for batch in contacts.batches() if len(batch.left)]
    for batch, values in zip(batches, predictor.at_each([batch[:3] for batch in batches]), strict=True):
        np.testing.assert_allclose(values, batch.values, rtol=1e-6)


@FEW
@given(edits(), st.integers(0, 120))
def test_rows_of_a_file_equal_the_map_in_memory(predictor, edit, first):
    rows, whole = (
        predictor.contacts([WHOLE], [edit]).reference_rows(range(first, first + 30)),
        predicted(predictor, edit),
    )
    left, right, values = whole.pairs()
    inside = (left >= first) & (left < first + 30)
    np.testing.assert_allclose(np.array(rows.pairs()), [left[inside], right[inside], values[inside]], rtol=1e-6)


@FEW
@given(st.integers(20, 100), st.integers(1, 19), st.booleans())
def test_contributions_add_up_to_the_prediction(predictor, left, apart, duplicated):
    changes = [Rearrangement("dup", Region("chr1", (left - 2) * BIN, (left + 3) * BIN + 12_345))] if duplicated else []
    found = explain_pair(predictor, *(Region("chr1", at * BIN, at * BIN + 1) for at in (left, left + apart)), changes)
    assert found.predicted == pytest.approx(predicted(predictor, *changes).at(left, left + apart), rel=1e-5)
    output = found.trees.baseline + found.table.contribution[: len(found.features)].sum()
    ((_, segment, *ends),) = found.pieces.on_grids(*np.array(found.ends)[:, None])
    output += np.sum(
        predictor.model.recipe.offset(predictor.model.weights, found.pieces.seen_from(segment), BIN, *ends)
    )
    own = found.predicted / found.adjustments["other_copies"]
    scale = predictor.scale_at(predictor.contacts([WHOLE], changes).paths[0], *np.array(found.ends)[:, None])
    assert predictor.model.recipe.to_contact(output) * scale[0] == pytest.approx(own, rel=1e-4)
    last = found.steps(len(found.trees) - 1).running
    assert last.empty or last.iloc[-1] == pytest.approx(own, rel=1e-4)


def test_a_contig_shorter_than_the_reach_with_a_short_last_bin_works(predictor):
    short = replace(predictor, tracks=replace(TRACKS, length=210_000))
    assert len(along_the_path(short.predict(Region("chr1", 0, 210_000)))) == 10


@FEW
@given(spans(1, TRACKS.length - 1))
def test_a_deletion_written_as_breakends_is_that_deletion(predictor, span):
    junction = Breakend("chr1", span.end, -1), Breakend("chr1", span.start, 1)
    assume(span.length < TRACKS.length - 3 * BIN)
    assert_same_map(predicted(predictor, Junctions((junction,))), predicted(predictor, Rearrangement("del", span)))


@FEW
@given(points(), points(chrom="chr2"))
def test_a_translocation_and_its_reverse_restore_the_wild_type(predictor, one, other):
    there, back = Translocation(one, other), Translocation(other, one)
    assert_same_map(predicted(predictor, there, back), predicted(predictor))
    assert list(predictor.predict(WHOLE, [there]).between_chromosomes()) == ["chr2"]
    assert predictor.predict(WHOLE, [there, back]).between_chromosomes() == {}


@FEW
@given(points(), points(chrom="chr2"))
def test_two_chromosomes_touch_alike_whichever_is_in_view(predictor, one, other):
    swapped = replace(predictor.partners[0], partners=(replace(predictor, partners=()),))
    own, theirs, values = predictor.predict(WHOLE, [Translocation(one, other)]).between_chromosomes()["chr2"]
    seen = swapped.predict(replace(WHOLE, chrom="chr2"), [Translocation(one, other)]).between_chromosomes()["chr1"]
    order = np.lexsort(seen[:2])
    np.testing.assert_allclose([own, theirs, values], [seen[1][order], seen[0][order], seen[2][order]], rtol=1e-5)


@FEW
@given(edits())
def test_a_mirrored_genome_gives_the_mirrored_map(predictor, edit):
    """Mirrored along the chromosome, it is the same in reference coordinates."""
    assume(not isinstance(edit, Translocation))
    assert_same_map(predicted(predictor, Rearrangement("inv", WHOLE), edit), predicted(predictor, edit), rtol=1e-5)


@FEW
@given(st.integers(3_000_000, 3_400_000), st.integers(1, 400_000))
def test_an_edit_of_empty_dna_changes_only_distance(predictor, at, length):
    """So it matters neither where in an empty stretch it lies, nor whether that DNA is turned round."""
    start, end, genes = 2_900_000, 3_900_000, TRACKS.genes
    sites, genes = TRACKS.sites[~TRACKS.sites.inside(start, end)], genes[(genes.end < start) | (genes.start > end)]
    marks = {name: one[(one.end < start) | (one.start > end)] for name, one in TRACKS.marks.items()}
    emptied = replace(predictor, tracks=replace(TRACKS, sites=sites, genes=genes, marks=marks))

    def outside(*changes):
        return predicted(emptied, *changes).without(Region("chr1", start, end).bins(BIN))

    span, fixed = Region("chr1", at, at + length), Region("chr1", 3_000_000, 3_000_000 + length)
    assert_same_map(outside(Rearrangement("inv", span)), outside())
    assert_same_map(outside(Rearrangement("del", span)), outside(Rearrangement("del", fixed)))
    assert_same_map(outside(Rearrangement("dup", span)), outside(Insertion(replace(fixed, end=3_000_001), length)))


@FEW
@given(edits())
def test_on_one_copy_an_edit_gives_the_mean_of_the_two_maps(predictor, edit):
    one, both = (predicted(predictor, replace(edit, homologue=carrier)) for carrier in (1, None))
    parts = [np.nan_to_num(band.like(one).values) for band in (both, predicted(predictor))]
    np.testing.assert_allclose(np.nan_to_num(one.values), np.mean(parts, axis=0), rtol=1e-5)
    assert np.isfinite(one.like(predicted(predictor)).values).sum() >= np.isfinite(predicted(predictor).values).sum()
