"""Readers for BED and its relatives: peaks, motifs, continuous tracks and pairs.

Columns are found by the header's names, else by the suffix, else by their content. What a reader guessed or skipped
is in its table's `attrs["notes"]`.
"""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from explorer.errors import InputError
from explorer.formats import bigfiles, coverage
from explorer.formats.text import TextTable, format_suffix, read_table
from explorer.lazy import lazy

STRANDS = {"+": 1, "-": -1, "−": -1}
_NO_STRAND = (".", "*", "")
_CHROM = ("chrom", "chr", "seqnames", "seqname", "chromosome", "chromosome_name", "sequence_name", "contig", "seqid")
_START = ("chromStart", "start", "txStart", "start_position", "gene_start_bp", "peak_start", "begin")
_END = ("chromEnd", "end", "stop", "txEnd", "end_position", "gene_end_bp", "peak_end")
_SIGNAL = (
    *("signalValue", "signal", "fold_enrichment", "enrichment", "Normalized Tag Count", "total_signal", "pileup"),
    *("height", "activity", "Conc", "Peak Score", "findPeaks Score", "score", "value", "dataValue", "coverage"),
)
_SUMMIT = ("peak", "summit", "abs_summit", "summit_offset", "peak_summit", "summit_position")
_BEDGRAPH = (".bedgraph", ".bg", ".bdg")
_SIGNAL_BY_SUFFIX = {".narrowpeak": 6, ".broadpeak": 6, ".regionpeak": 6, ".gappedpeak": 12} | dict.fromkeys(
    _BEDGRAPH, 3
)
_TRACK_STEP = 1000


@dataclass(frozen=True)
class Bed:
    """A table of intervals, and where its columns are."""

    table: TextTable
    chrom: int
    start: int
    end: int

    @property
    def is_in_bed_order(self) -> bool:
        return (self.start, self.end) == (self.chrom + 1, self.chrom + 2)

    def column(self, *names: str, at: int) -> int | None:
        """The column with one of these names, else the one `at` BED's place for it, unless that is named otherwise."""
        found = self.table.column(*names)
        if found is not None:
            return found
        taken = (self.table.column(name) for name in ("strand", "width", "pValue", "qValue"))
        return None if self._place(at) in taken else self._place(at)

    def _place(self, at: int) -> int | None:
        return self.chrom + at if self.is_in_bed_order and self.chrom + at < self.table.width else None

    @lazy
    def spans(self) -> pd.DataFrame:
        rows = spans(self.table, self.chrom, self.start, self.end)
        return rows.assign(start=(rows.start - 1).clip(0)) if self._counts_from_one(rows) else rows

    def _counts_from_one(self, rows: pd.DataFrame) -> bool:
        """HOMER and FIMO do, and so do R and MACS, whose widths include both ends."""
        table, width = self.table, self.table.column("width", "length")
        if width is not None and table.is_numeric(width):
            return bool((table.numbers(width) == rows.end - rows.start + 1).all())
        return table.column("PeakID", "sequence_name") is not None

    def strands(self) -> pd.Series:
        """+1, -1 or 0 from the column named so, else BED's sixth, else another that holds strands."""
        table, named = self.table, self.table.column("strand")
        if named is not None and table.is_numeric(named):
            return np.sign(table.numbers(named).fillna(0)).astype(np.int64)
        others = (self.chrom + at for at in (5, 4, 3, 6) if self.chrom + at < table.width)
        for column in others if named is None else [named]:
            if not table.is_numeric(column) and (text := table.text(column)).isin(STRANDS).any():
                table.complain(~text.isin([*STRANDS, *_NO_STRAND]), column, "is not a strand")
                return text.map(STRANDS).fillna(0).astype(np.int64)
        return pd.Series(0, table.rows.index)

    @lazy
    def _is_encode_peak(self) -> bool:
        """Whether the seventh column is a signal. From BED8 to BED12 it is a position, thickStart."""
        if (signal := self._place(6)) is None or not self.table.is_numeric(signal):
            return False
        has_strands = self.table.head().text(signal - 1).isin([*STRANDS, *_NO_STRAND]).all()
        return has_strands and not (self.table.numbers(signal) >= self.spans.start).all()

    def signal(self) -> tuple[pd.Series, list[str]]:
        """The signal, which is 1 throughout where the file has none, and a note if its column was guessed."""
        table, suffix = self.table, format_suffix(self.table.path)
        stated = [table.column(name) for name in _SIGNAL]
        if suffix in _SIGNAL_BY_SUFFIX:
            stated.append(self._place(_SIGNAL_BY_SUFFIX[suffix]))
        guessed = [self._place(6) if self._is_encode_peak else None, self._place(4)]
        if table.width == self.chrom + 4 and table.column("name", "width", "length") is None:
            guessed.append(self._place(3))
        for column in (*stated, *guessed):
            if column is None or not table.is_numeric(column):
                continue
            values, is_last = table.numbers(column), column == self.chrom + 3 == table.width - 1
            if column not in stated and is_last and _numbers_the_rows(values):
                continue
            if is_last or values.nunique() > 1:
                table.complain(values.isna(), column, "is missing, though other rows have a signal")
                is_known = column in stated or (suffix == ".bed" and column == 4 and table.width <= 6)
                note = f"Column {column + 1} of {table.path.name} was taken for the signal."
                return values, [] if is_known else [note]
        return pd.Series(1.0, table.rows.index), []

    def summits(self) -> pd.Series:
        """NaN where a peak states none. A summit is an offset from the start, or a position within the peak."""
        rows, column = self.spans, self.table.column(*_SUMMIT)
        is_guessed = column is None and self._is_encode_peak
        column = self._place(9) if is_guessed else column
        if column is None or not self.table.is_numeric(column):
            return pd.Series(np.nan, rows.index)
        values = self.table.numbers(column)
        summit = values if values.between(rows.start, rows.end).all() else rows.start + values
        # In BED12 and gappedPeak the tenth column counts blocks, which would put every summit at the very start.
        is_plausible = not is_guessed or ((summit - rows.start) / (rows.end - rows.start)).median() > 0.05
        return summit.where(summit.between(rows.start, rows.end) & is_plausible)


