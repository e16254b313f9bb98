"""Publication figures, drawn with matplotlib from the same shapes as the page."""

import json
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from textwrap import fill
from typing import Any

import numpy as np
from matplotlib import colormaps, rc_context, rcParams
from matplotlib.colors import ListedColormap, LogNorm, to_rgba
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator

from explorer.errors import InputError, unknown
from explorer.formats.files import atomic
from explorer.plots.drawing import Drawing, draw
from explorer.plots.lanes import lane_titles, lowest_lane
from explorer.plots.numbers import format_number
from explorer.plots.overlays import legend
from explorer.plots.scene import Scene
from explorer.plots.shapes import GREY, MB, MISSING, Shapes, palette
from explorer.plots.style import Style
from explorer.plots.view import View
from explorer.workspace import Workspace

FIGURE_SUFFIXES = (".svg", ".pdf", ".png")
# Text stays text, both in the file and where a name holds a dollar sign.
_STYLE_LOCK = threading.RLock()
_STYLE: dict[Any, Any] = {"svg.fonttype": "none", "pdf.fonttype": 42, "text.parse_math": False}
_PIXELS_A_FONT_SIZE = 13  # of the page, whose gene names are 11 pixels high
_LETTERS_A_POSITION = 5.5
_MARKERS = {
    ("triangle", 1): ">",
    ("triangle", -1): "<",
    ("circle", 0): "o",
    ("triangle", 0): "^",
    ("hex", 0): "H",
    ("square", 0): "s",
    ("diamond", 0): "d",
    ("x", 0): "X",
}


@contextmanager
def styled(font_size: float = 8) -> Iterator[None]:
    """matplotlib's settings are the process's, so figures take turns."""
    with _STYLE_LOCK, rc_context(_STYLE | {"font.size": font_size}):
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


def to_matplotlib(workspace: Workspace, view: View, **options: Any) -> Figure:
    """Draw a view. The options are `size` in inches, `font_size`, `title`, `colour_map` and `colour_range`."""
    style = Style.of(**options)
    return draw_figure(Scene.of(workspace, view), style)


def save_figure(workspace: Workspace, view: View, path: str | Path, **options: Any) -> None:
    """Write a view as .svg, .pdf or .png, with the options of `to_matplotlib`."""
    check_figure_name(Path(path))
    style = Style.of(**options)
    save_scene(Scene.of(workspace, view), Path(path), style)


def save_scene(scene: Scene, path: Path, style: Style) -> None:
    write_figure(draw_figure(scene, style), path, scene.study.record() | {"view": scene.view.query()})


def draw_figure(scene: Scene, style: Style) -> Figure:
    if style.colour_map and style.colour_map not in colormaps:
        raise unknown("colour map", style.colour_map, colormaps)
    squares, lanes = scene.view.layout == "squares", (10 - lowest_lane(scene)) / 5.5 * style.font_size / 8
    width, height = style.size or (9.6, (4.7 if squares else 5.4) + lanes)
    # Each map has what its labels and colour key leave of the width.
    letters_across = max(width / (2 if squares else 1) * 72 / style.font_size - 12, 8)
    for_maps = max(min(height - lanes - 1, width / 2 - 1.2) if squares else height - lanes - 1, 1)
    pixels = round((for_maps * 72 / style.font_size if squares else letters_across) * _PIXELS_A_FONT_SIZE)
    drawings = draw(scene)
    # A scan is computed here, before other figures have to wait for this one.
    tracks_drawn = {drawing: drawing.lanes(pixels) for drawing in drawings}
    with styled(style.font_size):
        figure = Figure((width, height), layout="compressed" if squares else "constrained")
        if squares:
            columns = figure.subplots(2, 2, sharex=True, height_ratios=[for_maps, lanes]).T
            for axes, under in columns:
                axes.set_box_aspect(1)
                under.set_box_aspect(lanes / for_maps)
        else:
            upper, lower, tracks = figure.subplots(3, sharex=True, height_ratios=[for_maps / 2, for_maps / 2, lanes])
            columns = [(upper, None), (lower, tracks)]
        for (axes, under), drawing in zip(columns, drawings, strict=True):
            _draw_map(axes, scene, drawing, style)
            axes.set_title(fill(drawing.picture.title, round(letters_across * 1.6)))
            if under:
                _draw_lanes(under, scene, tracks_drawn[drawing])
        _space_positions(columns[0][0], letters_across)
        if symbols := legend(scene):
            handles = [
                Line2D(
                    [],
                    [],
                    color=colour,
                    marker=_MARKERS.get((marker, 0), ""),
                    fillstyle="none",
                    linestyle="" if marker else "-",
                )
                for marker, _, colour in symbols.values()
            ]
            columns[0][0].legend(handles, symbols, loc="lower left" if squares else "upper left", fontsize="small")
        if style.title:
            figure.suptitle(style.title)
    return figure


