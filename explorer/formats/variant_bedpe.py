"""Variants as BEDPE: two breaks, and which side of each is joined."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from explorer.errors import InputError
from explorer.formats.bed import STRANDS
from explorer.formats.calls import Call, Rules
from explorer.formats.events import of_junction
from explorer.formats.text import TextTable
from explorer.formats.variant_rows import Row, VariantRows, kind_of, row_call
from explorer.genome.alleles import in_front_of
from explorer.genome.region import Region
from explorer.genome.variants import Breakend, Translocation

Ends = tuple[Breakend, ...]  # those that are known, with side 0 where the file gives none


def read_variant_bedpe(table: TextTable, places: Sequence[int], rules: Rules) -> list[Call]:
    """`places` are the columns of one break's chromosome, start and end, and then of the other's."""
    strands = [table.column(f"strand{number}", f"strand_{letter}") for number, letter in ("1A", "2B")]
    if None in strands:
        strands = [*(at for at in range(6, table.width) if table.text(at).isin(STRANDS).any()), None, None][:2]
    rows = VariantRows.of(table, [*places, *filter(None, strands)])

    def locate(part: TextTable) -> list[Ends]:
        ends = map(partial(_breakends, part), (places[:3], places[3:]), strands)
        return [tuple(filter(None, both)) for both in zip(*ends, strict=True)]

    return rows.calls(locate, partial(_call, rules), places[0])


def _breakends(table: TextTable, columns: Sequence[int], strand: int | None) -> list[Breakend | None]:
    """An interval holds the last base before the junction. If it is wider than one base, its middle is taken."""
    chrom, start, end = columns
    known = replace(table, rows=table.rows[(table.text(chrom) != ".") & ~table.text(start).isin(["-1", "-1.0"])])
    sides = [0] * len(known.rows) if strand is None else [STRANDS.get(sign, 0) for sign in known.text(strand)]
    twice = (known.positions(start) + known.positions(end)).tolist()
    ends = {
        line: Breakend(name, (middle + (side > 0)) // 2, side)
        for line, name, middle, side in zip(known.rows.index, known.text(chrom), twice, sides, strict=True)
    }
    return list(map(ends.get, table.rows.index))


def _call(rules: Rules, row: Row, ends: Ends) -> Call:
    if not ends:
        return Call(row.name).refused("neither of its ends is known")
    one, other, kind = ends[0], ends[-1], kind_of(row.kind)
    together = len(ends) == 2 and one.chrom == other.chrom
    low, high = sorted((one, other)) if together else (one, one)
    span = Region(low.chrom, low.position, high.position)
    # Callers disagree about the signs of a deletion, so a stated kind goes before them.
    is_junction = kind in ("", "tra", "bnd") or (kind == "inv" and one.side == other.side != 0)
    if together and not is_junction:
        return row_call(row, span, rules)

    def joining(call: Call) -> Call:
        if all(end.side for end in ends):
            return of_junction(replace(call, kind=call.kind or "BND"), (one, other if len(ends) == 2 else None))
        if kind == "tra" and one.chrom != other.chrom:
            variant = Translocation(*(in_front_of(end.chrom, end.position) for end in (one, other)))
            return replace(call, variant=variant, assumed="no strands, so a reciprocal translocation")
        if len(ends) == 1:
            raise InputError("one of its ends is unknown, and the other has no strand")
        raise InputError("it has no strands to say which sides of its two breaks are joined")

    return row_call(row, span, rules, joining)
