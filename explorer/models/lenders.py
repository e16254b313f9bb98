"""The other samples' measured maps that can inform a prediction. The sample's own cells never lend one."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from explorer.formats.chain import Chain
from explorer.genome.band import Band
from explorer.genome.region import Region, format_length
from explorer.samples.catalog import Catalog, same_cells
from explorer.samples.liftover import chain_between
from explorer.samples.sample import Sample

BIN_SIZE = 25_000  # at which maps are combined


@dataclass(frozen=True, eq=False)
class Loan:
    """One wild-type map of a chromosome, or of a part of it."""

    lender: Sample
    region: Region  # on the lender's assembly
    stored_size: int
    chain: Chain | None  # to the lender's assembly, if that is another

    def __str__(self) -> str:
        whole = self.region == self.lender.assembly.whole(self.region.chrom)
        lifted = f", lifted from {self.lender.assembly.name}" if self.chain else ""
        place = self.region.chrom if whole else f"{self.region.chrom}:{self.region.start}-{self.region.end}"
        return f"{self.lender.name} {place} ({format_length(self.stored_size)} bins{lifted})"

    def measured(self) -> Band:
        """In the largest bins that the stored ones add up to, up to `BIN_SIZE`."""
        band = self.lender.measured(self.region, self.stored_size * max(BIN_SIZE // self.stored_size, 1))
        assert band
        return band

    def positions(self, bins: range) -> np.ndarray:
        """Where the middles of the borrower's bins lie in this map. Those with no counterpart lie far outside it."""
        middles = np.array(bins) * BIN_SIZE + BIN_SIZE // 2
        if not self.chain:
            return middles
        lifted = self.chain.spans([self.region.chrom] * len(bins), middles, middles + 1)
        return np.where((lifted.strand != 0) & (lifted.chrom == self.region.chrom), lifted.start, -(2**40))


def lenders(catalog: Catalog, sample: Sample, chrom: str) -> list[Sample]:
    """The samples that list a map of the chromosome, on the same assembly and then on those that a chain leads to.

    Only a registry's samples lend, so that no result depends on which files were opened before.
    """
    if sample.simulated:
        return catalog.peers(sample)
    listed = [name for name, entry in catalog.registry.samples.items() if entry.contacts and not entry.simulated]
    others = (catalog.sample(name) for name in listed if not same_cells(catalog.entry(name), sample.entry))
    mapped = [one for one in others if not one.is_remote and chrom in one.assembly.lengths and one.maps.listed(chrom)]
    alike = [one for one in mapped if one.assembly.name == sample.assembly.name]
    return alike + [one for one in mapped if chain_between(catalog.registry, sample.assembly, one.assembly, sample)]


def loans(catalog: Catalog, sample: Sample, chrom: str) -> list[Loan]:
    """One for each other kind of cell whose map can be had."""
    found = list[Loan]()
    for lender in lenders(catalog, sample, chrom):
        if any(same_cells(lender.entry, loan.lender.entry) for loan in found):
            continue
        if (mapped := next(regions_mapped(lender, chrom), None)) and not _same_peaks(lender, sample, chrom):
            chain = chain_between(catalog.registry, sample.assembly, lender.assembly, sample)
            found.append(Loan(lender, *mapped, chain))
    return found


def regions_mapped(lender: Sample, chrom: str) -> Iterator[tuple[Region, int]]:
    """What its maps that can be had cover, and their bin sizes: the whole chromosome first, then parts of it."""
    parts = (lender.assembly.parse(lender.files.source(file).region or chrom) for file in lender.maps.listed(chrom))
    for region in filter(None, [lender.assembly.whole(chrom), *parts]):
        if found := lender.contact_map(region, bin_size=BIN_SIZE):
            yield region, found.stored_size(BIN_SIZE)


def _same_peaks(one: Sample, other: Sample, chrom: str) -> bool:
    """A user's copy of a lender's peak file is the same cells under another name."""
    own, others = (sample.tracks(chrom).sites for sample in (one, other))
    alike = np.array_equal(own.position, others.position) and np.array_equal(own.strength, others.strength)
    return alike and len(own) > 0 and len(one.entry.peak_sets) == 1
