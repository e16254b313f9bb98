"""The one place where text tables are read, as people really save them."""

import csv
import gzip
import io
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from statistics import mode
from typing import TextIO

import numpy as np
import pandas as pd

from explorer.errors import InputError

MAX_TEXT_BYTES = 1 << 31
_NOT_DATA = re.compile(r"\n[ \t\"]*(?:#|track[ \t]|browser[ \t]).*")  # a line break is quicker to find than ^
_NUMBER = re.compile(r"\s*[-+]?\d[\d.,]*(?:e[-+]?\d+)?\s*", re.I)
_DOTTED = r"[1-9]\d{0,2}(?:\.\d{3})+"
_GZIPPED = (".gz", ".bgz")
_MISSING = ["", ".", "NA", "N/A", "n/a", "NaN", "nan", "#N/A", "null", "NULL", "None"]
_LINES_INSPECTED = 200
_BEST_COMPRESSION = 1032  # of gzip


def format_suffix(path: Path) -> str:
    """The suffix that names the format, in lower case: `.bed` for `peaks.BED.gz`."""
    return (path.with_suffix("") if path.suffix in _GZIPPED else path).suffix.lower()


@contextmanager
def open_text(path: Path) -> Iterator[TextIO]:
    try:
        with (gzip.open if path.suffix in _GZIPPED else open)(path, "rt", encoding="utf-8-sig") as file:
            yield file
    except UnicodeDecodeError:
        raise InputError(f"{path} is not UTF-8 text. Save it as UTF-8, or name it .gz if it is gzipped.") from None
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"Cannot read {path}: {getattr(error, 'strerror', None) or error}.") from None


def read_text(path: Path, limit: int = MAX_TEXT_BYTES) -> str:
    with open_text(path) as file:
        if not (path.is_file() and _is_longer(path, limit)) and len(text := file.read(limit + 1)) <= limit:
            return text
    raise InputError(f"{path.name} holds over {limit >> 20:,} MB of text, which is the limit.")


def _is_longer(path: Path, limit: int) -> bool:
    """Found without holding any of it. A pipe cannot be measured so, as it is read only once."""
    if path.stat().st_size * _BEST_COMPRESSION <= limit:
        return False
    with open_text(path) as file:
        file.buffer.seek(limit)
        return bool(file.buffer.read(1))


@dataclass(frozen=True)
class TextTable:
    """The rows of a file, indexed by line number, with columns numbered from 0."""

    path: Path
    rows: pd.DataFrame
    header: list[str]  # a name for each column, or none at all

    @property
    def width(self) -> int:
        return self.rows.shape[1]

    def column(self, *names: str) -> int | None:
        """The column with the first of these names that the header has, whatever its case and punctuation."""
        header = [_bare(name) for name in self.header[: self.width]]
        return next((header.index(name) for name in map(_bare, names) if name in header), None)

    def head(self) -> "TextTable":
        """Enough rows to tell what a column holds."""
        return TextTable(self.path, self.rows.head(_LINES_INSPECTED), self.header)

    def text(self, column: int) -> pd.Series:
        return self.rows[column].fillna("").astype(str).str.strip()

    def complain(self, bad: pd.Series, column: int, problem: str) -> None:
        if bad.any():
            line = bad.idxmax()
            value = self.text(column)[line]
            raise InputError(f"{self.path}, line {line}, column {column + 1}: '{value}' {problem}.")

    def is_numeric(self, column: int) -> bool:
        values = self.head().text(column)
        values = values[~values.isin(_MISSING)]
        return len(values) > 0 and values.str.fullmatch(_NUMBER).mean() > 0.5

    def numbers(self, column: int) -> pd.Series:
        """A column of measurements, NaN where one is missing."""
        values = self.rows[column]
        if not pd.api.types.is_numeric_dtype(values):
            text = _plain_numbers(self.text(column))
            values = pd.to_numeric(text.mask(text.isin(_MISSING)), errors="coerce")
            self.complain(values.isna() & ~text.isin(_MISSING), column, "is not a plain number such as 1234.5")
        self.complain(np.isinf(values), column, "is not a finite number")
        return values.astype(float)

    def positions(self, column: int) -> pd.Series:
        values = self.rows[column]
        if isinstance(values.dtype, pd.StringDtype) and values.str.fullmatch("[0-9]{1,15}").all():
            values = values.astype("int64[pyarrow]").astype(np.int64)  # fifty times as quick as what follows
        if not pd.api.types.is_numeric_dtype(values):
            grouped = self.text(column).str.replace(r"(?<=\d)[,\s'](?=\d{3}\b)", "", regex=True)
            grouped = grouped.mask(grouped.str.fullmatch(_DOTTED), grouped.str.replace(".", ""))
            values = pd.to_numeric(grouped, errors="coerce")
        self.complain(~values.between(0, 2**40) | (values % 1 != 0), column, "is not a position in base pairs")
        return values.astype(np.int64)


