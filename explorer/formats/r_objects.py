"""Read the one object in an R data file."""

import bz2
import gzip
import lzma
import re
import warnings
from collections.abc import Mapping
from pathlib import Path
from typing import Any, cast

import numpy as np
import pandas as pd

from explorer.progress import report

_DECOMPRESSORS: dict[bytes, Any] = {b"BZ": bz2.decompress, b"\x1f\x8b": gzip.decompress, b"\xfd7": lzma.decompress}
# In R's serialisation: the type code of a vector of strings, a length of 65,536 or more, and its first string's code.
_MANY_STRINGS = re.compile(rb"\x00\x00\x00\x10(\x00[^\x00]..)(?=\x00\x04\x00\x09)", re.DOTALL)
# A string's code and length. R's strings hold no zero byte, and whatever follows one starts with it.
_STRING, _STRINGS_AT_ONCE = rb"\x00..\x09....([^\x00]*)", 1000


def read_r_object(path: Path) -> Any:
    """Very long vectors of strings come back empty. They are names of rows, and take rdata many seconds."""
    return _converted(_without_many_strings(_stream(path))[0])


def read_r_table(path: Path) -> pd.DataFrame:
    """A data frame, without its row names."""
    stream = _stream(path)
    shortened, left_out = _without_many_strings(stream)
    # The columns are stored in order, and before the row names.
    vectors = map(_strings, left_out)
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


def _without_many_strings(stream: bytes) -> tuple[bytes, list[bytes]]:
    """The shortened stream, and the strings of each vector that it lacks."""
    kept, left_out, at = [], [], 0
    while vector := _MANY_STRINGS.search(stream, at):
        kept += [stream[at : vector.start(1)], bytes(4)]
        at = vector.end()
        for left in range(int.from_bytes(vector[1]), 0, -_STRINGS_AT_ONCE):
            run = re.compile(b"(?:%s){%d}" % (_STRING, min(left, _STRINGS_AT_ONCE)), re.DOTALL)
            at = cast(re.Match[bytes], run.match(stream, at)).end()
        left_out.append(stream[vector.end() : at])
    return b"".join([*kept, stream[at:]]), left_out


def _strings(vector: bytes) -> list[str]:
    return [one.decode(errors="replace") for one in re.findall(_STRING, vector, re.DOTALL)]


def _labels(codes: np.ndarray, attributes: Any) -> np.ndarray:
    levels = attributes["levels"]
    return levels[codes - 1] if len(levels) else codes
