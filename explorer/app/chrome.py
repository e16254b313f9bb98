"""Everything around the maps: the header, the toolbar, the titles, the alerts and the notes."""

from collections.abc import Callable
from typing import Any

from explorer.app.html import Dragging, Html, Window, render
from explorer.app.session import Session
from explorer.app.stories import locus_in_view, summary
from explorer.models.store import ON_DEMAND
from explorer.plots.lanes import PROFILES, lowest_lane
from explorer.plots.overlays import available_overlays, legend
from explorer.plots.pictures import KINDS
from explorer.plots.profile_lane import PROFILE_LANE
from explorer.plots.scene import COARSEST_MATCHED_BIN
from explorer.plots.view import SIDES
from explorer.samples.registry import OWN_GROUP


class Chrome:
    def __init__(self, session: Session, handle: Callable[[dict[str, Any]], None]) -> None:
        self._session = session
        self.window, self.dragging, self.toolbar = Window(handle), Dragging(handle), Html(handle)
        self.header, self.alerts, self.status, self.notes, self.left_title, self.right_title = (
            Html(handle) for _ in range(6)
        )
        session.param.watch(self._show, "settled")
        session.param.watch(lambda _: self.window.param.update(refused=session.refused), "refused")
        session.param.watch(self._show_alerts, ["settled", "error"])
        session.param.watch(self._answer_drag, "drag_frame")
        session.param.watch(self._show_progress, "progress")
        self.header.text = render("header", session=session)
        self.status.text = render("status", task="Loading", share=0, cancellable=False)

    def _show(self, *_: object) -> None:
        session, scene = self._session, self._session.scene
        view, study = scene.view, scene.study
        samples = session.server.samples(view)
        own = {name: sample.label for name, sample in session.uploads.samples.items()}
        if not any(study.sample.name in group for group in samples.values()):
            own.setdefault(study.sample.name, study.sample.label)
        samples[OWN_GROUP] = samples.get(OWN_GROUP, {}) | own
        self.header.text = render("header", scene, session=session, samples=samples, here=locus_in_view(scene))
        menus = {"overlays": available_overlays(scene), "profiles": PROFILES}
        self.toolbar.text = render("toolbar", scene, session=session, trainable=view.model in ON_DEMAND, **menus)
        arrangement = {"layout": view.layout, "profile": lowest_lane(scene) == PROFILE_LANE[0], "play": view.play}
        self.window.param.update(query=view.query(), arrangement=arrangement)
        self._show_titles()
        measured = study.measured.bin_size if study.measured else 0
        coarse = measured if measured > study.bin_size or view.resolution == measured > COARSEST_MATCHED_BIN else None
        self.notes.text = render("notes", scene, summary=summary(scene), legend=legend(scene), coarse=coarse)
        self._show_progress()

    def _show_titles(self) -> None:
        scene, drawings = self._session.scene, self._session.drawings
        for side, title, drawing in zip(SIDES, (self.left_title, self.right_title), drawings, strict=True):
            shown = {"picture": drawing.picture, "image": drawing.image, "chosen": getattr(scene.view, side)}
            title.text = render("title", scene, side=side, kinds=KINDS, **shown)

    def _answer_drag(self, *_: object) -> None:
        self._show_titles()
        self.dragging.frame = dict(zip(("number", "label"), self._session.drag_frame, strict=True))

    def _show_alerts(self, *_: object) -> None:
        self.alerts.text = render(
            "alerts", self._session.scene, error=self._session.error, can_retry=bool(self._session.to_retry)
        )

    def _show_progress(self, *_: object) -> None:
        task, share = next(iter(self._session.progress.values()), ("", 0))
        self.status.text = render("status", task=task, share=share, cancellable=bool(self._session.scene))
