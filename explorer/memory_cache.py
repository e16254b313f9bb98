"""The one cache in memory. All threads share it, so nothing that it hands out can change what it holds."""

import copy
import sys
import threading
from collections.abc import Callable, Hashable
from dataclasses import is_dataclass
from functools import partial, wraps
from typing import Any, ParamSpec, TypeVar

import cachetools
import numpy as np
import pandas as pd

Arguments = ParamSpec("Arguments")
Value = TypeVar("Value")

MOST_BYTES = 512 << 20
_BYTES_A_KEY = 2000


def _seal(value: object) -> int:
    """Make a value's arrays read-only, and count its bytes."""
    if isinstance(value, np.ndarray):
        value.flags.writeable = False
        return max(value.nbytes, getattr(value.base, "nbytes", 0))
    if isinstance(value, pd.DataFrame | pd.Series):
        return int(np.sum(value.memory_usage()))
    if isinstance(value, list | tuple):
        return sum(map(_seal, value))
    if isinstance(value, dict):
        return sum(map(_seal, value.values()))
    return _seal(vars(value).copy()) if hasattr(value, "__dict__") and not callable(value) else sys.getsizeof(value)


def _lend(value: Any) -> Any:
    """Tables and containers cannot be made read-only, so each caller gets its own. pandas copies only on a write."""
    if isinstance(value, pd.DataFrame | pd.Series):
        return value.copy(deep=False)
    if isinstance(value, list):
        return list(map(_lend, value))
    if isinstance(value, dict):
        return {key: _lend(item) for key, item in value.items()}
    if is_dataclass(value) and not hasattr(type(value), "cache_key"):
        parts = _lend(vars(value).copy())
        if any(part is not vars(value)[name] for name, part in parts.items()):
            value = copy.copy(value)
            vars(value).update(parts)
    return value


_CACHE = cachetools.LRUCache[Hashable, Any](MOST_BYTES, lambda value: _BYTES_A_KEY + _seal(value))
_CHANGED = threading.Condition()


def _key(function: Callable[..., object], *arguments: object, **named: object) -> Hashable:
    """A heavy argument gives its `cache_key`, so that the cache does not keep it alive."""
    values = (getattr(value, "cache_key", value) for value in (*arguments, *named.values()))
    return function, *named, *values


def cached(function: Callable[Arguments, Value]) -> Callable[Arguments, Value]:
    """Keep a function's results, until newer ones need the room. Callers who ask at once share one computation."""
    shared = cachetools.cached(_CACHE, partial(_key, function), condition=_CHANGED)(function)
    return wraps(function)(lambda *arguments, **named: _lend(shared(*arguments, **named)))


def if_cached(function: Callable[Arguments, Value], *args: Arguments.args, **kwargs: Arguments.kwargs) -> Value | None:
    """The result of a `cached` function, if it needs no computing."""
    with _CHANGED:
        return _lend(_CACHE.get(_key(vars(function)["__wrapped__"], *args, **kwargs)))
