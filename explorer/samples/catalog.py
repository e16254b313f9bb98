"""The samples, loci and named edits on offer: the registry's, the simulated ones and the user's own."""

import threading
from collections.abc import Sequence
from dataclasses import replace
from importlib.util import find_spec
from itertools import chain, count
from pathlib import Path

import numpy as np

from explorer.errors import InputError, unknown
from explorer.genome.assays import enhancer_marks
from explorer.genome.band import Band
from explorer.genome.nomenclature import is_nomenclature
from explorer.genome.notation import is_edit, parse_edit, qualified, split_qualifiers
from explorer.genome.region import Region
from explorer.genome.tracks import Signal
from explorer.genome.variants import GeneChange, Rearrangement, Variant
from explorer.samples.assemblies import load_assembly
from explorer.samples.download import within_reach
from explorer.samples.liftover import reported_variant
from explorer.samples.motifs import with_motif_effects
from explorer.samples.own_entry import own_entry
from explorer.samples.own_files import File, OwnFiles
from explorer.samples.registry import Locus, NamedEdit, SampleEntry, load_registry
from explorer.samples.sample import Sample
from explorer.samples.simulate import BLANK, SIMULATED, simulated_assembly, simulated_sample
from explorer.samples.sources import SampleFiles

_ENHANCER_WIDTH = 1000


