import json
from pathlib import Path

import numpy as np
import pytest

from explorer import InputError, screen
from explorer.verdict.background import Kind

PAX3, PARTS = "del:chr2:221278232-223014332", ["copy_number", "activity", "closeness", "folding"]


@pytest.fixture
def verdict(workspace, mirror):
    def of(*edits, sample="human-limb", region=None, **settings):
        region = region or workspace.surroundings(workspace.sample(sample), edits[0])
        return workspace.study(sample, region, edits=edits, **settings).verdict

    return of


def row(verdict, gene):
    return verdict.genes.set_index("gene").loc[gene]


def test_neither_the_window_nor_the_bin_size_matters(verdict):
    near, far = verdict(PAX3, region="PAX3", resolution="5kb"), verdict(PAX3, region="chr5:1-2Mb", resolution="50kb")
    assert near.genes.equals(far.genes)
    assert near.what_happens().startswith("PAX3 stands out")


@pytest.mark.parametrize(
    ("sample", "gene", "harmful", "milder"),
    [
        ("limb", "Pax3", "DelB", "DelBs"),
        ("human-limb", "KCNJ2", "dup:chr17:68020547-70038208", "dup:chr17:68178000-69967000"),
        ("human-limb", "PAX3", PAX3, "del:chr2:221278232-222780000"),
    ],
)
def test_published_pairs_of_variants_come_in_the_right_order(verdict, sample, gene, harmful, milder):
    assert row(verdict(harmful, sample=sample), gene).score > row(verdict(milder, sample=sample), gene).score


def test_it_names_the_enhancers_and_the_boundary_that_went(verdict):
    delb = verdict("DelB", sample="limb")
    (link,) = delb.enhancers("Pax3", largest=1)
    assert link.name.startswith("mm10")
    assert 77_862_399 < link.boundary.middle < 78_064_264  # what DelB removes and DelBs keeps
    assert "human gene" in " ".join(delb.missing())


@pytest.mark.parametrize(
    ("edit", "mechanism"),
    [
        ("del:chr2:223.06-223.17Mb", "deleted"),
        ("inv:chr2:223.1-223.2Mb", "broken"),
        ("dup:chr2:210-235Mb", "extra copy"),
        ("gene:PAX3=0", "turned down"),
    ],
)
def test_the_mechanisms_are_told_apart_and_the_parts_add_up(verdict, edit, mechanism):
    found = verdict(f"{edit}@het")
    genes = found.genes
    assert row(found, "PAX3").mechanism == mechanism
    np.testing.assert_allclose(genes[PARTS].sum(axis=1), genes.log2_change, atol=1e-9)
    assert row(found, "PAX3").score == pytest.approx(row(verdict(edit), "PAX3").score)


def test_scaling_a_mark_is_activity_and_not_closeness(verdict):
    hba1 = row(verdict("track:H3K27ac:chr16:150-175kb=0", sample="k562"), "HBA1")
    assert hba1.activity < -0.2
    assert (hba1.closeness, hba1.mechanism) == (pytest.approx(0, abs=1e-9), "loses enhancers")


def test_the_largest_change_is_shown_even_if_it_is_a_loss(verdict):
    assert "LMNB1" in set(verdict("del:chr5:125385805-126043053", sample="nhek").notable_genes.gene)


def test_a_common_variant_is_recognised_and_no_gene_stands_out(verdict):
    common = verdict("del:chr2:221882700-221883170@het")
    assert common.sentences().startswith("No gene stands out.")
    assert common.common.frequency > 0.1
    assert common.percentile == 0
    assert verdict("inv:chr2:221882700-221883170").common is None


@pytest.mark.parametrize("kind", [Kind("del", 10**6), Kind("ins", 1000), Kind("tra"), Kind("ctcf-del")], ids=str)
def test_random_variants_are_of_their_kind_and_always_the_same(workspace, mirror, kind):
    drawn = kind.at_random(workspace.sample("k562"), 20)
    assert drawn == kind.at_random(workspace.sample("k562"), 20)
    assert {Kind.of([variant]) for variant in drawn} == {kind}
    assert len({variant.regions[0].chrom for variant in drawn}) > 5


def test_effect_screen_and_report_give_the_same_verdict(run, verdict, workspace, file):
    expected, options = verdict(PAX3), f"--sample human-limb --edit {PAX3} --resolution 50kb --versus human-brain"
    found = json.loads(run("effect", options, "--json").out)
    (ranked,) = screen(workspace, "human-limb", file(f"name\tedit\nv\t{PAX3}\n", "v.tsv")).itertuples()
    assert (found["score"], found["percentile"]) == pytest.approx((expected.score, expected.percentile))
    assert (ranked.score, ranked.percentile) == pytest.approx((expected.score, expected.percentile))
    assert ranked.genes.split() == [gene["gene"] for gene in found["genes"][:10]]
    assert found["tissues"]["Embryonic limb"]["PAX3"] > 5 * found["tissues"]["Fetal brain"]["PAX3"]
    run("report", options, "-o report.html")
    page = Path("report.html").read_text()
    assert expected.sentences() in page
    assert page.count("src=") == page.count('src="data:') == page.count("href=") == 1


def test_a_genome_with_only_peaks_says_what_it_lacks(workspace, file):
    sample = workspace.sample(assembly="mm39", ctcf=file("chr1\t5000000\t5000300\n"))
    verdict = workspace.study(sample, "chr1:4-6Mb", edits=["del:chr1:4.9-5.1Mb"]).verdict
    assert verdict.sentences().startswith("No gene stands out.")
    assert "No genes are known for this sample." in verdict.missing()
    assert verdict.notable_genes.empty
    with pytest.raises(InputError, match="not mm39"):
        verdict.beside([workspace.sample("epha4-simulated")])
