import numpy as np
import pandas as pd
import pytest

from explorer.errors import InputError
from explorer.samples.motifs import ctcf_matrix
from explorer.workspace import Workspace
from tests.helpers import PEAKS, assert_same_map


@pytest.fixture
def own(simulated, file):
    """Predicts from the simulated peaks after `change`, with nothing else."""
    peaks = pd.read_csv(simulated.sample.entry.ctcf, sep="\t", header=None)

    def study(change=lambda rows: rows, assembly="mm39", **files):
        workspace = Workspace()
        sample = workspace.sample(
            assembly=assembly, ctcf=file(change(peaks).to_csv(sep="\t", header=False, index=False)), **files
        )
        found = workspace.study(sample, "chr1:75-79Mb", resolution="25kb")
        _ = found.predicted
        return found

    return study


def test_names_order_and_signal_scale_do_not_change_the_prediction(own):
    def another_labs(rows):
        return rows.replace({0: {"chr1": "1", "chr17": "17", "chr19": "19"}}).sample(frac=1, random_state=0)

    assert_same_map(own(another_labs).predicted, own().predicted)
    assert_same_map(
        own(lambda rows: rows.apply(lambda column: 1000 * column**3 if column.name == 4 else column)).predicted,
        own().predicted,
    )


def test_one_chromosomes_peaks_give_nearly_the_same_prediction(own):
    ratio = np.log(own(lambda rows: rows[rows[0] == "chr1"]).predicted.values / own().predicted.values)
    assert np.nanmean(abs(ratio)) < 0.05


def test_bed3_works_and_says_what_it_lacks(own):
    notes = " ".join(own(lambda rows: rows[[0, 1, 2]]).notes())
    assert "no signal" in notes
    assert "lacks CTCF orientation" in notes


def test_peaks_of_another_genome_are_refused(own, file):
    with pytest.raises(InputError, match=r"it has chr1, .* has 2L, 2R"):
        Workspace().sample(assembly=file("2L\t9000000\n2R\t9000000\n", "fly.sizes"), ctcf=file(PEAKS)).tracks("2L")
    with pytest.raises(InputError, match=r"file\.bed is not on short.*past that chromosome's end"):
        own(assembly=file("chr1\t76000000\n", "short.sizes"))


def test_a_chain_lifts_a_track_and_its_strands(file):
    chain = file("chain 1 chr1 10000 + 0 10000 chr2 50000 - 0 10000 1\n10000\n\n", "a.chain")
    sample = Workspace().sample(assembly="mm39", ctcf=file("chr1\t1000\t1200\tp\t5\t+\n"), chain=chain)
    sites = sample.tracks("chr2").sites
    assert (sites.position.tolist(), sites.strand.tolist()) == ([48_900], [-1])


def test_a_peak_takes_the_strand_of_its_best_motif(file):
    motifs = file("chr1\t1010\t1029\tm\t9\t+\nchr1\t1100\t1119\tm\t14\t-\nchr1\t1100\t1119\tm\t14\t-\n", "motifs.bed")
    assert Workspace().sample(assembly="mm39", ctcf=file(PEAKS), motifs=motifs).tracks(
        "chr1"
    ).sites.strand.tolist() == [-1, 0]


def test_motifs_are_found_on_both_strands_of_a_fasta(file):
    motif = "".join("ACGT"[base] for base in ctcf_matrix()[:, :4].argmax(axis=1))
    reverse = motif[::-1].translate(str.maketrans("ACGT", "TGCA")).lower()
    fasta = file(">1\n" + "".join(("A" * 50 + word).ljust(1000, "N") for word in (motif, "", reverse)) + "\n", "toy.fa")
    peaks = file("chr1\t0\t200\nchr1\t1000\t1200\nchr1\t2000\t2200\n")
    sample = Workspace().sample(assembly=file("chr1\t3000\n", "toy.sizes"), ctcf=peaks, fasta=fasta)
    assert sample.tracks("chr1").sites.strand.tolist() == [1, 0, -1]
    assert not fasta.with_suffix(".fa.fai").exists()


def test_the_share_of_genes_matched_is_reported(own, simulated):
    entry = simulated.sample.entry
    assert any(
        "Expression matched 100%" in note for note in own(genes=entry.genes, expression=entry.expression).notes()
    )


def test_a_promoter_is_not_confused_with_its_antisense_neighbours(file):
    genes = file("chr1\t100\t500\tAnti\t0\t+\nchr1\t100\t900\tAbc\t0\t-\n", "genes.bed")
    assert Workspace().sample(assembly="mm39", ctcf=file(PEAKS), genes=genes).point("Abc").start == 899


def test_a_known_genome_is_recognised_by_its_lengths(file):
    workspace = Workspace()
    sample = workspace.sample(
        assembly=file("1\t249250621\n19\t59128983\n", "b37.sizes"),
        ctcf=file(PEAKS),
        motifs=file("1\t1010\t1029\tm\t9\t+\n", "m.bed"),
    )
    assert not workspace.study(sample, "19:5-6Mb").held_out
