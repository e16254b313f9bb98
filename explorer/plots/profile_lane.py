"""The lowest lane under a map: arcs, a scan, a Manhattan plot, insulation or virtual 4C."""

from collections.abc import Sequence
from itertools import product

import numpy as np
import pandas as pd

from explorer.analysis.interactions import FALSE_DISCOVERY_RATE
from explorer.analysis.profiles import insulation, virtual_4c
from explorer.errors import InputError
from explorer.genome.band import Band
from explorer.genome.region import Region
from explorer.plots.colour_scale import round_numbers
from explorer.plots.numbers import format_number
from explorer.plots.overlays import calls_of, strongest
from explorer.plots.pictures import KINDS, Picture
from explorer.plots.scene import Scene
from explorer.plots.shapes import BLUE, GREY, INK, MB, RATIO_COLOURS, VERMILION, Shapes
from explorer.plots.view import MapKind

PROFILE_LANE, CAPTION_HEIGHT = (-1.3, 2.7), 2.3
_MOST_LOG_Q = 20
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


def scan_effect(scene: Scene, effect: float) -> str:
    """On a pair it is a factor. On the map it is the size of the typical change, in either direction."""
    return f"×{2**effect:.2f}" if scene.view.profile == "scan-pair" else f"{format_number(100 * (2**effect - 1), 2)}%"


def draw_profile(shapes: Shapes, scene: Scene, picture: Picture) -> None:
    kind = scene.view.profile
    if kind.startswith("scan"):
        _scan(shapes, scene)
    elif kind == "none":
        _arcs(shapes, strongest(scene, picture))
    elif not picture.band:
        return
    elif kind == "4c":
        _virtual_4c(shapes, scene, picture)
    elif not picture.is_contact:
        raise InputError("This profile needs a map of contacts.")
    elif kind == "significance":
        _manhattan(shapes, scene, picture)
    else:
        _insulation(shapes, scene, picture)


def _scaled(values: np.ndarray | Sequence[float], low: float, high: float) -> np.ndarray:
    bottom, top = PROFILE_LANE[0] + 0.35, CAPTION_HEIGHT - 0.55
    return bottom + np.clip((np.asarray(values, float) - low) / ((high - low) or 1), 0, 1) * (top - bottom)


def _mark_axis(shapes: Shapes, scene: Scene, heights: np.ndarray, labels: Sequence[str]) -> None:
    shapes.ticks |= dict(zip(heights.round(2).tolist(), labels, strict=True))
    across = np.tile([scene.span.start / MB, scene.span.end / MB], (len(heights), 1))
    shapes.polylines(across, np.column_stack([heights, heights]), "#e3e6ea", 0.7)


def _caption(shapes: Shapes, scene: Scene, text: str) -> None:
    shapes.label((scene.span.start + scene.span.length / 100) / MB, CAPTION_HEIGHT, text, "#5b6672", "left")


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
    ticks = [0, *(end for end in (low, high) if abs(end) > (high - low) / 4)]
    _mark_axis(shapes, scene, _scaled(ticks, low, high), [scan_effect(scene, tick) for tick in ticks])
    zero, tops = _scaled(0 * effect, low, high), _scaled(effect, low, high)
    shapes.boxes(rows.left / MB, rows.right / MB, zero, tops, np.where(effect < 0, BLUE, VERMILION))
    tips = np.array([f"{row.edit}: {scan_effect(scene, row.effect)}" for row in rows.itertuples()], str)
    # Along the whole of each bar, and across the whole of a tile.
    for up, across in product(np.linspace(0, 1, 6), np.linspace(0.1, 0.9, 3) if scene.view.tile else [0.5]):
        own = (abs(tops - zero) > 0.3) | (up == 1)
        x, y = (rows.left + across * (rows.right - rows.left)).to_numpy(), zero + up * (tops - zero)
        shapes.tips(x[own] / MB, y[own], tips[own])
    _caption(shapes, scene, f"Effect on the {scene.view.profile.removeprefix('scan-')}. Click a bar to apply it.")


def _manhattan(shapes: Shapes, scene: Scene, picture: Picture) -> None:
    viewpoints = _viewpoints(scene)
    calls = calls_of(_reaching(scene, viewpoints), picture.kind)
    if "peak" in calls:
        raise InputError("Without a measured map, counts have no real depth to test.")
    own = (abs(calls[["one", "other"]].to_numpy()[..., None] - 0.5 - viewpoints) < calls.attrs["bin_size"] / 2).any(
        axis=2
    )
    x, q = np.where(own[:, 0], calls.other, calls.one)[own.any(axis=1)], calls.q.to_numpy()[own.any(axis=1)]
    _mark_axis(shapes, scene, _scaled([0, 10, _MOST_LOG_Q], 0, _MOST_LOG_Q), ["0", "10", f"≥{_MOST_LOG_Q}"])
    threshold = _scaled(np.full(2, -np.log10(FALSE_DISCOVERY_RATE)), 0, _MOST_LOG_Q)
    shapes.line([scene.span.start / MB, scene.span.end / MB], threshold, GREY, 0.5)
    colours, tips = np.where(q < FALSE_DISCOVERY_RATE, VERMILION, GREY), [f"q = {format_number(one, 2)}" for one in q]
    heights = _scaled(-np.log10(q.clip(1e-300)), 0, _MOST_LOG_Q)
    shapes.markers(x / MB, heights, "circle", 4, colours, tip=np.array(tips, str))
    _caption(shapes, scene, f"{_viewpoint_name(scene)}: {KINDS[picture.kind].lower()} (red: q < 0.05)")


