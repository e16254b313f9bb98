"""What the records of a VCF mean, by versions 4.1 to 4.4 of the standard and by the habits of common callers."""

import re
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from pathlib import Path

from explorer.errors import InputError
from explorer.formats.calls import DISPERSED, Call, CallFile, Rules, Zygosity, is_totals, whole_number
from explorer.formats.events import event_variant, of_junction
from explorer.formats.vcf import Record, Vcf
from explorer.genome.alleles import copies_on_one_chromosome, copy_number_change, from_alleles, in_front_of
from explorer.genome.region import Region
from explorer.genome.variants import Breakend, Insertion, Junction, Rearrangement, Translocation

_BREAKEND = re.compile(r"([A-Z.]*)([\[\]])(.+):(\d+)\2([A-Z.]*)", re.I)
_NO_ALLELE = (".", "*", "<*>", "<NON_REF>", "<REF>")
_MOBILE_ELEMENTS = ("ALU", "LINE1", "SVA", "HERV", "MEI")
_SIDES = {"+": 1, "3": 1, "-": -1, "5": -1}


def read_vcf(path: Path, rules: Rules, sample: str | None = None) -> CallFile:
    """A call for each allele that the individual carries, and one for each other record."""
    vcf = Vcf.open(path)
    chosen = sample or next(iter(vcf.samples), None)
    records = [record for record in islice(vcf.records(chosen), rules.limit + 1) if not is_totals(record.chrom)]
    rules.check_count(len(records), path)
    # GRIDSS writes "." for every genotype. Among real genotypes, that is a no-call.
    genotyped = any(record.alleles not in ((), (None,)) for record in records)
    calls = [call for record in records for call in _calls(record, rules, genotyped, vcf.version)]
    notes = []
    if not sample and len(vcf.samples) > 1 and any(call.genotype for call in calls):
        notes.append(
            f"{path.name} has {len(vcf.samples):,} samples, and the first, {chosen}, was read. "
            "Choose another with `vcf_sample`."
        )
    return CallFile(calls, vcf.header, vcf.lengths, tuple(notes))


def _calls(record: Record, rules: Rules, genotyped: bool, version: float) -> list[Call]:
    call = Call(record.name, record.chrom, filter=record.filter)
    if record.position is None:
        return [call.refused("it is not a VCF record, which has a position and a tab between its columns")]
    try:
        total = whole_number(record.copy_number, "CN")
    except InputError as error:
        return [call.refused(error)]
    zygosity = Zygosity((record.alleles or (None,)) if genotyped else (), record.phased, total)
    call = replace(call, start=record.position, end=record.position, genotype=str(zygosity))
    numbers = list(dict.fromkeys(filter(None, zygosity.alleles)))
    if not numbers:  # without a genotype each allele is a call, unless a copy number chooses among them
        is_each = not zygosity.alleles and total is None and record.alternatives
        numbers = list(range(1, len(record.alternatives) + 1)) if is_each else [1]
    calls = []
    for number in numbers:
        allele = _Allele(record, number, zygosity, rules, version)
        own = replace(call, name=f"{call.name}:{number}" if len(numbers) > 1 else call.name, kind=allele.kind)
        calls.append(rules.called(own, partial(allele.call, own), zygosity))
    return calls