def _space_positions(axes: Any, letters_across: float) -> None:
    """matplotlib leaves room for shorter numbers than 220.25. The other axes share these ticks."""
    axes.xaxis.set_major_locator(MaxNLocator(max(int(letters_across / _LETTERS_A_POSITION), 2), steps=[1, 2, 5, 10]))
    axes.ticklabel_format(axis="x", useOffset=False)


def _draw_lanes(axes: Any, scene: Scene, lanes: Shapes) -> None:
    _draw_shapes(axes, lanes)
    titles, scales = lane_titles(scene), lanes.ticks
    axes.set_yticks(list(titles), titles.values())
    axis = f"{scene.axis_name}, {scene.study.sample.assembly.name} (Mb)"
    axes.set(xlim=(scene.span.start / MB, scene.span.end / MB), ylim=(lowest_lane(scene), 10), xlabel=axis)
    axes.tick_params(left=False, labelsize=rcParams["font.size"])
    axes.spines[["top", "left", "right"]].set_visible(False)
    values = axes.secondary_yaxis("right")
    values.set_ticks(list(scales), scales.values())
    values.tick_params(labelsize=rcParams["font.size"] * 0.75, length=2, pad=1)


def _draw_map(axes: Any, scene: Scene, drawing: Drawing, style: Style) -> None:
    picture, image, squares = drawing.picture, drawing.image, scene.view.layout == "squares"
    if image:
        scale = picture.scale
        # Beside a map of contacts, a ratio keeps its own colours.
        chosen = picture.is_contact or not any(one.is_contact for one in scene.pictures)
        if chosen and style.colour_range:
            scale = replace(scale, low=style.colour_range[0], high=style.colour_range[1])
        colours = style.colour_map if chosen and style.colour_map else ListedColormap(palette(scale.colours))
        x, y, width, height = image.place
        place = {"extent": (x, x + width, y, y + height), "origin": "lower"}
        values, norm = np.maximum(image.values, scale.low), LogNorm(scale.low, scale.high)
        shown = axes.imshow(values, colours, norm, aspect="auto", interpolation="none", **place)
        beside = axes.inset_axes((1.02, 0.1, 0.025 if squares else 0.012, 0.8))
        bar = axes.figure.colorbar(
            shown, cax=beside, label=fill(f"{scale.title}, {image.describe()}", 48 if squares else 14)
        )
        bar.set_ticks(scale.ticks, labels=[format_number(tick) for tick in scale.ticks])
        bar.minorticks_off()
    else:
        axes.text(0.5, 0.5, fill(picture.absent, 40), ha="center", va="center", transform=axes.transAxes)
    _draw_shapes(axes, drawing.overlays)
    axes.set(facecolor=MISSING, ylim=scene.vertical_range, ylabel="Mb" if squares else "distance (Mb)")
    axes.tick_params(labelsize=rcParams["font.size"])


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
            x, y, _, _, size, colour, filled, outline, *_ = zip(*rows, strict=True)
            faces = [to_rgba(*face) for face in zip(colour, filled, strict=True)]
            area = (np.array(size) * 0.65) ** 2
            axes.scatter(
                x,
                y,
                area,
                marker=symbol,
                facecolors=faces,
                edgecolors=colour,
                linewidths=np.array(outline) * 0.6,
                zorder=3,
            )
    for x, y, text, colour, align in zip(*labels.values(), strict=True):
        axes.text(x, y, text, color=colour, ha=align, va="center", fontsize="small", clip_on=True)
