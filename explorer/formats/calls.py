"""What every reader of variants makes: a call, which has a variant or else the reason why it has none."""

import re
import sys
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal, Self, TypeVar

from explorer.errors import InputError
from explorer.genome.alleles import copies_on_one_chromosome, copy_number_change
from explorer.genome.region import Region, bare_name
from explorer.genome.variants import Junction, Rearrangement, Variant

DISPERSED = "it is a dispersed duplication, and the file does not say where the copy lands"
_MAX_UNREADABLE = 1000
_LONGEST_CHROMOSOME = 2**32
_ZYGOSITY_WORDS = {"het": "0/1", "hom": "1/1", "hem": "1"}
_TOTALS = re.compile(r"(grand |sub-?)?totals?( .*|:)?|sum:?", re.I)
Row = TypeVar("Row")
Result = TypeVar("Result")


@dataclass(frozen=True)
class Call:
    name: str
    chrom: str = ""
    start: int | None = None
    end: int | None = None
    kind: str = ""
    filter: str = ""
    genotype: str = ""
    variant: Variant | None = None
    not_modelled: str = ""
    assumed: str = ""  # what the file left open
    records: tuple[str, ...] = ()  # the names of all, where several records make one event
    junction: Junction | None = None  # where it may be part of a larger event
    mate: str = ""
    event: str = ""
    edit: str = ""  # a typed edit, which only a sample can interpret

    def refused(self, reason: object) -> Self:
        return replace(self, variant=None, not_modelled=str(reason).rstrip("."))


@dataclass(frozen=True)
class CallFile:
    calls: list[Call]
    header: str = ""
    lengths: dict[str, int] = field(default_factory=dict)  # of the chromosomes, where it states them
    notes: tuple[str, ...] = ()


@dataclass(frozen=True)
class Zygosity:
    """One individual's genotype at one record. Alleles are numbered as in VCF, and None is a no-call."""

    alleles: tuple[int | None, ...] = ()
    phased: bool = False
    copy_number: int | None = None

    @classmethod
    def parse(cls, text: str, copy_number: str = "") -> Self:
        written = _ZYGOSITY_WORDS.get(text[:3].lower(), text)
        if not re.fullmatch(r"([01.]([/|][01.])*)?", written):
            raise InputError(f"'{text}' is not a genotype such as 0/1, 1|0, het or hom")
        alleles = tuple(None if allele == "." else int(allele) for allele in written[::2])
        return cls(alleles if written != "." else (), "|" in written, whole_number(copy_number, "the copy number"))

    def __str__(self) -> str:
        written = ("|" if self.phased else "/").join("." if one is None else str(one) for one in self.alleles)
        return written if self.copy_number is None else f"{written} CN={self.copy_number}".strip()

    @property
    def is_called(self) -> bool:
        return any(allele is not None for allele in self.alleles)

    def homologue(self, allele: int) -> Literal[1, 2] | None:
        """Without phase it is the first, unless the genotype has another variant allele to put there."""
        if set(self.alleles) == {allele}:
            return None
        is_second = len(self.alleles) == 2 and self.alleles[1] == allele
        return 2 if is_second and (self.phased or self.alleles[0]) else 1


@dataclass(frozen=True)
class Rules:
    """How genotypes and filters become variants."""

    single: Collection[str] = ()  # the chromosomes whose normal copy number is one
    zygosity: Literal["het", "hom"] | None = None  # of a record that has no genotype
    ignore_filter: bool = False
    limit: int = sys.maxsize - 1  # of the rows of a file

    def check_count(self, rows: int, path: Path) -> None:
        if rows > self.limit:
            raise InputError(f"{path.name} has over {self.limit:,} variants. Use contact-explorer screen.")

    def called(self, call: Call, make: Callable[[], Call], zygosity: Zygosity) -> Call:
        """What `make` makes of a record, if the individual carries it and it passed its filters."""
        try:
            made = make()
        except InputError as error:
            made = call.refused(error)
        if zygosity.is_called and not any(zygosity.alleles):
            made = made.refused(f"it is not carried (genotype {zygosity})")
        elif not self.ignore_filter and call.filter.upper() not in ("", ".", "PASS"):
            made = made.refused(f"it failed the filter {call.filter}")
        return made

    def carried(self, call: Call, zygosity: Zygosity, allele: int = 1, somatic: bool = False) -> Call:
        """The call's variant on the copies that carry it."""
        assert call.variant
        if zygosity.is_called:
            homologue = zygosity.homologue(allele)
        elif zygosity.alleles:
            return call.refused(f"it was not called (genotype {zygosity})")
        else:
            homologue = 1 if self.zygosity == "het" or (somatic and not self.zygosity) else None
            assumed = f"no genotype, so on {'one copy' if homologue else 'both copies'}"
            call = replace(call, assumed="; ".join(filter(None, [call.assumed, assumed])))
        return replace(call, variant=replace(call.variant, homologue=homologue))  # type: ignore[type-var]

    def dosage(self, region: Region, kind: str, zygosity: Zygosity, allele: int = 1) -> Rearrangement | None:
        """A loss, gain or `cnv` as the copy number has it. None where it is the genotype that decides."""
        name, alleles, total = bare_name(region.chrom), zygosity.alleles, zygosity.copy_number
        # A deletion's genotype says all, and is surer than an estimate from depth.
        if total is None or (kind == "del" and len(alleles) == 2 and None not in alleles):
            return None
        ploidy = 1 if name in map(bare_name, self.single) else 2
        if name in ("x", "y"):  # the individual need not be of the sample's sex
            ploidy = {("dup", 2): 1, ("del", 1): 2}.get((kind, total), ploidy)
        if (kind == "del" and total >= ploidy) or (kind == "dup" and total <= ploidy):
            return None
        if len(alleles) != 2 or not all(alleles):
            change = copy_number_change(region, total, ploidy)
        elif alleles[0] == alleles[1] and total % 2 == 0:
            return copies_on_one_chromosome(region, total // 2)
        else:
            change = copy_number_change(region, total, 2)
        on_second = change.homologue and zygosity.is_called and zygosity.homologue(allele) == 2
        return replace(change, homologue=2) if on_second else change


def is_totals(label: str) -> bool:
    return bool(_TOTALS.fullmatch(label))


def whole_number(text: str, what: str) -> int | None:
    """None where it is missing. Callers may estimate a copy number as a fraction."""
    if text in ("", ".", "NA"):
        return None
    try:
        number = round(float(text))
    except (ValueError, OverflowError):
        raise InputError(f"{what} is '{text}', which is not a number") from None
    if abs(number) > _LONGEST_CHROMOSOME:
        raise InputError(f"{what} is {text}, which is more than any chromosome holds")
    return number


def around_faults(
    rows: Sequence[Row], read: Callable[[Sequence[Row]], list[Result]], fault: Callable[[Row, InputError], Result]
) -> list[Result]:
    """Read rows in bulk. Where that fails, halve them until the rows at fault stand alone."""
    results, waiting, faults = list[Result](), [rows] if len(rows) else [], 0
    while waiting:
        try:
            results += read(part := waiting.pop())
        except InputError as error:
            if len(part) > 1:
                waiting += [part[len(part) // 2 :], part[: len(part) // 2]]
            elif (faults := faults + 1) > _MAX_UNREADABLE:
                raise InputError(f"{error} Over {_MAX_UNREADABLE:,} rows are unreadable. Check the format.") from None
            else:
                results.append(fault(part[0], error))
    return results
