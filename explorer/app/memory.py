"""Keep the server's memory close to what its visitors use."""

import ctypes
import gc
import os
import platform
import threading
from collections.abc import Iterator
from contextlib import contextmanager

_SECONDS_FOR_TEARDOWN = 8
_M_ARENA_MAX, _ARENAS = -8, 1
# glibc keeps freed arrays for reuse unless it is asked to return them.
_GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
_pending = threading.Lock()


@contextmanager
def without_collections() -> Iterator[None]:
    """For imports. Their objects last for good, and walking them slows the start and now and then stalls an edit."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def keep_memory_compact() -> None:
    """Before NumPy and Arrow are imported. A class of visitors would otherwise leave a gigabyte that nothing uses.

    Arrow and each of a dozen threads would keep a heap as large as their largest job, in pages of 2 MB.
    """
    os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")
    os.environ.setdefault("NUMPY_MADVISE_HUGEPAGE", "0")
    if _GLIBC:
        _GLIBC.mallopt(_M_ARENA_MAX, _ARENAS)


def release_soon() -> None:
    """After a visitor has left."""
    if _pending.acquire(blocking=False):
        timer = threading.Timer(_SECONDS_FOR_TEARDOWN, _release)
        timer.daemon = True
        timer.start()


def _release() -> None:
    _pending.release()
    gc.collect()
    trim()


def trim() -> None:
    if _GLIBC:
        _GLIBC.malloc_trim(0)
