"""The one cache on disk: downloads, converted files and trained models."""

import os
from collections.abc import Callable
from pathlib import Path

import platformdirs
from filelock import FileLock

from explorer.errors import InputError
from explorer.formats.files import atomic, is_intact, seal


def cache_folder() -> Path:
    return Path(os.environ.get("CONTACT_EXPLORER_CACHE") or platformdirs.user_cache_dir("contact-explorer"))


def cached_file(name: str, build: Callable[[Path], object], is_right: Callable[[Path], bool] | None = None) -> Path:
    """The cache's file of this name. It is built once, however many processes ask, and again if it is damaged.

    Damage shows against a checksum that is stored with the file, unless the caller can tell whether it `is_right`.
    """
    path, is_sound = cache_folder() / name, is_right or is_intact
    try:
        if path.exists() and is_sound(path):
            return path
        path.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{path}.lock"):
            if not (path.exists() and is_sound(path)):
                path.unlink(missing_ok=True)
                with atomic(path) as scratch:
                    build(scratch)
                if not is_right:
                    seal(path)
    except OSError as error:
        raise InputError(f"Cannot use the cache {path.parent}: {error}. Set CONTACT_EXPLORER_CACHE.") from error
    return path
