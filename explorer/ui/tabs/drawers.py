"""The pages that the header opens: share, export and your own data."""

import pandas as pd

from explorer.data.assemblies import KNOWN
from explorer.scene.scene import Scene
from explorer.ui.exports import EXPORTS
from explorer.ui.html import render
from explorer.ui.tabs.content import Content
from explorer.ui.uploads import MAX_UPLOAD_BYTES


def content(drawer: str, scene: Scene, screened: pd.DataFrame | None) -> Content:
    assemblies = {name: name for name in KNOWN}
    return Content(
        render(
            drawer,
            view=scene.view,
            study=scene.study,
            exports=EXPORTS,
            assemblies=assemblies,
            limit=MAX_UPLOAD_BYTES,
            screened=screened,
        )
    )
