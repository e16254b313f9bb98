"""Awkward machines and awkward requests: each works, or gets one clear message at once."""

import builtins
import gzip
import importlib
import os
import signal
import subprocess
import sys
import tracemalloc

import numpy as np
import pytest

import explorer
from explorer.app.origins import allowed_origins, parse_origin
from explorer.errors import InputError
from explorer.formats.text import read_text
from explorer.models.trees import kernels, learners

STOPPED_WHILE_BUSY = """
import pathlib, signal, tempfile
from explorer.cli import app, main
from explorer.formats.files import atomic

uploads = tempfile.TemporaryDirectory(dir=".")

@app.command()
def busy():
    with atomic(pathlib.Path("a.txt")):
        signal.raise_signal(signal.SIGTERM)

main(["busy"])
"""


def test_a_stopped_command_leaves_nothing_behind(tmp_path):
    assert subprocess.run([sys.executable, "-c", STOPPED_WHILE_BUSY], cwd=tmp_path).returncode == 128 + signal.SIGTERM
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("predict --region chr1 --model hicreg-pair-concat --resolution 101kb -o a.cool", "5 kb to 100 kb"),
        ("predict --model hicreg --resolution 101kb -o a.cool", "5 kb to 100 kb"),
        ("predict --model hicreg -o taken/a.cool", "Cannot write"),
        ("predict --model hicreg --sum-into 33kb -o a.cool", "do not add up"),
        ("predict --region chr1 --model hicreg --sum-into 33kb -o a.cool", "do not add up"),
        ("predict --model hicreg --edit ctcf-del:chr1:1-2 -o a.cool", "no CTCF site"),
        ("effect --model hicreg --edit dup:chr1:1-100Mb=100", "Gb"),
        ("call --region chr1 --model hicreg --reach 6Mb --resolution 5kb -o a", "over the limit"),
        ("scan --region chr1 --model hicreg --resolution 25kb --tile 25kb -o a.bedgraph", "edits to try"),
        ("bicluster --region chr1:73-79Mb --model hicreg -k 11 -o a", "2 to 10 clusters"),
        ("train --chroms chr1 --resolution 200kb -o a.npz", "5 kb to 100 kb"),
        ("train --chroms chr1 -o .", "is a folder"),
    ],
)
def test_a_refusal_comes_before_any_training(run, file, monkeypatch, command, message):
    for name in ("explorer.models.store.ModelStore._trained", "explorer.workspace.train"):
        monkeypatch.setattr(name, lambda *_, **__: pytest.fail("It trained first"))
    file("", "taken")
    assert message in run(command, "--sample epha4-simulated", status=2).err


@pytest.mark.parametrize(("name", "pack"), [("a.bed", bytes), ("a.bed.gz", gzip.compress)])
def test_text_over_the_limit_is_refused_without_being_held(file, name, pack):
    path = file(pack(b"1" * (4 << 20)), name)
    assert len(read_text(path, 4 << 20)) == 4 << 20
    tracemalloc.start()
    try:
        with pytest.raises(InputError, match="over 3 MB"):
            read_text(path, 3 << 20)
        assert tracemalloc.get_traced_memory()[1] < 1 << 20
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    ("origin", "sent_by_browser"),
    [
        ("lecturer.local:8000", "lecturer.local:8000"),
        ("http://Lecturer.local:8000/?locus=hba1", "lecturer.local:8000"),
        ("lecturer.local", "lecturer.local:5006"),
        ("https://class.example:443", "class.example"),
        ("https://class.example", "class.example"),
        ("[fd00::1]:8000", "[fd00::1]:8000"),
        ("*.example:8000", "class.example:8000"),
    ],
)
def test_an_origin_admits_its_own_visitors_and_no_others(origin, sent_by_browser):
    from bokeh.server.util import check_allowlist

    allowed = allowed_origins([parse_origin(origin)], "::", 5006)
    assert all(check_allowlist(host, allowed) for host in (sent_by_browser, "[::1]:5006", "localhost:5006"))
    assert not any(check_allowlist(host, allowed) for host in ("other.test:5006", "[fd00::2]:8000", "localhost:81"))


@pytest.mark.parametrize("origin", ["", "host:port", "http://", "fd00::1", "host:99999"])
def test_an_unreadable_origin_is_refused(origin):
    with pytest.raises(InputError, match="Write it like"):
        parse_origin(origin)


@pytest.mark.parametrize("writable", [True, False])
def test_only_a_read_only_install_compiles_into_the_cache(monkeypatch, writable):
    with monkeypatch.context() as patch:
        patch.setattr(os, "environ", {"CONTACT_EXPLORER_CACHE": "cache"})
        patch.setattr(os, "access", lambda *_: writable)
        importlib.reload(explorer)
        assert os.environ.get("NUMBA_CACHE_DIR") == (None if writable else "cache/compiled")


def test_with_nowhere_to_keep_compiled_code_the_remedy_is_named():
    with pytest.raises(InputError, match="CONTACT_EXPLORER_CACHE"):
        kernels.kernel(eval("lambda: 1"))  # it has no file, so numba finds no folder for it


def test_a_missing_openmp_library_is_named(monkeypatch):
    def without_openmp(name, *rest, usual=builtins.__import__):
        if name == "lightgbm":
            raise OSError("Library not loaded: @rpath/libomp.dylib")
        return usual(name, *rest)

    monkeypatch.setattr(builtins, "__import__", without_openmp)
    with pytest.raises(InputError, match="brew install libomp"):
        learners.boost(np.ones((1, 2)), np.ones(2), 1, {})
