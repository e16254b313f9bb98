"""What a page of the inspector shows, and the HoloViews charts in it."""

import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from bokeh.document import Document

_RENDERING = threading.Lock()  # HoloViews keeps its options in one global store


@dataclass(frozen=True)
class Content:
    above: str
    charts: Sequence[Any] = ()
    below: str = ""
    then: Callable[[], "Content"] | None = None  # a fuller version, which takes longer


def chart(build: Callable[[Any], Any], height: int) -> Any:
    """Render what `build` makes with HoloViews, which is only imported once a chart is wanted."""
    with _RENDERING:
        import holoviews
        import holoviews.plotting.bokeh

        holoviews.Store.set_current_backend("bokeh")
        element = build(holoviews).opts(height=height, responsive=True, toolbar=None, active_tools=[])
        # Without a document of its own, HoloViews would set the theme of whichever visitor's is current.
        plot = holoviews.renderer("bokeh").instance(mode="server").get_plot(element, Document()).state
    plot.toolbar.active_drag = plot.toolbar.active_scroll = None
    plot.output_backend = "canvas"
    plot.axis.axis_label_text_font_style = "normal"
    plot.title.text_font_size = "12px"
    return plot
