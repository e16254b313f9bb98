"""Read a written edit. `str` of the variant gives the text back."""

import math
import re
from collections.abc import Callable
from dataclasses import replace

from explorer.errors import InputError, unknown
from explorer.genome.region import Region, parse_length
from explorer.genome.variants import (
    DEFAULT_PERCENTILE,
    Breakend,
    GeneChange,
    Insertion,
    Junction,
    NewSite,
    Rearrangement,
    SiteChange,
    TrackChange,
    Translocation,
    Variant,
    joined,
)

Locate = Callable[[str], Region]
FORMS = {
    "del": "del:REGION",
    "inv": "inv:REGION",
    "dup": "dup:REGION, or dup:REGION=3 for three copies",
    "ins": "ins:chr1:76,700,000=REGION, with :- to reverse it, or ins:chr1:76,700,000=50kb",
    "tra": "tra:chr3:36,969,141:chr14:29,745,315",
    "bnd": "bnd:chr3:36,969,141:+:chr14:29,745,315:-, with / between junctions",
    "ctcf-del": "ctcf-del:REGION",
    "ctcf-flip": "ctcf-flip:REGION",
    "ctcf-set": "ctcf-set:REGION=90",
    "ctcf-add": "ctcf-add:chr1:77,000,000:+=90",
    "gene": "gene:Pax3=0",
    "track": "track:H3K27ac:REGION=0.5",
}
MAX_INSERTION = 300_000_000
_QUALIFIER = re.compile(r"\s*@\s*(het[12]?|hom|edited|copy\s*[1-9]\d{0,3})\s*$", re.I)
_KIND = re.compile(r"\s*([a-z-]+)\s*[:\s]\s*(.*?)\s*", re.I)
_POINT = r"\s*([^:\s]+\s*:[^:]+?)\s*"
_STRANDS = {"+": 1, "-": -1, "−": -1}


def is_edit(text: str) -> bool:
    """Whether the text sets out to be an edit, and not a place or a name."""
    match = _KIND.fullmatch(text)
    return bool(match and match[1].lower() in FORMS)


def parse_edit(text: str, locate: Locate) -> Variant:
    """`locate` turns a written region or a gene's name into coordinates."""
    bare, qualifiers = split_qualifiers(text)
    match = _KIND.fullmatch(bare)
    kind = (match[1] if match else bare.partition(":")[0]).strip().lower()
    if kind not in FORMS:
        raise unknown("kind of edit", kind, FORMS)
    if "@" in bare:
        raise InputError(f"Cannot read the end of '{text}'. An edit can end in @het, @het2, @copy2 or @edited.")
    if not (variant := match and match[2] and _parse(kind, match[2], locate)):
        raise InputError(f"Cannot read the edit '{text}'. Write it like {FORMS[kind]}.")
    return qualified(variant, qualifiers)


def split_qualifiers(text: str) -> tuple[str, list[str]]:
    qualifiers: list[str] = []
    while match := _QUALIFIER.search(text):
        text, qualifiers = text[: match.start()], [match[1].lower(), *qualifiers]
    return text.strip(), qualifiers


def qualified(variant: Variant, qualifiers: list[str]) -> Variant:
    for word in qualifiers:
        if word.startswith("copy"):
            variant = replace(variant, repeat=int(word.removeprefix("copy")))
        elif word == "edited":
            variant = replace(variant, along_edited=True)
        else:
            variant = replace(variant, homologue=None if word == "hom" else 2 if word == "het2" else 1)
    return variant


def _parse(kind: str, target: str, locate: Locate) -> Variant | None:
    """None if it is malformed."""
    place, equals, setting = (part.strip() for part in target.partition("="))
    match kind, equals:
        case ("del" | "inv" | "dup") as moved, "":
            return Rearrangement(moved, locate(place))
        case "dup", "=" if setting.isdecimal():
            return Rearrangement("dup", locate(place), int(setting[:9]))
        case "ins", "=" if setting:
            return _insertion(_base(place, locate), setting, locate)
        case "tra", "" if points := re.fullmatch(f"{_POINT}:{_POINT}", place):
            return Translocation(_base(points[1], locate), _base(points[2], locate))
        case "bnd", "":
            junctions = [_junction(part, locate) for part in place.split("/")]
            return joined([junction for junction in junctions if junction]) if all(junctions) else None
        case ("ctcf-del" | "ctcf-flip") as changed, "":
            return SiteChange(changed, locate(place))
        case "ctcf-add", _:
            where, _, strand = (part.strip() for part in place.rpartition(":"))
            value = _percentile(setting if equals else str(DEFAULT_PERCENTILE))
            if strand in _STRANDS and value is not None:
                return NewSite(locate(where), _STRANDS[strand], value)
        case "ctcf-set", "=" if place and (value := _percentile(setting)) is not None:
            return SiteChange("ctcf-set", locate(place), value)
        case "gene", "=" if place and (value := _amount(setting)) is not None:
            return GeneChange(place, locate(place), value)
        case "track", "=" if ":" in place and (value := _amount(setting)) is not None:
            name, _, where = place.partition(":")
            return TrackChange(name.strip(), locate(where), value)
    return None


def _amount(text: str) -> float | None:
    try:
        return value if math.isfinite(value := float(text)) and value >= 0 else None
    except ValueError:
        return None


def _percentile(text: str) -> float | None:
    if (value := _amount(text)) and value > 100:
        raise InputError(f"A site's strength is a percentile, from 0 to 100, and not {text}.")
    return value


def _base(text: str, locate: Locate) -> Region:
    if (region := locate(text)).length > 1:
        raise InputError(f"'{text}' is a span, where one position is needed, such as {region.chrom}:{region.middle:,}.")
    return region


def _insertion(at: Region, source: str, locate: Locate) -> Insertion:
    if re.fullmatch(r"[\d.,_]+\s*[kmb]?b?p?", source, re.I):
        if not 0 < (length := parse_length(source)) <= MAX_INSERTION:
            raise InputError(f"An insertion is from 1 bp to {MAX_INSERTION // 10**6} Mb long, not {source}.")
        return Insertion(at, length)
    where, _, strand = (part.strip() for part in source.rpartition(":"))
    return Insertion(at, locate(where), _STRANDS[strand]) if strand in _STRANDS else Insertion(at, locate(source))


def _junction(text: str, locate: Locate) -> Junction | None:
    end = rf"{_POINT}:\s*([-+−])\s*"
    if not (match := re.fullmatch(f"{end}(?::{end})?", text)):
        return None

    def breakend(point: str, sign: str) -> Breakend:
        base = _base(point, locate)
        return Breakend(base.chrom, base.start, _STRANDS[sign])

    return breakend(match[1], match[2]), breakend(match[3], match[4]) if match[3] else None
