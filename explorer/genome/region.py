"""Stretches of a chromosome, and the ways people write them."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal

from explorer.errors import InputError, unknown
from explorer.lazy import lazy

SMALLEST_BIN, LARGEST_BIN = 5_000, 100_000
_SPECIES = {"hg19": "human", "hg38": "human", "hs1": "human", "mm9": "mouse", "mm10": "mouse", "mm39": "mouse"}
_UNITS = {"": 1, "b": 1, "bp": 1, "k": 10**3, "kb": 10**3, "kbp": 10**3, "m": 10**6, "mb": 10**6, "mbp": 10**6}
_LENGTH = r"(\d{1,3}(?:[,_]\d{3}){1,4}|\d{0,12}\.?\d{1,12}(?:e\+?\d)?)\s*([km]?b?p?)"
_RANGE = re.compile(rf"(\S+?)(?:\s*:\s*|\s+){_LENGTH}(?:(?:\s*(?:[-–—−]|\.\.)\s*|\s+){_LENGTH})?", re.I)


@dataclass(frozen=True, order=True)
class Region:
    chrom: str
    start: int
    end: int

    def __str__(self) -> str:
        return f"{self.chrom}:{self.start:,}-{self.end:,}"

    @property
    def length(self) -> int:
        return self.end - self.start

    @property
    def middle(self) -> int:
        return (self.start + self.end) // 2

    def bins(self, bin_size: int) -> range:
        """The bins that the region touches."""
        return range(self.start // bin_size, -(-self.end // bin_size))


@dataclass(frozen=True)
class Assembly:
    name: str
    lengths: Mapping[str, int]
    centromeres: Mapping[str, int] = field(default_factory=dict)
    accessions: Mapping[str, str] = field(default_factory=dict)  # from RefSeq's and GenBank's names

    @property
    def species(self) -> str:
        """What assemblies share when chromosomes of the same name are the same chromosome."""
        return _SPECIES.get(self.name, self.name)

    @lazy
    def _by_bare_name(self) -> dict[str, str]:
        accessions = {name.lower(): chrom for name, chrom in self.accessions.items() if chrom in self.lengths}
        return accessions | {bare_name(chrom): chrom for chrom in self.lengths}

    def find(self, chrom: str) -> str | None:
        """This assembly's spelling of a chromosome name, with or without `chr`, or of an accession."""
        return self._by_bare_name.get(bare_name(chrom))

    def whole(self, chrom: str) -> Region:
        if not (name := self.find(chrom)):
            raise unknown(f"{self.name} chromosome", chrom, self.lengths)
        return Region(name, 0, self.lengths[name])

    def clamp(self, chrom: str, start: int, end: int) -> Region:
        whole = self.whole(chrom)
        if end <= start:
            raise InputError(f"{Region(chrom, start, end)} does not end after it starts. Give start-end.")
        if start >= whole.end:
            raise InputError(
                f"{Region(chrom, start, end)} is off the chromosome: "
                f"{whole.chrom} is {whole.end:,} bp long in {self.name}."
            )
        return Region(whole.chrom, max(start, 0), min(end, whole.end))

    def around(self, region: Region, margin: int) -> Region:
        return self.clamp(region.chrom, region.start - margin, region.end + margin)

    def parse(self, text: str) -> Region | None:
        """The chromosome, range or single base that `text` spells; None if it may be a name instead."""
        text = text.strip()
        if self.find(text):
            return self.whole(text)
        # A start before the chromosome's own is clamped to it.
        if not (match := _RANGE.fullmatch(re.sub(rf":\s*-{_LENGTH}(?=\s*[-–])", ":0", text, flags=re.I))):
            if ":" in text:
                raise InputError(f"Cannot read '{text}' as a region. Write it like chr1:73,000,000-79Mb.")
            return None
        chrom, first, first_unit, last, last_unit = match.groups()
        if last is None:
            start = _base_pairs(first, first_unit)
            return self.clamp(chrom, start, start + 1)
        end = _base_pairs(last, last_unit)
        # "1-2Mb" shares its unit, "500000-2Mb" does not, and "3-2Mb" is a slip rather than 3 bp.
        if last_unit and not first_unit and (_number(first) < 1000 or _base_pairs(first, last_unit) < end):
            first_unit = last_unit
        start = _base_pairs(first, first_unit)
        return self.clamp(chrom, start, end)


def bare_name(chrom: str) -> str:
    name = chrom.lower().removeprefix("chr")
    return "m" if name == "mt" else name


def _number(text: str) -> Decimal:
    return Decimal(re.sub("[,_]", "", text))


def _base_pairs(number: str, unit: str) -> int:
    if unit.lower() not in _UNITS:
        raise unknown("unit", unit, ["bp", "kb", "Mb"])
    length = _number(number) * _UNITS[unit.lower()]
    if length != int(length):
        raise InputError(f"'{number}{unit}' is not a whole number of base pairs. Add a unit, as in 4.1Mb.")
    return int(length)


def parse_length(text: str | int) -> int:
    if not (match := re.fullmatch(_LENGTH, str(text).strip(), re.I)):
        raise InputError(f"Cannot read '{text}' as a length. Write it like 25kb or 25000.")
    return _base_pairs(*match.groups())


def check_bin_size(bin_size: int) -> None:
    if not SMALLEST_BIN <= bin_size <= LARGEST_BIN:
        raise InputError(f"The resolution must be from 5 kb to 100 kb, not {format_length(bin_size)}.")


def format_length(length: float) -> str:
    for unit, size in (("Mb", 10**6), ("kb", 10**3)):
        if abs(length) >= size:
            return f"{length / size:.4g} {unit}"
    return f"{length:.0f} bp"
