"""What the page's buttons, menus and forms do. Each public method is an action that a template can name."""

import re
from collections.abc import Callable
from functools import partial
from typing import Annotated, Any, Literal

from pydantic import Field, ValidationError, validate_call

from explorer.app.dragging import drag_breakpoint, drag_site
from explorer.app.exports import export
from explorer.app.gestures import gene_named, typed_selection
from explorer.app.session import Session
from explorer.app.stories import known_edits
from explorer.app.tabs.accuracy import PROMOTER_PAIRS
from explorer.app.uploads import assay_of
from explorer.app.walkthroughs.walkthrough import Walkthrough
from explorer.errors import InputError, unknown
from explorer.formats.chromosomes import KNOWN_ASSEMBLIES
from explorer.formats.schema import plain_problem
from explorer.genome.region import Region, parse_length
from explorer.genome.variants import check_edit_count
from explorer.jobs.screen import screen
from explorer.jobs.variant_lists import read_variants
from explorer.models.store import DEFAULT
from explorer.plots.shapes import MB
from explorer.plots.style import Style
from explorer.plots.view import View
from explorer.progress import begin_heavy_work
from explorer.samples.sample import Sample

Finite = Annotated[float, Field(gt=-1e6, lt=1e6)]
MAX_UPLOADED_VARIANTS = 5000
_MARGIN_AROUND_A_PAIR = 500_000
_OF_ONE_CHROMOSOME = {"edits": (), "off": (), "pair": None, "pair_chroms": None, "viewpoint": None}
_DISPLAY = ("layout", "scale", "tab", "play", "walkthrough", "step")
_SETTINGS = ("model", "reach", "resolution", "overlays", "caller", "mark")
# These name no position, so they cannot be misread while another place is loading.
_ANY_TIME = ("cancel", "dismiss", "drawer", "locus", "revisit", "step")


def dispatch(session: Session, download: Callable[[str, bytes], None], message: dict[str, Any]) -> None:
    """Run the action that the browser asked for."""
    name, controls = str(message.get("action")), Controls(session, download)
    try:
        if name.startswith("_") or not hasattr(controls, name):
            raise InputError(f"There is no action '{name}'.")
        if not (session.has_arrived or name in _ANY_TIME or (session.scene and name == "upload")):
            raise InputError("The page is still loading, so that was not applied. Try again in a moment.")
        validate_call(getattr(controls, name))(**message.get("values", {}))
    except InputError as error:
        session.complain(str(error))
    except ValidationError as error:
        session.complain(f"{plain_problem(error)}.")


