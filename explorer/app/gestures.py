"""What clicks, drags and zooms on the maps and tracks mean. Positions are base pairs along the axis."""

import numpy as np

from explorer.app.session import Selection, Session
from explorer.genome.region import Region
from explorer.plots.drawing import track_pixels
from explorer.plots.lanes import FACING, LANES, placed_genes, tracks_under
from explorer.plots.profile_lane import scan_of
from explorer.plots.scene import Scene

_SECONDS_TO_SETTLE = 0.15
_PIXELS_OF_SLACK = 4


class Gestures:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._zoomed_to: str | None = None

    def _region(self, start: float, end: float) -> Region:
        scene = self._session.scene
        ends = [scene.from_axis(start), scene.from_axis(end)]
        return Region(scene.span.chrom, min(ends), max(ends) + (ends[0] == ends[1]))

    def zoomed(self, start: float, end: float) -> None:
        span = self._session.scene.span
        if max(abs(start - span.start), abs(end - span.end)) > span.length / 1000:
            self._zoomed_to = str(self._region(start, end))
            self._session.go(self._session.view.but(region=self._zoomed_to), _SECONDS_TO_SETTLE)

    def led_to(self, scene: Scene) -> bool:
        zoomed_to, self._zoomed_to = self._zoomed_to, None
        return scene.view.region == zoomed_to and not scene.along_edited

    def tapped_map(self, x: float, y: float) -> None:
        scene, size = self._session.scene, self._session.scene.study.bin_size
        ends = (x, y) if scene.view.layout == "squares" else (x - y / 2, x + y / 2)
        if all(scene.span.start <= at <= scene.span.end for at in ends):
            last = scene.study.predictor.tracks.length - 1
            self._session.drawer = None
            self._session.change(
                pair=sorted(min(scene.from_axis(at) // size * size + size // 2, last) for at in ends), tab="pair"
            )

    def dragged(self, start: float, end: float) -> None:
        """Breakpoints are rounded to about a pixel, which is all that a drag can mean."""
        step = 10 ** max(int(np.log10(self._session.scene.span.length / 500)), 0)
        region = self._region(round(start / step) * step, round(end / step) * step)
        if region.length > 1:
            self._select(Selection("span", region))

    def tapped_tracks(self, side: int, x: float, y: float) -> None:
        scene = self._session.scene
        if not scene.span.start <= x <= scene.span.end:
            return
        slack = _PIXELS_OF_SLACK * scene.span.length / track_pixels(scene)
        if y >= LANES["ctcf"][0]:
            self._select(self._site_at(x, y, slack))
        elif y >= LANES["genes"][0]:
            genes = placed_genes(scene, tracks_under(scene, scene.pictures[side]), track_pixels(scene))
            across = np.maximum(np.maximum(genes.start - x, x - genes.end), 0) / slack
            across = np.minimum(across, np.where(genes.labelled, abs(genes.middle - x) / slack / 4, np.inf))
            miss = np.hypot(across, (y - genes.y + 0.25 * genes.labelled) * 2)
            if len(genes) and miss.min() < 2:
                hit = miss.argmin()
                region = self._region(genes.start[hit], genes.end[hit])
                self._select(Selection("gene", region, genes.name[hit], float(genes.expression[hit])))
        elif y <= LANES["profile"][1] and scene.view.profile.startswith("scan"):
            rows = scan_of(scene)
            near = rows[(rows.left - slack < x) & (rows.right + slack > x)]
            if len(near):
                chosen = (
                    abs((near.left + near.right) / 2 - x).idxmin() if scene.view.tile else near.effect.abs().idxmax()
                )
                self._session.change(edits=(*self._session.view.edits, near.edit[chosen]))
        elif scene.view.profile in ("4c", "significance"):
            self._session.change(viewpoint=f"{scene.span.chrom}:{scene.from_axis(x):,}")

    def _site_at(self, x: float, y: float, slack: float) -> Selection:
        scene = self._session.scene
        sites = scene.study.prediction.genome.unmoved.sites
        across = abs(np.nan_to_num(scene.to_axis(sites.position), nan=-np.inf) - x) / slack
        if not (across < 1).any():
            at = scene.from_axis(round(x, -3))
            return Selection("spot", Region(scene.span.chrom, at, at + 1))
        bottom, top = LANES["ctcf"]
        nearest = int(
            np.argmin(np.where(across < 1, across + 3 * abs((y - bottom) / (top - bottom) - sites.strength), np.inf))
        )
        at, facing = (int(sites.position[nearest]), FACING[sites.strand[nearest]])
        return Selection("site", Region(scene.span.chrom, at, at + 1), facing, float(sites.strength[nearest]) * 100)

    def _select(self, selection: Selection) -> None:
        self._session.param.update(selection=selection, drawer=None)
        if self._session.view.tab != "edit":
            self._session.change(tab="edit")
