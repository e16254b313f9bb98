"""The records of a VCF or BCF file, for one individual. oxbow decodes both."""

import gzip
import io
import math
import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import islice, takewhile
from pathlib import Path
from typing import Any

from explorer.errors import InputError, unknown
from explorer.formats.text import format_suffix, open_text

_INFO_KEYS = (
    *("SVTYPE", "END", "SVLEN", "CN", "SVCLAIM", "EVENT", "EVENTTYPE", "MATEID", "PARID", "CHR2", "POS2", "END2"),
    *("CT", "STRANDS", "SVINSLEN", "INSLEN", "SVINSSEQ", "LEFT_SVINSSEQ", "RIGHT_SVINSSEQ"),
    *("SOURCE", "CPX_TYPE", "CPX_INTERVALS"),
)
_INFO_FLAGS = ("SOMATIC", "INV3", "INV5")
_FORMAT_KEYS = ("GT", "CN", "FT")
_FIELDS = ["chrom", "pos", "id", "ref", "alt", "filter"]
_FIXED_COLUMNS = ("#CHROM", "POS", "ID", "REF", "ALT", "QUAL", "FILTER", "INFO", "FORMAT")
_LINES_A_BATCH = 10_000
_MAX_LINES_OF_TITLE = 20
_MAX_HEADER_BYTES = 1 << 26
# oxbow drops the keys that a header does not declare, so text is given this header in place of its own.
_DECLARATIONS = [
    "##fileformat=VCFv4.2",
    *(f'##INFO=<ID={key},Number=.,Type=String,Description="">' for key in _INFO_KEYS),
    *(f'##INFO=<ID={key},Number=0,Type=Flag,Description="">' for key in _INFO_FLAGS),
    *(f'##FORMAT=<ID={key},Number=1,Type=String,Description="">' for key in _FORMAT_KEYS),
    "\t".join([*_FIXED_COLUMNS, "chosen"]),
]


@dataclass(frozen=True, slots=True)
class Record:
    name: str
    chrom: str
    position: int | None  # None if the line is not a record
    reference: str
    alternatives: list[str]
    filter: str
    info: dict[str, list[str]]
    alleles: tuple[int | None, ...]
    phased: bool
    copy_number: str

    def first(self, *keys: str) -> str:
        """The value of the first of these INFO keys that it has."""
        return next((self.info[key][0] for key in keys if self.info.get(key)), "")


@dataclass(frozen=True)
class Vcf:
    path: Path
    header: str

    @classmethod
    def open(cls, path: Path) -> "Vcf":
        header = bcf_header(path) if format_suffix(path) == ".bcf" else _text_header(path)
        return cls(path, header)

    @property
    def samples(self) -> list[str]:
        columns = re.search(r"^#CHROM.*", self.header, re.M | re.I)
        return [name.strip() for name in columns[0].strip().split("\t")[len(_FIXED_COLUMNS) :]] if columns else []

    @property
    def version(self) -> float:
        stated = re.search(r"##fileformat=VCFv(\d\.\d)", self.header)
        return float(stated[1]) if stated else 4.2

    @property
    def lengths(self) -> dict[str, int]:
        contigs = re.findall(r"^##contig=<(?=.*?\bID=([^,>]+))(?=.*?\blength=(\d+))", self.header, re.M)
        return {name: int(length) for name, length in contigs}

    def records(self, sample: str | None) -> Iterator[Record]:
        if sample and sample not in self.samples:
            hint = "" if self.samples else " It has no genotypes, so leave out `vcf_sample`."
            raise InputError(f"{self.path}: {unknown('sample', sample, self.samples)}{hint}")
        return self._binary(sample) if format_suffix(self.path) == ".bcf" else self._text(sample)

    def _binary(self, sample: str | None) -> Iterator[Record]:
        import oxbow

        def declared(section: str, keys: tuple[str, ...]) -> list[str]:
            return [key for key in keys if f"##{section}=<ID={key}," in self.header]

        info, format_keys = declared("INFO", _INFO_KEYS + _INFO_FLAGS), declared("FORMAT", _FORMAT_KEYS)
        samples = [sample] if sample and format_keys else None
        source = oxbow.from_bcf(
            str(self.path), fields=_FIELDS, info_fields=info, genotype_fields=format_keys, samples=samples
        )
        for number, row in enumerate(self._rows(source), 1):
            yield _record(row, row.get(sample or ""), f"record {number}")

    def _text(self, sample: str | None) -> Iterator[Record]:
        import oxbow

        column = len(_FIXED_COLUMNS) + self.samples.index(sample) if sample else None
        with open_text(self.path) as file:
            below = islice(enumerate(file, 1), self.header.count("\n"), None)
            lines = ((number, line) for number, line in below if line.strip(" \t\n\x1a")[:1] not in "#")
            while batch := {number: _for_one_sample(line, column) for number, line in islice(lines, _LINES_A_BATCH)}:
                text = "\n".join([*_DECLARATIONS, *batch.values(), ""]).encode()
                source = oxbow.from_vcf(partial(io.BytesIO, text), None, fields=_FIELDS, samples=["chosen"])
                for number, row in zip(batch, self._rows(source), strict=True):
                    yield _record(row, row["chosen"], f"line {number}")

    def _rows(self, source: Any) -> Iterator[dict[str, Any]]:
        import pyarrow

        try:
            for batch in source.batches():
                yield from pyarrow.record_batch(batch).to_pylist()
        except (KeyboardInterrupt, GeneratorExit):
            raise
        except BaseException as error:  # which is all that oxbow's errors and its panics have in common
            cause = str(error).partition("\n")[0]
            raise InputError(f"Cannot read {self.path}: {cause}. Check that the file is whole.") from None


