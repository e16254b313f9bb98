"""A view as a HoloViews object, for a notebook."""

from typing import Any

import numpy as np
import pandas as pd

from explorer.plots.drawing import Drawing, draw
from explorer.plots.lanes import lane_titles, lowest_lane
from explorer.plots.scene import Scene
from explorer.plots.shapes import MB, MISSING, Shapes, palette
from explorer.plots.view import View
from explorer.workspace import Workspace

_WIDTHS = {"squares": 360, "triangles": 780}
_PIXELS_A_LANE_UNIT = 20


def to_holoviews(workspace: Workspace, view: View) -> Any:
    """A `Layout` of the two maps and their tracks, with linked axes, styled for HoloViews' Bokeh backend."""
    import holoviews as hv
    import holoviews.plotting.bokeh

    scene = Scene.of(workspace, view)
    drawings = draw(scene)
    maps, tracks = ([part(hv, scene, drawing) for drawing in drawings] for part in (_map, _tracks))
    if view.layout == "squares":
        return hv.Layout([*maps, *tracks]).cols(2)
    return hv.Layout([*maps, tracks[1]]).cols(1)


def _position(hv: Any, scene: Scene) -> Any:
    return hv.Dimension("position", label=f"{scene.axis_name} (Mb)", range=(scene.span.start / MB, scene.span.end / MB))


def _map(hv: Any, scene: Scene, drawing: Drawing) -> Any:
    squares, width = scene.view.layout == "squares", _WIDTHS[scene.view.layout]
    picture, image, scale = drawing.picture, drawing.image, drawing.picture.scale
    upwards = hv.Dimension(
        "partner", label="Mb" if squares else "distance (Mb)", range=tuple(sorted(scene.vertical_range))
    )
    axes = [_position(hv, scene), upwards]
    layers = _layers(hv, drawing.overlays, axes)
    if image:
        x, y, across, up = image.place
        bounds = (x, y, x + across, y + up)
        pixels = hv.Image(image.values[::-1], axes, hv.Dimension("value", label=scale.title), bounds=bounds)
        colours = {"cmap": list(palette(scale.colours)), "clim": (scale.low, scale.high), "cnorm": "log"}
        layers.insert(0, pixels.opts(**colours, colorbar=True, tools=["hover"], backend="bokeh"))
    frame = {"frame_width": width, "frame_height": width if squares else width // 4, "invert_yaxis": squares}
    # HoloViews reads braces in a title as fields.
    title = (picture.title if image else picture.absent).replace("{", "{{").replace("}", "}}")
    return hv.Overlay(layers).opts(title=title, bgcolor=MISSING, show_legend=False, **frame, backend="bokeh")


def _tracks(hv: Any, scene: Scene, drawing: Drawing) -> Any:
    bottom = lowest_lane(scene)
    lanes = drawing.lanes(_WIDTHS[scene.view.layout])
    layers = _layers(hv, lanes, [_position(hv, scene), hv.Dimension("lane", range=(bottom, 10))])
    frame = {"frame_width": _WIDTHS[scene.view.layout], "frame_height": round((10 - bottom) * _PIXELS_A_LANE_UNIT)}
    return hv.Overlay(layers).opts(yticks=list(lane_titles(scene).items()), ylabel="", **frame, backend="bokeh")


def _layers(hv: Any, shapes: Shapes, axes: list[Any]) -> list[Any]:
    boxes, lines, markers, labels = (pd.DataFrame(columns) for columns in shapes.layers.values())
    layers = [hv.Points([], axes)]
    if len(boxes):
        corners = boxes[["left", "bottom", "right", "top", "colour", "alpha"]].itertuples(index=False, name=None)
        rectangles = hv.Rectangles(list(corners), [*axes, "right", "top"], ["colour", "alpha"])
        layers.append(rectangles.opts(color="colour", fill_alpha="alpha", line_alpha=0, backend="bokeh"))
    for xs, ys, colour, width in lines.itertuples(index=False):
        layers.append(hv.Path([np.column_stack([xs, ys])], axes).opts(color=colour, line_width=width, backend="bokeh"))
    if len(markers):
        markers = markers.assign(turn=markers.turn * -90).rename(columns={"x": axes[0].name, "y": axes[1].name})
        style = {"marker": "marker", "size": "size", "angle": "turn", "color": "colour", "fill_alpha": "fill"}
        style["line_width"] = "outline"
        layers.append(hv.Points(markers, axes).opts(**style, backend="bokeh"))
    for align, rows in labels.groupby("align"):
        text = hv.Labels((rows.x, rows.y, rows.text, rows.colour), axes, ["text", "colour"])
        layers.append(text.opts(text_color="colour", text_align=align, text_font_size="11px", backend="bokeh"))
    return layers
