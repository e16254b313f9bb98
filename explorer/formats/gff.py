"""Read the genes of a GTF or GFF file a line at a time, since Ensembl's is over a gigabyte."""

import re
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote

import pandas as pd

from explorer.errors import InputError
from explorer.formats.text import open_text

_ATTRIBUTE = re.compile(r'(\w+)[ =]"*([^";\n]*)')
_GENE_ID, _TRANSCRIPT_ID, _ID, _PARENT = (
    re.compile(rf'{key}(?<!\w{key})[ =]"*([^";,\n]+)') for key in ("gene_id", "transcript_id", "ID", "Parent")
)
_LEAVES = {"exon", "CDS", "five_prime_UTR", "three_prime_UTR", "UTR", "start_codon", "stop_codon"}


@dataclass(slots=True)
class _Locus:
    """A gene, or a transcript whose gene has no row."""

    chrom: str
    start: int
    end: int
    strand: int
    name: str
    id: str
    coding: bool


def read_gff(path: Path) -> pd.DataFrame:
    """The rows of genes, and the span of each transcript that belongs to none of them."""
    genes: list[_Locus] = []
    described: set[tuple[str, str]] = set()  # the features that have a row, and so need nothing from their parts
    orphans: dict[tuple[str, str, str], _Locus] = {}
    with open_text(path) as file:
        for number, line in enumerate(file, 1):
            if line.startswith("##FASTA"):
                break
            if line.startswith(("#", '"#', "track ", "browser ")) or not line.strip("\t\n \x1a"):
                continue
            try:
                chrom, _, kind, start, end, _, strand, _, attributes = line.split("\t", 8)
                span = int(start) - 1, int(end)
            except ValueError:
                raise InputError(
                    f"{path}, line {number}: a GTF or GFF row has nine tab-separated columns, with whole numbers "
                    "in the fourth and fifth."
                ) from None
            if not 0 <= span[0] < span[1]:
                raise InputError(f"{path}, line {number}: {start} to {end} is not a span that counts from 1.")
            parent = _find(_PARENT, attributes)
            is_top_transcript = not parent and kind.endswith(("RNA", "transcript")) and _find(_ID, attributes)
            if kind.endswith("gene") or is_top_transcript:
                if not (gene := _locus(chrom, span, strand, attributes, "")).id:
                    raise InputError(f"{path}, line {number}: the gene has no gene_id or ID.")
                genes.append(gene)
                described.update((chrom, _find(key, attributes)) for key in (_GENE_ID, _ID))
                continue
            if parent and kind not in _LEAVES:
                described.add((chrom, _find(_ID, attributes)))
            owner = parent or _find(_GENE_ID, attributes) or (_find(_ID, attributes) if kind in _LEAVES else "")
            if not owner or (chrom, owner) in described:
                continue
            key = chrom, owner, _find(_TRANSCRIPT_ID, attributes)
            if known := orphans.get(key):
                known.start, known.end = min(known.start, span[0]), max(known.end, span[1])
            else:
                orphans[key] = _locus(chrom, span, strand, attributes, owner)
    loci = genes + [locus for (chrom, owner, _), locus in orphans.items() if (chrom, owner) not in described]
    if not loci:
        raise InputError(f"{path} has no rows of genes, transcripts or exons. Check that it is the right file.")
    return pd.DataFrame({column: [getattr(locus, column) for locus in loci] for column in _Locus.__annotations__})


def _find(key: re.Pattern[str], attributes: str) -> str:
    return found[1].strip() if (found := key.search(attributes)) else ""


def _locus(chrom: str, span: tuple[int, int], strand: str, attributes: str, owner: str) -> _Locus:
    values = dict(_ATTRIBUTE.findall(attributes))

    def first(*keys: str) -> str:
        return unquote(next(filter(None, map(values.get, keys)), "").strip())

    identifier = (first("gene_id", "geneID") or owner or first("ID", "Name")).removeprefix("gene:")
    name = first("gene_name", "gene", "Name") or identifier
    # A gene that was added by hand states no type, and is meant to be used.
    coding = first("gene_type", "gene_biotype", "biotype") in ("protein_coding", "")
    return _Locus(chrom.strip(), *span, -1 if strand.strip() == "-" else 1, name, identifier, coding)
