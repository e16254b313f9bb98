"""What dragging a CTCF site up and down, or a breakpoint sideways, does to the edits."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from explorer.errors import InputError
from explorer.genome.variants import LocalChange, check_edit_count
from explorer.plots.lanes import LANES, SITE_HEIGHTS, sites_to_edit
from explorer.plots.scene import Scene
from explorer.plots.shapes import INK, MB, Shapes
from explorer.plots.view import View

_GRIP_HEIGHT = LANES["genes"][1] + 0.05


@dataclass(frozen=True)
class Drag:
    """One number within one edit of a view. An `index` past the last edit adds one."""

    view: View
    index: int
    around: tuple[str, str]  # the edit's text before and after the number
    limits: tuple[int, int]
    step: int = 0  # of a breakpoint. A strength has none.

    def value(self, x: float, y: float) -> int:
        """With the pointer at this place of the tracks."""
        value = round(x / self.step) * self.step if self.step else round(np.interp(y, SITE_HEIGHTS, (0, 100)))
        return min(max(value, self.limits[0]), self.limits[1])

    def label(self, value: int) -> str:
        return f"{value:,}" if self.step else f"Percentile {value}"

    def view_with(self, value: int) -> View:
        edits, text = self.view.edits, f"{value:,}".join(self.around)
        return self.view.but(edits=(*edits[: self.index], text, *edits[self.index + 1 :]), tab="edit")


def drag_step(scene: Scene) -> int:
    """About a pixel, which is all that a drag can mean."""
    return int(10 ** max(int(np.log10(scene.span.length / 500)), 0))


def _active(view: View) -> list[int]:
    return [index for index in range(len(view.edits)) if index not in view.off]


def _breakpoints(scene: Scene) -> Iterator[tuple[int, Drag]]:
    """Along an edited chromosome there are none, since its axis would move under the pointer."""
    span, step = scene.span, drag_step(scene)
    written = re.compile(rf"(?<=[:=/]){re.escape(span.chrom)}:([\d,]+)(?:-([\d,]+))?")
    for index, edit in zip(_active(scene.view), scene.study.edits, strict=True):
        if scene.along_edited or edit.along_edited or isinstance(edit, LocalChange):
            continue
        for place in written.finditer(text := str(edit)):
            ends = [int(end.replace(",", "")) for end in place.groups() if end]
            for which, at in enumerate(ends):
                low = ends[0] + step if which else span.start
                high = ends[1] - step if which + 1 < len(ends) else span.end - 1
                around = text[: place.start(which + 1)], text[place.end(which + 1) :]
                if span.start <= at <= span.end:
                    yield at, Drag(scene.view, index, around, (low, high), step)


def with_grips(lanes: Shapes, scene: Scene) -> Shapes:
    places = np.array([at for at, _ in _breakpoints(scene)])
    lanes.markers(places / MB, _GRIP_HEIGHT, "square", 8, INK, fill=0.25, tip="Drag to move this breakpoint", drag="x")
    return lanes


def drag_breakpoint(scene: Scene, at: int) -> Drag:
    if not (drag := dict(_breakpoints(scene)).get(at)):
        raise InputError("That breakpoint has moved since it was drawn. Try again.")
    return drag


def drag_site(scene: Scene, at: int) -> Drag:
    """A site whose strength has been set before keeps that one edit."""
    if at not in sites_to_edit(scene).position:
        raise InputError("An edit has removed that CTCF site.")
    (site, suffix), view = scene.axis.target(at, at + 1), scene.view
    around = f"ctcf-set:{site.chrom}:{site.start:,}=", suffix
    own = re.compile(r"[\d.]+".join(map(re.escape, around)))
    index = max((index for index in _active(view) if own.fullmatch(view.edits[index])), default=len(view.edits))
    check_edit_count(index + 1)
    return Drag(view, index, around, (0, 100))