def _with_before(scene: Scene, picture: Picture) -> list[tuple[Picture, str]]:
    """A map and its curve's colour, after that of the wild type if it is a mutant's."""
    before = scene.picture(_BEFORE[picture.kind]) if picture.kind in _BEFORE and scene.study.edits else None
    return [(before, GREY), (picture, VERMILION)] if before and before.band else [(picture, INK)]


def _curves(
    shapes: Shapes, scene: Scene, picture: Picture, name: str, curves: Sequence[tuple[pd.Series, np.ndarray, str]]
) -> None:
    """Each curve is its values by position, their heights and its colour. The last has the hover."""
    for values, heights, colour in curves:
        shapes.line(values.index / MB, heights, colour, 1.3)
    known = np.flatnonzero(values.notna())
    known = known[:: len(known) // 400 + 1]
    tips = [f"{format_number(value)} at {at / MB:.3f} Mb" for at, value in values.iloc[known].items()]
    shapes.tips(values.index[known] / MB, heights[known], tips)
    _caption(shapes, scene, f"{name}{KINDS[picture.kind].lower()}{' (grey: before)' if len(curves) > 1 else ''}")


def _by_position(band: Band, values: np.ndarray) -> pd.Series:
    return pd.Series(values, (np.array(band.bins) + 0.5) * band.bin_size)


def _insulation(shapes: Shapes, scene: Scene, picture: Picture) -> None:
    profiles = [
        (_by_position(one.band, insulation(one.band)), colour)
        for one, colour in _with_before(scene, picture)
        if one.band
    ]
    low, high = min(-1.5, *(one.min() for one, _ in profiles)), max(1, *(one.max() for one, _ in profiles))
    _mark_axis(shapes, scene, _scaled([-1, 0, 1], low, high), ["−1", "0", "1"])
    _curves(shapes, scene, picture, "log2: ", [(one, _scaled(one, low, high), colour) for one, colour in profiles])


def _virtual_4c(shapes: Shapes, scene: Scene, picture: Picture) -> None:
    """On a logarithmic axis, which shows both the peak beside the viewpoint and its far contacts."""
    viewpoints, scale = _viewpoints(scene), picture.scale
    wide, is_ratio = _reaching(scene, viewpoints), scale.colours == RATIO_COLOURS

    def profile(band: Band) -> pd.Series:
        # As in the experiment, every copy of the viewpoint adds its contacts.
        copies = pd.DataFrame([virtual_4c(band, at) for at in viewpoints])
        return _by_position(band, (copies.mean() if is_ratio else copies.sum(min_count=1)).to_numpy())

    shown = _with_before(wide, picture if wide is scene else wide.picture(picture.kind))
    profiles = [(profile(one.shown), colour) for one, colour in shown if one.shown]
    usual = scale.high if picture.expected is None or is_ratio else 2 * picture.expected[:2].min()
    high = max(usual, *(one.max() for one, _ in profiles))
    low = min(scale.low, 1 / high) if is_ratio else scale.low / 2
    ticks, ends = round_numbers(low, high), (np.log(low), np.log(high))
    _mark_axis(shapes, scene, _scaled(np.log(ticks), *ends), [format_number(tick, 2) for tick in ticks])
    curves = [(one, _scaled(np.log(one.clip(low)), *ends), colour) for one, colour in profiles]
    _curves(shapes, scene, picture, f"{_viewpoint_name(scene)}: ", curves)


def _reaching(scene: Scene, viewpoints: Sequence[int]) -> Scene:
    try:
        return scene.including(min(viewpoints, key=lambda at: abs(at - scene.span.middle)))
    except InputError:
        raise InputError("The viewpoint is too far out of view. Click here to move it.") from None


def _viewpoint_name(scene: Scene) -> str:
    return scene.view.viewpoint or "Left locus"


def _viewpoints(scene: Scene) -> list[int]:
    """Each of its copies."""
    if not (
        point := scene.study.point(scene.view.viewpoint) if scene.view.viewpoint else scene.pair and min(scene.pair)
    ):
        raise InputError("Click a gene or a pair to choose the viewpoint.")
    if not (copies := scene.axis.spans(point)):
        raise InputError("The viewpoint is deleted, or on another chromosome.")
    return [copy.start for copy in copies]
