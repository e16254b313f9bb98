"""What the page's buttons, menus and forms do. Each public method is an action that a template can name."""

from collections.abc import Callable
from functools import partial
from typing import Any

from pydantic import ValidationError, validate_call

from explorer.app.exports import export
from explorer.app.session import Selection, Session
from explorer.app.walkthroughs.walkthrough import Walkthrough
from explorer.errors import InputError, unknown
from explorer.formats.variants import read_variants
from explorer.genome.edits import FORMS, check_edit_count
from explorer.genome.region import Region, parse_length
from explorer.jobs.screen import screen
from explorer.plots.view import View

MAX_UPLOADED_VARIANTS = 5000
_OF_ONE_CHROMOSOME = {"edits": (), "off": (), "pair": None, "viewpoint": None}
_OF_ONE_SAMPLE = ("model", "reach", "resolution", "feature", "other", "overlays", "scored")
_DISPLAY = ("layout", "scale", "tab")


def dispatch(session: Session, download: Callable[[str, bytes], None], message: dict[str, Any]) -> None:
    """Run the action that the browser asked for."""
    name, controls = str(message.get("action")), Controls(session, download)
    try:
        if name.startswith("_") or not hasattr(controls, name):
            raise InputError(f"There is no action '{name}'.")
        if not (session.has_arrived or name in ("cancel", "dismiss", "locus", "step")):
            raise InputError("The page is still loading, so that was not applied. Try again in a moment.")
        validate_call(getattr(controls, name))(**message.get("values", {}))
    except InputError as error:
        session.complain(str(error))
    except ValidationError as error:
        session.complain(f"{error.errors()[0]['msg']}.")


