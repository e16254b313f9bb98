import json
import subprocess
import sys
from pathlib import Path

import cooler
import numpy as np
import pandas as pd
import pytest

from explorer import Model, View

EPHA4 = "--sample epha4-simulated --region chr1:75-79Mb"


def pixels(name):
    return cooler.Cooler(name).pixels()[:].set_index(["bin1_id", "bin2_id"])["count"]


def test_help_imports_nothing_heavy():
    program = "import sys, explorer.cli; print(sorted({'numpy', 'numba', 'panel', 'pandas'} & set(sys.modules)))"
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "[]\n"


def test_predict_writes_every_pair_but_the_deleted_ones_and_says_what_it_is(run):
    printed = run("predict", EPHA4, "--edit DelB -o out.cool")
    written, record = pixels("out.cool"), cooler.Cooler("out.cool").info["metadata"]
    kept = 400 - 166  # the two bins that the breakpoints cut are partly left
    assert len(written) == kept * (kept - 1) // 2
    assert written.min() > 0
    assert (record["data"], record["edits"]) == ("Simulated", ["del:chr1:76392403-78064264"])
    assert "Simulated" in printed.err
    assert [path.name for path in Path().iterdir()] == ["out.cool"]


def test_explain_matches_predict_and_adds_up(run):
    run("predict", EPHA4, "--edit DelB -o out.cool")
    found = json.loads(run("explain --sample epha4-simulated --edit DelB chr1:75,803,000 Pax3 --json").out)
    assert found["predicted"] == pytest.approx(pixels("out.cool")[7580, 7819], rel=1e-6)
    assert found["baseline"] + sum(found["contributions"].values()) == pytest.approx(np.log(found["predicted"]))
    assert found["measured"] > 0


def test_explain_prints_the_path_of_the_tree_asked_for(run):
    command = "explain --sample epha4-simulated chr1:75,803,000 Epha4"
    assert "threshold" not in run(command).out
    for tree in (1, 7):
        found = json.loads(run(command, f"--tree {tree} --json").out)
        printed = run(command, f"--tree {tree}").out.partition("threshold")[2].splitlines()[1:]
        assert [line.split()[0] for line in printed] == found["paths"][tree - 1]
        assert [step["feature"] for step in found["steps"]] == found["paths"][tree - 1]
    assert found["paths"][0] != found["paths"][6]


