"""Writes that either finish or leave nothing behind, and checksums that show later damage."""

import gzip
import hashlib
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from explorer.errors import InputError


@contextmanager
def atomic(path: Path) -> Iterator[Path]:
    """A scratch path that replaces `path` once the block has finished."""
    scratch = path.with_name(f".{secrets.token_hex(6)}.{path.name}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        scratch.touch()
        scratch.unlink()
        yield scratch
        scratch.replace(path)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror or error}. Check the folder and the disk.") from error
    finally:
        if scratch.exists():
            scratch.unlink()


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
