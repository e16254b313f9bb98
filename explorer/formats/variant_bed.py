"""Variants as BED: a span, and a column that says what happens to it."""

from explorer.errors import InputError
from explorer.formats.bed import Bed
from explorer.formats.calls import Call, Rules
from explorer.formats.text import TextTable
from explorer.formats.variant_rows import VariantRows, row_call
from explorer.genome.region import Region


def read_variant_bed(bed: Bed, rules: Rules) -> list[Call]:
    rows = VariantRows.of(bed.table, (bed.chrom, bed.start, bed.end))
    if rows.columns["kind"] is None and rows.columns["copy_number"] is None:
        raise InputError(f"{bed.table.path} does not say what each variant is. Add a column of DEL, DUP or INV.")

    def locate(part: TextTable) -> list[Region]:
        return list(map(Region, part.text(bed.chrom), *(part.positions(at).tolist() for at in (bed.start, bed.end))))

    return rows.calls(locate, lambda row, span: row_call(row, span, rules), bed.chrom)