class Controls:
    def __init__(self, session: Session, download: Callable[[str, bytes], None]) -> None:
        self._session, self._download = session, download

    def _fresh(self, view: View) -> None:
        """Start afresh on another place, with the same display and walkthrough."""
        current = self._session.view
        for job in ("sample", "model"):
            self._session.worker(job).cancel()
        self._session.open(view.but(**{name: getattr(current, name) for name in _DISPLAY}))

    # Where to look

    def set(self, name: str, value: str | bool) -> None:
        self._session.change(**{name: None if value == "" else value})

    def locus(self, value: str) -> None:
        self._fresh(self._session.server.opening(View(locus=value)))

    def revisit(self, link: str) -> None:
        """Open a link in place, as the browser's Back and Forward do."""
        self._session.param.update(drawer=None, selection=None, guess="")
        self._session.open(View.from_link(link))

    def _sample_named(self, name: str) -> Sample:
        return self._session.uploads.samples.get(name) or self._session.server.workspace.catalog.sample(name)

    def _switch_to(self, sample: Sample, **more: object) -> Callable[[], None]:
        """Do the slow part of changing the sample, and return the rest. Settings stay wherever they still apply."""
        session, study = self._session, self._session.scene.study
        has_tracks = sample.simulated or study.region.chrom in sample.chroms_with_sites
        stays = sample.assembly.name == study.sample.assembly.name and has_tracks
        start = None if stays else session.server.opening(session.server.start_for(sample))
        place = start and (start.region or study.catalog.locus(start.locus or "").region)
        changes, notice = {"sample": sample.name, **more}, ""
        try:
            chrom = sample.window(place).chrom if place else study.region.chrom
            study.store.model(session.view.model, sample, chrom, session.view.reach).card.design.check_inputs(sample)
        except InputError as error:
            if session.view.model == DEFAULT:
                raise
            changes |= {"model": DEFAULT, "reach": None, "feature": None}
            notice = f"{error} The default model is shown instead."

        def finish() -> None:
            view = session.view
            if start:
                view = start.but(**{name: getattr(view, name) for name in (*_DISPLAY, *_SETTINGS)})
            scored = view.scored if view.scored in (PROMOTER_PAIRS, *sample.entry.pairs) else None
            view = view.but(scored=scored, other=None if view.other == sample.name else view.other, cluster=None)
            session.error = notice
            session.open(view.but(**changes), keep_error=True)

        return finish

    def sample(self, value: str) -> None:
        self._session.worker("model").cancel()
        self._session.in_background("sample", lambda: self._switch_to(self._sample_named(value)), lambda then: then())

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
        gene = gene_named(study.sample, value) or None
        if region.chrom == study.region.chrom:
            self._session.change(region=str(region), gene=gene or self._session.view.gene)
        else:
            self._session.change(region=str(region), gene=gene, locus=None, **_OF_ONE_CHROMOSOME)

    def zoom(self, factor: float) -> None:
        span = self._span()
        half = max(round(span.length * min(abs(factor), 1e5) / 2), 1)
        self._move(span.middle - half, span.middle + half)

    def pan(self, share: float) -> None:
        span = self._span()
        shift = min(max(round(span.length * share), -span.start), self._session.scene.axis.path.length - span.end)
        self._move(span.start + shift, span.end + shift)

    def _span(self) -> Region:
        """As last asked for, which the maps may not show yet."""
        view, scene = self._session.view, self._session.scene
        if scene.along_edited:
            return Region(scene.span.chrom, *view.along) if view.along else scene.span
        return scene.study.sample.window(view.region or scene.study.region)

    def _move(self, start: int, end: int) -> None:
        wanted = self._session.scene.showing(start, end)
        self._session.change(region=wanted.region, along=wanted.along)

    def derivative(self, index: int) -> None:
        self._session.change(frame="edited", derivative=index)

    def overlay(self, name: str, value: bool) -> None:
        self._session.change(
            overlays=[other for other in self._session.view.overlays if other != name] + ([name] if value else [])
        )

    def pair(self, one: str, other: str) -> None:
        self._session.go(self._showing(one, other).but(tab="pair"))

    def ring(self, one: str, other: str, lost: bool = False) -> None:
        """Mark a pair without leaving the tab.

        Two chromosomes meet only along the edited one, and a contact that is lost may be only in the reference.
        """
        view, study = self._showing(one, other, on_any_chrom=lost), self._session.scene.study
        if lost:
            view = view.but(frame="reference")
        elif view.pair_chroms:
            derivative = self._session.scene.derivative_with(study.point(one), study.point(other))
            view = view.but(frame="edited", derivative=derivative)
        self._session.go(view)

    def _showing(self, one: str, other: str, on_any_chrom: bool = False) -> View:
        study = self._session.scene.study
        (low, high), region = sorted(map(study.point, (one, other))), study.region
        is_in_view = low.chrom == region.chrom and region.start <= low.start <= high.start < region.end
        if low.chrom == high.chrom and not is_in_view and (on_any_chrom or low.chrom == region.chrom):
            region = study.sample.assembly.around(Region(low.chrom, low.start, high.end), _MARGIN_AROUND_A_PAIR)
        return self._session.view.but(region=str(region)).with_pair(low, high)

    def viewpoint(self, value: str) -> None:
        if value:
            self._session.scene.study.point(value)
        profile = self._session.view.profile
        self._session.change(viewpoint=value or None, profile=profile if profile == "significance" else "4c")

    def tab(self, value: str) -> None:
        self._session.drawer = None
        self._session.change(tab=value)

    def drawer(self, value: str) -> None:
        self._session.drawer = value if value in ("share", "export", "data") and value != self._session.drawer else None

    # Editing

    def edit(self, text: str, value: str = "", suffix: str = "") -> None:
        """A form's number, if there is one, completes the text."""
        session, edits = self._session, self._session.view.edits
        names = {name.lower(): name for name in session.scene.study.catalog.registry.edits}
        text = names.get(text.lower(), text + value + suffix)
        # The same edit again, before the first has been drawn, is a key or a button pressed twice.
        if edits[-1:] != (text,) or edits == session.scene.view.edits:
            check_edit_count(len(edits) + 1)
            session.change(edits=(*edits, text))
        session.selection = None

    def drag(self, way: Literal["x", "y"], at: Finite, x: Finite, y: Finite, first: bool, final: bool) -> None:
        """The marker `at` a place of the axis has been dragged to `x` and `y` of the tracks."""
        session = self._session
        if first:
            session.drag = None
            if session.view != session.scene.view:
                raise InputError("The last change is still being drawn, so that was not applied. Try again.")
            session.drag = (drag_breakpoint if way == "x" else drag_site)(session.scene, round(at * MB))
            session.selection = None
        if session.drag:  # anything else that the visitor does meanwhile ends it
            session.drag_to(session.drag, session.drag.value(x * MB, y), final)

    def scale(self, track: str, region: str, factor: str, suffix: str = "") -> None:
        self.edit(f"track:{track}:{region}={factor}{suffix}")

    def typed(self, value: str) -> None:
        """A whole edit is applied; a bare span or gene is selected, so that the buttons can act on it."""
        study, text = self._session.scene.study, value.strip()
        if study.catalog.is_edit(text):
            self.edit(text)
        else:
            self._session.selection = typed_selection(self._session.scene, text)

    def named(self, value: str) -> None:
        """The known edits of a place are alternatives, so each takes the place of another."""
        view, names = self._session.view, known_edits(self._session.scene)
        wanted = value not in view.active_edits
        for index in reversed(range(len(view.edits))):
            view = view.without_edit(index) if view.edits[index] in names else view
        self._session.go(view.but(edits=(*view.edits, value), tab="edit") if wanted else view)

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

    def zygosity(self, index: int, text: str) -> None:
        """Switch an edit between one copy of the chromosome and both."""
        edits, index = list(self._session.view.edits), self._index(index, text)
        edits[index] = both if (both := re.sub(r"\s*@het2?", "", text, flags=re.I)) != text else f"{text}@het"
        self._session.change(edits=edits)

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
        session.open(
            session.walkthrough(value).view_at(number) if value else session.view.but(walkthrough=None, step=1)
        )

    # Files

    def export(self, value: str, page: str = "") -> None:
        """`page` is this page's address, as the browser has it."""
        scene = self._session.scene
        work = partial(export, scene, value, self._session.uploads.screened.get(scene.study.sample.name), page=page)
        self._session.in_turn("export", work, lambda file: self._download(*file))

    def figure(self, value: str, **options: str) -> None:
        work = partial(export, self._session.scene, value, style=Style.of(**options))
        self._session.in_turn("export", work, lambda file: self._download(*file))

    def upload(
        self, role: str, name: str, content: str, assembly: str = "", assay: str = "", vcf_sample: str = ""
    ) -> None:
        session, uploads, study = self._session, self._session.uploads, self._session.scene.study
        session.server.keep(session.visitor, uploads)

        def read() -> Callable[[], None]:
            if role == "variants":
                begin_heavy_work()
            # An upload that was still being read when this one came may have made a new sample since.
            sample = self._sample_named(session.view.sample or study.sample.name)
            with uploads.received(name, content, keep=role not in ("view", "walkthrough", "variants")) as path:
                if role == "view":
                    view = View.load(path)
                    return lambda: session.open(view)
                if role == "walkthrough":
                    tour = Walkthrough.load(path)
                    uploads.walkthroughs = {tour.name: tour}
                    return lambda: self.step(tour.name)
                if role == "variants":
                    if assembly and assembly not in KNOWN_ASSEMBLIES:
                        raise unknown("assembly", assembly, KNOWN_ASSEMBLIES)
                    variants = read_variants(
                        session.server.workspace,
                        sample,
                        path,
                        limit=MAX_UPLOADED_VARIANTS,
                        variants_assembly=assembly,
                        vcf_sample=vcf_sample.strip(),
                    )
                    table = screen(session.server.workspace, sample, variants, model=study.model_name, page="")
                    uploads.screened[sample.name] = table
                    return lambda: session.param.update(screened=True, error="")
                if role != "track":
                    return self._switch_to(uploads.add_track(role, path, sample, assembly))
                mark = assay.strip() or assay_of(path.name)
                sample = uploads.add_track(role, path, sample, assay=mark)
                return self._switch_to(sample, mark=next(one for one in sample.marks if one.lower() == mark.lower()))

        session.in_turn("upload", read, lambda then: then())

    def variant(self, index: int) -> None:
        table = self._session.uploads.screened.get(self._session.scene.study.sample.name)
        if table is None or index not in table.dropna(subset="link").index:
            raise unknown("variant", str(index), ())
        self.revisit(table.link[index])

    # The page itself

    def retry(self) -> None:
        self._session.unreachable.clear()
        self._session.server.workspace.catalog.forget_failures()
        self._session.change(sample=None, other=None)

    def retry_download(self) -> None:
        self._session.retry()

    def cancel(self) -> None:
        self._session.cancel()

    def dismiss(self) -> None:
        self._session.to_retry = None
        self._session.error = ""

    def complain(self, value: str) -> None:
        self._session.complain(value)
