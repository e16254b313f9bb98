"""Variants as a table of typed edits, with the columns `name` and `edit`."""

import csv
from collections.abc import Iterator, Sequence
from pathlib import Path

from explorer.errors import InputError
from explorer.formats.calls import Call, Rules, is_totals
from explorer.formats.text import read_text

_SEPARATORS = "\t;,| "


def header_of(lines: Sequence[str]) -> tuple[int, str] | None:
    """The line that names an `edit` column, and what separates its columns."""
    for index, line in enumerate(lines):
        for separator in _SEPARATORS:
            names = _names(line, separator)
            if "edit" in names and ("name" in names or (separator != " " and not line.startswith("# "))):
                return index, separator if len(names) > 1 else "\t"
    return None


def read_variant_table(path: Path, header: int, separator: str, rules: Rules) -> list[Call]:
    heading, *lines = read_text(path).removesuffix("\x1a").split("\n")[header:]
    names, calls = _names(heading, separator), list[Call]()
    for number, cells in _rows(path, lines, separator, header + 1):
        if not any(cells) or cells[0].startswith("#") or [cell.lower() for cell in cells] == names:
            continue
        rules.check_count(len(calls) + 1, path)
        # An edit may hold the separator, as chr1:76,400,000 does.
        at, surplus = names.index("edit"), max(len(cells) - len(names), 0)
        cells[at : at + surplus + 1] = [separator.join(cells[at : at + surplus + 1]).strip(separator)]
        row = dict(zip(names, cells, strict=False))
        if is_totals(cells[0]) and ":" not in row.get("edit", ""):
            continue
        call = Call(row.get("name") or f"line {number}", edit=row.get("edit", ""))
        calls.append(call if call.edit else call.refused("it has no edit"))
    return calls


def _rows(path: Path, lines: Sequence[str], separator: str, above: int) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader((f"{line}\n" for line in lines), delimiter=separator, skipinitialspace=True)
    try:
        for cells in reader:
            yield above + reader.line_num, [cell.strip() for cell in cells]
    except csv.Error as error:
        raise InputError(f"{path}, line {above + reader.line_num}: {error}. Check its quotation marks.") from None


def _names(line: str, separator: str) -> list[str]:
    return [cell.strip(' "\n').lower() for cell in line.lstrip("#").split(separator)]
