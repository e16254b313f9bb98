"""The pages that the header opens: share, export and your own data."""

import pandas as pd

from explorer.app.exports import COLOUR_MAPS, EXPORTS, FIGURES
from explorer.app.html import render
from explorer.app.tabs.content import Content
from explorer.app.uploads import ASSAYS, MAX_UPLOAD_BYTES
from explorer.formats.chromosomes import KNOWN_ASSEMBLIES
from explorer.plots.scene import Scene


def content(drawer: str, scene: Scene, screened: pd.DataFrame | None) -> Content:
    menus = {
        "exports": EXPORTS,
        "figures": FIGURES,
        "colour_maps": COLOUR_MAPS,
        "assemblies": KNOWN_ASSEMBLIES,
        "assays": ASSAYS,
    }
    return Content(render(drawer, scene, **menus, limit=MAX_UPLOAD_BYTES, screened=screened))
