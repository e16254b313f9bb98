"""What clicks, drags and zooms on the maps and tracks mean. Positions are base pairs along the axis."""

from contextlib import suppress
from typing import Any

import numpy as np

from explorer.app.dragging import drag_step
from explorer.app.session import Selection, SelectionKind, Session
from explorer.errors import InputError
from explorer.genome.region import Region
from explorer.plots.lanes import FACING, LANES, drawn_sites, placed_genes, sites_to_edit, tracks_under
from explorer.plots.profile_lane import scan_of
from explorer.plots.scene import Scene
from explorer.plots.view import View
from explorer.samples.sample import Sample

_SECONDS_TO_SETTLE = 0.15
_PIXELS_OF_SLACK = 7
_BASES_OF_SLACK = 100


class Gestures:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._zoomed_to: View | None = None

    def zoomed(self, start: float, end: float) -> None:
        scene = self._session.scene
        if max(abs(start - scene.span.start), abs(end - scene.span.end)) > scene.span.length / 1000:
            self._zoomed_to = wanted = scene.showing(start, end)
            self._session.go(self._session.view.but(region=wanted.region, along=wanted.along), _SECONDS_TO_SETTLE)

    def led_to(self, scene: Scene) -> bool:
        wanted, self._zoomed_to = self._zoomed_to, None
        return bool(wanted and (scene.view.region, scene.view.along) == (wanted.region, wanted.along))

    def tapped_map(self, x: float, y: float) -> None:
        scene, size = self._session.scene, self._session.scene.study.bin_size
        ends = (x, y) if scene.view.layout == "squares" else (x - y / 2, x + y / 2)
        if not all(scene.span.start <= at <= scene.span.end for at in ends):
            return
        one, other = sorted(scene.axis.base_at(at // size * size + size // 2) for at in ends)
        if not (one.chrom and other.chrom):
            raise InputError(
                "That is new DNA, which has no place in the reference. Choose a pair on either side of it."
            )
        elsewhere = {one.chrom, other.chrom} != {scene.study.region.chrom}
        self._session.drawer = None
        self._session.change(
            pair=(one.start, other.start), pair_chroms=(one.chrom, other.chrom) if elsewhere else None, tab="pair"
        )

    def dragged(self, start: float, end: float) -> None:
        step = drag_step(self._session.scene)
        start, end = sorted(round(at / step) * step for at in (start, end))
        if end > start + 1:
            self._select("span", start, end)

    def tapped_tracks(self, side: int, x: float, y: float) -> None:
        scene = self._session.scene
        if not scene.span.start <= x <= scene.span.end:
            return
        slack = _PIXELS_OF_SLACK * scene.span.length / self._session.pixels
        if y >= LANES["ctcf"][0]:
            self._select_site(x, y, slack)
        elif y >= LANES["genes"][0]:
            genes = placed_genes(scene, tracks_under(scene, scene.pictures[side]), self._session.pixels)
            across = np.maximum(np.maximum(genes.start - x, x - genes.end), 0) / slack
            across = np.minimum(across, np.where(genes.labelled, abs(genes.middle - x) / slack / 4, np.inf))
            miss = np.hypot(across, (y - genes.y + 0.25 * genes.labelled) * 2)
            if len(genes) and miss.min() < 2:
                hit = miss.argmin()
                start, end, promoter = (int(column[hit]) for column in (genes.start, genes.end, genes.promoter))
                suffix = scene.axis.target(promoter, promoter + 1)[1]
                self._select(
                    "gene", start, end, name=genes.name[hit], value=float(genes.expression[hit]), gene_suffix=suffix
                )
        elif y <= LANES["profile"][1] and scene.view.profile.startswith("scan"):
            if scene.awaits_scan:
                return
            rows = scan_of(scene)
            near = rows[(rows.left - slack < x) & (rows.right + slack > x)]
            if len(near):
                chosen = (
                    abs((near.left + near.right) / 2 - x).idxmin() if scene.view.tile else near.effect.abs().idxmax()
                )
                if near.edit[chosen] not in (edits := self._session.view.edits)[-1:] or edits == scene.view.edits:
                    self._session.change(edits=(*edits, near.edit[chosen]))
        elif scene.view.profile in ("4c", "significance"):
            self._session.change(viewpoint=_written(scene.axis.base_at(x)))

    def _select_site(self, x: float, y: float, slack: float) -> None:
        scene, (bottom, top) = self._session.scene, LANES["ctcf"]
        sites = sites_to_edit(scene)
        across = abs(sites.position - x) / slack
        if not (across < 1).any():
            self._select("spot", round(x, -3), round(x, -3) + 1)
            return
        hit = np.argmin(np.where(across < 1, across + 3 * abs((y - bottom) / (top - bottom) - sites.strength), np.inf))
        at = int(sites.position[hit])
        self._select("site", at, at + 1, name=FACING[sites.strand[hit]], value=float(sites.strength[hit]) * 100)

    def _select(self, kind: SelectionKind, start: float, end: float, **details: Any) -> None:
        axis = self._session.scene.axis
        region, suffix = axis.target(start, end, directed=kind == "spot")
        drawn, viewpoint = Region(axis.name, round(start), round(end)), _written(axis.base_at(start))
        selection = Selection(kind, region, suffix=suffix, drawn=drawn, viewpoint=viewpoint, **details)
        self._session.param.update(selection=selection, drawer=None)
        if self._session.view.tab != "edit":
            self._session.change(tab="edit")


def gene_named(sample: Sample, text: str) -> str:
    """The symbol of the gene that a typed place is, if it is one."""
    with suppress(InputError):  # a chromosome band
        return "" if sample.span(text) else str(sample.gene(text)["name"])
    return ""


def typed_selection(scene: Scene, text: str) -> Selection:
    """What a click on the same gene or site would select."""
    study = scene.study
    if (region := study.sample.locate(text)).chrom not in study.chroms:
        raise InputError(f"{text} is on {region.chrom}, but the page shows {study.region.chrom}.")
    tracks = study.contacts.genotype.unmoved[region.chrom]
    if len(genes := tracks.genes[tracks.genes.named(gene_named(study.sample, text))]):
        return Selection("gene", region, genes.name[0], float(genes.expression[0]))
    if region.length > 1:
        return Selection("span", region)
    sites = drawn_sites(tracks, study.sample.assembly.around(region, _BASES_OF_SLACK))
    if not len(sites):
        return Selection("spot", region)
    hit = np.argmin(abs(sites.position - region.start))
    at = int(sites.position[hit])
    return Selection("site", Region(region.chrom, at, at + 1), FACING[sites.strand[hit]], sites.strength[hit] * 100)


def _written(base: Region) -> str:
    return f"{base.chrom}:{base.start:,}" if base.chrom else ""
