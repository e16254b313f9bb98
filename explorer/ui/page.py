"""Put one visitor's page together."""

import base64
import secrets
import threading
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import panel as pn
from bokeh.models import CustomJS

from explorer.errors import InputError
from explorer.scene.lanes import PROFILES, lowest_lane
from explorer.scene.overlays import available_overlays
from explorer.scene.scene import KINDS
from explorer.scene.view import View
from explorer.shelf import ON_DEMAND
from explorer.ui.board import Board
from explorer.ui.controls import Controls
from explorer.ui.html import FOLDER, Html, render
from explorer.ui.inspector import Inspector
from explorer.ui.site import Site, default_site
from explorer.ui.visit import Visit

_COOKIE = "contact_explorer_visitor"
# The address holds the whole view, so loading it again after a lost connection loses nothing.
_RELOAD = """
document.body.dataset.lost = true
const probe = "static/extensions/panel/images/favicon.ico"
const retry = () => fetch(probe, {cache: "no-store"})
  .then((answer) => answer.ok ? location.reload() : setTimeout(retry, 2000), () => setTimeout(retry, 2000))
setTimeout(retry, 1000)
"""


class Frame:
    """The header, the toolbar, the maps' titles and the notes."""

    def __init__(self, visit: Visit, handle: Callable[[dict[str, Any]], None]) -> None:
        self._visit = visit
        self.toolbar = Html(handle, page={"owner": True})
        self.header, self.alerts, self.status, self.notes, self.left_title, self.right_title = (
            Html(handle) for _ in range(6)
        )
        visit.param.watch(self._show, ["scene", "refused"])
        visit.param.watch(self._show_alerts, ["scene", "error"])
        visit.param.watch(self._show_progress, "progress")
        self.header.text = render("header", scene=None, visit=visit)
        self.status.text = render("status", task="Loading", share=0)

    def download(self, name: str, content: bytes) -> None:
        self.toolbar._send_msg({"name": name, "content": base64.b64encode(content).decode()})

    def _show(self, *_: object) -> None:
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
        self.status.text = render("status", task=task, share=share)


class Loop:
    """Runs callbacks from any thread on a page's event loop, with their changes sent together."""

    def __init__(self, document: Any) -> None:
        self._document = document
        self._lock = threading.Lock()
        # Changes that are made while the browser is still building the page never reach it.
        self._early: list[Callable[[], None]] | None = []
        pn.state.onload(self._release)

    def _release(self) -> None:
        with self._lock:
            early, self._early = self._early or [], None
        for callback in early:
            self.schedule(callback)

    def schedule(self, callback: Callable[[], None]) -> None:
        def held() -> None:
            with pn.io.hold(self._document):
                callback()

        with self._lock:
            if self._early is not None:
                self._early.append(callback)
            elif self._document.session_context:
                self._document.add_next_tick_callback(held)


def _first_view(visit: Visit, query: Mapping[str, Sequence[str]]) -> View:
    view = View.from_query(query)
    if not query.keys() & View.model_fields.keys():
        return visit.site.home
    if view.walkthrough and not (view.locus or view.sample):
        return visit.walkthrough(view.walkthrough).view_at(view.step)
    if view.sample and not (view.locus or view.region):
        return (
            view.but(locus="hba1")
            if view.sample in visit.uploads.samples
            else view.but(
                **visit.site.start_for(visit.site.workspace.sample(view.sample)).model_dump(exclude_defaults=True)
            )
        )
    return (
        view
        if view.locus or view.sample
        else view.but(
            locus=visit.site.home.locus, sample=visit.site.home.sample, region=view.region or visit.site.home.region
        )
    )


def create_page(site: Site | None = None) -> Any:
    document = pn.state.curdoc
    visitor = pn.state.cookies.get(_COOKIE, "")
    visitor = visitor if visitor.isalnum() and len(visitor) == 32 else secrets.token_hex(16)

    def guarded(action: Callable[[], None]) -> None:
        try:
            action()
        except InputError as error:
            visit.complain(str(error))

    visit = Visit(site or default_site(), visitor, Loop(document).schedule)
    controls = Controls(visit, lambda name, content: frame.download(name, content))
    board = Board(visit, guarded)
    frame, inspector = Frame(visit, controls._handle), Inspector(visit, controls._handle)
    page = pn.Template((FOLDER / "page.html").read_text())
    page.add_variable("page_style", (FOLDER / "page.css").read_text())
    page.add_variable("cookie", f"{_COOKIE}={visitor}")
    for owner in (frame, inspector):
        for name, part in vars(owner).items():
            if not name.startswith("_"):
                page.add_panel(name, part)
    for plot in board.plots:
        page.add_panel(plot.name.replace("-", "_"), pn.pane.Bokeh(plot, sizing_mode="stretch_both", margin=0))
    document.js_on_event("connection_lost", CustomJS(code=_RELOAD))
    document.config.reconnect_session = document.config.notify_connection_status = False
    pn.state.on_session_destroyed(lambda _: visit.close())
    query = {
        name: [value.decode(errors="replace") for value in values] for name, values in pn.state.session_args.items()
    }
    visit.worker("scene").submit(lambda: _first_view(visit, query), visit.go, visit.start_at_home)
    return page
