from pathlib import Path

import cooler
import pandas as pd
import pytest

from explorer import View, screen
from explorer.jobs import genome
from explorer.plots.scene import Scene
from explorer.progress import reporting_to

VCF = """##fileformat=VCFv4.2
#CHROM\tPOS\tID\tREF\tALT\tQUAL\tFILTER\tINFO
1\t76392403\tDelB\tN\t<DEL>\t.\tPASS\tSVTYPE=DEL;END=78064264
1\t76392403\tDelBs\tN\t<DEL>\t.\tPASS\tSVLEN=-1469996
1\t76500000\t=tiny\tACGT\tA\t.\tPASS\t.
1\t74786262\tInvF\tN\t<INV>\t.\tPASS\tEND=75902132
1\t77800000\tDup\tN\t<DUP:TANDEM>\t.\tLowQual\tEND=78000000
1\t100\tJoin\tC\tC[2:500[\t.\tPASS\tSVTYPE=BND
1\t100\tHuge\tN\t<DEL>\t.\tPASS\tEND=900000000
Un\t100\tLost\tN\t<DEL>\t.\tPASS\tEND=900
"""
PREDICT = "predict --sample epha4-simulated --resolution 50kb"


@pytest.fixture
def vcf(tmp_path):
    (tmp_path / "variants.vcf").write_text(VCF)
    return tmp_path / "variants.vcf"


def test_variants_are_ranked_and_none_is_dropped(workspace, vcf):
    table = screen(workspace, "epha4-simulated", vcf).set_index("name")
    assert table.disruption["DelB"] > table.disruption["DelBs"] > 100 * table.disruption["=tiny"]
    assert table.genes_gaining["DelB"].startswith("Pax3")
    assert table.not_modelled.dropna().index.tolist() == ["Dup", "Join", "Huge", "Lost"]
    opened = Scene.of(workspace, View.from_link(table.link["DelB"]))
    assert opened.study.mutant[0] == "DelB"


def test_an_interrupted_prediction_resumes_where_it_stopped(workspace, tmp_path, monkeypatch):
    monkeypatch.setattr(genome, "_PAIRS_A_JOB", 10_000)
    study, shares = workspace.study("epha4-simulated", "chr1:73-79Mb"), []

    def interrupt(_, share):
        if share > 0.5:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt), reporting_to(interrupt):
        genome.write_prediction([study], tmp_path / "a.cool")
    assert not (tmp_path / "a.cool").exists()
    with reporting_to(lambda _, share: shares.append(share)):
        genome.write_prediction([study], tmp_path / "a.cool")
    assert shares[0] > 0.5
    assert cooler.Cooler(str(tmp_path / "a.cool")).pixels()[:]["count"].tolist() == study.predicted.pairs()[2].tolist()
    assert [path.name for path in tmp_path.iterdir()] == ["a.cool"]


def test_a_damaged_part_is_predicted_again(simulated, tmp_path):
    def interrupt(*_):
        raise KeyboardInterrupt

    study = simulated.varied(bin_size=100_000)
    with pytest.raises(KeyboardInterrupt), reporting_to(interrupt):
        genome.write_prediction([study], tmp_path / "a.cool")
    (part,) = tmp_path.glob(".*/*.npz")
    part.write_bytes(part.read_bytes()[:100])
    genome.write_prediction([study], tmp_path / "a.cool")
    assert cooler.Cooler(str(tmp_path / "a.cool")).pixels()[:]["count"].tolist() == study.predicted.pairs()[2].tolist()


def test_a_cluster_gives_identical_output(run, vcf, monkeypatch):
    monkeypatch.setattr(genome, "_PAIRS_A_JOB", 200_000)  # one chromosome is then split, and shares a part with another
    distributed = pytest.importorskip("distributed")
    with distributed.LocalCluster(
        n_workers=1,
        threads_per_worker=2,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0", "dashboard": False},
    ) as cluster:
        for name, where in (("here", ""), ("there", f"--scheduler {cluster.scheduler_address}")):
            run(PREDICT, f"-o {name}.cool", where)
            run("screen --sample epha4-simulated", vcf, f"-o {name}.tsv", where)
        assert cluster.scheduler.n_tasks >= 4
    pd.testing.assert_frame_equal(cooler.Cooler("here.cool").pixels()[:], cooler.Cooler("there.cool").pixels()[:])
    assert Path("here.tsv").read_text() == Path("there.tsv").read_text()
    assert "'=tiny" in Path("here.tsv").read_text()