class Catalog:
    def __init__(self, registries: Sequence[File] = ()) -> None:
        self.registry = load_registry(*map(Path, registries))
        lifted = {
            f"{name}-{assembly}": entry
            for assembly in self.registry.assemblies
            for name, sample in self.registry.samples.items()
            if (entry := self.registry.lifted(sample, assembly))
        }
        self._entries = self.registry.samples | lifted | self.registry.samples
        self._samples: dict[str, Sample] = {}
        self._lock = threading.RLock()

    @property
    def names(self) -> list[str]:
        return [*self._entries, *SIMULATED, BLANK]

    @property
    def real_names(self) -> list[str]:
        return [name for name, entry in self._entries.items() if not entry.simulated]

    def peers(self, sample: Sample) -> list[Sample]:
        """The other samples on this one's assembly. Simulated and real ones are never compared."""
        if sample.simulated:
            names = [name for name in self.names if name.removesuffix("-b") == sample.name.removesuffix("-b")]
        else:
            names = [name for name in self.real_names if self.entry(name).assembly == sample.entry.assembly]
        others = [self.sample(name) for name in names if name != sample.name]
        return [one for one in others if not (same_cells(one.entry, sample.entry) or one.is_remote)]

    def can_be_read(self, name: str) -> bool:
        """False for a sample with a remote map that cannot be read here."""
        remote = [source for source in map(self.registry.source, self._entries[name].map_files) if source.is_remote]
        return all(map(within_reach, remote)) and not (remote and find_spec("hicstraw") is None)

    def menu(self) -> dict[str, dict[str, str]]:
        """The real samples by group, each with a label that says what it has."""
        groups: dict[str, dict[str, str]] = {}
        for name in filter(self.can_be_read, self.real_names):
            entry = self._entries[name]
            groups.setdefault(entry.group, {})[name] = f"{entry.label or name} · {', '.join(_contents(entry))}"
        return groups

    def entry(self, name: str) -> SampleEntry:
        if name in self._entries:
            return self._entries[name]
        if name not in (*SIMULATED, BLANK):
            raise unknown("sample", name, self.names)
        assembly = load_assembly(simulated_assembly(name))

        def locate(text: str) -> Region:
            return assembly.parse(text) or assembly.whole(text)

        named = load_registry().edits.items()
        return simulated_sample(
            name, {label: parse_edit(one.edit, locate) for label, one in named if one.assembly == assembly.name}
        )

    def sample(self, name: str) -> Sample:
        with self._lock:
            name = name if name in self._samples or name in self._entries else name.lower()
            if name not in self._samples:
                self._samples[name] = self.build(name, self.entry(name))
            return self._samples[name]

    def build(self, name: str, entry: SampleEntry) -> Sample:
        return Sample(name, entry, SampleFiles(self.registry, entry), self.sample)

    def add(self, files: OwnFiles, base: str | None = None) -> Sample:
        """Put the user's files on offer, as `own` or, where they change a sample, as `k562-own`."""
        original = self.sample(base) if base else None
        if original and (assembly := files.get("assembly")):
            original, files = self._on_assembly(original, load_assembly(str(assembly)).name), files | {"assembly": None}
            if not any(files.values()):
                return original
        stem = f"{original.name}-own" if original else "own"
        names = chain([stem], (f"{stem}-{number}" for number in count(2)))
        entry = own_entry(files, original.entry if original else None)
        with self._lock:
            name = next(name for name in names if name not in self._entries)
            sample = self.build(name, entry)
            for file in entry.tracks.values():
                sample.files.check_lengths(file)  # now, since the model may never read it
            self._entries = self._entries | {name: entry}  # a new dict, since other threads may be reading the old
            return self._samples.setdefault(name, sample)

    def _on_assembly(self, sample: Sample, assembly: str) -> Sample:
        if sample.assembly.name == assembly:
            return sample
        if (name := f"{sample.name}-{assembly}") not in self._entries:
            raise InputError(
                f"{sample.label} is on {sample.assembly.name}, not {assembly}. Leave out `assembly` or `sample`."
            )
        return self.sample(name)

    def forget_failures(self) -> None:
        """Let every sample try its downloads again."""
        with self._lock:
            self._samples.clear()

    def locus(self, name: str) -> Locus:
        for known, locus in self.registry.loci.items():
            if known.lower() == name.lower():
                return locus
        raise unknown("locus", name, self.registry.loci)

    @property
    def landmarks(self) -> list[str]:
        """The genes whose names are always drawn."""
        return [gene for locus in self.registry.loci.values() for gene in locus.genes]

    def named_edits(self, sample: Sample) -> dict[str, NamedEdit]:
        return {name: edit for name, edit in self.registry.edits.items() if edit.assembly == sample.assembly.name}

    def is_edit(self, text: str) -> bool:
        """Whether the text sets out to be an edit, and not a place."""
        is_written = is_edit(text) or is_nomenclature(text)
        return is_written or split_qualifiers(text)[0].lower() in map(str.lower, self.registry.edits)

    def edit(self, sample: Sample, text: str | Variant) -> Variant:
        variant = self._parsed(sample, text) if isinstance(text, str) else text
        if isinstance(variant, GeneChange):
            variant = replace(variant, name=sample.gene(variant.name)["name"])
        return with_motif_effects(variant, sample.tracks(variant.regions[0].chrom).sites, sample.sequence)

    def _parsed(self, sample: Sample, text: str) -> Variant:
        if is_nomenclature(text):
            return reported_variant(self.registry, sample, text, sample.assembly)
        bare, qualifiers = split_qualifiers(text)
        if "edited" in qualifiers:  # an edited chromosome may be longer than the reference's
            endless = replace(sample.assembly, lengths=dict.fromkeys(sample.assembly.lengths, 2**40))
            return parse_edit(text, lambda place: endless.parse(place) or endless.whole(place))
        if ":" in text or is_edit(text):
            return parse_edit(text, sample.locate)
        for name, named in self.registry.edits.items():
            if name.lower() == bare.lower():
                if named.assembly != sample.assembly.name:
                    raise InputError(
                        f"{name} is an edit of {named.assembly}, but {sample.name} is on {sample.assembly.name}."
                    )
                return qualified(parse_edit(named.edit, sample.locate), qualifiers)
        raise InputError(f"{unknown('edit', text, self.registry.edits)} Or write one like del:chr1:76.4-78Mb.")

    def mutant(
        self, sample: Sample, edits: Sequence[Variant], region: Region, bin_size: int
    ) -> tuple[str, Band] | None:
        """The name and measured map of the mutant that has exactly these edits, if there is one."""
        for name in sample.entry.mutants:
            if list(edits) == [edit := self.edit(sample, name)] and (band := sample.measured(region, bin_size, name)):
                if isinstance(edit, Rearrangement) and edit.kind == "del":
                    # Balancing turns the stray reads of deleted bins into loud noise.
                    band = band.without(edit.region.bins(band.bin_size))
                return name, band
        return None

    def enhancers(self, sample: Sample, chrom: str) -> dict[str, Region]:
        loci = [locus for locus in self.registry.loci.values() if locus.enhancers]
        on_assembly = [locus for locus in loci if self._entries[locus.sample].assembly == sample.assembly.name]
        regions = {name: sample.locate(text) for locus in on_assembly for name, text in locus.enhancers.items()}
        return {name: region for name, region in regions.items() if region.chrom == chrom}

    def enhancer_track(self, sample: Sample, chrom: str) -> Signal:
        """The sample's own list of enhancers, or without one, those that the loci name."""
        if sample.entry.enhancers:
            return sample.enhancers(chrom)
        start = np.array([one.middle for one in self.enhancers(sample, chrom).values()], int) - _ENHANCER_WIDTH // 2
        return Signal(start, start + _ENHANCER_WIDTH, np.ones(len(start)))


def same_cells(one: SampleEntry, other: SampleEntry) -> bool:
    """A sample on another assembly, or with its files replaced, is still the same cells."""
    return bool(one.cell_type and one.cell_type == other.cell_type) or bool(_experiments(one) & _experiments(other))


def _experiments(entry: SampleEntry) -> set[str]:
    """The files that tell its cells from others. Many tissues share a consensus of peaks."""
    return {*entry.map_files, *(entry.peak_sets if len(entry.peak_sets) == 1 else entry.enhancers)}


def _contents(entry: SampleEntry) -> list[str]:
    has = {
        "Hi-C": entry.contacts,
        "CTCF" if len(entry.peak_sets) == 1 else "consensus CTCF": entry.ctcf,
        "accessibility": not entry.ctcf,
        "expression": entry.expression,
        "enhancers": entry.enhancers or enhancer_marks(entry.tracks),
    }
    return [what for what, present in has.items() if present]
