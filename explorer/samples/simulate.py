"""Seeded loop-extrusion simulations that stand in for the three loci when no real data can be had."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pandas as pd
import scipy  # it imports `ndimage` on first use, so the page starts without it

from explorer.digest import code_digest
from explorer.formats.map_readers import Pixels
from explorer.formats.map_writers import write_cooler
from explorer.genome.genotype import Genotype
from explorer.genome.pieces import Pieces
from explorer.genome.region import Region
from explorer.genome.tracks import Genes, Sites, Tracks
from explorer.genome.variants import Variant
from explorer.samples.assemblies import load_assembly
from explorer.samples.ctcf import SUMMIT_RADIUS
from explorer.samples.disk_cache import cached_file
from explorer.samples.registry import SampleEntry

_SEED = 1
_FOLDER = f"simulated/{code_digest('samples/simulate.py')}"
_BIN = 10_000
_LOOPS = 600_000
_MEAN_STEP = 700_000
_READS_NEXT_DOOR = 700
_TRAINING_STRETCHES = (Region("chr17", 30_000_000, 39_000_000), Region("chr19", 30_000_000, 39_000_000))


@dataclass(frozen=True)
class Setting:
    """The few real positions around which a locus is invented."""

    assembly: str
    stretch: Region
    genes: tuple[tuple[str, int, int, int], ...]
    sites: tuple[tuple[int, int], ...]
    quiet: tuple[int, int]  # no invented sites or genes here
    enhancers: tuple[int, ...]


_SETTINGS = {
    "hba1": Setting(
        "hg19",
        Region("chr16", 0, 6_000_000),
        (("HBZ", 202_853, 204_504, 1), ("HBA2", 222_845, 223_709, 1), ("HBA1", 226_678, 227_520, 1)),
        ((140_000, 1), (148_000, 1), (236_000, -1), (245_000, -1)),
        (130_000, 260_000),
        (155_060, 163_540, 170_000, 193_140),
    ),
    "pappa": Setting(
        "hg19",
        Region("chr9", 115_000_000, 123_000_000),
        (("PAPPA", 118_916_070, 119_164_600, 1),),
        ((118_345_000, 1), (118_355_000, 1), (118_912_000, -1), (119_300_000, -1), (119_330_000, 1)),
        (118_300_000, 119_400_000),
        (118_360_000,),
    ),
    "epha4": Setting(
        "mm10",
        Region("chr1", 71_500_000, 80_500_000),
        (("Epha4", 77_367_185, 77_515_088, -1), ("Pax3", 78_101_267, 78_197_134, -1)),
        (
            *((75_560_000, -1), (75_600_000, -1), (75_650_000, 1), (75_665_000, 1), (77_516_000, -1)),
            *((77_896_000, -1), (77_930_000, -1), (77_945_000, 1), (77_980_000, 1)),
            *((78_420_000, -1), (78_455_000, -1), (78_525_000, 1)),
        ),
        (75_550_000, 78_550_000),
        (75_786_000, 75_803_000, 75_884_000),
    ),
}
# A second cell type for each locus, for comparing samples. It shares most sites with the first.
SIMULATED = {f"{locus}-simulated{suffix}": locus for locus in _SETTINGS for suffix in ("", "-b")}
BLANK = "blank-simulated"


def simulated_assembly(name: str) -> str:
    return _SETTINGS[SIMULATED.get(name, "hba1")].assembly


def simulated_sample(name: str, mutants: Mapping[str, Variant]) -> SampleEntry:
    """Write the sample's standard files to the cache, if they are not there, and describe it."""
    setting = _SETTINGS[SIMULATED.get(name, "hba1")]
    assembly = load_assembly(setting.assembly)
    stretches = _TRAINING_STRETCHES[:1] if name == BLANK else (setting.stretch, *_TRAINING_STRETCHES)
    cells = {
        stretch: _invent(setting, stretch, assembly.lengths[stretch.chrom], name.endswith("-b"))
        for stretch in stretches
    }

    def file(kind: str, table: pd.DataFrame) -> str:
        return str(
            cached_file(f"{_FOLDER}/{name}.{kind}", lambda to: table.to_csv(to, sep="\t", header=False, index=False))
        )

    def contacts(kind: str, stretch: Region, edits: list[Variant]) -> str:
        def write(scratch: Path) -> None:
            one_chromosome = replace(assembly, lengths={stretch.chrom: assembly.lengths[stretch.chrom]})
            write_cooler(scratch, one_chromosome, _BIN, [(stretch.chrom, _fold(cells[stretch], stretch, edits))])

        return str(cached_file(f"{_FOLDER}/{name}.{kind}.cool", write))

    sites, genes = (
        pd.concat([pd.DataFrame(vars(getattr(tracks, kind))).assign(chrom=tracks.chrom) for tracks in cells.values()])
        for kind in ("sites", "genes")
    )
    peaks = sites.assign(
        start=sites.position - 100, end=sites.position + 100, name=".", sign=sites.strand.map({1: "+", -1: "-", 0: "."})
    )
    bed6 = ["chrom", "start", "end", "name"]
    promoters = np.where(genes.strand > 0, genes.start, genes.end)
    active = pd.DataFrame({"chrom": genes.chrom, "start": promoters, "value": np.log1p(genes.expression)})
    enhancers = pd.DataFrame(
        {"chrom": setting.stretch.chrom, "start": setting.enhancers, "value": 1.0 if name.endswith("-b") else 8.0}
    )
    acetylated = pd.concat([active, enhancers]).assign(end=lambda rows: rows.start + 3000)
    with_maps = name not in (BLANK, "pappa-simulated-b")
    return SampleEntry(
        label="Simulated blank genome"
        if name == BLANK
        else f"Simulated {setting.genes[-1 if 'hba1' in name else 0][0]} cells{' B' if name.endswith('-b') else ''}",
        assembly=setting.assembly,
        ctcf=file("ctcf.bed", peaks[[*bed6, "strength", "sign"]]),
        motifs=[file("motifs.bed", peaks[peaks.strand != 0].assign(score=10)[[*bed6, "score", "sign"]])],
        genes=file(
            "genes.bed", genes.assign(score=0, sign=np.where(genes.strand > 0, "+", "-"))[[*bed6, "score", "sign"]]
        ),
        expression=file("expression.tsv", genes[["name", "expression"]]),
        tracks={"H3K27ac": file("H3K27ac.bedgraph", acetylated[["chrom", "start", "end", "value"]])},
        contacts={stretch.chrom: contacts(stretch.chrom, stretch, []) for stretch in stretches if with_maps},
        mutants={
            label: contacts(label, setting.stretch, [edit])
            for label, edit in mutants.items()
            if with_maps and edit.regions[0].chrom == setting.stretch.chrom
        },
        balance="none",
        note="Simulated: invented tracks and maps, not measurements.",
        simulated=True,
    )


