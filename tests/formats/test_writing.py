"""What writers give, and what they leave behind when the disk is full or the process is killed."""

import subprocess
import sys

import cooler
import numpy as np
import pandas as pd
import pytest

from explorer.errors import InputError
from explorer.formats import cool, map_writers
from explorer.formats.files import atomic, check_writable, write_text
from explorer.formats.map_writers import write_bands
from explorer.genome.band import Band
from explorer.genome.region import Assembly

ON_A_FULL_DISK = """
import resource, signal
from pathlib import Path
import numpy as np
from explorer.errors import InputError
from explorer.formats.map_writers import write_bands
from explorer.genome.band import Band
from explorer.genome.region import Assembly
from explorer.formats import cool, hictk

band = Band("chr1", 10_000, 0, np.random.default_rng(0).random((300, 40), np.float32)).window(range(300))
signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
for path in map(Path, ["a.cool", "a.mcool", "a.hic"]):
    write = lambda: write_bands(path, Assembly("toy", {"chr1": 3_000_000}), 10_000, [band], {})
    write()
    old = path.read_bytes()
    for room in (0, 5000, len(old) // 2, len(old) - 100):
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, resource.RLIM_INFINITY))
        try:
            write()
        except InputError as error:
            print(error)
        resource.setrlimit(resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
        assert path.read_bytes() == old
"""
KILLED_WHILE_WRITING = """
import os, pathlib
from explorer.formats.files import atomic
with atomic(pathlib.Path("a.txt")) as scratch:
    scratch.write_text("half")
    os._exit(0)
"""


def random_band(chrom, bins):
    return Band(chrom, 10_000, 0, np.random.default_rng(bins).random((bins, 30), np.float32)).window(range(bins))


def test_every_level_equals_what_cooler_writes(tmp_path, monkeypatch):
    monkeypatch.setattr(cool, "_PIXELS_A_READ", 700)
    monkeypatch.setattr(map_writers, "_PAIRS_A_WRITE", 700)
    monkeypatch.setattr(map_writers, "_ZOOM_FACTORS", (1, 2, 5, 10))
    lengths = {"a": 1_234_567, "empty": 50_000, "tiny": 900, "b": 770_000}
    bands = [random_band("a", 124), random_band("tiny", 1), random_band("b", 77)]
    trans = np.array([3, 76]), np.array([123, 5]), np.array([2, 4], np.float32)
    both_ways = {("b", "a"): trans, ("a", "b"): (trans[1], trans[0], trans[2])}
    write_bands(tmp_path / "own.mcool", Assembly("toy", lengths), 10_000, bands, {}, both_ways)

    rows = [
        np.column_stack(band.pairs()) + np.array([at, at, 0]) for band, at in zip(bands, (0, 129, 130), strict=True)
    ]
    pixels = pd.DataFrame(np.vstack([*rows, [[123, 133, 2], [5, 206, 4]]]), columns=["bin1_id", "bin2_id", "count"])
    pixels = pixels.astype({"bin1_id": int, "bin2_id": int}).query("bin1_id < bin2_id")
    base, zoomed, floats = str(tmp_path / "base.cool"), str(tmp_path / "theirs.mcool"), {"count": np.float32}
    cooler.create_cooler(base, cooler.binnify(pd.Series(lengths), 10_000), pixels, dtypes=floats)
    cooler.zoomify_cooler(base, zoomed, [10_000, 20_000, 50_000, 100_000], 10**6, dtypes=floats)
    assert cooler.fileops.is_multires_file(str(tmp_path / "own.mcool"))
    for level in cooler.fileops.list_coolers(zoomed):
        own, theirs = cooler.Cooler(f"{tmp_path}/own.mcool::{level}"), cooler.Cooler(f"{zoomed}::{level}")
        pd.testing.assert_frame_equal(own.bins()[:].drop(columns="weight"), theirs.bins()[:])
        pd.testing.assert_frame_equal(own.pixels()[:], theirs.pixels()[:], rtol=1e-6)
        np.testing.assert_allclose(own.matrix().fetch("b"), theirs.matrix(balance=False).fetch("b"), rtol=1e-6)
        assert own.info.keys() == theirs.info.keys()
        assert own.info["sum"] == pytest.approx(theirs.info["sum"])


def test_an_assembly_of_many_contigs_is_written_whole(tmp_path):
    lengths = {f"scaffold_{number}": 400_000 for number in range(20_000)}
    write_bands(tmp_path / "a.cool", Assembly("draft", lengths), 10_000, [band := random_band("scaffold_777", 40)], {})
    written = cooler.Cooler(str(tmp_path / "a.cool"))
    assert written.chromsizes.to_dict() == lengths
    assert written.matrix().fetch("scaffold_777")[3, 10] == band.at(3, 10)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no limit on a file's size")
def test_a_full_disk_gets_one_line_and_keeps_the_old_map(tmp_path):
    ended = subprocess.run([sys.executable, "-c", ON_A_FULL_DISK], cwd=tmp_path, capture_output=True, text=True)
    assert (ended.returncode, ended.stderr) == (0, "")
    assert ["disk is full" in line for line in ended.stdout.splitlines()] == [True] * 12
    assert {path.name for path in tmp_path.iterdir()} == {"a.cool", "a.mcool", "a.hic", "a.hic.json"}


def test_the_next_write_clears_a_killed_one_and_spares_a_live_one(tmp_path):
    with atomic(tmp_path / "live.txt") as scratch:
        scratch.write_text("whole")
        subprocess.run([sys.executable, "-c", KILLED_WHILE_WRITING], cwd=tmp_path, check=True)
        assert len(list(tmp_path.iterdir())) == 2
        write_text(tmp_path / "b.txt", "whole")
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"live.txt": "whole", "b.txt": "whole"}


def test_a_path_that_cannot_be_written_is_known_beforehand(file, tmp_path):
    for path in (tmp_path, file("text") / "a.cool"):
        with pytest.raises(InputError, match="Cannot write"):
            check_writable(path)
