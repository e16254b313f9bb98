"""Writes that either finish or leave nothing behind, and checksums that show later damage."""

import gzip
import hashlib
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock

from explorer.errors import InputError

_SCRATCH_PREFIX = ".contact-explorer-"


@contextmanager
def atomic(path: Path) -> Iterator[Path]:
    """A scratch path, alone in a folder of its own, that replaces `path` once the block has finished."""
    with scratch_beside(path) as folder:
        yield folder / path.name
        (folder / path.name).replace(path)


@contextmanager
def scratch_beside(path: Path) -> Iterator[Path]:
    """A hidden folder for work on `path`. If the process is killed, the next write beside it clears it away."""
    folder = path.parent / f"{_SCRATCH_PREFIX}{secrets.token_hex(6)}"
    lock = FileLock(folder / "lock", timeout=0)
    try:
        _clear_abandoned(path.parent)
        folder.mkdir(parents=True)
        with suppress(OSError, NotImplementedError):  # where a disk has no locks, nobody can clear the folder either
            lock.acquire()
        (folder / "work").mkdir()
        yield folder / "work"
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror or error}. Check the folder and the disk.") from error
    finally:
        lock.release()
        shutil.rmtree(folder, ignore_errors=True)


def _clear_abandoned(parent: Path) -> None:
    """A writer locks its folder before it starts work, and the system frees the locks of a process that dies."""
    for work in parent.glob(f"{_SCRATCH_PREFIX}*/work"):
        with suppress(OSError, NotImplementedError):  # a lock that is held times out, which is an OSError
            with FileLock(work.with_name("lock"), timeout=0):
                pass
            shutil.rmtree(work.parent)


def check_writable(path: Path) -> None:
    """For use before long work."""
    if path.is_dir():
        raise InputError(f"Cannot write {path}: it is a folder. Give the name of a file.")
    with scratch_beside(path):
        pass


def write_text(path: Path, text: str) -> None:
    """As UTF-8, and gzipped if the name ends in `.gz`."""
    with atomic(path) as scratch:
        content = text.encode()
        scratch.write_bytes(gzip.compress(content, 6, mtime=0) if path.suffix.lower() == ".gz" else content)


def seal(path: Path) -> None:
    """Store a file's checksum beside it."""
    write_text(Path(f"{path}.sha256"), _checksum(path))


def is_intact(path: Path) -> bool:
    """Whether the file is there, and as it was when it was sealed."""
    try:
        return Path(f"{path}.sha256").read_bytes() == _checksum(path).encode()
    except FileNotFoundError:
        return False


def _checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
