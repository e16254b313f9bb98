"""A sample: the files of one cell type, each read when it is first needed."""

import threading
from collections.abc import Callable, Sequence
from dataclasses import fields
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from explorer.errors import InputError, UnavailableError, unknown
from explorer.formats.bed import read_motifs, read_pairs, read_peaks, read_signal
from explorer.formats.fasta import Fasta, write_index
from explorer.formats.genes import read_expression, read_genes
from explorer.genome.band import Band
from explorer.genome.curve import DistanceCurve
from explorer.genome.region import Assembly, Region
from explorer.genome.tracks import CTCF, Genes, Signal, Sites, Tracks, site_signal
from explorer.lazy import lazy
from explorer.memory_cache import cached
from explorer.samples.ctcf import oriented_sites
from explorer.samples.disk_cache import cached_file
from explorer.samples.maps import ContactMap
from explorer.samples.motifs import scan_motifs
from explorer.samples.registry import ALL_CHROMOSOMES, SampleEntry
from explorer.samples.sources import SampleFiles

_MARGIN_AROUND_A_GENE = 1_000_000
_NO_GENES = {"chrom": str, "start": int, "end": int, "strand": int, "name": str, "coding": bool, "expression": float}


class Sample:
    def __init__(self, name: str, entry: SampleEntry, files: SampleFiles, others: Callable[[str], "Sample"]) -> None:
        self.name, self.entry, self.files, self._others = name, entry, files, others
        self._missing: dict[str, str] = {}
        self._maps: dict[str, ContactMap] = {}
        self._opening = threading.RLock()
        self.cache_key = object()

    def __repr__(self) -> str:
        return f"Sample({self.name!r})"

    @property
    def label(self) -> str:
        return self.entry.label or self.name

    @property
    def assembly(self) -> Assembly:
        return self.files.assembly

    @property
    def simulated(self) -> bool:
        return self.entry.simulated

    @property
    def is_remote(self) -> bool:
        return any(self.files.source(file).is_remote for file in self.entry.contacts.values())

    @property
    def marks(self) -> tuple[str, ...]:
        return tuple(self.entry.tracks)

    @property
    def single_chroms(self) -> tuple[str, ...]:
        """The chromosomes that its cells have one copy of."""
        return tuple(filter(None, map(self.assembly.find, "XY" if self.entry.sex == "male" else "Y")))

    @lazy
    def sequence(self) -> Fasta | None:
        if not (file := self.entry.fasta):
            return None
        path = self.files.path(file)
        index = Path(f"{path}.fai")
        if not index.exists():
            index = cached_file(f"converted/{self.files.fingerprint(file)}.fai", partial(write_index, path))
        return Fasta(path, index, self.assembly)

    @lazy
    def has_orientation(self) -> bool:
        return bool(self._sites.strand.any())

    @property
    def has_expression(self) -> bool:
        return self.entry.expression is not None

    def fingerprint(self) -> str:
        """Changes whenever the data behind the sample do."""
        files = [*self.entry.files(), *self._motif_files, *filter(None, [self._annotation])]
        return self.files.fingerprint(*files, extra=self.entry)

    # Tracks

    @lazy
    def _motif_files(self) -> Sequence[str]:
        return self.entry.motifs or ([] if self.entry.fasta else self._optional("motifs", self.files.defaults.motifs))

    @lazy
    def _annotation(self) -> str | None:
        default = [self.files.defaults.genes] if self.files.defaults.genes else []
        return self.entry.genes or next(
            iter(default if self.has_expression else self._optional("genes", default)), None
        )

    @lazy
    def _sites(self) -> pd.DataFrame:
        entry, files, motif_files = self.entry, self.files, self._motif_files

        def build() -> pd.DataFrame:
            peaks = files.intervals(entry.ctcf, read_peaks)
            if self.sequence:
                return oriented_sites(peaks, scan_motifs(peaks, self.sequence))
            motifs = [
                files.intervals(file, partial(read_motifs, strand=files.source(file).strand)) for file in motif_files
            ]
            sites = oriented_sites(peaks, pd.concat(motifs) if motifs else None)
            covered = sites[sites.chrom.isin({chrom for rows in motifs for chrom in rows.chrom.unique()})]
            if min(len(covered), sum(map(len, motifs))) > 1000 and (share := (covered.strand != 0).mean()) < 0.05:
                raise InputError(
                    f"Only {share:.1%} of the peaks in {files.source(entry.ctcf).name} hold one of the motifs in "
                    f"{files.source(motif_files[0]).name}. Check that both are CTCF on {self.assembly.name}."
                )
            return sites

        return files.derived("sites", [entry.ctcf, *motif_files, entry.fasta], build)

    @lazy
    def genes(self) -> pd.DataFrame:
        entry, files, annotation = self.entry, self.files, self._annotation
        if not annotation:
            if entry.expression:
                raise InputError(
                    f"Expression needs gene positions, and none are known for {self.assembly.name}. Add `genes`."
                )
            return pd.DataFrame(columns=list(_NO_GENES)).astype(_NO_GENES)

        def build() -> pd.DataFrame:
            genes = files.intervals(annotation, read_genes).assign(expression=np.nan)
            if entry.expression:
                coding = genes[genes.coding]
                genes["expression"] = read_expression(files.path(entry.expression), coding, entry.expression_columns)
            return genes

        return files.derived("genes", [annotation, entry.expression], build, entry.expression_columns)

    def _optional(self, what: str, defaults: Sequence[str]) -> Sequence[str]:
        """The registry's files for this assembly; a user's own peaks still work without them."""
        try:
            for file in defaults:
                self.files.path(file)
        except UnavailableError:
            self._missing[what] = f"The registry's {what} for {self.assembly.name} could not be downloaded."
            return []
        return defaults

    @lazy
    def _typical_expression(self) -> float:
        """The median of the expressed genes, which depends neither on the unit nor on how many are silent."""
        values = self.genes.expression[self.genes.expression > 0]
        return float(values[values > values.quantile(0.95) / 100].median()) if len(values) else 1.0

    @cached
    def _signal(self, name: str) -> pd.DataFrame:
        mark, _, owner = name.partition("@")
        if name not in self.entry.tracks and owner:
            other = self._others(owner)
            if other.assembly.name != self.assembly.name:
                raise InputError(
                    f"The model reads {name}, which is on {other.assembly.name}, not {self.assembly.name}."
                )
            return other._signal(mark)
        if name == CTCF:
            signal = site_signal(self._sites.position.to_numpy(), self._sites.signal.to_numpy())
            return pd.DataFrame(vars(signal)).assign(chrom=self._sites.chrom)
        if name not in self.entry.tracks:
            raise InputError(f"The track {name} is needed, but {self.name} lacks it. Add it to `tracks`.")
        rows = self.files.intervals(self.entry.tracks[name], read_signal)
        rows = rows[rows.value > 0]
        if rows.empty:
            raise InputError(f"{self.files.source(self.entry.tracks[name]).name} holds no positive signal.")
        return rows.assign(value=rows.value / np.average(rows.value, weights=rows.end - rows.start))

    def tracks(self, chrom: str, marks: Sequence[str] = ()) -> Tracks:
        own = {mark.removesuffix(f"@{self.name}") for mark in marks}
        return self._tracks(chrom, tuple(sorted(own - {CTCF})))

    @cached
    def _tracks(self, chrom: str, marks: tuple[str, ...]) -> Tracks:
        def columns(table: pd.DataFrame, kind: type) -> list[np.ndarray]:
            rows = table[table.chrom == chrom]
            return [rows[column.name].to_numpy() for column in fields(kind) if column.name in rows]

        return Tracks(
            chrom,
            self.assembly.lengths[chrom],
            Sites(*columns(self._sites, Sites)),
            Genes(*columns(self.genes[self.genes.coding], Genes)),
            {mark: Signal(*columns(self._signal(mark), Signal)) for mark in marks},
            np.percentile(self._sites.signal, np.arange(101)),
            self._typical_expression,
            self.name,
            self.assembly.centromeres.get(chrom),
        )

    @lazy
    def chroms_with_sites(self) -> list[str]:
        present = set(self._sites.chrom)
        return [chrom for chrom in self.assembly.lengths if chrom in present]

    # Places

    def locate(self, text: str) -> Region:
        """The exact span of a written region or of a gene."""
        if region := self.assembly.parse(text):
            return region
        gene = self._gene(text.strip())
        return Region(gene.chrom, int(gene.start), int(gene.end))

    def _gene(self, name: str) -> pd.Series:
        genes = self.genes[self.genes.name.str.lower() == name.lower()]
        if genes.empty:
            raise unknown("gene or chromosome", name, [*self.genes.name, *self.assembly.lengths])
        return genes.sort_values("coding", ascending=False, kind="stable").iloc[0]

    def window(self, text: str | Region) -> Region:
        """What to show for `text`: a range as it is, and a gene or a single position with its surroundings."""
        region = self.locate(str(text))
        is_range = region.length > 1 and self.assembly.parse(str(text))
        return region if is_range else self.assembly.around(region, _MARGIN_AROUND_A_GENE)

    def point(self, text: str) -> Region:
        """One base: a gene's promoter, or the middle of a written region."""
        region = self.locate(text)
        at = region.middle
        if not self.assembly.parse(text):
            at = region.start if self._gene(text.strip()).strand > 0 else region.end - 1
        return Region(region.chrom, at, at + 1)

    # Measured maps and published calls

    def contact_map(self, chrom: str, mutant: str | None = None) -> ContactMap | None:
        """None where the sample has no map of the chromosome, or the registry's is out of reach."""
        contacts = {
            name if name == ALL_CHROMOSOMES else self.assembly.whole(name).chrom: file
            for name, file in self.entry.contacts.items()
        }
        file = self.entry.mutants.get(mutant) if mutant else contacts.get(chrom, contacts.get(ALL_CHROMOSOMES))
        if file is None:
            return None
        with self._opening:
            if file not in self._maps and file not in self._missing:
                try:
                    whole_genome = not mutant and chrom not in contacts
                    self._maps[file] = self.files.contact_map(file, None if whole_genome else chrom)
                except UnavailableError:
                    if not self.files.source(file).study:
                        raise
                    self._missing[file] = (
                        f"The measured {mutant or chrom} map ({self.files.source(file).name}) is unavailable."
                    )
        found = self._maps.get(file)
        return found if found and chrom in found.chroms else None

    @property
    def mapped_chroms(self) -> list[str]:
        contacts = self.entry.contacts
        named = {self.assembly.find(chrom) for chrom, file in contacts.items() if self.files.within_reach(file)}
        if ALL_CHROMOSOMES in contacts:
            named |= {chrom for chrom in self.assembly.lengths if self.contact_map(chrom)}
        return [chrom for chrom in self.assembly.lengths if chrom in named]

    @cached
    def measured(self, region: Region, bin_size: int | None = None, mutant: str | None = None) -> Band | None:
        contact_map = self.contact_map(region.chrom, mutant)
        return contact_map.band(region, bin_size) if contact_map else None

    def distance_curve(self, chrom: str) -> DistanceCurve | None:
        """From the wild-type map of this chromosome, else from that of the first that has one."""

        def curve_of(name: str) -> DistanceCurve | None:
            contact_map = self.contact_map(name)
            return contact_map.curve(name) if contact_map else None

        return curve_of(chrom) or next(filter(None, map(curve_of, self.mapped_chroms)), None)

    @cached
    def pairs(self, name: str) -> pd.DataFrame:
        """Published loops or interactions by the registry's name for them, or `domains`."""
        file = self.entry.domains if name == "domains" else self.entry.pairs.get(name)
        if not file:
            raise unknown(f"list of pairs for {self.name}", name, self.entry.pairs)
        return self.files.intervals(file, read_pairs)

    def notes(self, chrom: str, bin_size: int | None = None) -> list[str]:
        """What a reader of a prediction on this chromosome should know about its inputs."""
        notes = [self.entry.note] if self.entry.note else []
        if contact_map := self.contact_map(chrom):
            how = contact_map.normalisation(chrom, bin_size)
            notes.append(f"Measured map: {how}.")
        if self._sites.signal.nunique() == 1:
            notes.append("The CTCF peaks have no signal, so every site counts as equally strong.")
        if not self.has_orientation:
            notes.append("No motif strands, so the prediction lacks CTCF orientation.")
        elif len(here := self._sites.strand[self._sites.chrom == chrom]) and (here != 0).mean() < 0.2:
            notes.append(f"Only {(here != 0).mean():.0%} of the CTCF peaks on {chrom} have a motif strand.")
        if not self.has_expression:
            notes.append("No expression, so the prediction comes from CTCF alone.")
        elif not self.files.source(self.entry.expression or "").checksum and not self.simulated:
            coding = self.genes.expression[self.genes.coding]
            notes.append(f"Expression matched {coding.notna().mean():.0%} of {len(coding):,} genes.")
        elsewhere = {
            file for name, file in self.entry.contacts.items() if self.assembly.find(name) not in (chrom, None)
        }
        elsewhere |= set(self.entry.mutants.values())
        return notes + [note for file, note in self._missing.items() if file not in elsewhere]
