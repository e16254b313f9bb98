"""A sample: the files of one cell type, each read when it is first needed."""

import copy
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, fields
from functools import partial
from pathlib import Path
from statistics import geometric_mean

import numpy as np
import pandas as pd

from explorer.errors import InputError, unknown
from explorer.formats.bed import read_motifs, read_pairs, read_peaks, read_signal
from explorer.formats.fasta import Fasta, write_index
from explorer.genome.assays import enhancer_marks
from explorer.genome.band import Band
from explorer.genome.curve import DistanceCurve
from explorer.genome.levels import MarkScale
from explorer.genome.region import Assembly, Region
from explorer.genome.tracks import CTCF, Genes, Signal, Sites, Tracks, site_signal
from explorer.lazy import lazy
from explorer.memory_cache import cached
from explorer.samples import scales
from explorer.samples.annotation import Annotation
from explorer.samples.ctcf import oriented_sites, searched_spans, share_with_a_motif
from explorer.samples.disk_cache import cached_file
from explorer.samples.maps import ContactMap
from explorer.samples.measured import MeasuredMaps
from explorer.samples.motifs import scan_motifs
from explorer.samples.names import find_bands, find_gene
from explorer.samples.registry import SampleEntry
from explorer.samples.sources import SampleFiles

_MARGIN_AROUND_A_GENE = 1_000_000


@dataclass(frozen=True)
class AwaitedMap:
    chrom: str
    bin_size: int


