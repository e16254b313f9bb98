"""What the page's buttons, menus and forms do. Each public method is an action that a template can name."""

from collections.abc import Callable
from functools import partial
from typing import Any

from pydantic import ValidationError, validate_call

from explorer.data.variants import read_variants
from explorer.errors import InputError, unknown
from explorer.genome.edits import FORMS, MAX_EDITS
from explorer.genome.region import Region, parse_length
from explorer.jobs.screen import screen
from explorer.scene.view import View
from explorer.ui.exports import export
from explorer.ui.visit import Selection, Visit
from explorer.walkthroughs.walkthrough import Walkthrough

MAX_UPLOADED_VARIANTS = 5000
_OF_ONE_CHROMOSOME = {"edits": (), "off": (), "pair": None, "viewpoint": None}
_OF_ONE_SAMPLE = ("model", "reach", "resolution", "feature", "other", "overlays", "scored")
_DISPLAY = ("layout", "scale", "tab")


def dispatch(visit: Visit, download: Callable[[str, bytes], None], message: dict[str, Any]) -> None:
    """Run the action that the browser asked for."""
    name, controls = str(message.get("action")), Controls(visit, download)
    try:
        if name.startswith("_") or not hasattr(controls, name):
            raise InputError(f"There is no action '{name}'.")
        if not (visit.has_arrived or name in ("cancel", "dismiss", "locus", "step")):
            raise InputError("The page is still loading, so that was not applied. Try again in a moment.")
        validate_call(getattr(controls, name))(**message.get("values", {}))
    except InputError as error:
        visit.complain(str(error))
    except ValidationError as error:
        visit.complain(f"{error.errors()[0]['msg']}.")


