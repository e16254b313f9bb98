"""The pages that the header opens: share, export and your own data."""

import pandas as pd

from explorer.app.exports import EXPORTS
from explorer.app.html import render
from explorer.app.tabs.content import Content
from explorer.app.uploads import MAX_UPLOAD_BYTES
from explorer.plots.scene import Scene
from explorer.samples.assemblies import KNOWN


def content(drawer: str, scene: Scene, screened: pd.DataFrame | None) -> Content:
    return Content(render(drawer, scene, exports=EXPORTS, assemblies=KNOWN, limit=MAX_UPLOAD_BYTES, screened=screened))
