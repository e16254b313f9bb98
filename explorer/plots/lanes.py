"""The tracks under a map: CTCF sites, genes, one mark and one profile, each in a lane of its own."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import pairwise
from textwrap import fill

import numpy as np

from explorer.errors import InputError
from explorer.genome.carrying import carried
from explorer.genome.contacts import Stretch
from explorer.genome.genotype import Genotype
from explorer.genome.path import Path, Segment
from explorer.genome.region import Region
from explorer.genome.tracks import Genes, Sites, Tracks
from explorer.genome.variants import GeneChange, Rearrangement
from explorer.plots.axis import Axis
from explorer.plots.diagram import colour_of
from explorer.plots.numbers import format_number
from explorer.plots.overlays import breakpoints
from explorer.plots.pictures import Picture
from explorer.plots.profile_lane import CAPTION_HEIGHT, PROFILE_LANE, draw_profile
from explorer.plots.scene import Scene
from explorer.plots.shapes import BLUE, GREEN, GREY, INK, MB, ORANGE, PURPLE, SKY, VERMILION, Shapes
from explorer.plots.view import Profile
from explorer.study import Study

# Bottom and top of each lane. One unit is about 19 pixels.
LANES = {"ctcf": (8.0, 10.0), "genes": (4.0, 7.9), "mark": (2.8, 3.9), "profile": PROFILE_LANE}
SITE_HEIGHTS = (LANES["ctcf"][0] + 0.3, LANES["ctcf"][1] - 0.35)  # of the weakest and of the strongest
PROFILES: dict[Profile, str] = {
    "none": "None",
    "insulation": "Insulation",
    "4c": "Virtual 4C",
    "significance": "Significance from the viewpoint",
    "scan-map": "Scan: effect on the map",
    "scan-pair": "Scan: effect on the pair",
}
_EDIT_COLOURS = {"del": INK, "inv": PURPLE, "dup": GREEN}
FACING = {-1: "pointing left", 0: "without a motif", 1: "pointing right"}
_GENE_ROWS = 3
_LEAST_PROMOTER = 0.25
_PIXELS_A_CAPITAL, _PIXELS_A_SMALL_LETTER = 7.8, 6.6  # in a wide font
_MOST_SITES, _MOST_GENES = 700, 600


def lane_titles(scene: Scene) -> dict[float, str]:
    """Axis labels by height."""
    profile = {"none": "", "insulation": "Insul.", "4c": "4C", "significance": "−log q"}.get(scene.view.profile, "Scan")
    mark = shown_mark(scene) or ("Enhancer" if scene.study.sample.entry.enhancers else "")
    titles = {"ctcf": "CTCF", "genes": "Genes", "mark": mark[:8], "profile": profile}
    heights = {lane: sum(LANES[lane]) / 2 for lane in titles} | {"profile": CAPTION_HEIGHT}
    return {heights[lane]: title for lane, title in titles.items() if title}


def lowest_lane(scene: Scene) -> float:
    return LANES["profile" if scene.view.profile != "none" or "interactions" in scene.view.overlays else "mark"][0]


def shown_mark(scene: Scene) -> str | None:
    marks, read = scene.study.sample.marks, scene.feature.track if scene.feature else ""
    return next((mark for mark in (read.partition("@")[0], scene.view.mark, "H3K27ac", *marks) if mark in marks), None)


def tracks_under(scene: Scene, picture: Picture, *marks: str) -> Tracks:
    """With these marks, where the sample has them."""
    study, chrom = scene.study, scene.study.region.chrom
    if (other := picture.sample) is not study.sample:
        own = partial(other.tracks, marks=[mark for mark in marks if mark in other.marks])
        segments = (
            replace(one, source=own(one.chrom)) if one.chrom else Segment.of_new_dna(one.length, own(chrom))
            for one in scene.axis.path
        )
        return carried(Path(tuple(segments))) if scene.along_edited else own(chrom)
    if not (picture.is_edited or scene.along_edited):
        return study.sample.tracks(chrom, marks)
    if stretch := scene.axis.stretch:
        return tracks_along(study, stretch, *marks)
    return _genotype_with(study, marks).unmoved[chrom]


def tracks_along(study: Study, stretch: Stretch, *marks: str) -> Tracks:
    """Those of one edited chromosome, with these marks too."""
    if set(marks) <= set(stretch.pieces.tracks.marks):
        return stretch.pieces.tracks
    homologue = study.contacts.genotype.haplotypes.index(stretch.haplotype)
    paths = _genotype_with(study, marks).haplotypes[homologue].paths
    return carried(paths[stretch.haplotype.paths.index(stretch.pieces.path)])


def _genotype_with(study: Study, marks: Sequence[str]) -> Genotype:
    is_carried = set(marks) <= set(study.marks)
    return study.contacts.genotype if is_carried else study.predictor_with(*marks).genotype(study.edits)


def lane_shapes(scene: Scene, picture: Picture, pixels: int, wait: bool = True) -> Shapes:
    shapes, tracks = Shapes(), tracks_under(scene, picture)
    _highlights(shapes, scene, picture)
    _sites(shapes, scene, picture, tracks)
    _genes(shapes, scene, tracks, pixels)
    _mark(shapes, scene, picture, pixels)
    try:
        if wait or not scene.awaits_scan:
            draw_profile(shapes, scene, picture)
    except InputError as error:
        shapes.label(scene.span.middle / MB, 1, fill(str(error), pixels // 6), GREY)
    return shapes


def _highlights(shapes: Shapes, scene: Scene, picture: Picture) -> None:
    study, heights = scene.study, [lowest_lane(scene), LANES["ctcf"][1]]
    for at in breakpoints(scene) if picture.is_edited or scene.along_edited else ():
        shapes.line([at / MB] * 2, heights, INK, 0.5)
    if scene.axis.stretch:
        _segments(shapes, scene.axis, scene.axis.stretch)
    for edit in study.edits if picture.is_edited and not scene.along_edited else ():
        if isinstance(edit, Rearrangement) and not edit.along_edited and edit.region.chrom == study.region.chrom:
            shapes.boxes(
                edit.region.start / MB, edit.region.end / MB, heights[0], heights[1], _EDIT_COLOURS[edit.kind], 0.13
            )
    if not scene.pair:
        return
    for at in scene.axis.place_pair(*scene.pair):
        shapes.line([at / MB] * 2, heights, GREY, 0.6)
    if not (feature := scene.feature):
        return
    by_track = {"CTCF": ["ctcf"], "genes": ["genes"], "activity": list(LANES), "distance": list(LANES)}
    lanes = by_track.get(feature.track.partition("@")[0], ["mark"])
    with suppress(InputError):  # the pair may be out of reach here
        read = (
            (study if picture.is_edited or scene.along_edited else study.wild_type)
            .explain(*scene.pair)
            .read_by(feature)
        )
        for span in (span for region in read for span in scene.axis.spans(region)):
            shapes.boxes(span.start / MB, span.stop / MB, LANES[lanes[-1]][0], LANES[lanes[0]][1], ORANGE, 0.28)


def _segments(shapes: Shapes, axis: Axis, stretch: Stretch) -> None:
    """A strip that says where the DNA in view came from."""
    top = LANES["ctcf"][1]
    for segment, (start, end) in zip(axis.shown, pairwise(np.add(axis.shown.offsets, axis.span.start)), strict=True):
        colour = colour_of(segment, stretch)
        shapes.boxes(start / MB, end / MB, top - 0.14, top, colour, 0.9 if segment.strand > 0 else 0.45)
        turn, where = segment.strand, f"{segment.region}{', reversed' if segment.strand < 0 else ''}"
        tip = where if segment.chrom else "New DNA"
        shapes.markers((start + end) / 2 / MB, top - 0.1, "triangle", 5, colour, turn=turn, tip=tip)


def drawn_sites(tracks: Tracks, span: Region) -> Sites:
    """The strongest in view. A changed motif shows in its site's strength."""
    sites = tracks.sites.within(span.start, span.end)
    changed = np.interp(tracks.ctcf_signal(sites), tracks.signal_by_percentile, np.linspace(0, 1, 101))
    sites = replace(sites, strength=np.where(sites.binding == 1, sites.strength, changed))
    return sites[np.argsort(sites.strength)[-_MOST_SITES:]]


