"""Read the one object in an R data file."""

import bz2
import gzip
import lzma
import re
import struct
import warnings
from collections.abc import Mapping
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from explorer.progress import report

_DECOMPRESSORS: dict[bytes, Any] = {b"BZ": bz2.decompress, b"\x1f\x8b": gzip.decompress, b"\xfd7": lzma.decompress}
# In R's serialisation: the type code of a vector of strings, a length of 65,536 or more, and its first string's code.
_MANY_STRINGS = re.compile(rb"\x00\x00\x00\x10(\x00[^\x00]..)(?=\x00\x04\x00\x09)", re.DOTALL)
_STRING_HEADER = struct.Struct(">4xi")


def read_r_object(path: Path) -> Any:
    """Very long vectors of strings come back empty. They are names of rows, and take rdata many seconds."""
    return _converted(_without_many_strings(_stream(path))[0])


def read_r_table(path: Path) -> pd.DataFrame:
    """A data frame, without its row names."""
    stream = _stream(path)
    shortened, left_out = _without_many_strings(stream)
    # The columns are stored in order, and before the row names.
    vectors = (_strings(stream, bounds) for bounds in left_out)
    return pd.DataFrame(
        {str(name): column if len(column) else next(vectors) for name, column in _converted(shortened).items()}
    )


def read_r_named_rows(path: Path) -> pd.DataFrame:
    """A small data frame, by the names of its rows."""
    return _converted(_stream(path), {"data.frame": lambda columns, about: pd.DataFrame(columns, about["row.names"])})


def _stream(path: Path) -> bytes:
    report(f"Converting {path.name.partition('-')[2]}", 0)
    stored = path.read_bytes()
    return _DECOMPRESSORS.get(stored[:2], bytes)(stored)


def _converted(stream: bytes, more: Mapping[Any, Any] = {}) -> Any:
    import rdata

    # rdata warns about every class that it has no constructor for, and then gives its slots.
    with warnings.catch_warnings(action="ignore"):
        (value,) = rdata.conversion.convert(rdata.parser.parse_data(stream), {"factor": _labels, **more}).values()
    return value


def _without_many_strings(stream: bytes) -> tuple[bytes, list[list[int]]]:
    """The shortened stream, and for each vector that it lacks, the offsets between which its strings lay."""
    kept, left_out, at = [], [], 0
    while vector := _MANY_STRINGS.search(stream, at):
        kept += [stream[at : vector.start(1)], bytes(4)]
        bounds = [at := vector.end()]
        for _ in range(int.from_bytes(vector[1])):
            (length,) = _STRING_HEADER.unpack_from(stream, at)
            at += _STRING_HEADER.size + max(length, 0)  # a missing string has the length -1
            bounds.append(at)
        left_out.append(bounds)
    return b"".join([*kept, stream[at:]]), left_out


def _strings(stream: bytes, bounds: list[int]) -> list[str]:
    return [stream[start + _STRING_HEADER.size : stop].decode(errors="replace") for start, stop in pairwise(bounds)]


def _labels(codes: np.ndarray, attributes: Any) -> np.ndarray:
    levels = attributes["levels"]
    return levels[codes - 1] if len(levels) else codes
