"""Give memory back after visitors have left."""

import ctypes
import gc
import platform
import threading

_SECONDS_FOR_TEARDOWN = 8
_pending = threading.Lock()


def release_soon() -> None:
    if _pending.acquire(blocking=False):
        timer = threading.Timer(_SECONDS_FOR_TEARDOWN, _release)
        timer.daemon = True
        timer.start()


def _release() -> None:
    _pending.release()
    gc.collect()
    # glibc keeps freed arrays for reuse unless it is asked to return them.
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)
