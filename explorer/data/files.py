"""The cache folder, and writes that either finish or leave nothing behind."""

import hashlib
import os
import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import platformdirs
from filelock import FileLock

from explorer.errors import InputError


def cache_folder() -> Path:
    return Path(os.environ.get("CONTACT_EXPLORER_CACHE") or platformdirs.user_cache_dir("contact-explorer"))


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:20]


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
    with atomic(path) as scratch:
        scratch.write_text(text, encoding="utf-8")


def cached(name: str, build: Callable[[Path], object]) -> Path:
    """The cache's file of this name. It is built once, however many processes ask."""
    path = cache_folder() / name
    if path.exists():
        return path
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{path}.lock"):
            if not path.exists():
                with atomic(path) as scratch:
                    build(scratch)
    except OSError as error:
        raise InputError(f"Cannot use the cache {path.parent}: {error}. Set CONTACT_EXPLORER_CACHE.") from error
    return path
