"""Short names for content, by which caches tell whether they hold the right thing."""

import hashlib
from collections.abc import Iterator, Mapping
from dataclasses import fields, is_dataclass
from pathlib import Path

import numpy as np
import pandas as pd


def digest(*values: object) -> str:
    """The same for equal arrays, dataclasses and containers of them, in any process."""
    total = hashlib.sha256()
    for chunk in _content(values):
        total.update(chunk)
    return total.hexdigest()[:20]


def _content(value: object) -> Iterator[bytes]:
    if isinstance(value, np.ndarray):
        yield f"{value.dtype}{value.shape}".encode()
        yield repr(value.tolist()).encode() if value.dtype == object else value.tobytes()
    elif isinstance(value, pd.DataFrame):
        yield from _content([value.index.to_numpy(), value.columns.to_numpy(), value.to_numpy()])
    elif is_dataclass(value):
        yield from _content([getattr(value, field.name) for field in fields(value)])
    elif isinstance(value, Mapping):
        yield from _content(sorted(value.items()))
    elif isinstance(value, list | tuple):
        yield f"[{len(value)}]".encode()
        for item in value:
            yield from _content(item)
    else:
        yield f"{value!r},".encode()


def code_digest(*patterns: str) -> str:
    """Changes whenever these files of the package do."""
    paths = sorted(path for pattern in patterns for path in Path(__file__).parent.glob(pattern))
    return digest([hashlib.sha256(path.read_bytes()).digest() for path in paths])
