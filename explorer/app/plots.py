"""The Bokeh plots for a map and for its tracks. They are built once, and then only receive data."""

import pickle
from typing import Any

import numpy as np
from bokeh import models
from bokeh.plotting import figure

from explorer.app import codes
from explorer.plots.drawing import Drawing
from explorer.plots.extrusion import LOOPS
from explorer.plots.lanes import lane_titles, lowest_lane
from explorer.plots.profile_lane import PROFILE_LANE
from explorer.plots.raster import Image
from explorer.plots.scene import Scene
from explorer.plots.shapes import COLUMNS, GREY, MISSING, ORANGE, Shapes

# Wider than any label on a vertical axis, or the tracks would not line up with their map.
_LEFT_BORDER, _RIGHT_BORDER = 60, 8
_LONGEST_LIST = 50
_FONT = "system-ui, sans-serif"
_LOCI = """
const {x, y} = special_vars
const loci = range.start > range.end ? [Math.min(x, y), Math.max(x, y)] : [x - y / 2, x + y / 2]
return loci.map((at) => at.toFixed(3)).join(" × ") + " Mb"
"""


def assign(model: Any, **values: Any) -> None:
    """Set only what differs: most properties make the browser repaint, or lay the plot out again."""
    model.update(**{name: value for name, value in values.items() if getattr(model, name) != value})


def _font(part: str, size: float) -> dict[str, Any]:
    return {f"{part}text_font": _FONT, f"{part}text_font_size": f"{size}px", f"{part}text_font_style": "normal"}


def _plot(x_range: Any, y_range: Any, name: str) -> Any:
    plot = figure(
        x_range=x_range, y_range=y_range, tools="", toolbar_location=None, sizing_mode="stretch_both", name=name
    )
    plot.update(min_border=2, min_border_left=_LEFT_BORDER, min_border_right=_RIGHT_BORDER, lod_threshold=None)
    plot.grid.visible = False
    for axis in plot.axis:
        axis.update(**_font("major_label_", 11), axis_line_color=None)
        axis.update(minor_tick_line_color=None, major_tick_line_color=GREY, major_tick_in=0, major_tick_out=4)
    return plot


def _listed(values: np.ndarray) -> Any:
    return values.tolist() if len(values) <= _LONGEST_LIST else values


class ShapeLayers:
    def __init__(self, plot: Any) -> None:
        self._sources = {
            layer: models.ColumnDataSource({name: [] for name in names}) for layer, names in COLUMNS.items()
        }
        self._shown: dict[str, bytes] = {}
        boxes, lines, markers, labels = self._sources.values()
        plot.quad(
            "left", "right", "top", "bottom", fill_color="colour", fill_alpha="alpha", line_color=None, source=boxes
        )
        plot.multi_line("xs", "ys", line_color="colour", line_width="width", source=lines)
        self.markers = plot.scatter(
            "x",
            "y",
            marker="marker",
            size="size",
            angle="turn",
            color="colour",
            fill_alpha="fill",
            line_width="outline",
            source=markers,
        )
        font = _font("", 11) | {"text_font": {"value": _FONT}, "text_baseline": "middle"}
        plot.text("x", "y", text="text", text_color="colour", text_align="align", source=labels, **font)
        for renderer in plot.renderers:
            renderer.nonselection_glyph = None

    def show(self, shapes: Shapes) -> None:
        """Each array is a message of its own to the browser, so short columns go as plain lists."""
        for layer, columns in shapes.layers.items():
            content = pickle.dumps(columns)
            if content != self._shown.get(layer):
                self._shown[layer] = content
                turned = {"turn": [turn * -np.pi / 2 for turn in columns["turn"]]} if "turn" in columns else {}
                lines = {name: list(map(_listed, columns[name])) for name in ("xs", "ys") if name in columns}
                self._sources[layer].data = columns | turned | lines