def _numbers_the_rows(values: pd.Series) -> bool:
    return len(values) > 2 and (np.diff(np.sort(values)) == 1).all() and values.min() <= 1


def read_bed(path: Path) -> Bed:
    table = bigfiles.read_bigbed(path) if bigfiles.is_bigbed(path) else read_table(path, 3, "chromosome, start and end")
    chrom, start, end = (table.column(*names) for names in (_CHROM, _START, _END))
    if chrom is not None and start is not None and end is not None:
        return Bed(table, chrom, start, end)
    # A peak's name, a row's number or UCSC's bin may come before the chromosome.
    skipped = int(table.width > 3 and not table.is_numeric(1) and table.is_numeric(2) and table.is_numeric(3))
    return Bed(table, skipped, skipped + 1, skipped + 2)


def spans(table: TextTable, chrom: int, start: int, end: int) -> pd.DataFrame:
    names, starts, ends = table.text(chrom), table.positions(start), table.positions(end)
    table.complain(ends < starts, end, "ends before the interval starts")
    table.complain(names == "", chrom, "is not a chromosome name")
    return pd.DataFrame({"chrom": names, "start": starts, "end": np.maximum(ends, starts + 1)})


def _noted(rows: pd.DataFrame, notes: list[str]) -> pd.DataFrame:
    rows.attrs["notes"] = notes
    return rows


def read_signal(path: Path) -> pd.DataFrame:
    """Intervals with a `value`, which is 1 throughout where the file has none."""
    if not bigfiles.is_bigwig(path):
        bed = read_bed(path)
        value, notes = bed.signal()
        return _noted(bed.spans.assign(value=value).drop_duplicates(), notes)
    parts = []
    for chrom, means in bigfiles.bigwig_means(path, _TRACK_STEP):
        start = np.flatnonzero(means) * _TRACK_STEP
        parts.append(
            pd.DataFrame({"chrom": chrom, "start": start, "end": start + _TRACK_STEP, "value": means[means != 0]})
        )
    if not parts:
        raise InputError(f"{path} holds no signal.")
    return pd.concat(parts, ignore_index=True)


