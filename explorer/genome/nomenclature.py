"""Read variants as clinical reports write them, in HGVS or ISCN. Both count from one and include their last base."""

import re
from collections.abc import Collection
from dataclasses import replace

from explorer.errors import InputError
from explorer.genome.alleles import copy_number_change, in_front_of, replacement
from explorer.genome.notation import FORMS, MAX_INSERTION, is_edit, qualified, split_qualifiers
from explorer.genome.region import Assembly, Region, bare_name
from explorer.genome.variants import Insertion, Rearrangement, Translocation, Variant

_NUMBER = r"\d{1,3}(?:,\d{3}){1,3}|\d{1,12}"
_CHROM = r"\d{1,2}|[XY]"
_BUILD = r"GRC[hm]\d\d|hg\d\d|mm\d\d?|hs1|NCBI\d\d|T2T-CHM13"
# Where an end is uncertain, as in (100_200)_(300_400)del, the span is the part that is certain.
_SPAN = (
    rf"(?:\((?:{_NUMBER}|\?)_(?=\d+\)))?(?P<first>{_NUMBER})\)?"
    rf"(?:_\(?(?P<last>{_NUMBER})(?:_(?:{_NUMBER}|\?))?\)?)?"
)
_HGVS = re.compile(rf"(?P<chrom>[\w.]+)(?:\([\w.]+\))?\s*:\s*g\.\s*{_SPAN}\s*(?P<change>.*)", re.I)
_SOURCE = re.compile(rf"\[?(?:(?P<chrom>[\w.]+):g\.)?{_SPAN}(?P<inverted>inv)?\]?", re.I)
_ARRAY = re.compile(
    rf"(?P<chrom>{_CHROM})(?:[pq](?:ter|[\d.]+))+\s*\((?:[\d,]+[x×]\d,)?\s*"
    rf"(?P<first>{_NUMBER})\s*[-_–]\s*(?P<last>{_NUMBER})"
    r"\)?\s*[x×]\s*(?P<copies>\d{1,3})(?:,[\d,]+[x×]\d\)|\))?\s*(?P<origin>dn|d?mat|d?pat|inh)?",
    re.I,
)
_EXCHANGE = re.compile(rf"t\(({_CHROM});({_CHROM})\)\([^()]+\)\(({_NUMBER});({_NUMBER})\)", re.I)
_TECHNIQUE = re.compile(r"(?:.*?\.)??(?:arr|seq|sseq|ogm|rsa)\s*(?:\[[^\]]*\]|(?=[\s(]))\s*(?=[\w(])", re.I)
_BANDS = re.compile(rf"(?:^|[\s,\]])\+?(t|del|dup|inv|ins|der)\((?:{_CHROM})[;)]", re.I)
_KARYOTYPE = re.compile(r"\d\d,\s*[XY]+\b", re.I)
_SEQUENCE_TYPE = re.compile(r"[\w.)]\s*:\s*([gcnmrp])\.", re.I)


def is_nomenclature(text: str) -> bool:
    text = text.strip()
    found = _SEQUENCE_TYPE.search(text) or _TECHNIQUE.match(text) or _BANDS.search(text) or _KARYOTYPE.match(text)
    return bool(found) and not is_edit(text)


def stated_build(text: str) -> str | None:
    """The name of the assembly that the text gives, or else the accession of a chromosome, whose version implies it."""
    found = re.search(rf"\b(?:{_BUILD})\b", text, re.I) or re.search(r"\b(?:NC_|CM|CP)\d+\.\d+", text, re.I)
    return found[0] if found else None


def parse_nomenclature(text: str, assembly: Assembly, single: Collection[str] = ()) -> Variant:
    """`single` are the chromosomes whose normal copy number is one."""
    bare, qualifiers = split_qualifiers(text)
    try:
        return qualified(_parse(bare, assembly, single), qualifiers)
    except InputError as error:
        raise InputError(f"Cannot use '{text.strip()}': {str(error).rstrip('.')}.") from None