def sites_to_edit(scene: Scene) -> Sites:
    """Those that are drawn, as the edits have left them."""
    stretch, span = scene.axis.stretch, scene.span
    return drawn_sites(stretch.pieces.tracks if stretch else scene.study.contacts.genotype.unmoved[span.chrom], span)


def _sites(shapes: Shapes, scene: Scene, picture: Picture, tracks: Tracks) -> None:
    span, bottom = scene.span, LANES["ctcf"][0]
    height = partial(np.interp, xp=(0, 1), fp=SITE_HEIGHTS)
    sites = tracks.sites.within(span.start, span.end)
    shapes.line([span.start / MB, span.end / MB], [bottom + 0.1] * 2, "#cfd5db")
    if picture.is_edited and not scene.along_edited:
        original = scene.study.predictor.tracks.sites.within(span.start, span.end)
        removed = original[~np.isin(original.position, sites.position)]
        shapes.markers(removed.position / MB, height(removed.strength), "x", 8, INK, tip="Removed CTCF site")
    shapes.ticks |= dict(zip(SITE_HEIGHTS, ("0", "100%"), strict=True))
    sites = drawn_sites(tracks, span)
    x, y = sites.position / MB, height(sites.strength)
    shapes.polylines(np.column_stack([x, x]), np.column_stack([0 * y + bottom + 0.1, y]), "#cfd5db")
    facing = [FACING[strand] for strand in sites.strand.tolist()]
    tips = [
        f"CTCF {words}, percentile {strength * 100:.0f}" for words, strength in zip(facing, sites.strength, strict=True)
    ]
    size = np.where(sites.strand == 0, 4, 6 + 4 * sites.strength) * (0.6 if len(sites) > 250 else 1)
    colours = np.array([BLUE, GREY, VERMILION])[sites.strand + 1]
    symbols = np.where(sites.strand == 0, "circle", "triangle")
    shapes.markers(x, y, symbols, size, colours, turn=sites.strand, tip=np.array(tips, str), drag="y")


