"""One visitor's state. The views watch it, and the controls change it."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal, TypeVar

import param

from explorer.app.dragging import Drag, with_grips
from explorer.app.memory import release_soon
from explorer.app.server_state import ServerState
from explorer.app.walkthroughs.walkthrough import Walkthrough
from explorer.app.worker import Progress, Schedule, Worker
from explorer.errors import DownloadError, InputError, unknown
from explorer.genome.region import Region
from explorer.plots.drawing import USUAL_TRACK_PIXELS, Drawing
from explorer.plots.scene import Scene
from explorer.plots.shapes import Shapes
from explorer.plots.view import SIDES, View

Result = TypeVar("Result")
SelectionKind = Literal["span", "site", "gene", "spot"]
_MOST_UNDO_STEPS = 500
_PIXEL_STEP = 30
_CLUSTERED = ("sample", "region", "model", "edits", "off", "clusters", "share", "feature_pairs", "whole_chromosome")
_ONLY_WITH_EDITS = ("mutant", "change", "measured-change")
# After an edit, text and tables wait this long, so that the maps have the processors to themselves.
SECONDS_FOR_THE_MAPS = 0.06


@dataclass(frozen=True)
class Selection:
    """What was last clicked or dragged on the tracks."""

    kind: SelectionKind
    region: Region
    name: str = ""
    value: float = 0  # a site's percentile or a gene's expression
    suffix: str = ""  # what an edit of the region ends in, to act on the very copy that was chosen
    gene_suffix: str = ""  # the same for an edit of the gene
    viewpoint: str = ""  # its first base in the reference
    drawn: Region | None = None  # where it was chosen, on the axis of this name


def _place(view: View) -> tuple[str | None, str]:
    return view.sample, (view.region or "").partition(":")[0]


class Session(param.Parameterized):
    scene: Scene = param.Parameter(doc="The maps follow it at once.")
    settled: Any = param.Event(doc="The maps have had their time, and all else may follow the scene.")
    selection: Selection | None = param.Parameter()
    drawer: str | None = param.Parameter(doc="A page that covers the inspector's tabs.")
    error: str = param.String()
    progress: dict[str, tuple[str, float]] = param.Dict({})
    refused: int = param.Integer(doc="Counts the refusals, after which controls must show the old values again.")
    screened: Any = param.Event(doc="A variant list has been ranked.")
    lanes: list[Shapes] = param.List(doc="The tracks under each map, which follow the maps after a moment.")
    drag_frame: tuple[int, str] = param.Parameter((0, ""), doc="Counts the answers to drags, with the value's label.")
    guess: str = param.String()

    def __init__(
        self, server: ServerState, visitor: str, schedule: Schedule, has_left: Callable[[], bool] = bool
    ) -> None:
        super().__init__()
        self.server, self.visitor, self.schedule = server, visitor, schedule
        self._has_left = has_left
        self.uploads = server.uploads_of(visitor)
        self.view = server.home  # the latest request, which `scene` follows
        self.drawings: tuple[Drawing, ...] = ()
        self.pixels = USUAL_TRACK_PIXELS  # the width of the tracks
        self.past: list[View] = []
        self.future: list[View] = []
        # What to return to if the latest request is refused: the state before each request since the last scene.
        self._fallbacks: list[tuple[View, list[View], list[View]]] = []
        self.unreachable: set[str] = set()  # the samples whose simulated stand-in this visitor is shown
        self.to_retry: View | None = None  # the view for which a download failed
        self.drag: Drag | None = None  # the one under way
        self._drag_values: list[int] = []  # the one that is being drawn, and the next
        self._is_draft = False
        self._downloading: Hashable = None
        self._workers: dict[str, Worker] = {}
        self._queues: dict[str, deque[Callable[[], None]]] = defaultdict(deque)

    def worker(self, name: str) -> Worker:
        def note(progress: Progress) -> None:
            others = {other: value for other, value in self.progress.items() if other != name}
            self.progress = others | ({name: progress} if progress else {})

        worker = Worker(self.schedule, note, self.server.queue, self._has_left, urgent=name == "scene")
        return self._workers.setdefault(name, worker)

    @property
    def has_arrived(self) -> bool:
        """Whether the page shows the sample and chromosome last asked for, so that positions on it mean something."""
        return bool(self.scene) and _place(self.view) == _place(self.scene.view)

    @property
    def walkthroughs(self) -> dict[str, Walkthrough]:
        return self.server.walkthroughs | self.uploads.walkthroughs

    def walkthrough(self, name: str) -> Walkthrough:
        if name not in self.walkthroughs:
            raise unknown("walkthrough", name, self.walkthroughs)
        return self.walkthroughs[name]

    def change(self, **fields: Any) -> None:
        self.go(self.view.but(**fields))

    def go(self, view: View, delay: float = 0, remember: bool = True, drag: Drag | None = None) -> None:
        """Move on from the current view, without the settings that the move leaves meaningless."""
        before = self.view
        if view.cluster == before.cluster and any(getattr(view, name) != getattr(before, name) for name in _CLUSTERED):
            view = view.but(cluster=None)
        if view.along == before.along and (view.region, view.derivative) != (before.region, before.derivative):
            view = view.but(along=None)
        if before.edits and not view.edits:
            stale = {side: "auto" for side in SIDES if getattr(view, side) in _ONLY_WITH_EDITS}
            view = view.but(anchor=False, frame="reference", derivative=0, along=None, **stale)
        if before.feature and not view.feature:
            view = view.but(**{side: "auto" for side in SIDES if getattr(view, side) in ("contribution", "usage")})
        self.open(view, delay, remember, drag=drag)

    def open(
        self, view: View, delay: float = 0, remember: bool = True, keep_error: bool = False, drag: Drag | None = None
    ) -> None:
        """Show a view once it is computed. If it cannot be, the page stays as it is and says why.

        A step of a `drag` is only a draft.
        """
        self._fallbacks.append((self.view, self.past, self.future))
        if remember and self.scene and (view.edits, view.off) != (self.view.edits, self.view.off):
            self.past, self.future = [*self.past[-_MOST_UNDO_STEPS:], self.view], []
        if view is not self.view:
            self.view, self.drag, self._drag_values = view, drag, []
        self.to_retry = self.to_retry if keep_error else None
        held = self.uploads.samples, self.scene, self.drawings, self.unreachable
        work = partial(
            self._retryable, view, partial(self.server.render, view, *held, wait=False, draft=bool(self.drag))
        )
        self.worker("scene").submit(work, partial(self._show, keep_error), self._refuse, delay)

    def drag_to(self, drag: Drag, value: int, final: bool) -> None:
        """Only the maps follow until it is `final`, and the whole drag is one step of undo."""
        if self._drag_values and not final:
            self._drag_values[1:] = [value]
            return
        self.go(drag.view_with(value), remember=self.past[-1:] != [drag.view], drag=None if final else drag)
        self._drag_values = [] if final else [value]
        self.worker("settle").abandon()
        self.worker("inspector").cancel()

    def _answer_drag(self) -> None:
        values, self._drag_values = self._drag_values, []
        if self.drag and values:
            self.drag_frame = self.drag_frame[0] + 1, self.drag.label(values[0])
            for value in values[1:]:
                self.drag_to(self.drag, value, final=False)

    def _retryable(self, view: View, work: Callable[[], Result]) -> Result:
        try:
            return work()
        except DownloadError:
            self.to_retry = view
            raise

    def retry(self) -> None:
        self.open(self.to_retry or self.view)

    def _download_map(self, scene: Scene) -> None:
        """Fetch the map that the scene lacks, and then show the view again."""
        sample, worker = scene.study.sample, self.worker("map")
        if not sample.awaited:
            worker.cancel()
        elif not (worker.busy and self._downloading == sample.cache_key):
            self._downloading = sample.cache_key
            fetch = partial(sample.maps.best, scene.study.region, scene.view.resolution)
            work = partial(self._retryable, scene.view, fetch)
            worker.submit(work, lambda _: self.open(self.view, remember=False, keep_error=True), self.complain)

    def _show(self, keep_error: bool, rendered: tuple[Scene, tuple[Drawing, ...]]) -> None:
        before, (scene, self.drawings) = self.drawings, rendered
        self.view, self._fallbacks, self._is_draft = scene.view, [], bool(self.drag)
        self._download_map(scene)
        drawn = self.selection and self.selection.drawn
        moved = self.selection and (
            drawn.chrom != scene.axis.name if drawn else self.selection.region.chrom not in scene.study.chroms
        )
        self.param.update(
            scene=scene, error=self.error if keep_error else "", selection=None if moved else self.selection
        )
        if self.drag or [one.image for one in before] != [one.image for one in self.drawings]:
            self.worker("lanes").cancel()
            self.worker("settle").call_after(SECONDS_FOR_THE_MAPS, self._settle)
        else:
            self._settle()
        self._answer_drag()

    def _settle(self) -> None:
        self._draw_lanes()
        if not self.drag:
            self.settled = True

    def resize(self, pixels: int) -> None:
        if (pixels := max(pixels // _PIXEL_STEP, 3) * _PIXEL_STEP) != self.pixels:
            self.pixels = pixels
            if self.scene:
                self._draw_lanes()

    def _draw_lanes(self, wait: bool = False) -> None:
        """A scan takes a while, so the other lanes are shown without it first."""
        scene, drawings, pixels = self.scene, self.drawings, self.pixels

        def work() -> tuple[list[Shapes], bool]:
            is_whole = wait or not scene.awaits_scan
            return [with_grips(drawing.lanes(pixels, is_whole), scene) for drawing in drawings], is_whole

        def show(drawn: tuple[list[Shapes], bool]) -> None:
            self.lanes, is_whole = drawn
            if not (is_whole or self.drag):
                self._draw_lanes(wait=True)

        def fail(message: str) -> None:
            self.lanes = self.lanes if wait else [Shapes(), Shapes()]
            self.complain(message)

        self.worker("lanes").submit(partial(self._retryable, scene.view, work), show, fail)

    def _refuse(self, message: str) -> None:
        failed = self.view
        self.view, self.past, self.future = self._fallbacks.pop()
        if not self.scene and failed not in (self.server.home, self.server.opening(self.server.home)):
            self._salvage(failed, message)
            return
        self.complain(message)
        if self.scene and self._fallbacks:
            earlier = self.view
            self.view = self._fallbacks.pop()[0]
            self.open(earlier, remember=False, keep_error=True)
        elif self._is_draft and not self.drag:  # a drag ends on the last step that could be drawn
            self._is_draft = False
            self.open(self.view, remember=False, keep_error=True)
        self._answer_drag()

    def _salvage(self, failed: View, why: str) -> None:
        """Open as much of a first view as can be, so that a reload never costs the visitor their edits."""
        if base := self.uploads.base_of_lost(failed.sample or ""):
            self.complain(
                "The uploaded files are not on this server, which keeps them only for their own browser and until "
                "it restarts. Your edits are kept, on a built-in sample. Upload the files again under Your data."
            )
            self.open(failed.but(sample=base), keep_error=True)
        elif failed.active_edits:
            self.complain(f"{self.error} {why} The edits are kept, but switched off.".strip())
            self.open(failed.but(off=range(len(failed.edits)), tab="edit"), keep_error=True)
        else:
            self.start_at_home(why)

    def start_at_home(self, why: str) -> None:
        self.complain(why)
        self.open(self.server.opening(self.server.home), keep_error=True)

    def complain(self, message: str) -> None:
        self.param.update(error=message, refused=self.refused + 1)

    def in_background(self, name: str, work: Callable[[], Result], done: Callable[[Result], None]) -> None:
        """Slow work that leaves the page in use meanwhile."""
        self.worker(name).submit(work, done, self.complain)

    def in_turn(self, name: str, work: Callable[[], Result], done: Callable[[Result], None]) -> None:
        """Like `in_background`, but it waits for earlier work of that name instead of replacing it."""
        queue = self._queues[name]

        def finish(report: Callable[[Any], None], outcome: object) -> None:
            try:
                report(outcome)
            except InputError as error:
                self.complain(str(error))
            queue.popleft()
            if queue:
                queue[0]()

        queue.append(partial(self.worker(name).submit, work, partial(finish, done), partial(finish, self.complain)))
        if len(queue) == 1:
            queue[0]()

    def cancel(self) -> None:
        self._queues.clear()
        self.drag, self._drag_values = None, []
        was_drawing = self.worker("scene").busy
        for name in self._workers.keys() - {"settle"}:
            self._workers[name].cancel()
        if was_drawing and self._fallbacks:
            del self._fallbacks[1:]
            self._refuse("Cancelled.")
        else:
            self.complain("Cancelled.")

    def close(self) -> None:
        for worker in self._workers.values():
            worker.abandon()
        release_soon()

    def undo(self) -> None:
        if self.past:
            self.past, self.future, target = self.past[:-1], [*self.future, self.view], self.past[-1]
            self._restore(target)

    def redo(self) -> None:
        if self.future:
            self.past, self.future, target = [*self.past, self.view], self.future[:-1], self.future[-1]
            self._restore(target)

    def _restore(self, target: View) -> None:
        """Only the edits go back, unless they belong to another chromosome."""
        self.go(
            self.view.but(edits=target.edits, off=target.off) if _place(target) == _place(self.view) else target,
            remember=False,
        )
