"""Publication figures, drawn with matplotlib from the same shapes as the page."""

import json
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from textwrap import fill
from typing import Any

import numpy as np
from matplotlib import rc_context
from matplotlib.colors import ListedColormap, LogNorm, to_rgba
from matplotlib.figure import Figure

from explorer.errors import InputError
from explorer.formats.files import atomic
from explorer.plots.drawing import Drawing, draw
from explorer.plots.lanes import lane_titles, lowest_lane
from explorer.plots.scene import Scene
from explorer.plots.shapes import GREY, MB, MISSING, Shapes, palette
from explorer.plots.view import View
from explorer.workspace import Workspace

FIGURE_SUFFIXES = (".svg", ".pdf", ".png")
# Text stays text, both in the file and where a name holds a dollar sign.
_STYLE_LOCK = threading.RLock()
_STYLE: dict[Any, Any] = {"font.size": 8, "svg.fonttype": "none", "pdf.fonttype": 42, "text.parse_math": False}
_MARKERS = {
    ("triangle", 1): ">",
    ("triangle", -1): "<",
    ("circle", 0): "o",
    ("square", 0): "s",
    ("diamond", 0): "d",
    ("x", 0): "X",
}


@contextmanager
def styled() -> Iterator[None]:
    """matplotlib's settings are the process's, so figures take turns."""
    with _STYLE_LOCK, rc_context(_STYLE):
        yield


def check_figure_name(path: Path) -> None:
    if path.suffix not in FIGURE_SUFFIXES:
        raise InputError(f"Cannot tell the format of {path}. End the name in {', '.join(FIGURE_SUFFIXES)}.")


def write_figure(figure: Figure, path: Path, record: Mapping[str, Any]) -> None:
    check_figure_name(path)
    edits = ", ".join(record.get("edits") or ["none"])
    sample = f"{'Simulated sample' if record.get('data') == 'Simulated' else 'Sample'}: {record['sample']}"
    footer = f"{sample}. Model: {record['model']}. Edits: {edits}. {record['generated_by']}."
    figure.supxlabel(fill(footer, int(figure.get_figwidth() * 21)), fontsize=6, color=GREY, parse_math=False)
    with atomic(path) as scratch, styled():
        figure.savefig(
            scratch, dpi=200, metadata={"Subject" if path.suffix == ".pdf" else "Description": json.dumps(record)}
        )


def save_figure(workspace: Workspace, view: View, path: str | Path) -> None:
    """Write a view as .svg, .pdf or .png."""
    check_figure_name(Path(path))
    save_scene(Scene.of(workspace, view), Path(path))


def save_scene(scene: Scene, path: Path) -> None:
    drawings, lanes = draw(scene), (10 - lowest_lane(scene)) / 5.5
    with styled():
        if scene.view.layout == "squares":
            figure = Figure((9.6, 4.7 + lanes), layout="constrained")
            columns = figure.subplots(2, 2, sharex=True, height_ratios=[3.9, lanes]).T
        else:
            figure = Figure((9.6, 5.4 + lanes), layout="constrained")
            upper, lower, tracks = figure.subplots(3, sharex=True, height_ratios=[2.2, 2.2, lanes])
            columns = [(upper, None), (lower, tracks)]
        for (axes, under), drawing in zip(columns, drawings, strict=True):
            with_bar = drawing is drawings[1] or drawing.picture.scale != drawings[1].picture.scale
            _draw_map(axes, scene, drawing, with_bar)
            if under:
                _draw_shapes(under, drawing.lanes)
                titles = lane_titles(scene)
                under.set_yticks(list(titles), titles.values())
                axis = f"{scene.axis_name}, {scene.study.sample.assembly.name} (Mb)"
                under.set(xlim=(scene.span.start / MB, scene.span.end / MB), ylim=(lowest_lane(scene), 10), xlabel=axis)
                under.tick_params(left=False)
                under.spines[["top", "left", "right"]].set_visible(False)
        write_figure(figure, path, scene.study.record() | {"view": scene.view.query()})


def _draw_map(axes: Any, scene: Scene, drawing: Drawing, with_bar: bool) -> None:
    picture, image = drawing.picture, drawing.image
    if image:
        scale = picture.scale
        colours = {"cmap": ListedColormap(palette(scale.colours)), "norm": LogNorm(scale.low, scale.high)}
        place = {"extent": (image.x, image.x + image.width, image.y, image.y + image.height), "origin": "lower"}
        shown = axes.imshow(
            np.maximum(image.values, scale.low), aspect="auto", interpolation="none", **colours, **place
        )
        if with_bar:
            beside = axes.inset_axes((1.02, 0.2, 0.025 if scene.view.layout == "squares" else 0.012, 0.6))
            bar = axes.figure.colorbar(shown, cax=beside, label=scale.title)
            bar.set_ticks(scale.ticks, labels=[f"{tick:.3g}" for tick in scale.ticks])
            bar.minorticks_off()
    else:
        axes.text(0.5, 0.5, fill(picture.absent, 50), ha="center", va="center", transform=axes.transAxes)
    _draw_shapes(axes, drawing.overlays)
    squares = scene.view.layout == "squares"
    axes.set(
        title=picture.title, facecolor=MISSING, ylim=scene.vertical_range, ylabel="Mb" if squares else "distance (Mb)"
    )


def _draw_shapes(axes: Any, shapes: Shapes) -> None:
    boxes, lines, markers, labels = shapes.layers.values()
    left, right, bottom, top = (np.array(boxes[name]) for name in ("left", "right", "bottom", "top"))
    colours = [to_rgba(colour, alpha) for colour, alpha in zip(boxes["colour"], boxes["alpha"], strict=True)]
    axes.bar(left, top - bottom, right - left, bottom, align="edge", color=colours, linewidth=0)
    for xs, ys, colour, width in zip(*lines.values(), strict=True):
        axes.plot(xs, ys, color=colour, linewidth=width * 0.75)
    for (marker, turn), symbol in _MARKERS.items():
        rows = [row for row in zip(*markers.values(), strict=True) if row[2:4] == (marker, turn)]
        if rows:
            x, y, _, _, size, colour, filled, _ = zip(*rows, strict=True)
            faces = [to_rgba(*face) for face in zip(colour, filled, strict=True)]
            area = (np.array(size) * 0.65) ** 2
            axes.scatter(x, y, area, marker=symbol, facecolors=faces, edgecolors=colour, linewidths=0.6, zorder=3)
    for x, y, text, colour, align in zip(*labels.values(), strict=True):
        axes.text(x, y, text, color=colour, ha=align, va="center", fontsize=7, clip_on=True)