def _parse(text: str, assembly: Assembly, single: Collection[str]) -> Variant:
    technique = _TECHNIQUE.match(text)
    body = text[technique.end() :] if technique else text
    if written := _SEQUENCE_TYPE.search(body):
        if written[1].lower() != "g":
            raise InputError("it does not count along a chromosome. Give its genomic form, like chr1:g.76700123A>G")
        if not (match := _HGVS.search(body)):
            raise InputError("write one HGVS change, like chr1:g.76700123A>G or chr1:g.76400001_78060000del")
        variant = _hgvs(match, assembly)
        # A report in ISCN is about one chromosome of the two.
        return replace(variant, homologue=1) if technique else variant
    if match := _ARRAY.fullmatch(body):
        return _array(match, assembly, single)
    if match := _EXCHANGE.fullmatch(body):
        one, other = (_span(assembly, match[at], match[at + 2], None) for at in (1, 2))
        return Translocation(in_front_of(one.chrom, one.end), in_front_of(other.chrom, other.end), homologue=1)
    if bands := _BANDS.search(text):
        form = FORMS[{"t": "tra", "der": "bnd"}.get(bands[1].lower(), bands[1].lower())]
        raise InputError(
            "it names bands, which are megabases long, and the base positions of its breakpoints are missing. "
            f"Take them from sequencing or an array, and write them as in this example: {form}"
        )
    raise InputError(
        "ISCN needs one span with base positions and a whole copy number, "
        "like arr[GRCh37] 2q36.1(221278232_223014332)x1. Give several changes as several edits"
    )


def _span(assembly: Assembly, chrom: str, first: str, last: str | None) -> Region:
    whole = assembly.whole(chrom)
    start, end = (int(number.replace(",", "")) for number in (first, last or first))
    if not 1 <= start <= end:
        raise InputError("positions count from 1, and the smaller comes first")
    if end > whole.end:
        raise InputError(f"{whole.chrom} is only {whole.end:,} bp long in {assembly.name}. Check the assembly")
    return Region(whole.chrom, start - 1, end)


def _array(match: re.Match[str], assembly: Assembly, single: Collection[str]) -> Variant:
    region, total = _span(assembly, *match.group("chrom", "first", "last")), int(match["copies"])
    ploidy = 1 if region.chrom in single else 2
    if total == ploidy and bare_name(region.chrom) in ("x", "y"):
        ploidy = 3 - ploidy  # only what is abnormal gets reported, so the patient is of the other sex
    variant = copy_number_change(region, total, ploidy)
    is_paternal = (match["origin"] or "").lower().endswith("pat")
    return replace(variant, homologue=2) if variant.homologue and is_paternal else variant


def _hgvs(match: re.Match[str], assembly: Assembly) -> Variant:
    region, change = _span(assembly, *match.group("chrom", "first", "last")), match["change"].upper()
    if parts := re.fullmatch(r"([ACGTN]+)>([ACGTN]+)|DEL([ACGTN]*)INS([ACGTN]+)", change):
        reference, alternative = parts[1] or parts[3] or "", parts[2] or parts[4]
        _check_length(region, reference)
        return replacement(region, reference, alternative)
    if parts := re.fullmatch(r"(DEL|DUP|INV)([ACGTN]*|\d{1,12})", change):
        _check_length(region, parts[2])
        return Rearrangement("del" if parts[1] == "DEL" else "dup" if parts[1] == "DUP" else "inv", region)
    if change.startswith("INS"):
        if region.length != 2:
            raise InputError("an insertion names the two bases that it lies between, like chr1:g.100_101insACG")
        return _inserted(in_front_of(region.chrom, region.start + 1), change.removeprefix("INS"), assembly)
    raise InputError("after the position must come one of A>G, del, dup, inv, insACG or delinsACG, and nothing more")


def _check_length(region: Region, stated: str) -> None:
    if stated and (length := int(stated) if stated.isdigit() else len(stated)) != region.length:
        raise InputError(f"its positions span {region.length:,} bp, but it states {length:,}")


def _inserted(at: Region, what: str, assembly: Assembly) -> Variant:
    if re.fullmatch("[ACGTN]+", what):
        return replacement(replace(at, end=at.start), "", what)
    if (count := re.fullmatch(r"(?:N\[|\()?(\d{1,9})[\])]?", what)) and 0 < int(count[1]) <= MAX_INSERTION:
        return Insertion(at, int(count[1]))
    if (source := _SOURCE.fullmatch(what)) and source["last"]:
        copied = _span(assembly, source["chrom"] or at.chrom, source["first"], source["last"])
        return Insertion(at, copied, -1 if source["inverted"] else 1)
    raise InputError("say what is inserted: bases, a length such as N[500], or a span such as 100_200")