@dataclass(frozen=True)
class _Allele:
    record: Record
    number: int
    zygosity: Zygosity
    rules: Rules
    version: float

    @property
    def text(self) -> str:
        return "".join(self.record.alternatives[self.number - 1 : self.number]) or "."

    @property
    def position(self) -> int:
        """POS is the base before a structural variant, so counted from zero it is the variant's start."""
        return self.record.position or 0

    @property
    def kind(self) -> str:
        """ALT says what an allele is. SVTYPE is for the whole record, and version 4.4 has dropped it."""
        text = self.text.upper()
        if text in _NO_ALLELE:
            return "REF"
        if text.startswith("<"):
            return re.sub(r"^CN=?\d+$", "CNV", text.strip("<>").partition(":")[0])
        if re.search(r"[\[\].]", text):
            return "BND"
        gained = len(text) - len(self.record.reference)
        return "DEL" if gained < 0 else "INS" if gained else "substitution"

    def _own(self, key: str) -> str:
        """A value that is given for each allele, or once for all."""
        values = self.record.info.get(key, [""])
        return values[self.number - 1] if len(values) >= self.number else values[0]

    def _length(self, *keys: str) -> int:
        return abs(next(filter(None, (whole_number(self._own(key), key) for key in keys)), 0))

    @property
    def span(self) -> Region:
        """END is that of the longest allele, so among several it is each one's SVLEN that counts."""
        end, length = self._length("END"), self._length("SVLEN")
        if length and (end <= self.position or len(self.record.info["SVLEN"]) > 1):
            end = self.position + length
        if not end:
            raise InputError("it has no END or SVLEN, so its length is unknown")
        return Region(self.record.chrom, self.position, end)

    def call(self, call: Call) -> Call:
        record, kind = self.record, self.kind
        if self.number > max(len(record.alternatives), 1):
            raise InputError(f"its genotype names allele {self.number}, which ALT does not have")
        if kind == "REF":
            raise InputError(f"it is no variant (ALT {self.text})")
        call = replace(call, mate=self._own("MATEID") or self._own("PARID"), event=self._own("EVENT").strip("."))
        if kind in ("BND", "TRA", "CTX"):
            call = self._breakend(call)
        elif not self.text.startswith("<"):
            if not re.fullmatch("[A-Z]+", record.reference + self.text.upper()):
                raise InputError("its REF and ALT are not bases")
            call = replace(
                call, variant=from_alleles(call.chrom, self.position - 1, record.reference, self.text.upper())
            )
        elif kind in ("DEL", "DUP", "CNV"):
            return self._dosage(call)
        elif kind == "INS" or kind in _MOBILE_ELEMENTS:
            call = self._insertion(call)
        elif kind == "INV":
            call = self._inversion(call)
        elif kind == "CPX":
            call = self._complex(call)
        else:
            raise InputError(f"{self.text} does not say which DNA is joined to which")
        return self._carried(call)

    def _carried(self, call: Call) -> Call:
        return self.rules.carried(call, self.zygosity, self.number, "SOMATIC" in self.record.info)

    def _dosage(self, call: Call) -> Call:
        subtype = f"{self.text.strip('<>')} {self._own('EVENTTYPE')}".upper()
        if re.search(r"DUP:(INT|DISPERSED)", subtype):
            return replace(call, end=self.span.end).refused(DISPERSED)
        if "CNV:TR" in subtype:
            raise InputError("it changes the length of a tandem repeat, which is not read")
        span, kind = self.span, call.kind.lower()
        call, stated = replace(call, end=span.end), re.fullmatch(r"<CN(=?)(\d{1,9})>", self.text, re.I)
        if stated and stated[1] and self.zygosity.copy_number is None:  # gnomAD lists every total that was seen
            return replace(call, variant=copy_number_change(span, int(stated[2]), 2))
        copies = int(stated[2]) if stated and not stated[1] else whole_number(self._own("CN"), "CN")
        zygosity = self.zygosity
        if copies is not None and (stated or self.version >= 4.4):  # of this allele alone
            if zygosity.is_called or zygosity.copy_number is None:
                return self._carried(replace(call, variant=copies_on_one_chromosome(span, copies)))
        elif zygosity.copy_number is None:
            zygosity = replace(zygosity, copy_number=copies)
        if not zygosity.is_called and zygosity.copy_number is not None and len(self.record.alternatives) > 1:
            kind = "cnv"
        is_other_lost = any(replace(self, number=one).kind == "DEL" for one in zygosity.alleles if one)
        if kind == "dup" and is_other_lost and (zygosity.copy_number or 0) > 1:  # so all the copies are this allele's
            return self._carried(replace(call, variant=copies_on_one_chromosome(span, zygosity.copy_number or 0)))
        if change := self.rules.dosage(span, kind, zygosity, self.number):
            return self._as_junction(replace(call, variant=change))
        if kind == "cnv":
            raise InputError("it gives no copy number, so it may be a loss or a gain")
        if zygosity.copy_number is not None and not zygosity.is_called:
            raise InputError(f"it is not carried (copy number {zygosity.copy_number})")
        change = Rearrangement("del" if kind == "del" else "dup", span)
        return self._carried(self._as_junction(replace(call, variant=change)))

    def _as_junction(self, call: Call) -> Call:
        """Within an event, a deletion or a tandem duplication is one of its junctions."""
        change = call.variant
        if not (call.event and isinstance(change, Rearrangement) and change.copies == 2) or self._own("SVCLAIM") == "D":
            return call
        span, side = change.region, 1 if change.kind == "del" else -1
        return replace(call, junction=(Breakend(span.chrom, span.start, side), Breakend(span.chrom, span.end, -side)))

    def _sides(self) -> list[int]:
        """From Delly's CT, the STRANDS of Sniffles and gnomAD, or Manta's flags."""
        flagged = "".join(sides for flag, sides in (("INV3", "++"), ("INV5", "--")) if flag in self.record.info)
        stated = re.match(r"([-+35])(?:to)?([-+35])", self.record.first("CT", "STRANDS") or flagged)
        return [_SIDES[side] for side in stated.groups()] if stated else []

    def _inversion(self, call: Call) -> Call:
        span, sides = self.span, self._sides()
        call = replace(call, end=span.end, variant=Rearrangement("inv", span))
        if len(set(sides)) != 1 or len(self.record.info.get("STRANDS", "")) > 1 or span.length <= 0:
            return call
        return of_junction(call, (Breakend(span.chrom, span.start, sides[0]), Breakend(span.chrom, span.end, sides[0])))

    def _breakend(self, call: Call) -> Call:
        record, text = self.record, self.text
        if mated := _BREAKEND.fullmatch(text):
            before, bracket, chrom, position, _ = mated.groups()
            own = _beside(record.chrom, self.position, 1 if before else -1)
            if chrom.startswith("<"):  # an assembled contig, which is unknown DNA
                return of_junction(call, (own, None))
            return of_junction(call, (own, _beside(chrom, int(position), 1 if bracket == "]" else -1)))
        if re.fullmatch(r"\.[A-Z]+|[A-Z]+\.", text, re.I):
            return of_junction(call, (_beside(record.chrom, self.position, 1 if text.endswith(".") else -1), None))
        chrom, position = record.first("CHR2"), self._length("POS2", "END2", "END")
        if not (text.startswith("<") and chrom and position):
            raise InputError("it does not say where its other end is")
        if call.kind == "CTX" and record.first("CPX_TYPE") != "CTX_INV":
            points = in_front_of(record.chrom, self.position), in_front_of(chrom, position)
            return replace(call, variant=Translocation(*points))
        if not (sides := self._sides()):
            raise InputError("it does not say which sides of its two breaks are joined")
        return of_junction(call, (_beside(record.chrom, self.position, sides[0]), _beside(chrom, position, sides[1])))

    def _insertion(self, call: Call) -> Call:
        record, at = self.record, in_front_of(self.record.chrom, self.position)
        if source := _intervals(record.first("SOURCE")):
            kind, copied = source[0]
            return replace(call, variant=Insertion(at, copied, -1 if kind == "INV" else 1))
        # gnomAD writes an unknown length as -1.
        stated = 0 if self._own("SVLEN") == "-1" else self._length("SVLEN", "SVINSLEN", "INSLEN")
        if length := stated or len(record.first("SVINSSEQ")):
            return replace(call, variant=Insertion(at, length))
        if length := len(record.first("LEFT_SVINSSEQ") + record.first("RIGHT_SVINSSEQ")):
            return replace(call, variant=Insertion(at, length), assumed="as long as its two assembled ends")
        raise InputError("it is an insertion of unknown length")

    def _complex(self, call: Call) -> Call:
        """gnomAD's dispersed duplications, and its inversions with a deletion or duplication at either end."""
        name, parts = self.record.first("CPX_TYPE"), _intervals(",".join(self.record.info.get("CPX_INTERVALS", [])))
        by_kind = dict(parts)
        if name == "dDUP" and "DUP" in by_kind:
            at = in_front_of(call.chrom, self.position)
            return replace(call, variant=Insertion(at, by_kind["DUP"], -1 if "INV" in by_kind else 1))
        flanks = re.fullmatch(r"(del|dup)?INV(del|dup)?", name)
        if not flanks or [kind for kind, _ in parts] != re.findall("...", name.upper()):
            raise InputError(f"it is a complex variant ({name or 'of no stated type'}) whose junctions are not given")
        inverted, first, last = by_kind["INV"], parts[0][1], parts[-1][1]
        left = first.end if flanks[1] == "dup" else first.start
        right = last.start if flanks[2] == "dup" else last.end
        if right - left <= max(left - inverted.start, inverted.end - right):
            raise InputError(f"it is a complex variant ({name}) whose junctions fit more than one chromosome")
        junctions: list[Junction] = [
            (Breakend(inverted.chrom, one, side), Breakend(inverted.chrom, other, side))
            for one, other, side in ((left, inverted.end, 1), (inverted.start, right, -1))
        ]
        return replace(call, end=last.end, variant=event_variant(junctions))


def _beside(chrom: str, base: int, side: int) -> Breakend:
    """`base` counts from one, and is the last that is kept before the junction."""
    return Breakend(chrom, base - (side < 0), side)


def _intervals(text: str) -> list[tuple[str, Region]]:
    found = re.findall(r"([A-Z]+)_([^:,]+):(\d+)-(\d+)", text)
    return [(kind, Region(chrom, int(start), int(end))) for kind, chrom, start, end in found]
