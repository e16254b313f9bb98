import os
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import settings

from explorer.cli import main
from explorer.samples.disk_cache import cache_folder
from explorer.threads import one_blas_thread
from explorer.workspace import Workspace

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=25, database=None)
settings.load_profile("quick")
MIRROR = Path(os.environ.get("CONTACT_EXPLORER_MIRROR") or "no mirror")


def pytest_addoption(parser):
    parser.addoption("--keep-data", action="store_true", help="Keep downloaded and converted files for the next run.")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"Nothing may be skipped in CI: {report.longrepr}"
    return report


@pytest.fixture(scope="session", autouse=True)
def sealed(tmp_path_factory, pytestconfig):
    """A fresh cache, which the workers share, no network, and quick training."""
    base = tmp_path_factory.getbasetemp()
    cache = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "cache"
    cache.mkdir(exist_ok=True)
    if pytestconfig.getoption("keep_data"):
        for name in ("downloads", "converted"):
            with suppress(FileExistsError):  # another worker was first
                (cache / name).symlink_to(pytestconfig.cache.mkdir(name))
    with pytest.MonkeyPatch.context() as patch, one_blas_thread():
        patch.setenv("CONTACT_EXPLORER_CACHE", str(cache))
        patch.setenv("CONTACT_EXPLORER_OFFLINE", "1")
        patch.setenv("CONTACT_EXPLORER_EFFORT", "10")
        yield


@pytest.fixture(scope="session")
def cache_without_downloads(sealed, tmp_path_factory):
    """Makes a cache that has no real data, but shares the simulations and their models."""
    shared = cache_folder()

    def make():
        folder = tmp_path_factory.mktemp("cache")
        for name in ("assemblies", "simulated", "models"):
            (shared / name).mkdir(parents=True, exist_ok=True)
            (folder / name).symlink_to(shared / name)
        return str(folder)

    return make


@pytest.fixture(scope="session")
def mirror():
    if not MIRROR.is_dir():
        pytest.skip("needs real data: set CONTACT_EXPLORER_MIRROR to a mirror folder")
    return MIRROR


@pytest.fixture(scope="session")
def mirrored(mirror):
    """Finds a reference or format sample by name. A mirror made by `fetch` has none of them."""
    return lambda name: next(mirror.rglob(name), None) or pytest.skip(f"the mirror lacks {name}")


@pytest.fixture(scope="session")
def workspace(sealed):
    return Workspace()


@pytest.fixture(scope="session")
def simulated(workspace):
    return workspace.study("epha4-simulated", "chr1:75-79Mb")


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    """Runs a command in a scratch folder, checks its exit status and returns what it printed."""
    monkeypatch.chdir(tmp_path)

    def command(*arguments, status=0):
        with pytest.raises(SystemExit) as ended:
            main(
                [
                    word
                    for argument in arguments
                    for word in (argument.split() if isinstance(argument, str) else [str(argument)])
                ]
            )
        printed = capsys.readouterr()
        assert ended.value.code == status, printed.err
        return printed

    return command


@pytest.fixture
def file(tmp_path):
    def write(content, name="file.bed"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return write