@dataclass(frozen=True, eq=False, kw_only=True)
class PlacedGenes(Genes):
    wanted: np.ndarray  # searched for, edited, the viewpoint, or a locus's own
    labelled: np.ndarray  # its name fits without touching another's
    middle: np.ndarray  # of the name
    y: np.ndarray


def _width(name: str) -> float:
    return len(name) * (_PIXELS_A_CAPITAL if name.isupper() else _PIXELS_A_SMALL_LETTER)


def placed_genes(scene: Scene, tracks: Tracks, pixels: int) -> PlacedGenes:
    span = scene.span
    genes = tracks.genes[tracks.genes.intact > _LEAST_PROMOTER].overlapping(span.start, span.end)
    edited = [edit.name for edit in scene.study.edits if isinstance(edit, GeneChange)]
    names = {name.lower() for name in (*edited, scene.view.viewpoint or "", *scene.study.catalog.landmarks)}
    searched = genes.named(scene.view.gene or "")
    wanted = np.array([name.lower() in names for name in genes.name], bool) | searched
    order = np.lexsort((genes.start - genes.end, ~wanted, ~searched))[:_MOST_GENES]
    genes = genes[order]
    half = (np.array([_width(name) for name in genes.name]) + 8) / 2 * span.length / pixels
    middle = np.clip(
        (genes.start.clip(span.start) + genes.end.clip(None, span.end)) / 2, span.start + half, span.end - half
    )
    taken: list[list[tuple[float, float]]] = [[] for _ in range(_GENE_ROWS)]
    row = np.full(len(genes), -1)
    extents = zip(
        np.minimum(middle - half, genes.start).tolist(), np.maximum(middle + half, genes.end).tolist(), strict=True
    )
    for index, (low, high) in enumerate(extents):
        row[index] = next((free for free, spans in enumerate(taken) if all(high < a or low > b for a, b in spans)), -1)
        if row[index] >= 0:
            taken[row[index]].append((low, high))
    y = LANES["genes"][1] - np.where(row < 0, 0.2, 0.6 + 1.12 * row)
    return PlacedGenes(**vars(genes), wanted=wanted[order], labelled=row >= 0, middle=middle, y=y)


