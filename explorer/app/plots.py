"""The Bokeh plots for a map and for its tracks. They are built once, and then only receive data."""

import pickle
from typing import Any

import numpy as np
from bokeh import models
from bokeh.plotting import figure

from explorer.app import codes
from explorer.app.html import FOLDER
from explorer.plots.colour_scale import ColourScale
from explorer.plots.drawing import Drawing
from explorer.plots.extrusion import LOOPS
from explorer.plots.lanes import lane_titles, lowest_lane
from explorer.plots.profile_lane import PROFILE_LANE
from explorer.plots.raster import Image
from explorer.plots.scene import Scene
from explorer.plots.shapes import COLUMNS, GREY, MISSING, ORANGE, Shapes, palette

# Wider than any label on a vertical axis, or the tracks would not line up with their map.
_LEFT_BORDER, _RIGHT_BORDER = 60, 8
_LONGEST_LIST = 50
_FONT = "system-ui, sans-serif"
_LAY_OUT = (FOLDER / "image.js").read_text()
_SENT = ("layout", "place", "scale", "bins", "palette", "base", "change")
_SHOWN = ("image", "codes", "x", "y", "width", "height", "bins")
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
            layer: models.ColumnDataSource({name: [] for name in names}, name=f"{plot.name}-{layer}")
            for layer, names in COLUMNS.items()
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
            renderer.nonselection_glyph = renderer.muted_glyph = None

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
        self._sender, self._colours = codes.Sender(), tuple[str, ...]()
        # The browser fills `shown` from what is sent.
        self._sent = models.ColumnDataSource({column: [None] for column in _SENT}, name=f"{name}-sent")
        shown = models.ColumnDataSource({column: [] for column in _SHOWN}, name=f"{name}-image")
        constants = {name: getattr(codes, name) for name in ("ZERO", "LOW", "STEPS_A_COLOUR")}
        self._sent.js_on_change("data", models.CustomJS(args={"shown": shown, "constants": constants}, code=_LAY_OUT))
        image = plot.image_rgba("image", "x", "y", "width", "height", source=shown)
        self._layers = ShapeLayers(plot)
        formatters = {
            "@codes": models.CustomJSHover(code=codes.DECODE, args={"sent": self._sent}),
            "$x": models.CustomJSHover(code=_LOCI, args={"range": y_range}),
        }
        hover = models.HoverTool(
            renderers=[image], tooltips="<b>@codes{custom}</b> at $x{custom}<br>@bins", formatters=formatters
        )
        zoom = models.WheelZoomTool(dimensions="width", maintain_focus=False)
        plot.add_tools(hover, zoom, models.PanTool(dimensions="width"), models.CrosshairTool(overlay=crosshair))
        plot.toolbar.active_scroll = zoom

    def show(self, drawing: Drawing) -> None:
        if drawing.image is not self._image:
            self._image = drawing.image
            columns = self._columns(drawing.image, drawing.picture.scale) if drawing.image else {"layout": None}
            self._sent.data.update({name: [value] for name, value in columns.items()})
        self._layers.show(drawing.overlays)

    def _columns(self, image: Image, scale: ColourScale) -> dict[str, Any]:
        columns: dict[str, Any] = {
            "layout": [image.is_square, len(image.band.values), image.diagonals],
            "place": image.place,
            "scale": [scale.low, scale.high],
            "bins": image.describe(),
        }
        if scale.colours != self._colours:
            self._colours = scale.colours
            opaque = "".join(f"{colour[1:]}ff" for colour in palette(scale.colours, codes.COLOURS))
            columns["palette"] = np.frombuffer(bytes.fromhex(opaque), "<u4")
        return columns | self._sender.patches(image, scale)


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

    def show(self, scene: Scene, lanes: Shapes) -> None:
        # The other lanes' values show on hover.
        titles = lane_titles(scene) | {at: text for at, text in lanes.ticks.items() if at < PROFILE_LANE[1]}
        assign(self.plot.y_range, start=lowest_lane(scene), end=LOOPS[scene.view.play])
        if titles != self._titles:
            self._titles = titles
            self.plot.yaxis.ticker.ticks = list(titles)
            self.plot.yaxis.major_label_overrides = {
                height: models.PlainText(title) for height, title in titles.items()
            }
        self._layers.show(lanes)
