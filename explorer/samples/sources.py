"""Resolve a sample's file names to data on its assembly: download, convert once, lift."""

from collections.abc import Callable, Sequence
from pathlib import Path

import pandas as pd

from explorer.digest import code_digest, digest
from explorer.errors import AbsentError, InputError
from explorer.formats import converters
from explorer.formats.bigfiles import stated_lengths
from explorer.formats.chain import lift
from explorer.formats.chromosomes import check_lengths, on_assembly
from explorer.formats.map_readers import MapFile, PixelTable, open_map
from explorer.genome.region import Assembly
from explorer.lazy import lazy
from explorer.progress import report
from explorer.samples.assemblies import load_assembly
from explorer.samples.disk_cache import cached_file
from explorer.samples.download import local_path, within_reach
from explorer.samples.maps import ContactMap, LocalMap
from explorer.samples.registry import AssemblyEntry, Registry, SampleEntry, Source
from explorer.samples.remote import RemoteMap

_CONVERTERS = code_digest("formats/converters.py", "formats/r_objects.py")
_READERS = code_digest("formats/*.py", "samples/*.py", "genome/levels.py")
_TO_TEXT = {
    "r-motifs": (converters.r_motifs_to_bed, "bed"),
    "r-enhancers": (converters.r_enhancers_to_bed, "bed"),
    "r-table": (converters.r_table_to_text, "tsv"),
    "5c-names": (converters.five_c_to_bedpe, "bedpe"),
}


class SampleFiles:
    def __init__(self, registry: Registry, entry: SampleEntry) -> None:
        self._registry, self._entry = registry, entry
        self.source = registry.source
        self.notes: dict[str, list[str]] = {}  # what was guessed, skipped or missed, by file

    @lazy
    def assembly(self) -> Assembly:
        return load_assembly(self._entry.assembly)

    @property
    def defaults(self) -> AssemblyEntry:
        return self._registry.assemblies.get(self.assembly.name, AssemblyEntry())

    def within_reach(self, file: str) -> bool:
        return within_reach(self.source(file))

    def fingerprint(self, *files: str, extra: object = None) -> str:
        """Changes with these files, the chains that lift them, the assembly and the code that reads them."""
        names = [name for file in files for name in (file, self._chain_name(file)) if name]
        return digest(_READERS, self.assembly, [_identity(self.source(name)) for name in names], extra)

    def path(self, file: str) -> Path:
        source = self.source(file)
        if source.converter in _TO_TEXT:
            (convert, suffix), name = _TO_TEXT[source.converter], digest(_CONVERTERS, _identity(source))
            return cached_file(f"converted/{name}.{suffix}", lambda to: convert(local_path(source), to))
        if source.is_remote:
            raise InputError(f"{source.path} is an address. Only .hic maps are read remotely, so download it first.")
        return local_path(source)

    def _chain(self, file: str) -> Path | None:
        return self.path(name) if (name := self._chain_name(file)) else None

    def _chain_name(self, file: str) -> str | None:
        if self._entry.chain and file in self._entry.lifted:
            return self._entry.chain
        origin = self.source(file).assembly
        if origin in (None, self.assembly.name):
            return None
        if origin not in self.defaults.chains_from:
            raise InputError(f"{self.source(file).name} is on {origin}, and no chain lifts it to {self.assembly.name}.")
        return self.defaults.chains_from[origin]

    def optional(self, what: str, defaults: Sequence[str]) -> Sequence[str]:
        """The registry's files for this assembly; a user's own peaks still work without them."""
        try:
            for file in defaults:
                self.path(file)
        except AbsentError:
            self.notes = self.notes | {what: [f"The registry's {what} for {self.assembly.name} are unavailable."]}
            return []
        return defaults

    def check_lengths(self, file: str) -> None:
        """Refuse a file whose own chromosome lengths show another assembly."""
        source = self.source(file)
        if not (source.checksum or self._chain_name(file)) and (lengths := stated_lengths(Path(source.path))):
            check_lengths(lengths, self.assembly, source.path)

    def intervals(self, file: str, read: Callable[[Path], pd.DataFrame]) -> pd.DataFrame:
        self.check_lengths(file)
        rows, chain, source = read(self.path(file)), self._chain(file), self.source(file)
        if (notes := rows.attrs.pop("notes", None)) and not (source.checksum or self._entry.simulated):
            self.notes = self.notes | {file: notes}
        return on_assembly(
            lift(rows, chain) if chain else rows, self.assembly, source.name if source.checksum else source.path
        )

    def derived(
        self, kind: str, files: Sequence[str | None], build: Callable[[], pd.DataFrame], extra: object = None
    ) -> pd.DataFrame:
        """A table built from these files. It is cached if all are public, so users' own data never is."""
        present = [file for file in files if file]
        if not all(self.source(file).checksum for file in present):
            return build()
        name = f"converted/{self.fingerprint(*present, extra=extra)}.{kind}.feather"
        return pd.read_feather(cached_file(name, lambda scratch: build().to_feather(scratch)))

    def contact_map(self, file: str, chrom: str | None) -> ContactMap:
        source = self.source(file)
        if source.is_remote:
            if source.study and not within_reach(source):
                raise AbsentError(f"{source.path} is not read while offline or on a mirror.")
            return RemoteMap(source.path, self.assembly)

        def convert() -> pd.DataFrame:
            original, chain = local_path(source), self._chain(file)
            report(f"Converting {source.name}", 0)
            return converters.pixel_rows(original, source.converter, self.assembly, str(chrom), chain, source.part)

        if source.checksum and chrom and not source.name.endswith((".cool", ".mcool", ".hic")):
            rows = self.derived("pixels", [file], convert, chrom)
            stored: MapFile = PixelTable(rows, int(rows.bin_size.iloc[0]))
        else:
            stored = open_map(local_path(source), self.assembly, chrom)
        return LocalMap(stored, source.name, self.assembly, self._entry.balance)


def _identity(source: Source) -> object:
    if source.checksum or not Path(source.path).is_file():
        return source.checksum or source.path, source.assembly, source.strand, source.part
    status = Path(source.path).stat()
    return source.path, source.assembly, source.strand, status.st_size, status.st_mtime_ns
