"""One pool of threads for every visitor's arithmetic."""

import os
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from typing import TypeVar

import numpy  # noqa: F401 - loads the BLAS that is limited here
from threadpoolctl import ThreadpoolController

Item = TypeVar("Item")
Result = TypeVar("Result")

CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
_NAME = "explorer-compute"
_POOL = ThreadPoolExecutor(CORES, _NAME)
_BLAS, _BLAS_LOCK, _BLAS_LIMIT = ThreadpoolController(), threading.Lock(), ExitStack()
_blas_users = 0


@contextmanager
def one_blas_thread() -> Iterator[None]:
    """Our products are small, and idle BLAS threads spin. The limit is the process's, so the last user lifts it."""
    global _blas_users
    with _BLAS_LOCK:
        if not _blas_users:
            _BLAS_LIMIT.enter_context(_BLAS.limit(limits=1, user_api="blas"))
        _blas_users += 1
    try:
        yield
    finally:
        with _BLAS_LOCK:
            _blas_users -= 1
            if not _blas_users:
                _BLAS_LIMIT.close()


def in_parallel(function: Callable[[Item], Result], items: Sequence[Item]) -> list[Result]:
    # A pool thread that waited for the pool could wait for ever.
    if len(items) < 2 or threading.current_thread().name.startswith(_NAME):
        return [function(item) for item in items]
    # The caller takes the first item, and can share that out in its turn.
    others = _POOL.map(function, items[1:])
    return [function(items[0]), *others]


def slices(count: int, most: int) -> list[slice]:
    """Equal slices of at most `most` items, as many for each core."""
    parts = -(-count // most)
    parts = parts + -parts % CORES if parts > 1 else parts
    return [slice(count * part // parts, count * (part + 1) // parts) for part in range(parts)]