def _bare(name: str) -> str:
    return re.sub(r"[\W_]", "", name).lower()


def _plain_numbers(text: pd.Series) -> pd.Series:
    """Without grouping, and with a decimal point. "1,500" alone could be either, so it is left to be refused."""
    text = text.str.replace("−", "-").str.replace(r"(\d)[ \xa0'](\d{3})", r"\1\2", regex=True)
    for group, decimal in (",", "."), (".", ","):
        grouped = rf"-?[1-9]\d{{0,2}}[{group}]\d{{3}}(?:[{group}]\d{{3}})*"
        if text.str.fullmatch(rf"{grouped}(?:[{group}]\d{{3}}|[{decimal}]\d+)").any():
            text = text.mask(text.str.fullmatch(rf"{grouped}(?:[{decimal}]\d+)?"), text.str.replace(group, ""))
            return text.str.replace(decimal, ".")
    decimal_commas = text.str.fullmatch(r"-?(\d+,(\d{1,2}|\d{4,})|0,\d+)([eE][-+]?\d+)?").any()
    return text.str.replace(",", ".") if decimal_commas and not text.str.contains(r"\d\.\d").any() else text


def read_table(path: Path, columns: int, expected: str) -> TextTable:
    """Read the rows below any titles, comments and header. A file needs at least `columns` of them."""
    # A GCT file states its version and its size above the header.
    whole = read_text(path).removesuffix("\x1a")
    if stated := re.match(r"#1\.[23]\W*?\n.*", whole):
        whole = "\n" + whole[stated.end() :]
    text = _NOT_DATA.sub("\n", f"\n{whole}")[1:]
    filled = ((number, line) for number, line in enumerate(io.StringIO(text[: 1 << 22])) if line.strip(" \t\n,;"))
    head = list(islice(filled, _LINES_INSPECTED))
    marks = [next((mark for mark in "\t;," if line.count(mark) >= columns - 1), " ") for _, line in head]
    separator = mode(reversed(marks or " "))
    cells = [_cells(line, separator) for _, line in head]
    first = next((index for index, (_, line) in enumerate(head) if _is_data(cells[index], line)), None)
    if first is None or (width := max(map(len, cells[first:]))) < columns:
        raise InputError(f"{path} has no rows of {expected}. Check that it is the right file.")
    above = whole.split("\n", head[first][0])[:-1]
    header = _header([line for line in above if line.strip(" \t,;")], separator, cells[first])
    # As a position, 1.000 is a thousand, so those columns stay text until their role is known.
    dotted = {at for row in cells[first:] for at, cell in enumerate(row[:3]) if re.fullmatch(_DOTTED, cell)}
    try:
        rows = pd.read_csv(
            io.BytesIO(text.split("\n", head[first][0])[-1].encode()),
            sep=r"\s+" if separator == " " else separator,
            names=range(width),
            usecols=range(width),
            dtype=dict.fromkeys([0, *dotted], str),
            keep_default_na=False,
            na_values=[""],
            skip_blank_lines=False,
            skipinitialspace=separator != " ",
            low_memory=False,
        )
    except (pd.errors.ParserError, ValueError) as error:
        raise InputError(f"{path} is not a table of {expected}: {error}") from None
    rows.index += head[first][0] + 1
    rows = rows.dropna(how="all") if rows[0].hasnans else rows
    while rows.shape[1] > columns and rows.iloc[:, -1].isna().all():
        rows = rows.iloc[:, :-1]
    # Files that were joined end to end repeat their header.
    named = [at for at, name in enumerate(header[: rows.shape[1]]) if name][:2]
    repeated = np.all([rows[at] == header[at] for at in named], axis=0) if named else np.zeros(len(rows), bool)
    return TextTable(path, rows[~repeated] if repeated.any() else rows, header)


def _header(above: list[str], separator: str, first_row: list[str]) -> list[str]:
    """The column names, if the line above the data holds them. BED starts it with #."""
    lines = [(line, [cell.strip() for cell in _cells(line.lstrip("# "), separator)]) for line in ["", *above[-2:]]]
    line, names = lines[-1]
    # A row of units under the names leaves some columns blank, or repeats itself.
    if above[1:] and len(lines[1][1]) == len(names) and len(set(lines[1][1]) - {""}) > len(set(names) - {""}):
        line, names = lines[1]
    filled = max(at for at, cell in enumerate(first_row) if cell.strip()) + 1
    if len(names) == filled - 1 and not line.startswith("#"):
        return ["", *names]  # R gives the column of row names no name
    return names if len(names) >= filled else []


def _cells(line: str, separator: str) -> list[str]:
    return line.split() if separator == " " else next(csv.reader([line[: 1 << 16]], delimiter=separator), [])


def _is_data(cells: list[str], line: str) -> bool:
    """A row that uses the wrong separator counts too, so that it is reported and not taken for a title."""
    return (len(cells) > 1 and any(map(_NUMBER.fullmatch, cells))) or sum(word.isdigit() for word in line.split()) > 1
