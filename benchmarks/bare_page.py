"""The page to beat: Panel pushing ready-made images through `rasterize`. BARE_IMAGES says how many."""

import os

import holoviews as hv
import numpy as np
import panel as pn
from holoviews.operation.datashader import rasterize

hv.extension("bokeh")
maps = pn.state.as_cached("maps", lambda: np.random.default_rng(0).lognormal(size=(2, 2, 600, 600)).astype(np.float32))
button = pn.widgets.Button(name="Redraw")


def plot(side: int) -> hv.DynamicMap:
    def image(clicks: int) -> hv.Image:
        return hv.Image(maps[side, clicks % 2], bounds=(73, 73, 79, 79))

    return rasterize(hv.DynamicMap(pn.bind(image, button.param.clicks))).opts(
        frame_width=440, frame_height=440, cnorm="log", clim=(0.1, 10), tools=["hover"]
    )


pn.Column(button, pn.Row(*map(plot, range(int(os.environ.get("BARE_IMAGES", "2")))))).servable()