def _invent(setting: Setting, stretch: Region, length: int, second_cell_type: bool) -> Tracks:
    random = np.random.default_rng([stretch.start, stretch.end, len(stretch.chrom), int(stretch.chrom[3:])])
    at_locus = stretch == setting.stretch
    richness = scipy.ndimage.gaussian_filter1d(random.normal(size=len(stretch.bins(_BIN))), 45, mode="wrap")
    richness = np.exp(0.8 * richness / richness.std())

    def scatter(per_megabase: int) -> np.ndarray:
        count = stretch.length * per_megabase // 10**6
        at = (
            stretch.start
            + random.choice(len(richness), count, p=richness / richness.sum()) * _BIN
            + random.integers(200, _BIN, size=count)
        )
        return np.sort(at[~(at_locus & (at > setting.quiet[0] - 40_000) & (at < setting.quiet[1]))])

    position, start = scatter(17), scatter(9)
    strength, expression = random.random(len(position)), random.lognormal(1.2, 1.8, len(start))
    strand = random.choice([1, -1, 0], len(position), p=[0.36, 0.36, 0.28])
    names = np.array([f"Sim{stretch.chrom[3:]}g{number}" for number in range(len(start))], object)
    genes = Genes(
        start, start + random.integers(5_000, 40_000, len(start)), random.choice([1, -1], len(start)), names, expression
    )
    if second_cell_type:
        strength = np.where(random.random(len(position)) < 0.3, random.random(len(position)), strength)
    # Nearer peaks would be read back as one site.
    spacing = np.arange(len(position)) * (SUMMIT_RADIUS + 1)
    position = np.maximum.accumulate(position - spacing) + spacing
    sites = Sites(position, strand, strength, strength * 0, strength * 0)
    if at_locus:
        at, facing = np.array(setting.sites).T
        real_names, *columns = map(np.array, zip(*setting.genes, strict=True))
        held = np.full(len(at), 0.6 if second_cell_type else 0.92) + random.random(len(at)) / 20
        sites = Sites.join([sites, Sites(at, facing, held, at * 0.0, at * 0.0)]).sorted()
        level = np.full(len(real_names), 0.1 if second_cell_type else 40.0)
        genes = Genes.join([genes, Genes(columns[0], columns[1], columns[2], real_names.astype(object), level)])
    return Tracks(stretch.chrom, length, sites, genes)


