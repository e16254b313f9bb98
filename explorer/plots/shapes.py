"""Plain shapes in data coordinates, which Bokeh and matplotlib both draw. Positions are in megabases."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from explorer.memory_cache import cached

MB = 1e6
# Okabe and Ito's colours, which stay distinct under the common kinds of colour blindness.
BLUE, VERMILION, GREEN, ORANGE, PURPLE, SKY = "#0072B2", "#D55E00", "#009E73", "#E69F00", "#CC79A7", "#56B4E9"
INK, GREY, MISSING = "#1f2933", "#8a949e", "#e3e6ea"
SERIES = (BLUE, VERMILION, GREEN, PURPLE, ORANGE, SKY, INK, "#8c6d31", GREY, "#6a3d9a")
# Both change steadily in lightness, or away from the middle.
COUNT_COLOURS = ("#ffffff", "#ffffcc", "#ffeda0", "#fed976", "#feb24c", "#fd8d3c",
                 "#fc4e2a", "#e31a1c", "#bd0026", "#800026", "#2b000d")  # fmt: skip
RATIO_COLOURS = ("#053061", "#2166ac", "#4393c3", "#92c5de", "#d1e5f0", "#ffffff",
                 "#fddbc7", "#f4a582", "#d6604d", "#b2182b", "#67001f")  # fmt: skip
USAGE_COLOURS = ("#fcfbfd", "#dadaeb", "#9e9ac8", "#6a51a3", "#3f007d")
WHITE, CLEAR = "#ffffff", "#00000000"

COLUMNS = {
    "boxes": ("left", "right", "bottom", "top", "colour", "alpha"),
    "lines": ("xs", "ys", "colour", "width"),
    "markers": ("x", "y", "marker", "turn", "size", "colour", "fill", "outline", "tip", "drag"),
    "labels": ("x", "y", "text", "colour", "align"),
}


@cached
def palette(colours: tuple[str, ...], steps: int = 255) -> tuple[str, ...]:
    channels = np.array([list(bytes.fromhex(colour[1:])) for colour in colours]).T
    mixed = [np.interp(np.linspace(0, len(colours) - 1, steps), range(len(colours)), channel) for channel in channels]
    return tuple("#" + bytes(row).hex() for row in np.rint(mixed).astype(int).T.tolist())


@dataclass
class Shapes:
    layers: dict[str, dict[str, list[Any]]] = field(
        default_factory=lambda: {layer: {name: [] for name in names} for layer, names in COLUMNS.items()}
    )

    ticks: dict[float, str] = field(default_factory=dict)  # the values that heights stand for

    def _add(self, layer: str, *values: Any) -> None:
        """Arrays add one shape an element, and single values apply to all."""
        for column, filled in zip(
            self.layers[layer].values(), np.broadcast_arrays(*map(np.atleast_1d, values)), strict=True
        ):
            column += filled.tolist()

    def boxes(self, left: Any, right: Any, bottom: Any, top: Any, colour: Any, alpha: float = 1.0) -> None:
        self._add("boxes", left, right, bottom, top, colour, alpha)

    def markers(
        self,
        x: Any,
        y: Any,
        marker: Any,
        size: Any,
        colour: Any,
        *,
        turn: Any = 0,
        fill: float = 1.0,
        outline: float = 1.0,
        tip: Any = "",
        drag: str = "",
    ) -> None:
        """A `triangle` points up, or right and left with a `turn` of +1 and -1. `drag` is "x" or "y" for a grip."""
        self._add("markers", x, y, marker, turn, size, colour, fill, outline, tip, drag)

    def tips(self, x: Any, y: Any, text: Any) -> None:
        """Places that only show on hover."""
        self.markers(x, y, "circle", 7, CLEAR, fill=0, outline=0, tip=np.array(text, str))

    def label(self, x: Any, y: Any, text: Any, colour: Any = INK, align: str = "center") -> None:
        self._add("labels", x, y, text, colour, align)

    def line(self, xs: Any, ys: Any, colour: str, width: float = 1.0) -> None:
        """NaN leaves a gap."""
        for column, value in zip(
            self.layers["lines"].values(), (np.asarray(xs, float), np.asarray(ys, float), colour, width), strict=True
        ):
            column.append(value)

    def polylines(self, xs: np.ndarray, ys: np.ndarray, colour: str, width: float = 1.0) -> None:
        """Many lines of one style, one in each row."""
        if len(xs):
            gapped = [np.column_stack([rows, np.full(len(rows), np.nan)]).ravel() for rows in (xs, ys)]
            self.line(gapped[0], gapped[1], colour, width)
