"""The column beside the maps: a walkthrough's step, and the chosen tab or drawer."""

from collections.abc import Callable
from functools import partial
from typing import Any

import panel as pn

from explorer.app.html import Html, render
from explorer.app.session import Session
from explorer.app.tabs import accuracy, biclusters, drawers, edit, pair
from explorer.app.tabs.content import Content
from explorer.plots.scene import Scene
from explorer.plots.view import View

TABS = {"pair": "Pair", "edit": "Edit", "biclusters": "Biclusters", "accuracy": "Accuracy"}
_SECONDS_OF_CALM = 0.8  # slow additions wait for a pause in the editing, so that they delay no maps


class Inspector:
    def __init__(self, session: Session, handle: Callable[[dict[str, Any]], None]) -> None:
        self._session = session
        self.tour, self.tabs, self.above, self.below = (Html(handle) for _ in range(4))
        self.charts = pn.Column(sizing_mode="stretch_width", margin=0)
        self._page: object = None
        self._step: tuple[View | None, View | None, list[str]] = (None, None, [])
        session.param.watch(self._refresh, ["settled", "selection", "drawer", "screened"])
        session.param.watch(self._refresh_tour, "settled")

    def _refresh(self, *_: object) -> None:
        session, scene = self._session, self._session.scene
        if not scene:
            return
        view = scene.view
        self.tabs.text = render(
            "tabs", tabs=TABS, current=None if session.drawer else view.tab, edits=len(view.active_edits)
        )
        pages: dict[str, Callable[[], Content]] = {
            "pair": partial(pair.content, scene),
            "edit": partial(edit.content, scene, session.selection),
            "biclusters": partial(biclusters.content, scene),
            "accuracy": partial(accuracy.content, scene),
        }
        screened = session.uploads.screened.get(scene.study.sample.name)
        work = partial(drawers.content, session.drawer, scene, screened) if session.drawer else pages[view.tab]
        page = session.drawer or (
            view.tab,
            view.section,
            scene.study if view.tab in ("biclusters", "accuracy") else None,
        )
        if page != self._page:
            self._page = page
            self._show(Content(render("message", text="Working…", waiting=True)))
        session.worker("inspector").submit(work, self._show, self._show_problem)

    def _show_problem(self, message: str) -> None:
        self._show(Content(render("message", text=message, waiting=False)))

    def _show(self, content: Content) -> None:
        self.above.text, self.below.text = content.above, content.below
        if content.charts or self.charts.objects:
            self.charts.objects = [
                pn.pane.Bokeh(chart, sizing_mode="stretch_width", margin=(4, 10)) for chart in content.charts
            ]
        if content.then:
            self._session.worker("inspector").submit(content.then, self._show, self._session.complain, _SECONDS_OF_CALM)

    def _refresh_tour(self, *_: object) -> None:
        """A step's text is computed from the step's own view, wherever the learner has wandered since."""
        session, view = self._session, self._session.scene.view
        tour = session.walkthroughs.get(view.walkthrough or "")
        if not (tour and 1 <= view.step <= len(tour.steps)):
            session.worker("tour").cancel()
            self.tour.text, self._step = "", (None, None, [])
            return
        wanted, step = tour.view_at(view.step), tour.steps[view.step - 1]

        def show(state: tuple[View | None, View | None, list[str]]) -> None:
            self._step = _, resolved, paragraphs = state
            told = {"paragraphs": paragraphs, "wandered": resolved not in (None, session.scene.view)}
            self.tour.text = render(
                "tour", session.scene, tour=tour, step=step, number=view.step, guess=session.guess, **told
            )

        def compute(current: Scene) -> tuple[View, View, list[str]]:
            scene, _ = session.server.render(wanted, session.uploads.samples, current, unreachable=session.unreachable)
            return wanted, scene.view, step.paragraphs(scene)

        if self._step[0] == wanted:
            show(self._step)
        else:
            show((wanted, None, []))
            session.worker("tour").submit(
                partial(compute, session.scene), show, lambda message: show((None, None, [message]))
            )
