"""The one cache on disk: downloads, converted files and trained models."""

import os
from collections.abc import Callable
from pathlib import Path

import platformdirs
from filelock import FileLock

from explorer.errors import InputError
from explorer.formats.files import atomic


def cache_folder() -> Path:
    return Path(os.environ.get("CONTACT_EXPLORER_CACHE") or platformdirs.user_cache_dir("contact-explorer"))


def cached_file(name: str, build: Callable[[Path], object]) -> Path:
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
