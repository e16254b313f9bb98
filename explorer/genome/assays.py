"""The assays that a track's name can stand for."""

import re
from collections.abc import Iterable

ACCESSIBILITY, COHESIN = "accessibility", "cohesin"
REPRESSIVE_MARKS = ("H3K27me3", "H3K9me3", "H4K20me1")
HISTONE_MARKS = ("H3K27ac", "H3K4me1", "H3K4me2", "H3K4me3", "H3K9ac", "H3K36me3", "H3K79me2", *REPRESSIVE_MARKS)
ASSAYS = (ACCESSIBILITY, COHESIN, *HISTONE_MARKS)
_BY_WORD = (
    {assay.lower(): assay for assay in ASSAYS}
    | dict.fromkeys(("dnase", "dnasei", "dhs", "atac"), ACCESSIBILITY)
    | dict.fromkeys(("rad21", "smc1", "smc1a", "smc3"), COHESIN)
)


def assay_named(track: str) -> str | None:
    """From a word of the name, as in `ATAC-seq` or `limb_h3k27ac`. Another sample's track (`DNase@k562`) has none."""
    words = () if "@" in track else re.split(r"[^a-z0-9]+", track.lower())
    return next((_BY_WORD[word.removesuffix("seq")] for word in words if word.removesuffix("seq") in _BY_WORD), None)


def by_assay(tracks: Iterable[str]) -> dict[str, str]:
    """The track that stands for each assay. Of several it is the last, so that an added file is the one read."""
    return {assay: track for track in tracks if (assay := assay_named(track))}


def enhancer_marks(tracks: Iterable[str]) -> list[str]:
    found = by_assay(tracks)
    return [found[assay] for assay in ("H3K27ac", ACCESSIBILITY) if assay in found]
