"""The lowest lane under a map: arcs, a scan, a Manhattan plot, insulation or virtual 4C."""

import numpy as np
import pandas as pd

from explorer.analysis.interactions import FALSE_DISCOVERY_RATE
from explorer.analysis.profiles import insulation, virtual_4c
from explorer.errors import InputError
from explorer.genome.band import Band
from explorer.genome.region import Region
from explorer.plots.overlays import calls_of, strongest
from explorer.plots.scene import Picture, Scene
from explorer.plots.shapes import BLUE, GREY, INK, MB, VERMILION, Shapes
from explorer.plots.view import MapKind

PROFILE_LANE = (0.0, 2.7)
_BEFORE: dict[MapKind, MapKind] = {"edited": "predicted", "mutant": "measured"}


def scan_of(scene: Scene) -> pd.DataFrame:
    """The scan that the view shows, with `left` and `right` on its axis."""
    view = scene.view
    if view.profile == "scan-pair" and not view.pair:
        raise InputError("Click a pair on a map to scan for it.")
    rows = scene.scan()
    least, haplotype = scene.span.length / 400, scene.axis.stretch and scene.axis.stretch.haplotype

    def drawn(edit: str, region: Region) -> list[range]:
        """A site's bar stands at the copy that was removed."""
        if not haplotype:
            return scene.axis.spans(region)
        repeats = haplotype.repeats(region)[int(edit.partition("@copy")[2] or 1) - 1 :][:1]
        return [
            place.offsets for places in repeats for place in places if haplotype.paths[place.path] is scene.axis.path
        ]

    spans = [drawn(edit, Region(*place)) for edit, *place in rows[["edit", "chrom", "start", "end"]].to_numpy()]
    left, right = np.reshape([(own[0].start, own[0].stop) if own else (np.nan, np.nan) for own in spans], (-1, 2)).T
    return rows.assign(left=left - least, right=right + least).dropna()


def draw_profile(shapes: Shapes, scene: Scene, picture: Picture) -> None:
    kind, band = scene.view.profile, picture.band if picture.is_contact else None
    if kind.startswith("scan"):
        _scan(shapes, scene)
    elif band and kind == "none":
        _arcs(shapes, strongest(scene, picture))
    elif band and kind == "significance":
        _manhattan(shapes, scene, calls_of(scene, picture), band.bin_size)
    elif band:
        before = scene.picture(_BEFORE[picture.kind]).band if picture.kind in _BEFORE and scene.study.edits else None
        if before:
            _curve(shapes, scene, before, GREY)
        _curve(shapes, scene, band, VERMILION if before else INK)
        what = "log2, −1.5 to 1" if kind == "insulation" else f"Contacts of {scene.view.viewpoint or 'the left anchor'}"
        _caption(shapes, scene, f"{what}. Wild type in grey." if before else what)


def _scaled(values: np.ndarray, low: float, high: float) -> np.ndarray:
    bottom, top = PROFILE_LANE
    return bottom + 0.1 + np.clip((values - low) / ((high - low) or 1), 0, 1) * (top - bottom - 0.7)


def _caption(shapes: Shapes, scene: Scene, text: str) -> None:
    shapes.label((scene.span.start + scene.span.length / 100) / MB, PROFILE_LANE[1] - 0.3, text, GREY, "left")


def _arcs(shapes: Shapes, calls: pd.DataFrame) -> None:
    if len(calls):
        (bottom, top), angle = PROFILE_LANE, np.linspace(0, np.pi, 17)
        radius = (calls.other - calls.one).to_numpy()[:, None] / 2
        xs = calls.one.to_numpy()[:, None] + radius * (1 - np.cos(angle))
        shapes.polylines(xs / MB, top - np.sin(angle) * radius / radius.max() * (top - bottom - 0.1), BLUE, 0.4)


def _scan(shapes: Shapes, scene: Scene) -> None:
    rows = scan_of(scene)
    effect = rows.effect.to_numpy()
    low, high = effect.min(initial=0), effect.max(initial=0)
    zero, tops = _scaled(0 * effect, low, high), _scaled(effect, low, high)
    shapes.boxes(rows.left / MB, rows.right / MB, zero, tops, np.where(effect < 0, BLUE, VERMILION))
    _caption(shapes, scene, f"log2 change, {low:.2g} to {high:.2g}. Click a bar to apply it.")


def _manhattan(shapes: Shapes, scene: Scene, calls: pd.DataFrame, bin_size: int) -> None:
    at, span = np.array(_viewpoints(scene)) // bin_size, scene.span
    calls = calls[calls.left.isin(at) | calls.right.isin(at)]
    x, y = np.where(calls.left.isin(at), calls.other, calls.one), -np.log10(calls.q.to_numpy().clip(1e-20))
    threshold = _scaled(np.full(2, -np.log10(FALSE_DISCOVERY_RATE)), 0, 20)
    shapes.line([span.start / MB, span.end / MB], threshold, GREY, 0.5)
    colours, tips = np.where(calls.q < FALSE_DISCOVERY_RATE, VERMILION, GREY), [f"q = {q:.2g}" for q in calls.q]
    shapes.markers(x / MB, _scaled(y, 0, 20), "circle", 4, colours, tip=np.array(tips, str))
    _caption(shapes, scene, f"From {scene.view.viewpoint or 'the left anchor'}, 0 to 20. The line is q = 0.05.")


def _curve(shapes: Shapes, scene: Scene, band: Band, colour: str) -> None:
    if scene.view.profile == "insulation":
        heights = _scaled(insulation(band), -1.5, 1)
    else:
        ceiling = scene.study.predictor.curve.at(np.array([scene.span.length / 50]), band.bin_size)[0]
        # As in the experiment, every copy of the viewpoint adds its contacts.
        copies = pd.DataFrame([virtual_4c(band, at) for at in _viewpoints(scene)])
        heights = _scaled(copies.sum(min_count=1).to_numpy(), 0, ceiling)
    shapes.line((np.array(band.bins) + 0.5) * band.bin_size / MB, heights, colour, 1.3)


def _viewpoints(scene: Scene) -> list[int]:
    """Each of its copies."""
    if not (
        point := scene.study.point(scene.view.viewpoint) if scene.view.viewpoint else scene.pair and min(scene.pair)
    ):
        raise InputError("Click a gene or a pair to choose the viewpoint.")
    if not (copies := scene.axis.spans(point)):
        raise InputError("The viewpoint is deleted, or on another chromosome.")
    return [copy.start for copy in copies]