def read_peaks(path: Path) -> pd.DataFrame:
    """Peaks with a `value` and a `strand`. One with a summit is that one base. In coverage, the peaks are found."""
    if bigfiles.is_bigwig(path):
        return _called(path, bigfiles.bigwig_means(path, coverage.STEP), [])
    bed = read_bed(path)
    value, notes = bed.signal()
    rows = bed.spans.assign(value=value)
    if coverage.is_coverage(rows):
        return _called(path, coverage.step_means(rows), notes)
    strand, summit = bed.strands(), bed.summits()
    # HOMER and others write + for every peak.
    if strand.abs().sum() > 1 and strand[strand != 0].nunique() == 1:
        strand[:] = 0
        notes.append(f"The strands of {path.name} all have one sign, so they were ignored.")
    start, end = summit.fillna(rows.start).astype(np.int64), (summit + 1).fillna(rows.end).astype(np.int64)
    return _noted(rows.assign(start=start, end=end, strand=strand).drop_duplicates(), notes)


def _called(path: Path, means: coverage.Means, notes: list[str]) -> pd.DataFrame:
    peaks = coverage.call_peaks(means)
    if peaks.empty:
        raise InputError(f"{path} is coverage, but nothing in it stands out as a peak. Give called peaks instead.")
    return _noted(
        peaks.assign(strand=0), [*notes, f"{path.name} is coverage, in which {len(peaks):,} peaks were found."]
    )


def read_motifs(path: Path, strand: str | None = None) -> pd.DataFrame:
    bed = read_bed(path)
    score = bed.column("score", "weight", at=4)
    rows = bed.spans.assign(
        strand=STRANDS[strand] if strand else bed.strands(),
        score=bed.table.numbers(score) if score is not None and bed.table.is_numeric(score) else np.nan,
    )
    if not rows.strand.any():
        raise InputError(f"{path} gives no strands. A motif file is BED6, with + or - in the sixth column.")
    return rows[rows.strand != 0]


def read_pairs(path: str | Path) -> pd.DataFrame:
    """The pairs of a BEDPE file that lie on one chromosome, with the left end first."""
    table = read_table(Path(path), 6, "two intervals (BEDPE)")
    columns = pair_columns(table) or range(6)
    # BEDPE writes an end that is not known as ". -1 -1".
    unknown = table.text(columns[0]).eq(".") | table.text(columns[3]).eq(".")
    unknown |= table.text(columns[1]).eq("-1") | table.text(columns[4]).eq("-1")
    table = TextTable(table.path, table.rows[~unknown], table.header)
    one, other = spans(table, *columns[:3]), spans(table, *columns[3:])
    swapped, together = other.start < one.start, one.chrom == other.chrom
    left, right = one.mask(swapped, other, axis=0), other.mask(swapped, one, axis=0)
    skipped = {"have an unknown end": unknown.sum(), "join two chromosomes": (~together).sum()}
    notes = [
        f"Skipped {count:,} of the {len(unknown):,} pairs in {table.path.name}, which {why}."
        for why, count in skipped.items()
        if count
    ]
    return _noted(left.assign(start2=right.start, end2=right.end)[together], notes)


def pair_columns(table: TextTable) -> list[int] | None:
    """The chromosome, start and end of one anchor and then of the other, where the header names all six."""
    columns = [
        table.column(*(f"{name}{end}" for name in names for end in (number, letter)), *juicer)
        for number, letter, axis in ("1Ax", "2By")
        for names, juicer in ((_CHROM, ()), (_START, [f"{axis}1"]), (_END, [f"{axis}2"]))
    ]
    return None if None in columns else [column for column in columns if column is not None]