def _for_one_sample(line: str, column: int | None) -> str:
    """The line with ten columns. One that has too few loses its position, which marks it as unreadable."""
    cells = [cell.strip() or "." for cell in line.split("\t", (column or 8) + 1)[: (column or 7) + 1]]
    if len(cells) <= (column or 7):
        return "\t".join([cells[0], "?", *"......", "GT", "."])
    return "\t".join([*cells[:8], *([cells[8], cells[column]] if column and cells[8] != "." else ["GT", "."])])


def _strings(value: object) -> list[str]:
    return ["." if one is None else str(one) for one in (value if isinstance(value, list) else [value])]


def _is_given(value: object) -> bool:
    return value is not None and value is not False


def _record(row: dict[str, Any], sample: dict[str, Any] | None, place: str) -> Record:
    sample = sample or {}
    genotype = sample.get("GT") or {"allele": [], "phased": []}
    filters = [*(row["filter"] or []), *(one for one in _strings(sample.get("FT")) if one not in (".", "PASS"))]
    return Record(
        ";".join(row["id"] or []) or place,
        row["chrom"],
        row["pos"],
        (row["ref"] or "").upper(),
        row["alt"] or [],
        ";".join(dict.fromkeys(filters)) or ("" if row["filter"] is None else "PASS"),
        {key: _strings(value) for key, value in (row.get("info") or {}).items() if _is_given(value)},
        tuple(genotype["allele"]),
        all(genotype["phased"][1:]),
        _strings(sample.get("CN"))[0],
    )


def _text_header(path: Path) -> str:
    """Down to the names of the columns. Only a file without genotypes can do without those."""
    lines, others = [], 0
    with open_text(path) as file:
        for line in file:
            lines.append(line)
            if re.match(r"#CHROM *\t", line, re.I):
                return "".join(lines)
            if (others := others + (not line.startswith("#"))) > _MAX_LINES_OF_TITLE:
                break
    if any(len(line.rstrip().split("\t")) > len(_FIXED_COLUMNS) for line in lines if not line.startswith("##")):
        raise InputError(f"{path} does not name its samples. Add VCF's header line, which starts with #CHROM.")
    return "".join(takewhile(lambda line: line.startswith("#"), lines))


def bcf_header(path: Path, limit: float = math.inf) -> str:
    """The whole file is unpacked, to at most `limit` bytes, because oxbow panics at one that is cut short."""
    try:
        with gzip.open(path) as file:
            magic, length = file.read(5), int.from_bytes(file.read(4), "little")
            if not magic.startswith(b"BCF") or length > _MAX_HEADER_BYTES:
                raise OSError("it does not start as BCF does")
            header = file.read(length).decode(errors="replace").rstrip("\0")
            while file.read(1 << 20):
                if file.tell() > limit:
                    raise InputError(f"{path.name} holds over {limit / 2**20:,.0f} MB, which is the limit.")
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"Cannot read {path} as compressed BCF: {error}. Write it again with bcftools view.") from None
    return header