class Controls:
    def __init__(self, visit: Visit, download: Callable[[str, bytes], None]) -> None:
        self._visit, self._download = visit, download

    def _fresh(self, view: View) -> None:
        """Start afresh on another place, with the same display and walkthrough."""
        current = self._visit.view
        for job in ("sample", "model"):
            self._visit.worker(job).cancel()
        self._visit.go(view.but(**{name: getattr(current, name) for name in (*_DISPLAY, "walkthrough", "step")}))

    # Where to look

    def set(self, name: str, value: str | bool) -> None:
        self._visit.change(**{name: None if value == "" else value})

    def locus(self, value: str) -> None:
        self._fresh(View(locus=value))

    def sample(self, value: str) -> None:
        visit, study = self._visit, self._visit.scene.study

        def new_start() -> View | None:
            """None if the sample can stay on this chromosome."""
            sample = visit.uploads.samples.get(value) or study.catalog.sample(value)
            has_tracks = sample.simulated or study.region.chrom in sample.chroms_with_sites
            return (
                None
                if sample.assembly.name == study.sample.assembly.name and has_tracks
                else visit.site.start_for(sample)
            )

        def show(start: View | None) -> None:
            if start:
                self._fresh(start)
            else:
                visit.change(sample=value, **{name: View.model_fields[name].default for name in _OF_ONE_SAMPLE})

        visit.worker("model").cancel()
        visit.in_background("sample", new_start, show)

    def model(self, value: str, reach: str = "") -> None:
        visit, study = self._visit, self._visit.scene.study
        distance = parse_length(reach) if reach else None
        train = partial(study.shelf.model, value, study.sample, study.region.chrom, distance)
        visit.in_background("model", train, lambda _: visit.change(model=value, reach=distance, feature=None, tree=1))

    def search(self, value: str) -> None:
        study = self._visit.scene.study
        region = study.sample.window(value)
        if region.chrom == study.region.chrom:
            self._visit.change(region=str(region))
        else:
            self._visit.change(region=str(region), locus=None, **_OF_ONE_CHROMOSOME)

    def zoom(self, factor: float) -> None:
        sample = self._visit.scene.study.sample
        region = sample.window(self._visit.view.region or self._visit.scene.study.region)
        half = max(round(region.length * min(abs(factor), 1e5) / 2), 1)
        self._visit.change(region=str(sample.assembly.around(Region(region.chrom, region.middle, region.middle), half)))

    def pan(self, share: float) -> None:
        study = self._visit.scene.study
        region = study.sample.window(self._visit.view.region or study.region)
        shift = min(max(round(region.length * share), -region.start), study.predictor.tracks.length - region.end)
        self._visit.change(region=str(Region(region.chrom, region.start + shift, region.end + shift)))

    def overlay(self, name: str, value: bool) -> None:
        self._visit.change(overlays=[other for other in self._visit.view.overlays if other != name] + [name] * value)

    def pair(self, one: str, other: str) -> None:
        study = self._visit.scene.study
        self._visit.change(pair=sorted(map(study.position, (one, other))), tab="pair")

    def viewpoint(self, value: str) -> None:
        if value:
            self._visit.scene.study.position(value)
        profile = self._visit.view.profile
        self._visit.change(viewpoint=value or None, profile=profile if profile == "significance" else "4c")

    def tab(self, value: str) -> None:
        self._visit.drawer = None
        self._visit.change(tab=value)

    def drawer(self, value: str) -> None:
        self._visit.drawer = value if value in ("share", "export", "data") and value != self._visit.drawer else None

    # Editing

    def edit(self, text: str, value: str = "") -> None:
        """A form's number, if there is one, completes the text."""
        visit = self._visit
        if len(visit.view.edits) >= MAX_EDITS:
            raise InputError(f"The limit is {MAX_EDITS} edits. Remove some, or screen a list of variants.")
        visit.change(edits=(*visit.view.edits, text + value))
        visit.selection = None

    def scale(self, track: str, region: str, factor: str) -> None:
        self.edit(f"track:{track}:{region}={factor}")

    def typed(self, value: str) -> None:
        """A whole edit is applied; a bare span or gene is selected, so that the buttons can act on it."""
        study, text = self._visit.scene.study, value.strip()
        if text.partition(":")[0].lower() in FORMS or text.lower() in map(str.lower, study.catalog.registry.edits):
            self.edit(text)
        elif (region := study.sample.locate(text)).chrom != study.region.chrom:
            raise InputError(f"{text} is on {region.chrom}, but the page shows {study.region.chrom}.")
        else:
            self._visit.selection = Selection("spot" if region.length == 1 else "span", region)

    def named(self, value: str) -> None:
        """Named edits are alternatives, so each takes the place of another."""
        view, names = self._visit.view, self._visit.scene.study.catalog.registry.edits
        wanted = value not in view.active_edits
        for index in reversed(range(len(view.edits))):
            view = view.without_edit(index) if view.edits[index] in names else view
        self._visit.go(view.but(edits=(*view.edits, value)) if wanted else view)

    def _index(self, index: int, text: str) -> int:
        """The list on screen may be a request behind."""
        edits = self._visit.view.edits
        if text not in edits:
            raise InputError("That edit has already been removed.")
        return min((at for at, edit in enumerate(edits) if edit == text), key=lambda at: abs(at - index))

    def switch(self, index: int, text: str, value: bool) -> None:
        index = self._index(index, text)
        self._visit.change(off=[other for other in self._visit.view.off if other != index] + [index] * (not value))

    def remove(self, index: int, text: str) -> None:
        self._visit.go(self._visit.view.without_edit(self._index(index, text)))

    def reset(self) -> None:
        self._visit.change(edits=(), off=())

    def undo(self) -> None:
        self._visit.undo()

    def redo(self) -> None:
        self._visit.redo()

    def deselect(self) -> None:
        self._visit.selection = None

    def scan(self, value: str, tile: str = "") -> None:
        self._visit.change(profile=value, tile=parse_length(tile) if tile else None)

    # Walkthroughs

    def step(self, value: str, number: int = 1, guess: str = "") -> None:
        visit = self._visit
        visit.param.update(guess=guess, drawer=None, selection=None)
        visit.go(visit.walkthrough(value).view_at(number) if value else visit.view.but(walkthrough=None, step=1))

    # Files

    def export(self, value: str) -> None:
        scene = self._visit.scene
        self._visit.in_background(
            "export", lambda: export(scene, value, self._visit.screened), lambda file: self._download(*file)
        )

    def upload(self, role: str, name: str, content: str, assembly: str = "") -> None:
        visit, uploads, study = self._visit, self._visit.uploads, self._visit.scene.study
        visit.site.keep(visit.visitor, uploads)

        def read() -> Callable[[], None]:
            with uploads.received(name, content, keep=role not in ("view", "walkthrough", "variants")) as path:
                if role == "view":
                    view = View.load(path)
                    return lambda: visit.go(view)
                if role == "walkthrough":
                    tour = Walkthrough.load(path)
                    uploads.walkthroughs = {tour.name: tour}
                    return lambda: self.step(tour.name)
                if role == "variants":
                    variants = read_variants(path, study.sample.assembly)
                    if len(variants) > MAX_UPLOADED_VARIANTS:
                        raise InputError(
                            f"{path.name} has over {MAX_UPLOADED_VARIANTS:,} variants. Use contact-explorer screen."
                        )
                    table = screen(visit.site.workspace, study.sample, variants, model=study.model_name, page="")
                    return lambda: visit.param.update(screened=table, error="")
                sample = uploads.add_track(role, path, assembly or study.sample)
                return lambda: self.sample(sample.name)

        visit.in_background("upload", read, lambda then: then())

    def variant(self, index: int) -> None:
        table = self._visit.screened
        if table is None or index not in table.dropna(subset="link").index:
            raise unknown("variant", str(index), ())
        self._visit.go(View.from_link(table.link[index]))

    # The page itself

    def retry(self) -> None:
        self._visit.site.try_again()
        self._visit.change(sample=None, other=None)

    def cancel(self) -> None:
        self._visit.cancel()

    def dismiss(self) -> None:
        self._visit.error = ""

    def complain(self, value: str) -> None:
        self._visit.complain(value)
