"""Everything around the maps: the header, the toolbar, the titles, the alerts and the notes."""

import base64
from collections.abc import Callable
from typing import Any

from explorer.scene.lanes import PROFILES, lowest_lane
from explorer.scene.overlays import available_overlays
from explorer.scene.scene import KINDS
from explorer.shelf import ON_DEMAND
from explorer.ui.html import Html, render
from explorer.ui.visit import SECONDS_FOR_THE_MAPS, Visit


class Frame:
    def __init__(self, visit: Visit, handle: Callable[[dict[str, Any]], None]) -> None:
        self._visit = visit
        self.toolbar = Html(handle, page={"owner": True})
        self.header, self.alerts, self.status, self.notes, self.left_title, self.right_title = (
            Html(handle) for _ in range(6)
        )
        visit.param.watch(self._show_after_the_maps, ["scene", "refused"])
        visit.param.watch(self._show_alerts, ["scene", "error"])
        visit.param.watch(self._show_progress, "progress")
        self.header.text = render("header", scene=None, visit=visit)
        self.status.text = render("status", task="Loading", share=0, cancellable=False)

    def download(self, name: str, content: bytes) -> None:
        self.toolbar._send_msg({"name": name, "content": base64.b64encode(content).decode()})

    def _show_after_the_maps(self, *_: object) -> None:
        self._visit.worker("frame").submit(
            lambda: None, lambda _: self._show(), self._visit.complain, SECONDS_FOR_THE_MAPS
        )

    def _show(self) -> None:
        visit, scene = self._visit, self._visit.scene
        if not scene:
            return
        view, study = scene.view, scene.study
        samples = visit.site.samples(view) | {name: sample.label for name, sample in visit.uploads.samples.items()}
        samples.setdefault(study.sample.name, study.sample.label)
        shared = {"scene": scene, "view": view, "study": study, "visit": visit}
        self.header.text = render("header", samples=samples, **shared)
        others = {sample.name: sample.label for sample in scene.peers}
        self.toolbar.text = render(
            "toolbar",
            overlays=available_overlays(study.sample),
            profiles=PROFILES,
            others=others,
            trainable=view.model in ON_DEMAND,
            **shared,
        )
        self.toolbar.page = {
            "owner": True,
            "query": view.query(),
            "layout": view.layout,
            "profile": lowest_lane(scene) == 0,
        }
        for side, title, picture in zip(
            ("left", "right"), (self.left_title, self.right_title), scene.pictures, strict=True
        ):
            title.text = render("title", side=side, picture=picture, kinds=KINDS, chosen=getattr(view, side))
        self.notes.text = render("notes", **shared)
        self._show_progress()

    def _show_alerts(self, *_: object) -> None:
        scene = self._visit.scene
        self.alerts.text = render(
            "alerts",
            error=self._visit.error,
            simulated=scene and scene.study.sample.simulated,
            locus=scene and scene.view.locus,
        )

    def _show_progress(self, *_: object) -> None:
        task, share = next(iter(self._visit.progress.values()), ("", 0))
        self.status.text = render("status", task=task, share=share, cancellable=bool(self._visit.scene))
