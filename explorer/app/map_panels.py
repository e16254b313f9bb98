"""The two maps and their tracks, linked to each other and to the session."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from bokeh import models

from explorer.app.gestures import Gestures
from explorer.app.plots import LanePlot, MapPlot, assign
from explorer.app.session import Session
from explorer.plots.shapes import MB

# A square map's vertical axis, which runs downwards, follows its horizontal one.
_FOLLOW = "if (y.start > y.end) y.setv({start: x.end, end: x.start})"


class MapPanels:
    def __init__(self, session: Session, guarded: Callable[[Callable[[], None]], None]) -> None:
        self._session, self._gestures = session, Gestures(session)
        self._x, self._y = models.Range1d(0, 1, name="position"), models.Range1d(1, 0)
        for end in ("start", "end"):
            self._x.js_on_change(end, models.CustomJS(args={"x": self._x, "y": self._y}, code=_FOLLOW))
        across, down = (
            models.Span(dimension=dimension, line_width=0.5, line_alpha=0.6) for dimension in ("width", "height")
        )
        self.maps = [MapPlot(self._x, self._y, [across, down], f"{side}-map") for side in ("left", "right")]
        self.lanes = [LanePlot(self._x, down, f"{side}-tracks") for side in ("left", "right")]

        def on(plot: Any, event: str, react: Callable[[Any], None]) -> None:
            plot.on_event(event, lambda happened: guarded(partial(react, happened)) if session.has_arrived else None)

        gestures = self._gestures
        on(self.maps[0].plot, "rangesupdate", lambda event: gestures.zoomed(event.x0 * MB, event.x1 * MB))
        for side, (map_plot, lanes) in enumerate(zip(self.maps, self.lanes, strict=True)):
            on(map_plot.plot, "tap", lambda event: gestures.tapped_map(event.x * MB, event.y * MB))
            on(lanes.plot, "tap", partial(self._tapped_tracks, side))
            on(lanes.plot, "selectiongeometry", self._dragged)
        self.lanes[1].plot.on_change("inner_width", lambda _name, _old, pixels: session.resize(pixels))
        session.param.watch(self._show, "scene")
        session.param.watch(self._show_lanes, "lanes")
        session.param.watch(self._show_selection, ["scene", "selection"])

    @property
    def plots(self) -> list[Any]:
        return [one.plot for one in self.maps] + [one.plot for one in self.lanes]

    def _tapped_tracks(self, side: int, event: Any) -> None:
        self._gestures.tapped_tracks(side, event.x * MB, event.y)

    def _dragged(self, event: Any) -> None:
        if event.final:
            self._gestures.dragged(event.geometry["x0"] * MB, event.geometry["x1"] * MB)

    def _show(self, *_: object) -> None:
        scene = self._session.scene
        start, end = scene.span.start / MB, scene.span.end / MB
        assign(self._x, bounds=(0, scene.axis.path.length / MB), min_interval=0.04)
        # The view follows the visitor's own zoom, so setting the range again would only fight their next move.
        if not self._gestures.led_to(scene):
            assign(self._x, start=start, end=end)
        assign(self._y, start=scene.vertical_range[0], end=scene.vertical_range[1])
        for map_plot, drawing in zip(self.maps, self._session.drawings, strict=True):
            map_plot.show(drawing)

    def _show_lanes(self, *_: object) -> None:
        for plot, lanes in zip(self.lanes, self._session.lanes, strict=True):
            plot.show(self._session.scene, lanes)

    def _show_selection(self, *_: object) -> None:
        selection, scene = self._session.selection, self._session.scene
        ends = np.full(2, np.nan)
        if selection and selection.drawn:
            ends = np.array([selection.drawn.start, selection.drawn.end])
        elif selection and (spans := scene.axis.spans(selection.region)):
            ends = np.array([spans[0].start, spans[0].stop])
        margin = scene.span.length / 300 * (bool(selection) and ends[1] - ends[0] < scene.span.length / 150)
        for lanes in self.lanes:
            if np.isfinite(ends).all():
                assign(lanes.selected, left=(ends[0] - margin) / MB, right=(ends[1] + margin) / MB)
            assign(lanes.selected, visible=bool(np.isfinite(ends).all()))
