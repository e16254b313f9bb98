"""Keep the server's memory close to what its visitors use."""

import ctypes
import gc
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


def share_one_heap() -> None:
    """Otherwise Arrow and each of a dozen threads keep a heap as large as the largest job that they ever ran."""
    import pyarrow

    pyarrow.set_memory_pool(pyarrow.system_memory_pool())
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
    if _GLIBC:
        _GLIBC.malloc_trim(0)