class MapPlot:
    def __init__(self, x_range: Any, y_range: Any, crosshair: list[Any], name: str) -> None:
        self.plot = plot = _plot(x_range, y_range, name)
        plot.update(background_fill_color=MISSING, outline_line_color="#cfd5db", min_border_bottom=22)
        plot.xaxis.formatter = models.CustomJSTickFormatter(code="return Number(tick.toFixed(3)) + ' Mb'")
        plot.yaxis.formatter = models.CustomJSTickFormatter(code="return String(Number(tick.toFixed(3)))")
        plot.xaxis.ticker.desired_num_ticks = 4
        self._image: Image | None = None
        self._source = models.ColumnDataSource(
            {"image": [], "x": [], "y": [], "width": [], "height": [], "bins": []}, name=f"{name}-image"
        )
        self._mapper = models.LogColorMapper(palette=["white"], low=1, high=10, name=f"{name}-scale")
        self._by_code = models.LinearColorMapper(palette=["white"], low=codes.ZERO, high=codes.HIGH)
        self._by_code.low_color = (0, 0, 0, 0)  # unknown pairs let the background through
        image = plot.image("image", "x", "y", "width", "height", color_mapper=self._by_code, source=self._source)
        self._layers = ShapeLayers(plot)
        formatters = {
            "@image": models.CustomJSHover(code=codes.DECODE, args={"scale": self._mapper}),
            "$x": models.CustomJSHover(code=_LOCI, args={"range": y_range}),
        }
        hover = models.HoverTool(
            renderers=[image], tooltips="<b>@image{custom}</b> at $x{custom}<br>@bins", formatters=formatters
        )
        zoom = models.WheelZoomTool(dimensions="width", maintain_focus=False)
        plot.add_tools(hover, zoom, models.PanTool(dimensions="width"), models.CrosshairTool(overlay=crosshair))
        plot.toolbar.active_scroll = zoom

    def show(self, drawing: Drawing) -> None:
        scale = drawing.picture.scale
        assign(self._mapper, low=scale.low, high=scale.high)
        assign(self._by_code, palette=codes.palette_for_codes(scale.colours))
        if (image := drawing.image) is not self._image:
            self._image = image
            place = (image.x, image.y, image.width, image.height) if image else ()
            values = (codes.encode(image.values, scale), *place, image.describe()) if image else ()
            self._source.data = {name: list(values[index : index + 1]) for index, name in enumerate(self._source.data)}
        self._layers.show(drawing.overlays)


class LanePlot:
    def __init__(self, x_range: Any, crosshair: Any, name: str) -> None:
        self.plot = plot = _plot(x_range, models.Range1d(0, 10), name)
        plot.update(outline_line_color=None)
        plot.xaxis.visible = False
        plot.yaxis[0].update(ticker=models.FixedTicker(), major_tick_line_color=None, major_tick_out=0)
        plot.yaxis[0].update(major_label_standoff=3, **_font("major_label_", 9.5))
        self._layers = ShapeLayers(plot)
        self._titles: dict[float, str] = {}
        self.selected = models.BoxAnnotation(
            fill_color=ORANGE, fill_alpha=0.25, line_color=ORANGE, line_alpha=1, visible=False
        )
        plot.add_layout(self.selected)
        drag, zoom = (
            models.BoxSelectTool(dimensions="width", renderers=[], persistent=False),
            models.WheelZoomTool(dimensions="width", maintain_focus=False),
        )
        plot.add_tools(
            drag,
            zoom,
            models.HoverTool(renderers=[self._layers.markers], tooltips="@tip", limit=2),
            models.CrosshairTool(overlay=crosshair),
        )
        plot.toolbar.update(active_drag=drag, active_scroll=zoom)

    def show(self, scene: Scene, drawing: Drawing) -> None:
        # The other lanes' values show on hover.
        titles = lane_titles(scene) | {at: text for at, text in drawing.lanes.ticks.items() if at < PROFILE_LANE[1]}
        assign(self.plot.y_range, start=lowest_lane(scene), end=LOOPS[scene.view.play])
        if titles != self._titles:
            self._titles = titles
            self.plot.yaxis.ticker.ticks = list(titles)
            self.plot.yaxis.major_label_overrides = {
                height: models.PlainText(title) for height, title in titles.items()
            }
        self._layers.show(drawing.lanes)