class Controls:
    def __init__(self, session: Session, download: Callable[[str, bytes], None]) -> None:
        self._session, self._download = session, download

    def _fresh(self, view: View) -> None:
        """Start afresh on another place, with the same display and walkthrough."""
        current = self._session.view
        for job in ("sample", "model"):
            self._session.worker(job).cancel()
        self._session.go(view.but(**{name: getattr(current, name) for name in (*_DISPLAY, "walkthrough", "step")}))

    # Where to look

    def set(self, name: str, value: str | bool) -> None:
        self._session.change(**{name: None if value == "" else value})

    def locus(self, value: str) -> None:
        self._fresh(View(locus=value))

    def sample(self, value: str) -> None:
        session, study = self._session, self._session.scene.study

        def new_start() -> View | None:
            """None if the sample can stay on this chromosome."""
            sample = session.uploads.samples.get(value) or study.catalog.sample(value)
            has_tracks = sample.simulated or study.region.chrom in sample.chroms_with_sites
            return (
                None
                if sample.assembly.name == study.sample.assembly.name and has_tracks
                else session.server.start_for(sample)
            )

        def show(start: View | None) -> None:
            if start:
                self._fresh(start)
            else:
                session.change(sample=value, **{name: View.model_fields[name].default for name in _OF_ONE_SAMPLE})

        session.worker("model").cancel()
        session.in_background("sample", new_start, show)

    def model(self, value: str, reach: str = "") -> None:
        session, study = self._session, self._session.scene.study
        distance = parse_length(reach) if reach else None
        train = partial(study.store.model, value, study.sample, study.region.chrom, distance)
        session.in_background(
            "model", train, lambda _: session.change(model=value, reach=distance, feature=None, tree=1)
        )

    def search(self, value: str) -> None:
        study = self._session.scene.study
        region = study.sample.window(value)
        if region.chrom == study.region.chrom:
            self._session.change(region=str(region))
        else:
            self._session.change(region=str(region), locus=None, **_OF_ONE_CHROMOSOME)

    def zoom(self, factor: float) -> None:
        sample = self._session.scene.study.sample
        region = sample.window(self._session.view.region or self._session.scene.study.region)
        half = max(round(region.length * min(abs(factor), 1e5) / 2), 1)
        self._session.change(
            region=str(sample.assembly.around(Region(region.chrom, region.middle, region.middle), half))
        )

    def pan(self, share: float) -> None:
        study = self._session.scene.study
        region = study.sample.window(self._session.view.region or study.region)
        shift = min(max(round(region.length * share), -region.start), study.predictor.tracks.length - region.end)
        self._session.change(region=str(Region(region.chrom, region.start + shift, region.end + shift)))

    def overlay(self, name: str, value: bool) -> None:
        self._session.change(
            overlays=[other for other in self._session.view.overlays if other != name] + ([name] if value else [])
        )

    def pair(self, one: str, other: str) -> None:
        study = self._session.scene.study
        self._session.change(pair=sorted(map(study.position, (one, other))), tab="pair")

    def viewpoint(self, value: str) -> None:
        if value:
            self._session.scene.study.position(value)
        profile = self._session.view.profile
        self._session.change(viewpoint=value or None, profile=profile if profile == "significance" else "4c")

    def tab(self, value: str) -> None:
        self._session.drawer = None
        self._session.change(tab=value)

    def drawer(self, value: str) -> None:
        self._session.drawer = value if value in ("share", "export", "data") and value != self._session.drawer else None

    # Editing

    def edit(self, text: str, value: str = "") -> None:
        """A form's number, if there is one, completes the text."""
        session = self._session
        check_edit_count(len(session.view.edits) + 1)
        session.change(edits=(*session.view.edits, text + value))
        session.selection = None

    def scale(self, track: str, region: str, factor: str) -> None:
        self.edit(f"track:{track}:{region}={factor}")

    def typed(self, value: str) -> None:
        """A whole edit is applied; a bare span or gene is selected, so that the buttons can act on it."""
        study, text = self._session.scene.study, value.strip()
        if text.partition(":")[0].lower() in FORMS or text.lower() in map(str.lower, study.catalog.registry.edits):
            self.edit(text)
        elif (region := study.sample.locate(text)).chrom != study.region.chrom:
            raise InputError(f"{text} is on {region.chrom}, but the page shows {study.region.chrom}.")
        else:
            self._session.selection = Selection("spot" if region.length == 1 else "span", region)

    def named(self, value: str) -> None:
        """Named edits are alternatives, so each takes the place of another."""
        view, names = self._session.view, self._session.scene.study.catalog.registry.edits
        wanted = value not in view.active_edits
        for index in reversed(range(len(view.edits))):
            view = view.without_edit(index) if view.edits[index] in names else view
        self._session.go(view.but(edits=(*view.edits, value)) if wanted else view)

    def _index(self, index: int, text: str) -> int:
        """The list on screen may be a request behind."""
        edits = self._session.view.edits
        if text not in edits:
            raise InputError("That edit has already been removed.")
        return min((at for at, edit in enumerate(edits) if edit == text), key=lambda at: abs(at - index))

    def switch(self, index: int, text: str, value: bool) -> None:
        index = self._index(index, text)
        self._session.change(
            off=[other for other in self._session.view.off if other != index] + ([] if value else [index])
        )

    def remove(self, index: int, text: str) -> None:
        self._session.go(self._session.view.without_edit(self._index(index, text)))

    def reset(self) -> None:
        self._session.change(edits=(), off=())

    def undo(self) -> None:
        self._session.undo()

    def redo(self) -> None:
        self._session.redo()

    def deselect(self) -> None:
        self._session.selection = None

    def scan(self, value: str, tile: str = "") -> None:
        self._session.change(profile=value, tile=parse_length(tile) if tile else None)

    # Walkthroughs

    def step(self, value: str, number: int = 1, guess: str = "") -> None:
        session = self._session
        session.param.update(guess=guess, drawer=None, selection=None)
        session.go(session.walkthrough(value).view_at(number) if value else session.view.but(walkthrough=None, step=1))

    # Files

    def export(self, value: str) -> None:
        scene = self._session.scene
        self._session.in_background(
            "export", lambda: export(scene, value, self._session.screened), lambda file: self._download(*file)
        )

    def upload(self, role: str, name: str, content: str, assembly: str = "") -> None:
        session, uploads, study = self._session, self._session.uploads, self._session.scene.study
        session.server.keep(session.visitor, uploads)

        def read() -> Callable[[], None]:
            with uploads.received(name, content, keep=role not in ("view", "walkthrough", "variants")) as path:
                if role == "view":
                    view = View.load(path)
                    return lambda: session.go(view)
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
                    table = screen(session.server.workspace, study.sample, variants, model=study.model_name, page="")
                    return lambda: session.param.update(screened=table, error="")
                sample = uploads.add_track(role, path, assembly or study.sample)
                return lambda: self.sample(sample.name)

        session.in_background("upload", read, lambda then: then())

    def variant(self, index: int) -> None:
        table = self._session.screened
        if table is None or index not in table.dropna(subset="link").index:
            raise unknown("variant", str(index), ())
        self._session.go(View.from_link(table.link[index]))

    # The page itself

    def retry(self) -> None:
        self._session.server.try_again()
        self._session.change(sample=None, other=None)

    def cancel(self) -> None:
        self._session.cancel()

    def dismiss(self) -> None:
        self._session.error = ""

    def complain(self, value: str) -> None:
        self._session.complain(value)
