"""Files of variants on a sample: lifted, screened, and applied together."""

import json
from pathlib import Path

import pytest

from explorer import InputError, View, Workspace, read_variants, screen
from explorer.jobs import screen as screening

FILES = Path(__file__).parents[1] / "formats" / "files"
SIMULATED = "epha4-simulated"
HEADER = "#CHROM POS ID REF ALT QUAL FILTER INFO FORMAT S"


@pytest.fixture
def vcf(file):
    return lambda *rows: file("\n".join([HEADER, *rows]).replace(" ", "\t"), "a.vcf")


def edits(listed):
    return [str(call.variant).replace(",", "") if call.variant else call.not_modelled for call in listed]


def test_variants_are_lifted_both_ways_by_header_option_or_accession(mirror, workspace, file):
    on_hg19, on_hg38 = "del:chr2:221278232-223014332@het", "del:chr2:220413511-222149613@het"
    listed = read_variants(workspace, "k562", FILES / "hg38_nocontig.vcf")
    assert (edits(listed), listed.notes) == ([on_hg19], ["The variants were lifted from hg38 to hg19."])
    table = file(f"name\tedit\na\t{on_hg19}\nb\tchr2:g.221278233_223014332del@het\n", "a.tsv")
    assert edits(read_variants(workspace, "k562-hg38", table, variants_assembly="GRCh37")) == [on_hg38] * 2
    for text in ("arr[GRCh38] 2q36.1(220413512_222149613)x1", "NC_000002.12:g.220413512_222149613del@het"):
        assert workspace.catalog.is_edit(text)
        assert workspace.catalog.edit(workspace.sample("k562"), text) == listed.calls[0].variant


def test_a_file_from_another_genome_is_refused(workspace):
    with pytest.raises(InputError, match="no chain lifts variants from hg38"):
        read_variants(workspace, SIMULATED, FILES / "hg38_nocontig.vcf")
    with pytest.raises(InputError, match="is not on mm9"):
        read_variants(workspace, SIMULATED, FILES / "family.bcf", variants_assembly="mm9")


def test_every_record_of_the_manta_file_is_kept_and_nearly_all_fit_the_genome(mirrored, workspace):
    listed = read_variants(workspace, "k562-hg38", mirrored("*manta*.vcf"))
    assert sum(len(call.records) or 1 for call in listed) == 1548
    refused = [call for call in listed if call.filter == "PASS" and not call.variant]
    assert [call.not_modelled.partition(" ")[2] for call in refused] == ["is not a chromosome of hg38"] * 2
    for variant in filter(None, (call.variant for call in listed)):
        assert workspace.catalog.edit(listed.sample, str(variant)) == variant


def test_a_translocation_is_screened_with_its_partner_and_its_link_opens(mirror, workspace, file):
    edit = "tra:chr3:36969141:chr14:29745315@het"
    table = screen(workspace, "k562", file(f"name,edit\nt,{edit}\nbad,del:chr3\tx\n", "a.csv"), resolution="50kb")
    assert table.disruption[0] > 0.5
    assert table.not_modelled.isna().tolist() == [True, False]
    view = View.from_link(table.link[0])
    assert list(
        workspace.study(view.sample, view.region, edits=view.edits, resolution="50kb").between_chromosomes()
    ) == ["chr14"]


def test_only_a_base_change_in_a_motif_needs_a_prediction(file, vcf, monkeypatch):
    peaks, motifs = file("chr1\t5000\t5300\n"), file("chr1\t5100\t5119\tm\t14\t+\n", "motifs.bed")
    workspace, position, predicted = Workspace(), 5105, []
    sample = workspace.sample(assembly="mm39", ctcf=peaks, motifs=motifs)
    monkeypatch.setattr(screening, "disruption", lambda _, variant: predicted.append(variant) or {"disruption": 1.0})
    rows = (f"chr1 {at} {name} C A . . . GT 0/1" for name, at in (("beside", position + 40), ("inside", position)))
    table = screen(workspace, sample, vcf(*rows))
    assert dict(zip(table.name, table.disruption, strict=True)) == {"inside": 1, "beside": 0}
    assert [variant.rescored[0][1] < 1 for variant in predicted] == [True]


def test_a_study_takes_the_carried_variants_together(run, vcf):
    path = vcf(
        "chr1 76400000 a N <DEL> . PASS END=77000000 GT 1|0",
        "chr1 76500000 b N <INV> . PASS END=76600000 GT 1|0",
        "chr1 76500000 c N <INV> . PASS END=76700000 GT 0/1",
        "chr1 77800000 d N <DEL> . PASS END=78000000 GT 0|1",
        "chr1 77100000 e N <DEL> . PASS END=77200000 GT 0/0",
        "chr1 77100000 f A G . PASS . GT 1/1",
    )
    printed = run(f"effect --sample {SIMULATED} --region chr1:75-79Mb --resolution 50kb --json --variants", path)
    assert json.loads(printed.out)["edits"] == [
        *("del:chr1:76400000-77000000@het", "inv:chr1:76500000-76700000@het2", "del:chr1:77800000-78000000@het2")
    ]
    assert all(why in printed.err for why in ("is not carried", "does not fit", "touches no CTCF motif"))
    assert "--variants" in run(f"effect --sample {SIMULATED} --region Pax3 --edit DelB --vcf-sample S", status=2).err


def test_of_too_many_variants_those_near_the_region_or_brought_near_it_are_kept(workspace, file):
    rows = [(start, start + 100) for start in range(10**6, 2 * 10**6, 4000)]
    rows += [(79_000_000, 150_000_000), (151_000_000, 151_000_100)]
    listed = read_variants(workspace, SIMULATED, file("".join(f"chr1\t{a}\t{b}\tDEL\n" for a, b in rows)))
    kept, notes = listed.together("chr1:75-79Mb")
    assert [(edit.region.start, edit.region.end) for edit in kept] == rows[-2:]
    assert "Left out 250: it is too far from the region to matter." in notes
    with pytest.raises(InputError, match="Choose a smaller `region`"):
        listed.together("chr1")


@pytest.mark.parametrize(("left", "right"), [(0, 30), (30, 30), (5000, 0)])
def test_an_inversion_that_repeats_its_ends_is_still_inverted(workspace, left, right):
    edit = f"bnd:chr1:{76_000_000 + left}:+:chr1:77000000:+/chr1:76000000:-:chr1:{77_000_000 - right}:-"
    study = workspace.study(SIMULATED, "chr1:75-79Mb", edits=[edit])
    (path,) = study.predictor.genotype(study.edits).haplotypes[0].paths
    assert [(one.start, one.end) for one in path if one.strand < 0] == [(76_000_000, 77_000_000)]
