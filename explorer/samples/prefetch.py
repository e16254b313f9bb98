"""Get data ready before it is needed, and copy it out as a mirror."""

import shutil
from collections.abc import Sequence
from pathlib import Path

from explorer.errors import UnavailableError, unknown
from explorer.formats.files import atomic
from explorer.samples.catalog import Catalog
from explorer.samples.download import local_path


def prefetch(catalog: Catalog, names: Sequence[str], mirror: Path | None = None) -> tuple[int, list[str]]:
    """The number of files that are ready, and why any others are not. A sample without its tracks is an error."""
    registry = catalog.registry
    loci = {name.lower(): locus.sample for name, locus in registry.loci.items()}
    for name in names:
        if name.lower() not in loci and name not in catalog.names:
            raise unknown("locus or sample", name, [*loci, *catalog.names])
    ready, missing = set(), {}
    for sample in map(catalog.sample, [loci.get(name.lower(), name) for name in names] or registry.samples):
        for chrom in sample.chroms_with_sites[:1]:
            sample.tracks(chrom)
        for source in map(registry.source, (*sample.entry.files(), *sample.files.defaults.chains_from.values())):
            if not source.checksum or source in ready or source in missing:
                continue
            try:
                path = local_path(source)
            except UnavailableError as error:
                missing[source] = str(error)
                continue
            ready.add(source)
            if mirror:
                with atomic(mirror / source.path) as scratch:
                    shutil.copyfile(path, scratch)
        for chrom in () if sample.is_remote else sample.mapped_chroms:
            for mutant in (None, *sample.entry.mutants):
                sample.contact_map(chrom, mutant)
    return len(ready), list(missing.values())