def _genes(shapes: Shapes, scene: Scene, tracks: Tracks, pixels: int) -> None:
    genes = placed_genes(scene, tracks, pixels)
    colours = np.where(genes.expression > tracks.typical_expression / 8, INK, GREY)
    shapes.boxes(genes.start / MB, genes.end / MB, genes.y - 0.07, genes.y + 0.07, colours)
    levels = zip(genes.name, genes.expression.tolist(), strict=True)
    tips = np.array(
        [f"{name}, expression {format_number(level)}" if level >= 0 else name for name, level in levels], str
    )
    shapes.markers(
        genes.promoter / MB, genes.y, "triangle", 3 + 2 * genes.labelled, colours, turn=genes.strand, tip=tips
    )
    named = genes[genes.labelled]
    shapes.label(named.middle / MB, named.y - 0.52, named.name, np.where(named.wanted, VERMILION, INK))


def _own_enhancers(shapes: Shapes, scene: Scene, pixels: int) -> None:
    """A short tick for each pixel that holds one."""
    span, (bottom, top) = scene.span, LANES["mark"]
    step = max(span.length // pixels, 1)
    for chrom in scene.axis.path.chroms:
        enhancers = scene.study.sample.enhancers(chrom)
        at = scene.axis.copies((enhancers.start + enhancers.end) // 2, chrom)
        left = np.unique(at[(at >= span.start) & (at < span.end)] // step) * step / MB
        shapes.boxes(left, left + step / MB, bottom, bottom + (top - bottom) / 4, GREEN)


def _mark(shapes: Shapes, scene: Scene, picture: Picture, pixels: int) -> None:
    study, span, (bottom, top) = scene.study, scene.span, LANES["mark"]
    if (mark := shown_mark(scene)) and (signal := tracks_under(scene, picture, mark).marks.get(mark)):
        step = max(span.length // pixels, 1)
        wild_type = study.sample.tracks(study.region.chrom, [mark]).marks[mark]
        ceiling = wild_type.binned(study.region.bins(step), step).max() or 1
        height = np.minimum(signal.binned(span.bins(step), step) / ceiling, 1)
        left = np.array(span.bins(step))[height > 0] * step / MB
        shapes.boxes(left, left + step / MB, bottom, bottom + height[height > 0] * (top - bottom), SKY)
        shapes.ticks |= {bottom: "0", top: format_number(ceiling, 2)}
    if not mark and study.sample.entry.enhancers:
        _own_enhancers(shapes, scene, pixels)
    listed = (one for chrom in scene.axis.path.chroms for one in study.catalog.enhancers(study.sample, chrom).items())
    copies = [
        (name, one.start)
        for name, region in listed
        for one in scene.axis.spans(replace(region, start=region.middle, end=region.middle + 1))
    ]
    at, tips = np.array([at for _, at in copies]), np.array([f"Enhancer {name}" for name, _ in copies], str)
    shapes.markers(at / MB, (bottom + top) / 2, "diamond", 9, GREEN, tip=tips)
    if not mark and len(inside := at[(at >= span.start) & (at < span.end)]):
        shapes.label((inside.max() + span.length * 8 / pixels) / MB, (bottom + top) / 2, "enhancers", GREEN, "left")
