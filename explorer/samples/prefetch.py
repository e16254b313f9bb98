"""Get data ready before it is needed, and copy it out as a mirror."""

import shutil
from collections.abc import Collection, Sequence
from pathlib import Path

from explorer.errors import AbsentError, unknown
from explorer.formats.files import atomic
from explorer.samples.catalog import Catalog
from explorer.samples.download import local_path
from explorer.samples.sample import Sample


def prefetch(
    catalog: Catalog, names: Sequence[str], mirror: Path | None = None, every_map: bool = False
) -> tuple[int, list[str]]:
    """The number of files that are ready, and which others the source lacks. A failed download is an error.

    A sample that is named gets all of its maps. Otherwise only those of the loci and for training are fetched.
    """
    registry, ready, missing = catalog.registry, set(), {}
    for sample, chroms in _wanted(catalog, names, every_map).items():
        for chrom in sample.chroms_with_sites[:1]:
            sample.tracks(chrom)
        left_out = {file for chrom, files in sample.entry.maps.items() if chrom not in chroms for file in files}
        for file in (*sample.entry.files(), *sample.files.defaults.files()):
            source = registry.source(file)
            if not source.checksum or file in left_out or source in ready or source in missing:
                continue
            try:
                path = local_path(source)
            except AbsentError as error:
                missing[source] = str(error)
                continue
            ready.add(source)
            if mirror:
                with atomic(mirror / source.path) as scratch:
                    shutil.copyfile(path, scratch)
        for chrom in () if sample.is_remote else (chrom for chrom in sample.mapped_chroms if chrom in chroms):
            for mutant in (None, *sample.entry.mutants):
                sample.contact_map(chrom, mutant)
    return len(ready), list(missing.values())


def _wanted(catalog: Catalog, names: Sequence[str], every_map: bool) -> dict[Sample, Collection[str]]:
    """Each sample, with the chromosomes whose maps to fetch, as the registry and as the assembly spell them."""
    loci = {name.lower(): locus for name, locus in catalog.registry.loci.items()}
    for name in names:
        if name.lower() not in loci and name not in catalog.names:
            raise unknown("locus or sample", name, [*loci, *catalog.names])
    shown = [loci[name.lower()] for name in names if name.lower() in loci] if names else list(loci.values())
    places = [(sample := catalog.sample(one.sample), sample.window(one.region).chrom) for one in shown]
    named = [catalog.sample(name) for name in names if name.lower() not in loci]
    samples = [*named, *(sample for sample, _ in places)] if names else map(catalog.sample, catalog.registry.samples)
    wanted: dict[Sample, Collection[str]] = {}
    for sample in samples:
        listed = sample.entry.training
        if every_map or sample in named or listed is None:
            wanted[sample] = {*sample.entry.maps, *sample.assembly.lengths}
        else:
            wanted[sample] = {*listed, *(chrom for one, chrom in places if one.assembly.name == sample.assembly.name)}
    return wanted
