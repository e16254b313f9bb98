"""Read structural variants from VCF or BED. A record that cannot be modelled keeps its place and gets a reason."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import pandas as pd

from explorer.errors import InputError
from explorer.formats.chromosomes import check_lengths, matching_names
from explorer.formats.text import read_table, read_text
from explorer.genome.region import Assembly, Region
from explorer.genome.variants import Rearrangement

_KINDS: dict[str, Literal["del", "dup", "inv"]] = {
    "del": "del", "deletion": "del", "loss": "del",
    "dup": "dup", "duplication": "dup", "gain": "dup", "dup:tandem": "dup",
    "inv": "inv", "inversion": "inv",
}  # fmt: skip
_REASONS = {
    "bnd": "a breakend, which is not a deletion, duplication or inversion of one span",
    "dup:int": "an interspersed duplication, whose copy lands at an unknown place",
    "ins": "an insertion, whose tracks are unknown",
}


@dataclass(frozen=True)
class Variant:
    name: str
    chrom: str
    start: int
    end: int
    kind: str
    filter: str = ""

    def as_edit(self, assembly: Assembly) -> Rearrangement:
        kind = self.kind.lower()
        if kind not in _KINDS:
            raise InputError(_REASONS.get(kind, f"'{self.kind}' is not a deletion, duplication or inversion"))
        if not (chrom := assembly.find(self.chrom)):
            raise InputError(f"{self.chrom} is not a chromosome of {assembly.name}")
        if self.end <= self.start:
            raise InputError("it has no end after its start")
        if self.end > assembly.lengths[chrom]:
            raise InputError(f"it runs past the end of {chrom} in {assembly.name}")
        return Rearrangement(_KINDS[kind], Region(chrom, self.start, self.end))


def read_variants(path: Path, assembly: Assembly) -> list[Variant]:
    text = read_text(path)
    is_vcf = ".vcf" in map(str.lower, path.suffixes) or text.startswith("##fileformat=VCF")
    variants = _read_vcf(path, text, assembly) if is_vcf else _read_variant_bed(path)
    if not variants:
        raise InputError(f"{path} holds no variants.")
    matching_names(dict.fromkeys(variant.chrom for variant in variants), assembly, path)
    return variants


def _read_vcf(path: Path, text: str, assembly: Assembly) -> list[Variant]:
    if contigs := re.findall(r"^##contig=<ID=([^,>]+).*?length=(\d+)", text, re.M):
        check_lengths({name: int(length) for name, length in contigs}, assembly, path)
    variants = []
    for number, line in enumerate(text.split("\n"), 1):
        if line.startswith("#") or not line.strip():
            continue
        try:
            chrom, position, name, reference, alternative, _, passed, info = map(str.strip, line.split("\t")[:8])
            fields = dict(field.partition("=")[::2] for field in info.split(";"))
            # POS is the base before the event, so as a zero-based coordinate it is the event's start.
            start, lost = int(position), len(reference) - len(alternative)
            stated_end, length = (fields.get(key, "").split(",")[0].strip(".") for key in ("END", "SVLEN"))
            end = int(stated_end or start + abs(int(length or lost)))
        except ValueError:
            raise InputError(
                f"{path}, line {number}: this is not a VCF record of eight tab-separated columns."
            ) from None
        spelled_out = "DEL" if lost > 0 else "INS" if lost < 0 else "substitution"
        symbolic = alternative.strip("<>").split(":")[0] if alternative.startswith("<") else spelled_out
        name = f"line {number}" if name == "." else name
        kind = "DUP:INT" if alternative == "<DUP:INT>" else fields.get("SVTYPE") or symbolic
        variants.append(Variant(name, chrom, start, end, kind, passed.strip(".")))
    return variants


def _read_variant_bed(path: Path) -> list[Variant]:
    table = read_table(path, 3, "chromosome, start and end")
    rows = pd.DataFrame({"chrom": table.text(0), "start": table.positions(1), "end": table.positions(2)})
    extra = {column: table.text(column) for column in range(3, table.width)}
    typed = [column for column, text in extra.items() if text.str.strip("<>").str.lower().isin(_KINDS).any()]
    if not typed:
        raise InputError(f"{path} does not say what each variant is. Add a column of DEL, DUP or INV.")
    kinds = extra.pop(typed[0]).str.strip("<>")
    names = next(iter(extra.values()), "")
    rows = rows.assign(kind=kinds, label=names)
    return [
        Variant(row.label or f"line {row.Index}", row.chrom, row.start, row.end, row.kind) for row in rows.itertuples()
    ]
