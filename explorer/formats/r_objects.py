"""Read the one object in an R data file."""

import bz2
import gzip
import lzma
import re
import struct
import warnings
from pathlib import Path
from typing import Any

import numpy as np

from explorer.progress import report

_DECOMPRESSORS: dict[bytes, Any] = {b"BZ": bz2.decompress, b"\x1f\x8b": gzip.decompress, b"\xfd7": lzma.decompress}
# In R's serialisation: the type code of a vector of strings, a length of 65,536 or more, and its first string's code.
_MANY_STRINGS = re.compile(rb"\x00\x00\x00\x10(\x00[^\x00]..)(?=\x00\x04\x00\x09)", re.DOTALL)
_STRING_HEADER = struct.Struct(">4xi")


def read_r_object(path: Path) -> Any:
    """Very long vectors of strings come back empty. They are names of rows, and take rdata many seconds."""
    import rdata

    report(f"Converting {path.name.partition('-')[2]}", 0)
    stored = path.read_bytes()
    parsed = rdata.parser.parse_data(_without_many_strings(_DECOMPRESSORS.get(stored[:2], bytes)(stored)))
    # rdata warns about every Bioconductor class, and then gives its slots.
    with warnings.catch_warnings(action="ignore"):
        (value,) = rdata.conversion.convert(parsed, {"factor": _labels}).values()
    return value


def _without_many_strings(stream: bytes) -> bytes:
    kept, at = [], 0
    while vector := _MANY_STRINGS.search(stream, at):
        kept += [stream[at : vector.start(1)], bytes(4)]
        at = vector.end()
        for _ in range(int.from_bytes(vector[1])):
            (length,) = _STRING_HEADER.unpack_from(stream, at)
            at += _STRING_HEADER.size + max(length, 0)  # a missing string has the length -1
    return b"".join([*kept, stream[at:]])


def _labels(codes: np.ndarray, attributes: Any) -> np.ndarray:
    levels = attributes["levels"]
    return levels[codes - 1] if len(levels) else codes
