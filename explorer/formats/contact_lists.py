"""Read contacts from text: Juicer dumps, HiC-Reg lists, cooler dumps, HiC-Pro matrices and Fit-Hi-C files."""

import math
import re
from pathlib import Path

import numpy as np
import pandas as pd

from explorer.errors import InputError
from explorer.formats.bed import pair_columns, spans
from explorer.formats.chromosomes import on_assembly
from explorer.formats.text import TextTable, format_suffix, read_table
from explorer.genome.region import Assembly

_COUNT = ("count", "contactCount", "counts", "observed", "contacts", "IF", "value", "score", "balanced")
_POSITION = ("fragmentMid", "mid", "start", "pos", "position", "bin")


def read_contacts(path: Path, assembly: Assembly, chrom: str | None) -> tuple[pd.DataFrame, int]:
    """The upper triangles, as rows of chrom, left bin, right bin and count, and the size of the bins."""
    rows = _contact_rows(read_table(path, 3, "contacts (start, start, count)"), chrom).dropna()
    if rows.empty:
        raise InputError(f"{path} holds no contacts within a chromosome.")
    bin_size = _bin_size(rows)
    if bin_size < 100:
        raise InputError(
            f"{path}: the positions are not starts or midpoints of equal bins, in base pairs. "
            "A HiC-Pro matrix must end in .matrix."
        )
    low, high = np.minimum(rows.one, rows.other), np.maximum(rows.one, rows.other)
    # The last bin's midpoint may lie past the end of the chromosome, but its start cannot.
    rows = rows.assign(start=high // bin_size * bin_size, end=low // bin_size * bin_size)
    rows = on_assembly(rows[["chrom", "start", "end", "count"]], assembly, path)
    if rows.duplicated(["chrom", "start", "end"]).any():
        rows = rows.drop_duplicates()
        if (clashing := rows.duplicated(["chrom", "start", "end"])).any():
            row = rows[clashing].iloc[0]
            raise InputError(f"{path} lists the pair {row.end:,} and {row.start:,} twice, with different counts.")
    bins = rows.assign(left=rows.end // bin_size, right=rows.start // bin_size)
    return bins[["chrom", "left", "right", "count"]], bin_size


def _bin_size(rows: pd.DataFrame) -> int:
    """From differences, because some programs give each bin's midpoint, or count from 1."""
    size = int(rows["size"].max()) if "size" in rows else 0
    for _, part in rows.groupby("chrom", sort=False):
        positions = np.union1d(part.one.unique(), part.other.unique())
        # The last bin of a chromosome is shorter, which moves its midpoint.
        size = math.gcd(size, *np.diff(positions[:-1] if len(positions) > 10 else positions).tolist())
    return size


def _contact_rows(table: TextTable, chrom: str | None) -> pd.DataFrame:
    """Rows of chrom, a position in `one` bin and in the `other`, the count, and the bin's `size` where it is stated."""
    if format_suffix(table.path) == ".matrix" and table.width == 3 and (bins := _hic_pro_bins(table)) is not None:
        return _from_bin_numbers(table, bins)
    named_count = table.column(*_COUNT)
    named = [
        table.column(*(f"{name}{end}" for name in names)) for end in "12" for names in (("chrom", "chr"), _POSITION)
    ]
    if named_count is not None and (columns := pair_columns(table)):
        return _from_intervals(table, columns, named_count)
    if named_count is not None and None not in named:
        return _from_positions(table, [column for column in named if column is not None], named_count)
    if table.width >= 7 and table.head().text(0).isin(table.head().text(3)).any():
        return _from_intervals(table, list(range(6)), 6 if table.is_numeric(6) or table.width == 7 else 7)
    if table.width >= 5:
        return _from_positions(table, [0, 1, 2, 3], 4)
    if table.width == 4 and not table.is_numeric(0):
        return _from_positions(table, [0, 1, 0, 2], 3)
    return _from_dump(table, chrom) if table.is_numeric(0) else _from_bin_names(table)


def _counts(table: TextTable, column: int) -> pd.Series:
    count = table.numbers(column)
    table.complain(count < 0, column, "is a negative count")
    return count


def _from_positions(table: TextTable, columns: list[int], count: int) -> pd.DataFrame:
    chrom, one, other_chrom, other = columns
    rows = {"chrom": table.text(chrom), "one": table.positions(one), "other": table.positions(other)}
    return pd.DataFrame(rows | {"count": _counts(table, count)})[rows["chrom"] == table.text(other_chrom)]


def _from_intervals(table: TextTable, columns: list[int], count: int) -> pd.DataFrame:
    rows = _from_positions(table, [*columns[:2], *columns[3:5]], count)
    # Bins that count from 1 and include both ends are one base shorter than their spacing.
    size = table.positions(columns[2]) - table.positions(columns[1]) // 10 * 10
    return rows.assign(size=(size + 1) // 10 * 10)


def _from_dump(table: TextTable, chrom: str | None) -> pd.DataFrame:
    named = set(re.findall(r"chr(?:\d+|[XY])", table.path.name))
    if not chrom and len(named) != 1:
        raise InputError(f"{table.path} does not say which chromosome it is. Give it as chr20={table.path.name}.")
    rows = {"chrom": chrom or named.pop(), "one": table.positions(0), "other": table.positions(1)}
    return pd.DataFrame(rows | {"count": _counts(table, 2)})


def _from_bin_names(table: TextTable) -> pd.DataFrame:
    one, other = (table.text(end).str.extract(r"^(.+)_(\d+)_(\d+)$") for end in (0, 1))
    table.complain(one[0].isna() | other[0].isna(), 0, "does not start a row like chr17_0_5000 chr17_5000_10000 12")
    start = one[1].astype(np.int64)
    rows = {"chrom": one[0], "one": start, "other": other[1].astype(np.int64), "count": _counts(table, 2)}
    return pd.DataFrame(rows | {"size": one[2].astype(np.int64) - start})[one[0] == other[0]]


def _hic_pro_bins(matrix: TextTable) -> pd.DataFrame | None:
    """The bins by number, from beside the matrix or from HiC-Pro's `raw` folder. None if it holds positions."""
    path = matrix.path.absolute()
    stem = re.sub(r"(_iced)?\.matrix(\.gz)?$", "", path.name, flags=re.I)
    folders = path.parent, path.parent.parent.parent / "raw" / path.parent.name
    names = [folder / f"{stem}{ending}" for folder in folders for ending in ("_abs.bed", "_abs.bed.gz", ".bed")]
    if found := next(filter(Path.is_file, names), None):
        table = read_table(found, 4, "bins (chromosome, start, end, number)")
        table.complain(table.positions(3).duplicated(), 3, "numbers two bins")
        return spans(table, 0, 1, 2).set_axis(table.positions(3))
    if np.gcd.reduce(matrix.positions(1)) < 100:
        raise InputError(f"{matrix.path} is a HiC-Pro matrix, which needs its bins. Put {stem}_abs.bed beside it.")
    return None


def _from_bin_numbers(table: TextTable, bins: pd.DataFrame) -> pd.DataFrame:
    ends = []
    for column in (0, 1):
        numbers = table.positions(column)
        table.complain(~numbers.isin(bins.index), column, "is not a bin of the BED file that goes with it")
        ends.append(bins.loc[numbers].set_axis(numbers.index))
    one, other = ends
    rows = {"chrom": one.chrom, "one": one.start, "other": other.start, "size": one.end - one.start}
    return pd.DataFrame(rows | {"count": _counts(table, 2)})[one.chrom == other.chrom]