def _fold(tracks: Tracks, stretch: Region, edits: list[Variant]) -> Pixels:
    """Drop extruders at random, let each end run until it tires or a facing site stops it, and count reads."""
    pieces = Pieces(Genotype.of({tracks.chrom: tracks}, edits).haplotypes[0].paths[0], _BIN)
    held = pieces.start[pieces.holding([stretch])]
    bins = range(round(held[0] / _BIN), round(held[-1] / _BIN) + 1)
    sites, count = pieces.tracks.sites, len(bins)
    random = np.random.default_rng([_SEED, count, len(sites)])
    landing = random.uniform(bins.start * _BIN, bins.stop * _BIN, _LOOPS)
    ends = []
    for direction in (-1, 1):
        ahead = sites[sites.strand == -direction][::direction]
        barrier = np.r_[0, np.cumsum(-np.log1p(-0.85 * ahead.strength**2))]
        passed = np.searchsorted(ahead.position * direction, landing * direction)
        stopped_by = np.searchsorted(barrier, barrier[passed] + random.exponential(size=_LOOPS)) - 1
        free = landing * direction + random.exponential(_MEAN_STEP, _LOOPS)
        ends.append(
            np.minimum(free, np.r_[ahead.position * direction, np.inf][stopped_by]) * direction // _BIN - bins.start
        )
    loops = np.histogram2d(ends[0], ends[1], count, [[0, count]] * 2)[0] * count / _LOOPS
    enclosing = loops.cumsum(axis=0)[:, ::-1].cumsum(axis=1)[:, ::-1]
    left, right = np.triu_indices(count)
    anchored = (scipy.ndimage.gaussian_filter(loops, 1.5) + 3 * scipy.ndimage.gaussian_filter(loops, 8))[left, right]
    shared_loop = enclosing[left, right] / np.median(np.diag(enclosing))
    rate = (0.08 + shared_loop) * np.maximum(right - left, 0.5) ** -0.9 + anchored / 25
    reads = random.poisson(_READS_NEXT_DOOR * rate)
    origin = pieces.origin[pieces.at(np.array(bins) * _BIN + _BIN // 2)]
    low, high = np.sort([origin[left], origin[right]], axis=0)
    rows = pd.DataFrame({"left": low, "right": high, "count": reads})
    rows = rows[(reads > 0) & (right - left <= 400)].groupby(["left", "right"], as_index=False).sum()
    return Pixels(rows.left.to_numpy(), rows.right.to_numpy(), rows["count"].to_numpy())
