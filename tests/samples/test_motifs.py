import numpy as np
import pytest

from explorer import InputError, Workspace
from explorer.genome.region import Region
from explorer.genome.variants import Rearrangement, SequenceChange
from explorer.samples.motifs import ctcf_matrix, motif_scores

BEST, WORST = ("".join("ACGT"[base] for base in pick(ctcf_matrix()[:, :4], axis=1)) for pick in (np.argmax, np.argmin))
CORE = int(np.ptp(ctcf_matrix()[:, :4], axis=1).argmax())
COMPLEMENT = str.maketrans("ACGT", "TGCA")
BROKEN = BEST[:CORE] + WORST[CORE] + BEST[CORE + 1 :]
# A motif on each strand, in a peak, and a broken one outside any.
SEQUENCE = "".join(("A" * 100 + word).ljust(100_000, "A") for word in (BEST, BEST[::-1].translate(COMPLEMENT), BROKEN))


@pytest.fixture(scope="module")
def edit(tmp_path_factory):
    folder, workspace = tmp_path_factory.mktemp("toy"), Workspace()
    files = {
        "assembly": f"chr1\t{len(SEQUENCE)}\n",
        "ctcf": "chr1\t0\t400\tp\t5\nchr1\t100000\t100400\tp\t7\n",
        "motifs": "chr1\t100\t119\tm\t20\t+\nchr1\t100100\t100119\tm\t20\t-\n",
        "fasta": f">chr1\n{SEQUENCE}\n",
    }
    for name, text in files.items():
        (folder / name).write_text(text)
    samples = {
        source: workspace.sample(**{name: folder / name for name in ("assembly", "ctcf", source)})
        for source in ("motifs", "fasta")
    }
    return lambda source, variant: workspace.study(samples[source], "chr1", edits=[variant])


def change(at, alternative, length=1):
    return SequenceChange(Region("chr1", at, at + length), SEQUENCE[at : at + length], alternative)


@pytest.mark.parametrize("source", ["motifs", "fasta"])
def test_a_base_change_scales_binding_by_the_change_in_motif_score(edit, source):
    lost = motif_scores(BROKEN, 1)[0] - motif_scores(BEST, 1)[0]
    forward = edit(source, change(100 + CORE, WORST[CORE]))
    reverse = edit(source, change(100_118 - CORE, WORST[CORE].translate(COMPLEMENT)))
    assert forward.edits[0].rescored == ((109, pytest.approx(2 ** (lost / 3))),)
    assert reverse.edits[0].rescored == ((100_109, pytest.approx(2 ** (lost / 3))),)
    assert forward.predicted.at(0, 10) < forward.wild_type.predicted.at(0, 10)
    beside = edit(source, change(130, "C"))
    np.testing.assert_array_equal(beside.predicted.values, beside.wild_type.predicted.values)


def test_with_the_sequence_an_indel_is_scored_and_a_new_motif_is_found(edit):
    assert edit("fasta", Rearrangement("del", Region("chr1", 108, 110))).edits[0].rescored[0][1] < 0.2
    assert edit("motifs", change(109, "TT", 0)).edits[0].rescored[0][1] < 0.2
    created = edit("fasta", change(200_100 + CORE, BEST[CORE])).edits[0].created
    assert (created.region.start, created.strand) == (200_109, 1)
    with pytest.raises(InputError, match="has A there"):
        edit("fasta", SequenceChange(Region("chr1", 50, 51), "G", "T"))
