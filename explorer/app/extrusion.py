"""The Play button's animation, which runs in the browser on barriers that the server sends."""

from functools import partial

import param
from panel.custom import JSComponent

from explorer.app.html import FOLDER
from explorer.app.session import SECONDS_FOR_THE_MAPS, Session
from explorer.plots.extrusion import extrusion_tracks


class Extrusion(JSComponent):
    sides = param.Dict({}, doc="The DNA under each map. Empty while nothing plays.")

    _esm = (FOLDER / "extrusion.js").read_text()

    def __init__(self, session: Session) -> None:
        super().__init__(margin=0, sizing_mode="stretch_both")
        self._session = session
        session.param.watch(self._follow, "scene")

    def _follow(self, *_: object) -> None:
        session, worker = self._session, self._session.worker("extrusion")
        if session.scene.view.play:
            work = partial(extrusion_tracks, session.scene)
            worker.submit(work, lambda sides: self.param.update(sides=sides), session.complain, SECONDS_FOR_THE_MAPS)
        else:
            worker.abandon()
            self.sides = {}
