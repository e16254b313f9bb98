"""One pool of threads for every visitor's arithmetic."""

import os
import threading
from collections import deque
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
    """The caller and the other cores each take the next item that is left."""
    if len(items) < 2 or threading.current_thread().name.startswith(_NAME):  # the cores are busy already
        return [function(item) for item in items]
    results, waiting = dict[int, Result](), enumerate(items)

    def work() -> None:
        try:
            for index, item in waiting:
                results[index] = function(item)
        finally:
            deque(waiting, maxlen=0)  # after an error, the others stop too

    helpers = [_POOL.submit(work) for _ in range(min(CORES, len(items)) - 1)]
    work()
    for helper in helpers:
        if not helper.cancel():
            helper.result()
    return [results[index] for index in range(len(items))]


def slices(count: int, most: int) -> list[slice]:
    """Equal slices of at most `most` items, as many for each core."""
    parts = -(-count // most)
    parts = parts + -parts % CORES if parts > 1 else parts
    return [slice(count * part // parts, count * (part + 1) // parts) for part in range(parts)]
