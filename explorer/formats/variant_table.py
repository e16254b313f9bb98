"""Variants as a table of typed edits, with the columns `name` and `edit`."""

import csv
from collections.abc import Sequence

from explorer.formats.calls import Call
from explorer.formats.variant_rows import is_totals

_SEPARATORS = "\t;,| "


def header_of(lines: Sequence[str]) -> tuple[int, str] | None:
    """The line that names an `edit` column, and what separates its columns."""
    for index, line in enumerate(lines):
        for separator in _SEPARATORS:
            names = _names(line, separator)
            if "edit" in names and ("name" in names or (separator != " " and not line.startswith("# "))):
                return index, separator if len(names) > 1 else "\t"
    return None


def read_variant_table(lines: Sequence[str], header: int, separator: str) -> list[Call]:
    names, calls = _names(lines[header], separator), []
    for number, line in enumerate(lines[header + 1 :], header + 2):
        cells = _cells(line, separator)
        if not any(cells) or line.lstrip('" ').startswith("#") or _names(line, separator) == names:
            continue
        # An edit may hold the separator, as chr1:76,400,000 does.
        at, surplus = names.index("edit"), max(len(cells) - len(names), 0)
        cells[at : at + surplus + 1] = [separator.join(cells[at : at + surplus + 1]).strip(separator)]
        row = dict(zip(names, cells, strict=False))
        if is_totals(cells[0]) and ":" not in row.get("edit", ""):
            continue
        call = Call(row.get("name") or f"line {number}", edit=row.get("edit", ""))
        calls.append(call if call.edit else call.refused("it has no edit"))
    return calls


def _cells(line: str, separator: str) -> list[str]:
    cells = next(csv.reader([line[: 1 << 16].strip("\x1a")], delimiter=separator, skipinitialspace=True), [])
    return [cell.strip() for cell in cells]


def _names(line: str, separator: str) -> list[str]:
    return [cell.lower() for cell in _cells(line.lstrip("#"), separator)]
