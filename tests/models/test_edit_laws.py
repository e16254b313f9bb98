"""The shipped model answers edits of real sites, genes and marks as experiments do."""

from dataclasses import replace

import numpy as np
import pytest

from explorer.genome.assays import enhancer_marks
from explorer.genome.region import Region
from explorer.genome.variants import GeneChange, NewSite, SiteChange, TrackChange

BIN = 10_000
CASES = {"k562": Region("chr20", 30_000_000, 50_000_000), "limb": Region("chr1", 60_000_000, 95_000_000)}


@pytest.fixture(scope="module", params=CASES)
def study(request, workspace, mirror):
    return workspace.study(request.param, CASES[request.param], resolution=BIN)


def base(study, at):
    return Region(study.region.chrom, int(at), int(at) + 1)


def factors(study, trials):
    """For each edit, with one place and some partners: by what factor each of those contacts changes."""
    predictor, wanted = study.predictor, []
    for edit, at, partners in trials:
        ends = np.sort([np.full(len(partners), at // BIN), np.sort(partners) // BIN], axis=0)
        wanted += [(predictor.contacts([base(study, at)], edits).paths[0], *ends) for edits in ([], [edit])]
    found = predictor.at_each(wanted)
    return np.array(found[1::2]) / np.array(found[::2])


def around(at):
    return at + np.array([-900, -300, -100, -40, -20, 20, 40, 100, 300, 900]) * 1000


def test_silencing_a_gene_never_raises_its_promoters_contacts_and_activating_it_never_lowers_them(study):
    tracks, region = study.predictor.tracks, study.region
    genes = tracks.genes.overlapping(region.start, region.end)
    genes = genes[genes.expression > tracks.typical_expression / 2][::3][:20]

    def when_times(factor):
        rows = zip(genes.name, genes.start, genes.end, genes.expression, genes.promoter, strict=True)
        return factors(
            study,
            [
                (GeneChange(name, Region(region.chrom, start, end), level * factor), at, around(at))
                for name, start, end, level, at in rows
            ],
        )

    silenced, activated = when_times(0), when_times(20)
    assert silenced.max() <= 1 + 1e-6
    assert activated.min() >= 1 - 1e-6
    assert silenced.mean() < 0.995 < 1.003 < activated.mean()


def test_removing_an_enhancers_marks_never_raises_its_contacts(workspace, mirror):
    study = workspace.study("k562", CASES["k562"], resolution=BIN)
    peaks = study.predictor.tracks.marks["H3K27ac"].clipped(study.region.start, study.region.end)
    middles = ((peaks.start + peaks.end) // 2)[np.argsort(-peaks.value)[:12]]
    for mark in (*enhancer_marks(study.sample.marks), "RAD21"):
        removals = [TrackChange(mark, Region("chr20", at - 10_000, at + 10_000), 0) for at in middles.tolist()]
        removed = factors(study, [(edit, at, around(at)) for edit, at in zip(removals, middles, strict=True)])
        assert removed.max() <= 1 + 1e-6
        assert removed.mean() < 0.995


def lone_facing_sites(study):
    """Strong sites with no neighbour, each with the next strong site that faces it."""
    sites = study.predictor.tracks.sites.within(study.region.start, study.region.end)
    gaps = np.diff(sites.position, prepend=0, append=2**40)
    lone, strong = np.minimum(gaps[:-1], gaps[1:]) > 25_000, (sites.strength > 0.75) & (sites.strand != 0)
    sites, lone = sites[strong], lone[strong]
    facing = (sites.strand[:-1] > 0) & (sites.strand[1:] < 0) & (np.diff(sites.position) > 80_000)
    pairs = [(row + end, row + 1 - end) for row in np.flatnonzero(facing) for end in (0, 1) if lone[row + end]]
    return sites.position[np.array(pairs[:20])]


@pytest.mark.parametrize("kind", ["ctcf-del", "ctcf-flip"])
def test_removing_or_flipping_a_site_about_halves_the_loop_that_it_faces(study, kind):
    trials = [(SiteChange(kind, base(study, at)), at, [partner]) for at, partner in lone_facing_sites(study)]
    left = factors(study, trials)
    assert len(left) >= 10
    assert left.max() < 0.9
    assert 0.35 < np.median(left) < 0.65


def test_a_new_site_nearly_always_insulates(study):
    places = np.linspace(study.region.start, study.region.end, 20).astype(int)
    trials = [
        (NewSite(base(study, at), strand, 99), at - 100_000, [at + 100_000]) for at in places for strand in (1, -1)
    ]
    across = factors(study, trials)
    assert (across < 1).mean() >= 0.9
    assert np.median(across) < 0.95


def test_a_new_site_brings_cohesin_with_it(workspace, mirror):
    study = workspace.study("k562", CASES["k562"], resolution=BIN)
    at = 40_000_000
    tracks = NewSite(base(study, at), 1, 99).apply(study.predictor.tracks)
    without_cohesin = replace(tracks, sites=replace(tracks.sites, is_new=np.array(False)))
    left = np.arange(at // BIN - 15, at // BIN - 5)
    new, bare = (study.model.predict(one, BIN, left, left + 20).mean() for one in (tracks, without_cohesin))
    assert new < 0.97 * bare


def test_the_model_prefers_neither_left_nor_right(study):
    tracks, (left, right) = study.predictor.tracks, np.array(study.region.bins(BIN)[:400]) + np.array([[0], [45]])
    last = 30_000
    turned = tracks.moved(-1, (last + 1) * BIN - 1)
    backward = study.model.predict(turned, BIN, last - right[::-1], last - left[::-1])[::-1]
    assert np.abs(np.log(backward / study.model.predict(tracks, BIN, left, right))).mean() < 0.001
