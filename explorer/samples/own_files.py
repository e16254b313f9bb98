"""The files that a user can give. This one list makes the API's keywords and the commands' options."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Annotated, Literal, TypedDict

File = str | Path
Balance = Literal["auto", "ice", "sqrtvc", "none"]
Sex = Literal["female", "male"]


class OwnFiles(TypedDict, total=False):
    """Beside a sample they replace its own; alone they make a sample."""

    assembly: Annotated[File | None, "hg19, hg38, hs1, mm10, mm39 or a chromosome-sizes file."]
    ctcf: Annotated[File | None, "CTCF peaks (BED, narrowPeak, bigBed, a table) or coverage (bigWig, bedGraph)."]
    accessibility: Annotated[File | None, "ATAC or DNase peaks or coverage. Without CTCF, its motifs stand in."]
    motifs: Annotated[File | None, "CTCF motifs as BED6. Default: the registry's for the assembly."]
    fasta: Annotated[File | None, "A genome in which to scan the peaks for motifs."]
    genes: Annotated[File | None, "Genes: GTF, GFF or BED."]
    expression: Annotated[File | None, "A table of TPM or FPKM by symbol or Ensembl id."]
    expression_columns: Annotated[Sequence[str], "A column of that table to use. Repeat to average."]
    enhancers: Annotated[File | None, "Enhancers as BED, with or without an activity."]
    tracks: Annotated[Mapping[str, File], "NAME=FILE: bigWig, bedGraph or peaks. Repeatable."]
    contacts: Annotated[File | Mapping[str, File] | None, "A measured map, or CHROM=FILE for each chromosome's."]
    balance: Annotated[Balance | None, "How to balance the map."]
    sex: Annotated[Sex | None, "Male cells have one X, so any variant of it is on their only copy."]
    chain: Annotated[File | None, "A chain file that lifts your tracks to the assembly."]
