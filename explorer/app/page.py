"""Put one visitor's page together."""

import asyncio
import secrets
import threading
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import panel as pn
from bokeh.models import CustomJS

from explorer.app.chrome import Chrome
from explorer.app.controls import dispatch
from explorer.app.extrusion import Extrusion
from explorer.app.html import FOLDER
from explorer.app.inspector import Inspector
from explorer.app.map_panels import MapPanels
from explorer.app.server_state import ServerState
from explorer.app.session import Session
from explorer.errors import InputError
from explorer.plots.view import View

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
        self._document, self._loop = document, asyncio.get_running_loop()
        self._lock = threading.Lock()
        # Changes that are made while the browser is still building the page never reach it.
        self._early: list[Callable[[], None]] | None = []
        pn.state.onload(self._release)

    def _release(self) -> None:
        with self._lock:
            early, self._early = self._early or [], None
        for callback in early:
            self.schedule(callback)

    def has_left(self) -> bool:
        """Whether the tab has closed. Its session outlasts that by many seconds."""
        context = self._document.session_context
        return not context or (self._early is None and not context.session.connection_count)

    def schedule(self, callback: Callable[[], None]) -> None:
        def held() -> None:
            with pn.io.hold(self._document):
                callback()

        def add() -> None:
            if self._document.session_context:
                self._document.add_next_tick_callback(held)

        with self._lock:
            if self._early is not None:
                self._early.append(callback)
            else:
                # A callback that another thread adds while the loop holds the document can be lost.
                self._loop.call_soon_threadsafe(add)


def _first_view(session: Session, query: Mapping[str, Sequence[str]]) -> View:
    view, server = View.from_query(query), session.server
    if not query.keys() & View.model_fields.keys():
        return server.opening(server.home)
    if view.locus or (view.sample and view.region):
        return server.opening(view)
    if view.sample in session.uploads.samples:
        return view.but(locus="hba1")
    if view.sample:
        return view.but(**server.start_for(server.workspace.sample(view.sample)).model_dump(exclude_defaults=True))
    if view.walkthrough:
        return session.walkthrough(view.walkthrough).view_at(view.step)
    return view.but(locus=server.home.locus, sample=server.home.sample, region=view.region or server.home.region)


def create_page(server: ServerState) -> Any:
    document = pn.state.curdoc
    visitor = pn.state.cookies.get(_COOKIE, "")
    visitor = visitor if visitor.isalnum() and len(visitor) == 32 else secrets.token_hex(16)

    def guarded(action: Callable[[], None]) -> None:
        try:
            action()
        except InputError as error:
            session.complain(str(error))

    loop = Loop(document)
    session = Session(server, visitor, loop.schedule, loop.has_left)

    def handle(message: dict[str, Any]) -> None:
        dispatch(session, chrome.window.download, message)

    panels = MapPanels(session, guarded)
    chrome, inspector = Chrome(session, handle), Inspector(session, handle)
    page = pn.Template((FOLDER / "page.html").read_text())
    page.add_variable("page_style", (FOLDER / "page.css").read_text())
    page.add_variable("cookie", f"{_COOKIE}={visitor}")
    page.add_panel("extrusion", Extrusion(session))
    for owner in (chrome, inspector):
        for name, part in vars(owner).items():
            if not name.startswith("_"):
                page.add_panel(name, part)
    for plot in panels.plots:
        page.add_panel(plot.name.replace("-", "_"), pn.pane.Bokeh(plot, sizing_mode="stretch_both", margin=0))
    document.js_on_event("connection_lost", CustomJS(code=_RELOAD))
    document.config.reconnect_session = document.config.notify_connection_status = False
    pn.state.on_session_destroyed(lambda _: session.close())
    query = {
        name: [value.decode(errors="replace") for value in values] for name, values in pn.state.session_args.items()
    }
    session.worker("scene").submit(lambda: _first_view(session, query), session.open, session.start_at_home)
    return page
