import errno
import hashlib
import socket
import subprocess
import sys

import pytest

from explorer.errors import InputError, UnavailableError
from explorer.progress import reporting_to
from explorer.samples import download
from explorer.samples.disk_cache import cached_file
from explorer.samples.download import local_path
from explorer.samples.registry import Source, load_registry
from explorer.workspace import Workspace
from tests.servers import serving

CONTENT = b"chr1\t100\t200\n" * 50_000
SOURCE = Source(path="lab/a+b peaks.bed", sha256=hashlib.sha256(CONTENT).hexdigest(), bytes=len(CONTENT))


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("CONTACT_EXPLORER_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("CONTACT_EXPLORER_MIRROR", str(tmp_path / "no mirror"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.delenv("CONTACT_EXPLORER_OFFLINE")
    return lambda: [path for path in (tmp_path / "cache").rglob("*") if path.is_file() and path.suffix != ".lock"]


def test_a_file_is_downloaded_once_with_progress(monkeypatch):
    shares = []
    with serving({SOURCE.path: CONTENT}) as (address, sent), reporting_to(lambda _, share: shares.append(share)):
        monkeypatch.setenv("CONTACT_EXPLORER_MIRROR", address)
        assert local_path(SOURCE).read_bytes() == local_path(SOURCE).read_bytes() == CONTENT
    assert len(sent) == 1
    assert 0 == shares[0] < shares[1] < shares[-1] == 1


def test_a_git_blob_id_pins_a_file(monkeypatch):
    with serving({"a": b"hello\n"}) as (address, _):
        monkeypatch.setenv("CONTACT_EXPLORER_MIRROR", address)
        assert (
            local_path(Source(path="a", git_blob="ce013625030ba8dba906f756967f9e9ca394464a")).read_text() == "hello\n"
        )


@pytest.mark.parametrize(
    ("files", "cut_at"), [({SOURCE.path: CONTENT}, 1000), ({SOURCE.path: CONTENT[::-1]}, None), ({}, None)]
)
def test_a_bad_download_leaves_nothing_and_the_next_try_works(monkeypatch, cache, files, cut_at):
    with serving(files, cut_at) as (address, _):
        monkeypatch.setenv("CONTACT_EXPLORER_MIRROR", address)
        with pytest.raises(UnavailableError, match=r"peaks\.bed"):
            local_path(SOURCE)
    assert cache() == []
    with serving({SOURCE.path: CONTENT}) as (address, _):
        monkeypatch.setenv("CONTACT_EXPLORER_MIRROR", address)
        assert local_path(SOURCE).read_bytes() == CONTENT


def test_offline_opens_no_connection(monkeypatch):
    with serving({SOURCE.path: CONTENT}) as (address, sent):
        monkeypatch.setenv("CONTACT_EXPLORER_MIRROR", address)
        monkeypatch.setenv("CONTACT_EXPLORER_OFFLINE", "1")
        with pytest.raises(UnavailableError, match="OFFLINE"):
            local_path(SOURCE)
    assert sent == []


def test_a_server_that_never_answers_is_given_up(monkeypatch):
    monkeypatch.setattr(download, "TIMEOUT", (0.1, 0.1))
    with socket.create_server(("127.0.0.1", 0)) as silent:
        monkeypatch.setenv("CONTACT_EXPLORER_MIRROR", f"http://127.0.0.1:{silent.getsockname()[1]}")
        with pytest.raises(UnavailableError, match="no answer"):
            local_path(SOURCE)


def test_a_full_disk_leaves_nothing(cache):
    def fill(scratch):
        scratch.write_text("half")
        raise OSError(errno.ENOSPC, "No space left on device")

    with pytest.raises(InputError, match="No space left"):
        cached_file("file", fill)
    assert cache() == []


def test_two_processes_build_a_cached_file_once():
    program = "import time; from explorer.samples.disk_cache import cached_file\n"
    program += "cached_file('f', lambda to: (print('built'), time.sleep(1), to.write_text('x')))"
    processes = [subprocess.Popen([sys.executable, "-c", program], stdout=subprocess.PIPE, text=True) for _ in range(2)]
    assert sorted(process.communicate()[0] for process in processes) == ["", "built\n"]


def test_every_built_in_file_is_pinned_and_credited():
    registry = load_registry()
    assert all(source.study and (source.checksum or source.is_remote) for source in registry.sources.values())
    assert {file for sample in registry.samples.values() for file in sample.files()} <= set(registry.sources)


def test_a_users_registry_reads_paths_from_its_own_folder(tmp_path):
    (tmp_path / "peaks.bed").write_text("chr1\t500000\t500200\tp\t5\t+\nchr1\t900000\t900200\tp\t7\t-\n")
    (tmp_path / "lab.yaml").write_text(
        "format: 1\nsamples: {mine: {assembly: mm39, ctcf: peaks.bed}}\n"
        "loci: {here: {label: Here, sample: mine, region: 'chr1:0-2Mb'}}"
    )
    assert Workspace([tmp_path / "lab.yaml"]).sample("mine").tracks("chr1").sites.strand.tolist() == [1, -1]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("format: 2", "Upgrade"),
        ("format: 1\nsamples: {a: {assembly: hg19}}", "sample a needs ctcf"),
        ("format: 1\nsamples: {a: {assembly: hg19, ctcf: nowhere.bed}}", "neither a source nor a file"),
        ("format: 1\nloci: {a: {label: A, sample: k563, region: chr1}}", "Did you mean k562"),
        ("format: [", "not valid YAML"),
    ],
)
def test_a_bad_registry_is_refused_on_load(tmp_path, text, cause):
    (tmp_path / "lab.yaml").write_text(text)
    with pytest.raises(InputError, match=cause):
        load_registry(tmp_path / "lab.yaml")