def test_a_fine_prediction_sums_into_coarser_bins(run):
    run("predict", EPHA4, "--resolution 5kb -o fine.cool")
    run("predict", EPHA4, "--resolution 5kb --sum-into 25kb -o coarse.cool")
    fine, coarse = pixels("fine.cool"), pixels("coarse.cool")
    sums = fine.groupby([fine.index.get_level_values(level) // 5 for level in (0, 1)]).sum()
    np.testing.assert_allclose(coarse, sums[coarse.index], rtol=1e-5)
    assert len(coarse) > 10_000


def test_a_trained_model_is_used_and_evaluated(run):
    run(
        "train --sample hba1-simulated --sample hba1-simulated-b --chroms chr17,19",
        "--recipe linear --ensemble --reach 500kb -o m",
    )
    assert len(Model.load(Path("m")).card.trained_on) == 2
    found = json.loads(
        run(
            "evaluate --sample hba1-simulated --region chr16 --model m --json",
            "--plot curves.svg --versus hba1-simulated-b",
        ).out
    )
    assert found["held_out"]
    assert found["auc"] > found["baselines"]["distance alone"]["auc"]
    assert "Simulated" in Path("curves.svg").read_text()
    assert "leaky" in run("evaluate --sample hba1-simulated --region chr16 --model m --split pairs").err


def test_call_scan_and_bicluster_write_their_files(run):
    run("call", EPHA4, "-o calls")
    bedpe = pd.read_csv("calls/predicted.interactions.bedpe", sep="\t", comment="#", header=None)
    assert (bedpe[1] < bedpe[4]).all()
    assert bedpe[12].max() < 0.05
    run("scan", EPHA4, "--pair chr1:75,803,000 Epha4 -o scan.bedgraph")
    track, *rows = (line for line in Path("scan.bedgraph").read_text().splitlines() if not line.startswith("#"))
    assert track.startswith("track type=bedGraph")
    assert {len(row.split("\t")) for row in rows} == {4}
    run("bicluster", EPHA4, "-k 3 -o clusters")
    assert set(pd.read_csv("clusters/pairs.tsv", sep="\t", comment="#").cluster) == {1, 2, 3}
    assert Path("clusters/biclusters.png").read_bytes().startswith(b"\x89PNG")
    genes = json.loads(run("effect", EPHA4, "--edit DelB --json").out)["genes"]
    assert [(one["gene"], one["mechanism"]) for one in genes[:2]] == [
        ("Epha4", "deleted"),
        ("Pax3", "adopts enhancers"),
    ]


def test_assays_ranks_ctcf_above_a_useless_track(run):
    Path("noise.bed").write_text(
        "".join(f"chr17\t{at}\t{at + 500}\t{at % 7 + 1}\n" for at in range(0, 9_000_000, 90_000))
    )
    run(
        "assays --sample hba1-simulated --track noise=noise.bed --chroms chr17,chr19 --held-out chr16 --rounds 1 -o out"
    )
    order = pd.read_csv("out/assays.tsv", sep="\t", comment="#").dataset.tolist()
    assert order.index("CTCF") < order.index("noise")


@pytest.mark.parametrize(
    ("suffix", "layout", "start"),
    [("svg", "squares", b"<?xml"), ("pdf", "triangles", b"%PDF"), ("png", "squares", b"\x89PNG")],
)
def test_figure_draws_a_saved_view_and_records_it(run, suffix, layout, start):
    view = View(
        sample="epha4-simulated",
        region="chr1:75-79Mb",
        edits=("DelB",),
        layout=layout,
        overlays=("domains", "interactions"),
        pair=(75_803_000, 78_197_000),
    )
    Path("view.json").write_text(view.to_json())
    run(f"figure view.json -o figure.{suffix}")
    content = Path(f"figure.{suffix}").read_bytes()
    assert content.startswith(start)
    assert b"del:chr1:76392403-78064264" in content


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("predict --sample k563 --region chr1 -o o.cool", "Did you mean k562"),
        (f"predict {EPHA4} -o o.txt", "End the name in"),
        (f"predict {EPHA4} --resolution 1kb -o o.cool", "from 5 kb to 100 kb"),
        (f"predict {EPHA4} --edit del:chr1:70-80Mb -o o.cool", "delete all of"),
        (f"predict {EPHA4} --edit del:chr99:1-2Mb -o o.cool", "chr99"),
        (f"predict {EPHA4} --edit DelX -o o.cool", "Did you mean DelB"),
        (f"predict {EPHA4} --model nowhere -o o.cool", "no file of that name"),
        ("predict --assembly hg19 --ctcf nowhere.bed --region chr1 -o o.cool", "nowhere.bed"),
        ("train --sample epha4-simulated --chroms chr5 -o m", "no measured map of chr5"),
        ("explain --sample epha4-simulated chr1:70Mb chr1:79Mb", "beyond the model's reach"),
        ("bicluster --sample epha4-simulated --region chr1 --resolution 5kb -k 1 -o o", "clusters"),
        ("predict --region chr1 -o o.cool", "Choose a --sample, or give your own with --assembly and --ctcf"),
        ("figure ?format=2 -o o.png", "Upgrade"),
    ],
)
def test_bad_input_gets_status_2_one_message_and_no_output(run, arguments, cause):
    assert cause in run(arguments, status=2).err.splitlines()[-1]
    assert not list(Path().iterdir())


def test_the_command_line_never_swaps_in_simulated_data(run, monkeypatch, tmp_path):
    monkeypatch.setenv("CONTACT_EXPLORER_CACHE", str(tmp_path / "empty"))
    monkeypatch.delenv("CONTACT_EXPLORER_MIRROR", raising=False)
    assert "unavailable" in run("predict --sample k562 --region chr16:0-2Mb -o o.cool", status=2).err


def test_fetch_prepares_a_mirror_that_is_enough(run, mirror, monkeypatch, tmp_path):
    run("fetch pappa --mirror copy")
    monkeypatch.setenv("CONTACT_EXPLORER_CACHE", str(tmp_path / "empty"))
    monkeypatch.setenv("CONTACT_EXPLORER_MIRROR", "copy")
    assert "ICE" in run("predict --sample imr90 --region PAPPA -o o.cool").err


def test_ctcf_peaks_alone_get_the_registrys_motifs_and_genes(run, mirrored):
    printed = run("predict --assembly hg19 --ctcf", mirrored("*HuvecCtcfUniPk*"), "--region hba1 -o o.cool").err
    assert "chr16:0-1227" in printed
    assert "lacks CTCF orientation" not in printed


def test_a_map_that_the_mirror_lacks_breaks_nothing(run, mirror):
    if list(mirror.rglob("chr9.5MB.NHEK*")):
        pytest.skip("this mirror has NHEK chr9")
    assert "is unavailable" in run("predict --sample nhek --region PAPPA -o o.cool").err
