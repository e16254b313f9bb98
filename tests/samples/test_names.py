from pathlib import Path

import pytest

from explorer.errors import InputError
from explorer.genome.region import Region
from explorer.samples.assemblies import load_assembly
from explorer.workspace import Workspace
from tests.helpers import PEAKS

FILES = Path(__file__).parents[1] / "formats" / "files"


def test_refseq_names_belong_to_one_assembly(file):
    own = {"ctcf": file(PEAKS), "genes": FILES / "ncbi.gff"}
    assert Workspace().sample(assembly="hg38", **own).locate("OR4F5") == Region("chr1", 65_418, 71_585)
    with pytest.raises(InputError, match=r"NC_000001\.11 is hg38's chr1"):
        Workspace().sample(assembly="hg19", **own).locate("OR4F5")


def test_t2t_is_a_human_assembly():
    assembly = load_assembly("T2T")
    assert (assembly.name, assembly.species, assembly.find("NC_060925.1")) == ("hs1", "human", "chr1")


def test_a_bigwig_of_another_assembly_is_refused_though_no_model_reads_it():
    with pytest.raises(InputError, match="138,394,717 bp long, and hg19's is 141,213,431"):
        Workspace().sample("imr90", tracks={"H3K27ac": FILES / "hg38_chr9.bw"})


@pytest.mark.parametrize(
    ("text", "start", "end"),
    [
        ("2q36.1", 221_500_000, 225_200_000),
        ("chr2q36", 221_500_000, 231_000_000),
        ("2q35-q36.1", 215_300_000, 225_200_000),
        ("2p", 0, 93_300_000),
    ],
)
def test_cytobands_are_regions(workspace, text, start, end):
    assert workspace.sample("k562").window(text) == Region("chr2", start, end)


def test_an_unknown_band_gets_near_matches(workspace):
    with pytest.raises(InputError, match=r"Did you mean q3"):
        workspace.sample("k562").window("2q39")


def test_genes_have_todays_symbols_and_answer_to_the_old(workspace, mirror):
    sample = workspace.sample("k562")
    names = {sample.gene(name)["name"] for name in ("ASIC4", "accn4", "BNAC4", "ENSG00000072182.12")}
    assert names == {"ASIC4"}
    assert "WHRN" in sample.tracks("chr9").genes.name
    assert str(workspace.catalog.edit(sample, "gene:DFNB31=0")) == "gene:WHRN=0"
    assert workspace.sample("limb").window("1qC4").chrom == "chr1"
