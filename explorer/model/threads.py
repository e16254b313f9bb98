"""One pool of threads for every visitor's arithmetic."""

import os
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
_NAME = "explorer-compute"
_POOL = ThreadPoolExecutor(CORES, _NAME)


def in_parallel(function: Callable[[Item], Result], items: Sequence[Item]) -> list[Result]:
    # A pool thread that waited for the pool could wait for ever.
    if len(items) < 2 or threading.current_thread().name.startswith(_NAME):
        return [function(item) for item in items]
    return list(_POOL.map(function, items))


def slices(count: int, most: int) -> list[slice]:
    """Equal slices of at most `most` items, as many for each core."""
    parts = -(-count // most)
    parts = parts + -parts % CORES if parts > 1 else parts
    return [slice(count * part // parts, count * (part + 1) // parts) for part in range(parts)]
