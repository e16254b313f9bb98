"""What BED and BEDPE files of variants share: optional columns, and rows that may be unreadable."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, TypeVar

from explorer.errors import InputError
from explorer.formats.calls import DISPERSED, Call, Rules, Zygosity, around_faults, is_totals, whole_number
from explorer.formats.text import TextTable
from explorer.genome.alleles import in_front_of
from explorer.genome.region import Region
from explorer.genome.variants import Insertion, Rearrangement, Variant

_KINDS = {
    "del": ("del", "deletion", "loss", "copy number loss"),
    "dup": ("dup", "duplication", "gain", "copy number gain", "dup:tandem", "tandem-duplication", "tandem duplication"),
    "inv": ("inv", "inversion", "h2hinv", "t2tinv"),
    "ins": ("ins", "insertion"),
    "tra": ("tra", "ctx", "translocation"),
    "bnd": ("bnd",),
    "cnv": ("cnv", "mcnv"),
    "dispersed": ("dup:int", "dup:dispersed"),
}
_KIND_OF = {word: kind for kind, words in _KINDS.items() for word in words}
OPTIONAL_COLUMNS = {
    "name": ("name", "id", "variant_id", "sv_id"),
    "kind": ("svtype", "type", "kind", "svclass", "sv_class", "variant_type"),
    "filter": ("filter",),
    "genotype": ("genotype", "gt", "zygosity"),
    "copy_number": ("cn", "copy_number"),
    "length": ("svlen",),
}
Place = TypeVar("Place")


class Row(NamedTuple):
    name: str
    kind: str
    filter: str
    genotype: str
    copy_number: str
    length: str


def kind_of(written: str) -> str:
    word = written.strip("<>").lower()
    return _KIND_OF.get(word) or (word[:3] if word.startswith(("del:", "ins:")) else "")


@dataclass(frozen=True)
class VariantRows:
    table: TextTable
    columns: dict[str, int | None]

    @classmethod
    def of(cls, table: TextTable, places: Sequence[int]) -> "VariantRows":
        """Without a header, the kind is the column that holds kinds, and the name is the first other one."""
        columns = {role: table.column(*names) for role, names in OPTIONAL_COLUMNS.items()}
        extra = [at for at in range(table.width) if at not in places]
        if columns["kind"] is None:
            columns["kind"] = next((at for at in extra if any(map(kind_of, table.text(at).unique()))), None)
        if columns["name"] is None:
            others = (at for at in extra if at not in columns.values())
            columns["name"] = next((at for at in others if not (table.header and table.is_numeric(at))), None)
        label = table.text(places[0]).mask(table.text(places[0]) == "", table.text(0))
        return cls(replace(table, rows=table.rows[~label.map(is_totals).astype(bool)]), columns)

    def calls(
        self, locate: Callable[[TextTable], list[Place]], make: Callable[[Row, Place], Call], chrom: int
    ) -> list[Call]:
        """`locate` reads the coordinates of some rows, and `make` then interprets each row."""
        table = self.table

        def read(lines: Sequence[int]) -> list[Place | InputError]:
            return [*locate(replace(table, rows=table.rows.loc[lines]))]

        places = around_faults(table.rows.index.tolist(), read, lambda _, error: error)
        cells = ([""] * len(places) if at is None else table.text(at).tolist() for at in self.columns.values())
        calls = []
        for line, name, place, *texts in zip(table.rows.index, table.text(chrom), places, *cells, strict=True):
            row = Row(f"line {line}" if texts[0] in ("", ".") else texts[0], *texts[1:])
            if isinstance(place, InputError):
                calls.append(Call(row.name, name).refused(str(place).removeprefix(f"{table.path}, ")))
            else:
                calls.append(make(row, place))
        return calls


def row_call(row: Row, span: Region, rules: Rules, joining: Callable[[Call], Call] | None = None) -> Call:
    """The variant of the row's kind over its span, or the one that `joining` makes."""
    call = Call(row.name, span.chrom, span.start, span.end, row.kind.strip("<>"), row.filter.strip("."))
    try:
        zygosity = Zygosity.parse(row.genotype, row.copy_number)
    except InputError as error:
        return call.refused(error)
    call, kind = replace(call, genotype=str(zygosity)), kind_of(row.kind) if row.kind else "cnv"

    def make() -> Call:
        if joining:
            return rules.carried(joining(call), zygosity)
        if kind in ("del", "dup", "cnv") and (change := rules.dosage(span, kind, zygosity)):
            return replace(call, variant=change)
        return rules.carried(replace(call, variant=_of_span(row, kind, span)), zygosity)

    return rules.called(call, make, zygosity)


def _of_span(row: Row, kind: str, span: Region) -> Variant:
    match kind:
        case "del" | "dup" | "inv" as moved:
            return Rearrangement(moved, span)
        case "ins" if (length := whole_number(row.length, "its length") or 0) > 0:
            return Insertion(in_front_of(span.chrom, span.start), length)
    reasons = {
        "ins": "it is an insertion of unknown length",
        "cnv": "it has neither a kind such as DEL nor a copy number",
        "dispersed": DISPERSED,
    }
    raise InputError(reasons.get(kind, f"one span does not say which DNA a '{row.kind}' joins to which"))
