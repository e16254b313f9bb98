"""What must hold for every recipe, whatever its trees have learnt."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from explorer.analysis.explain import explain_pair
from explorer.genome.edits import GeneChange, NewSite, Rearrangement, SiteChange, TrackChange
from explorer.genome.region import Region
from explorer.genome.tracks import Signal
from explorer.models.card import Effort
from explorer.models.examples import TrainingMap
from explorer.models.predictor import Predictor
from explorer.models.training import choose_design, train
from tests.helpers import assert_same_map, random_tracks

BIN = 25_000
TRACKS = random_tracks()
WHOLE = Region("chr1", 0, TRACKS.length)


@pytest.fixture(scope="module", params=["shipped", "extrusion", "hicreg", "3dpredictor"])
def predictor(request, simulated):
    sample, model = simulated.sample, simulated.model
    if request.param != "shipped":
        model = train(
            choose_design(request.param, [sample], reach=1_000_000),
            [TrainingMap(sample, "chr17")],
            effort=Effort(pairs=4000, steps=5),
        )
    return Predictor(model, TRACKS, BIN, model.card.curve)


def spans(low=0, high=TRACKS.length):
    return st.lists(st.integers(low, high), min_size=2, max_size=2, unique=True).map(
        lambda ends: Region("chr1", *sorted(ends))
    )


def edits(low=500_000, high=7_500_000):
    sites = [Region("chr1", at, at + 1) for at in TRACKS.sites.within(low, high).position.tolist()]
    genes = TRACKS.genes[(TRACKS.genes.start > low) & (TRACKS.genes.end < high)]
    return st.one_of(
        st.builds(Rearrangement, st.sampled_from(["del", "inv", "dup"]), spans(low, high)),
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


def test_no_edit_changes_nothing(predictor):
    idle = TrackChange("H3K27ac", Region("chr1", 0, TRACKS.length), 1.0)
    assert_same_map(predicted(predictor, idle), predicted(predictor))


@given(spans())
def test_inverting_twice_changes_nothing(predictor, span):
    assert_same_map(predicted(predictor, *[Rearrangement("inv", span)] * 2), predicted(predictor))


@given(st.integers(20, 200), st.integers(1, 100))
def test_a_whole_bin_deletion_equals_cutting_the_tracks(predictor, first, count):
    start, end = first * BIN, (first + count) * BIN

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
    np.testing.assert_allclose(
        predictor.predict(WHOLE, [Rearrangement("del", Region("chr1", start, end))]).values, expected.values, rtol=1e-6
    )


@given(edits(500_000, 3_900_000), edits(4_000_000, 7_500_000))
def test_edits_in_different_places_commute(predictor, one, other):
    assert_same_map(predicted(predictor, one, other), predicted(predictor, other, one))


@given(edits(500_000, 3_000_000))
def test_pairs_far_from_an_edit_keep_their_values(predictor, edit):
    far = Region("chr1", 4_500_000, TRACKS.length)
    assert_same_map(predicted(predictor, edit, region=far), predicted(predictor, region=far))


@given(spans().filter(lambda span: span.length > 2 * BIN))
def test_a_window_equals_the_same_part_of_the_chromosome(predictor, span):
    assert_same_map(predicted(predictor, region=span), predicted(predictor).window(span.bins(BIN)))


@given(edits())
def test_recomputing_only_what_an_edit_reaches_changes_nothing(predictor, edit):
    assert_same_map(predictor.predict(WHOLE, [edit], predicted(predictor)).in_reference, predicted(predictor, edit))


@given(edits(), st.integers(0, 250))
def test_rows_of_a_file_equal_the_map_in_memory(predictor, edit, first):
    rows, whole = predictor.reference_rows([edit], range(first, first + 60), 320), predicted(predictor, edit)
    left, right, values = whole.pairs()
    inside = (left >= first) & (left < first + 60)
    np.testing.assert_allclose(np.array(rows.pairs()), [left[inside], right[inside], values[inside]], rtol=1e-6)


@given(st.integers(40, 200), st.integers(1, 40), st.booleans())
def test_contributions_add_up_to_the_prediction(predictor, left, apart, duplicated):
    changes = [Rearrangement("dup", Region("chr1", (left - 2) * BIN, (left + 3) * BIN))] * duplicated
    found = explain_pair(predictor, left * BIN, (left + apart) * BIN, changes)
    assert found.predicted == pytest.approx(predicted(predictor, *changes).at(left, left + apart), rel=1e-5)
    output = found.trees.baseline + found.table.contribution[: len(found.features)].sum()
    own = found.predicted / found.adjustments["other_copies"]
    contact = predictor.model.recipe.to_contact(output) * predictor.scale[found.bins[1] - found.bins[0]]
    assert contact == pytest.approx(own, rel=1e-4)
    last = found.steps(len(found.trees) - 1).running
    assert last.empty or last.iloc[-1] == pytest.approx(own, rel=1e-4)


def test_a_contig_shorter_than_the_reach_with_a_short_last_bin_works(predictor):
    short = replace(predictor, tracks=replace(TRACKS, length=110_000))
    assert len(short.predict(Region("chr1", 0, 110_000)).values) == 10
