"""Read bigWig and bigBed."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from explorer.errors import InputError
from explorer.formats.text import TextTable
from explorer.progress import tracked


def is_bigwig(path: Path) -> bool:
    return path.suffix.lower() in (".bw", ".bigwig")


def is_bigbed(path: Path) -> bool:
    return path.suffix.lower() in (".bb", ".bigbed", ".bignarrowpeak")


@contextmanager
def _opened(path: Path) -> Iterator[Any]:
    import pybigtools

    try:
        # Given a name, pybigtools would refuse most spellings of the suffix.
        with path.open("rb") as stream, pybigtools.open(stream) as file:
            yield file
    except (OSError, ValueError, pybigtools.BBIReadError) as error:
        raise InputError(f"Cannot read {path} as bigWig or bigBed: {error}") from None


def stated_lengths(path: Path) -> dict[str, int]:
    """The chromosome lengths in a bigWig or bigBed file. Other files state none."""
    if not (is_bigwig(path) or is_bigbed(path)):
        return {}
    with _opened(path) as file:
        return dict(file.chroms())


def bigwig_means(path: Path, step: int) -> Iterator[tuple[str, np.ndarray]]:
    """Each chromosome that has values, with the mean of each whole `step` along it."""
    with _opened(path) as file:
        for chrom, length in tracked(f"Reading {path.name}", list(file.chroms().items())):
            if (steps := length // step) and next(iter(file.records(chrom)), None):
                means = file.values(chrom, 0, steps * step, bins=steps, exact=True, uncovered=0.0, fillna=0.0)
                yield chrom, np.nan_to_num(means)


def read_bigbed(path: Path) -> TextTable:
    """The rows as BED text would give them, under the names that the file declares."""
    with _opened(path) as file:
        rows = pd.DataFrame([(chrom, *record) for chrom in file.chroms() for record in file.records(chrom)])
        names = re.findall(r"^\s*\S+\s+(\w+)\s*;", file.sql() or "", re.M)
    if rows.empty:
        raise InputError(f"{path} holds no intervals.")
    rows.index += 1
    # Converters that were given no names declare BED's own, whatever the columns hold.
    is_named = len(names) == rows.shape[1] and not {"thickStart", "field7"} & set(names)
    return TextTable(path, rows, names if is_named else [])
