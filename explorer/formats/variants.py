"""Read a file of variants in any format. A record that cannot be modelled keeps its place and gets a reason."""

from dataclasses import replace
from itertools import islice, takewhile
from pathlib import Path

from explorer.errors import InputError
from explorer.formats.bed import pair_columns, read_bed
from explorer.formats.calls import CallFile, Rules
from explorer.formats.events import join_events
from explorer.formats.text import TextTable, format_suffix, open_text
from explorer.formats.variant_bed import read_variant_bed
from explorer.formats.variant_bedpe import read_variant_bedpe
from explorer.formats.variant_table import header_of, read_variant_table
from explorer.formats.variant_vcf import read_vcf

_LINES_INSPECTED = 50


def read_calls(path: Path, rules: Rules, vcf_sample: str | None = None) -> CallFile:
    """One call an event, in the file's own coordinates."""
    file = _read(path, rules, vcf_sample)
    if not file.calls:
        raise InputError(f"{path} holds no variants.")
    return replace(file, calls=join_events(file.calls))


def _read(path: Path, rules: Rules, vcf_sample: str | None) -> CallFile:
    if format_suffix(path) in (".vcf", ".bcf"):
        return read_vcf(path, rules, vcf_sample)
    with open_text(path) as file:
        head = [line.rstrip("\n") for line in islice(file, _LINES_INSPECTED)]
    if any(line.startswith(("##fileformat=VCF", "#CHROM\tPOS\tID\tREF")) for line in head):
        return read_vcf(path, rules, vcf_sample)
    if vcf_sample:
        raise InputError(f"{path} is not a VCF, so it has no samples. Leave out `vcf_sample`.")
    comments = "\n".join(takewhile(lambda line: line.startswith(("#", "track", "browser")), head))
    if header := header_of(head):
        return CallFile(read_variant_table(path, *header, rules), comments)
    try:
        bed = read_bed(path)
    except InputError as error:
        raise InputError(f"{error} A table of edits needs a header with the columns name and edit.") from None
    rules.check_count(len(bed.table.rows), path)
    if places := pair_columns(bed.table) or (range(6) if _is_bedpe(bed.table) else None):
        return CallFile(read_variant_bedpe(bed.table, places, rules), comments)
    return CallFile(read_variant_bed(bed, rules), comments)


def _is_bedpe(table: TextTable) -> bool:
    """By its name, or by a second chromosome and interval."""
    if table.width < 6:
        return False
    head = table.head()
    chromosomes = head.text(3).isin(head.text(0)) | head.text(3).str.fullmatch(r"(?i)(chr)?(\d\d?|[XY])")
    return format_suffix(table.path) == ".bedpe" or (chromosomes.mean() > 0.5 and all(map(head.is_numeric, (4, 5))))
