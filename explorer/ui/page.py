"""Put one visitor's page together."""

import secrets
import threading
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import panel as pn
from bokeh.models import CustomJS

from explorer.errors import InputError
from explorer.scene.view import View
from explorer.ui.board import Board
from explorer.ui.controls import dispatch
from explorer.ui.frame import Frame
from explorer.ui.html import FOLDER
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
    view, site = View.from_query(query), visit.site
    if not query.keys() & View.model_fields.keys():
        return site.home
    if view.locus or (view.sample and view.region):
        return view
    if view.sample in visit.uploads.samples:
        return view.but(locus="hba1")
    if view.sample:
        return view.but(**site.start_for(site.workspace.sample(view.sample)).model_dump(exclude_defaults=True))
    if view.walkthrough:
        return visit.walkthrough(view.walkthrough).view_at(view.step)
    return view.but(locus=site.home.locus, sample=site.home.sample, region=view.region or site.home.region)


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

    def handle(message: dict[str, Any]) -> None:
        dispatch(visit, frame.download, message)

    board = Board(visit, guarded)
    frame, inspector = Frame(visit, handle), Inspector(visit, handle)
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