class Sample:
    def __init__(self, name: str, entry: SampleEntry, files: SampleFiles, others: Callable[[str], "Sample"]) -> None:
        self.name, self.entry, self.files, self._others = name, entry, files, others
        self.annotation = Annotation(entry, files)
        self.maps = MeasuredMaps(entry, files)
        self.awaited: AwaitedMap | None = None
        self.cache_key: Hashable = object()
        self._tracks_from = self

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
        return any(self.files.source(file).is_remote for file in self.entry.map_files)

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
        files = [*self.entry.files(), *self._motif_files, *self.annotation.files]
        return self.files.fingerprint(*files, extra=self.entry)

    # Tracks

    @lazy
    def _motif_files(self) -> Sequence[str]:
        return self.entry.motifs or (
            [] if self.entry.fasta else self.files.optional("motifs", self.files.defaults.motifs)
        )

    @lazy
    def _sites(self) -> pd.DataFrame:
        entry, files, motif_files = self.entry, self.files, self._motif_files

        def build() -> pd.DataFrame:
            peak_sets = [files.intervals(file, read_peaks) for file in entry.peak_sets]
            if self.sequence:
                motifs = scan_motifs(searched_spans(pd.concat(peak_sets)), self.sequence)
            else:
                motifs = pd.concat(map(self._motifs, motif_files)) if motif_files else None
            if motifs is not None and not self.sequence:
                self._check_motifs(peak_sets[0], motifs)
            sites = oriented_sites(peak_sets, motifs, need_motif=not entry.ctcf)
            if sites.empty:
                raise InputError(
                    f"No CTCF motif was found in the peaks of {files.source(entry.peak_sets[0]).name}. "
                    "Give `motifs` or `fasta` for this assembly, or give `ctcf`."
                )
            return sites

        return files.derived("sites", [*entry.peak_sets, *motif_files, entry.fasta], build, bool(entry.ctcf))

    def _motifs(self, file: str) -> pd.DataFrame:
        read = partial(read_motifs, strand=self.files.source(file).strand)
        return self.files.derived("motifs", [file], partial(self.files.intervals, file, read))

    def _check_motifs(self, peaks: pd.DataFrame, motifs: pd.DataFrame) -> None:
        peak_file, motif_file = (
            self.files.source(files[0]).name for files in (self.entry.peak_sets, self._motif_files)
        )
        if len(motifs) > 20 and motifs.strand.nunique() == 1:
            raise InputError(f"The motifs in {motif_file} are all on one strand. Give the matches on both.")
        covered = peaks[peaks.chrom.isin(motifs.chrom.unique())]
        if min(len(covered), len(motifs)) <= 1000:
            return
        # Most accessible DNA is not CTCF's, so it need only hold motifs more often than other DNA does.
        least = 0.05 if self.entry.ctcf else 1.5 * share_with_a_motif(covered, motifs, shift=1_000_000)
        if (share := share_with_a_motif(covered, motifs)) < least:
            raise InputError(
                f"Only {share:.1%} of the peaks in {peak_file} hold one of the motifs in {motif_file}. "
                f"Check that both are {'CTCF ' if self.entry.ctcf else ''}on {self.assembly.name}."
            )

    @property
    def genes(self) -> pd.DataFrame:
        return self.annotation.genes

    @cached
    def enhancers(self, chrom: str) -> Signal:
        """The sample's lists of enhancers, on the scale of a track."""
        rows = self._enhancers[self._enhancers.chrom == chrom]
        return Signal(rows.start.to_numpy(), rows.end.to_numpy(), rows.value.to_numpy())

    @lazy
    def _enhancers(self) -> pd.DataFrame:
        """Each list has the same total activity, so a few tested enhancers are not lost among many predicted ones."""
        lists = [self._scaled(file) for file in self.entry.enhancers]
        bases = [(rows.end - rows.start).sum() for rows in lists]
        return pd.concat(
            rows.assign(value=rows.value * max(bases) / own) for rows, own in zip(lists, bases, strict=True)
        )

    @lazy
    def enhancer_density(self) -> float:
        """The mean level of its enhancers, or else of their marks, along the genome. It is 0 with neither."""
        marks = (self._signal(mark) for mark in enhancer_marks(self.marks))
        totals = [
            float(rows.value @ (rows.end - rows.start))
            for rows in ([self._enhancers] if self.entry.enhancers else marks)
        ]
        return geometric_mean(totals) / sum(self.assembly.lengths.values()) if totals else 0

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
        return self._scaled(self.entry.tracks[name])

    def _scaled(self, file: str) -> pd.DataFrame:
        rows = self.files.derived("signal", [file], partial(self.files.intervals, file, read_signal))
        rows = rows[rows.value > 0]
        if rows.empty:
            raise InputError(f"{self.files.source(file).name} holds no positive signal.")
        return rows.assign(value=rows.value / np.average(rows.value, weights=rows.end - rows.start))

    def tracks(self, chrom: str, marks: Sequence[str] = ()) -> Tracks:
        own = {mark.removesuffix(f"@{self.name}") for mark in marks}
        return self._tracks_from._tracks(chrom, tuple(sorted(own - {CTCF})))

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
            self.annotation.typical_expression,
            self.name,
            self.assembly.centromeres.get(chrom),
            mark_scales={mark: self._scale(mark) for mark in marks},
            site_depth=self.site_depth,
            motif_ranks=scales.motif_ranks(self._strongest_sites),
        )

    @lazy
    def site_depth(self) -> float:
        return scales.site_depth(self._sites, sum(self.assembly.lengths.values()))

    @lazy
    def _strongest_sites(self) -> pd.DataFrame:
        return scales.strongest(self._sites, self.site_depth)

    @cached
    def _scale(self, mark: str) -> MarkScale:
        def build() -> pd.DataFrame:
            return scales.scale_table(self._signal(mark), self._strongest_sites)

        if mark not in self.entry.tracks:
            return scales.mark_scale(build())
        files = [self.entry.tracks[mark], *self.entry.peak_sets, *self._motif_files, self.entry.fasta]
        return scales.mark_scale(self.files.derived("scale", files, build, bool(self.entry.ctcf)))

    @property
    def site_positions(self) -> pd.DataFrame:
        return self._sites[["chrom", "position"]]

    @lazy
    def chroms_with_sites(self) -> list[str]:
        present = set(self._sites.chrom)
        return [chrom for chrom in self.assembly.lengths if chrom in present]

    # Places

    def locate(self, text: str) -> Region:
        """The exact span of a written region, of a gene, or of cytobands."""
        if region := self.span(text):
            return region
        gene = self.gene(text)
        return Region(gene.chrom, int(gene.start), int(gene.end))

    def span(self, text: str) -> Region | None:
        """The range or cytobands that `text` spells. None if it may be a gene instead."""
        return find_bands(text.strip(), self.assembly, self.annotation.cytobands) or self.assembly.parse(text)

    def gene(self, name: str) -> pd.Series:
        """Its row of `genes`, from its symbol, an old symbol or its Ensembl id."""
        if (gene := find_gene(self.genes, name.strip(), self.annotation.aliases)) is None:
            raise unknown("gene or chromosome", name.strip(), [*self.genes.name, *self.assembly.lengths])
        return gene

    def window(self, text: str | Region) -> Region:
        """What to show for `text`: a range as it is, and a gene or a single position with its surroundings."""
        region = self.locate(str(text))
        is_range = region.length > 1 and self.span(str(text))
        return region if is_range else self.assembly.around(region, _MARGIN_AROUND_A_GENE)

    def point(self, text: str) -> Region:
        """One base: a gene's promoter, or the middle of a written region."""
        region = self.locate(text)
        at = region.middle
        if not self.span(text):
            at = region.start if self.gene(text).strand > 0 else region.end - 1
        return Region(region.chrom, at, at + 1)

    # Measured maps and published calls

    def _region(self, place: str | Region) -> Region:
        return self.assembly.whole(place) if isinstance(place, str) else place

    def _awaits(self, chrom: str) -> bool:
        return bool(self.awaited and self.awaited.chrom == chrom)

    def at_hand(self, region: Region, bin_size: int | None) -> "Sample":
        """This sample, or if the region's map has yet to be downloaded, one that predicts the same and lacks it."""
        if not (size := self.maps.awaited_bin_size(region, bin_size)):
            return self
        self.tracks(region.chrom)  # read once, for both
        waiting = copy.copy(self)
        waiting.awaited = AwaitedMap(region.chrom, size)
        waiting.cache_key = self.cache_key, waiting.awaited
        return waiting

    def contact_map(
        self, place: str | Region, mutant: str | None = None, bin_size: int | None = None
    ) -> ContactMap | None:
        """The best map of a chromosome or region. None where there is none, or where its source lacks it."""
        region = self._region(place)
        if mutant:
            return self.maps.mutant(mutant, region.chrom)
        return None if self._awaits(region.chrom) else self.maps.best(region, bin_size)

    def map_bin_size(self, place: str | Region) -> int | None:
        if self.awaited and self._awaits(self._region(place).chrom):
            return self.awaited.bin_size
        return found.bin_size if (found := self.contact_map(place)) else None

    @property
    def mapped_chroms(self) -> list[str]:
        return self.maps.chroms

    @cached
    def measured(self, region: Region, bin_size: int | None = None, mutant: str | None = None) -> Band | None:
        if not (contact_map := self.contact_map(region, mutant, bin_size)):
            return None
        band = contact_map.band(region, bin_size)
        return band if mutant else band.with_values(band.values * self.maps.depth_factor(region, bin_size))

    def distance_curve(self, chrom: str) -> DistanceCurve | None:
        return self.maps.curve(chrom)

    @cached
    def pairs(self, name: str) -> pd.DataFrame:
        """Published loops or interactions by the registry's name for them, or `domains`."""
        file = self.entry.domains if name == "domains" else self.entry.pairs.get(name)
        if not file:
            raise unknown(f"list of pairs for {self.name}", name, self.entry.pairs)
        return self.files.intervals(file, read_pairs)

    def notes(self, place: str | Region | None = None, bin_size: int | None = None) -> list[str]:
        """What a reader of a prediction of this chromosome or region should know about its inputs."""
        notes, chrom = [self.entry.note] if self.entry.note else [], self._region(place).chrom if place else None
        if place and chrom and not self._awaits(chrom):
            notes += self.maps.notes(self._region(place), bin_size)
        if not self.entry.ctcf:
            notes.append("No CTCF peaks, so the CTCF motifs in accessible DNA stand in for its sites.")
        if self._sites.signal.nunique() == 1:
            notes.append("The CTCF peaks have no signal, so every site counts as equally strong.")
        if not self.has_orientation:
            notes.append("No motif strands, so the prediction lacks CTCF orientation.")
        elif len(here := self._sites.strand[self._sites.chrom == chrom]) and (here != 0).mean() < 0.2:
            notes.append(f"Only {(here != 0).mean():.0%} of the CTCF peaks on {chrom} have a motif strand.")
        if not self.has_expression:
            notes.append("No expression, so the prediction cannot tell active genes from silent ones.")
        elif not self.files.source(self.entry.expression or "").checksum and not self.simulated:
            coding = self.genes.expression[self.genes.coding]
            notes.append(f"Expression matched {coding.notna().mean():.0%} of {len(coding):,} genes.")
        if chrom and not all(self.files.source(file).checksum for file in self.entry.enhancers):
            self.enhancers(chrom)  # reading them notes what was guessed
        return [*notes, *(note for found in self.files.notes.values() for note in found)]
