"""Work on a whole genome: one of many contigs, one that the model covers in part, and one that waits for a cluster."""

import cooler
import numpy as np
import pandas as pd
import pytest

from explorer.errors import InputError
from explorer.formats import map_writers
from explorer.formats.map_readers import open_map
from explorer.jobs import genome
from explorer.jobs.runner import work_folder
from explorer.progress import reporting_to


@pytest.fixture
def draft(workspace, file):
    """Thirty contigs with peaks, of two hundred."""
    sizes = file("".join(f"s{number}\t60000\n" for number in range(200)), "draft.sizes")
    peaks = file("".join(f"s{number}\t{1500 * number}\t{1500 * number + 300}\n" for number in range(30)))
    return genome.genome_studies(workspace, workspace.sample(assembly=str(sizes), ctcf=str(peaks)), "default", "10kb")


def test_small_contigs_share_a_part_and_keep_their_own_values(draft, tmp_path):
    path, parts = tmp_path / "a.cool", []
    with reporting_to(lambda *_: parts.append(len(list(work_folder(path).glob("*.npz"))))):
        genome.write_prediction(draft, path)
    assert max(parts) == 1
    for study in draft[::13]:
        written = cooler.Cooler(str(path)).matrix().fetch(study.region.chrom)
        np.testing.assert_array_equal(written, np.nan_to_num(study.predicted.dense()))


def test_a_hic_file_of_a_draft_lists_the_filled_contigs_up_to_a_limit(draft, tmp_path, monkeypatch):
    draft[7].save(tmp_path / "a.hic")
    assert list(open_map(tmp_path / "a.hic", draft[7].sample.assembly, None).chroms) == ["s7"]
    monkeypatch.setattr(map_writers, "_MOST_CONTIGS_IN_HIC", 20)
    with pytest.raises(InputError, match="30 contigs"):
        genome.write_prediction(draft, tmp_path / "b.hic")
    assert not work_folder(tmp_path / "b.hic").exists()


def test_a_cluster_with_no_workers_yet_is_waited_for(draft, tmp_path):
    distributed = pytest.importorskip("distributed")
    quiet = {"dashboard_address": "127.0.0.1:0", "dashboard": False}
    local = {"host": "127.0.0.1", "protocol": "tcp", "dashboard_address": None, "scheduler_kwargs": quiet}
    with (
        distributed.LocalCluster(n_workers=0, processes=False, **local) as cluster,
        reporting_to(lambda task, _: task.startswith("Waiting") and cluster.scale(1)),
    ):
        genome.write_prediction(draft[:3], tmp_path / "a.cool", cluster.scheduler_address)
    assert cooler.Cooler(str(tmp_path / "a.cool")).info["nnz"] == 3 * 15


def test_transfer_goes_on_past_a_chromosome_with_no_map(run, file):
    run("train --sample hba1-simulated-b --chroms chr16 --recipe transfer --resolution 100kb -o copy.npz")
    peaks = file("chr1\t100000\t100300\nchr16\t1000000\t1000300\nchr16\t2000000\t2000300\n")
    options = "--sample hba1-simulated --model copy.npz --resolution 100kb --ctcf", peaks
    assert "no map of them to copy: chr1." in run("predict -o a.cool", *options).err
    written = cooler.Cooler("a.cool")
    assert written.info["nnz"] == len(written.pixels().fetch("chr16")) > 0
    assert "chr1." in written.info["metadata"]["notes"][-1]
    variants = file("chr1\t90000\t200000\tfirst\tDEL\nchr16\t900000\t1200000\tsecond\tDEL\n", "variants.bed")
    run("screen -o a.tsv", variants, *options)
    reasons = pd.read_csv("a.tsv", sep="\t", comment="#", index_col="name").not_modelled
    assert "no map of chr1." in reasons["first"]
    assert pd.isna(reasons["second"])
