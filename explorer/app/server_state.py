"""What all visitors to one server share."""

from collections import OrderedDict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self
from weakref import WeakValueDictionary

from explorer.app.heavy_queue import HeavyQueue
from explorer.app.uploads import Uploads
from explorer.app.walkthroughs.walkthrough import Walkthrough, built_in
from explorer.errors import DownloadError, UnavailableError
from explorer.genome.region import Region, parse_length
from explorer.plots.drawing import Drawing, draw
from explorer.plots.scene import Scene
from explorer.plots.view import View
from explorer.samples.sample import Sample
from explorer.samples.simulate import BLANK
from explorer.workspace import Workspace

_MOST_UPLOADERS = 64


@dataclass
class ServerState:
    workspace: Workspace
    home: View = field(default_factory=lambda: View(locus="hba1"))
    walkthroughs: dict[str, Walkthrough] = field(default_factory=built_in)
    queue: HeavyQueue = field(default_factory=HeavyQueue)
    _uploads: OrderedDict[str, Uploads] = field(default_factory=OrderedDict)
    _in_use: WeakValueDictionary[str, Uploads] = field(default_factory=WeakValueDictionary)

    @classmethod
    def opening_on(
        cls,
        workspace: Workspace,
        sample: Sample | None,
        region: str | None,
        model: str,
        resolution: str | None,
        tours: Sequence[Path],
    ) -> Self:
        server = cls(workspace)
        server.walkthroughs |= {tour.name: tour for tour in map(Walkthrough.load, tours)}
        home = server.start_for(sample) if sample else server.home
        server.home = home.but(
            region=region or home.region,
            model=workspace.store.add(model),
            resolution=parse_length(resolution) if resolution else None,
        )
        if sample or region:
            # Mistakes in the user's files belong in the terminal, before a browser opens.
            for drawing in server.render(server.home)[1]:
                drawing.lanes()
        return server

    def start_for(self, sample: Sample) -> View:
        """A showcase locus if the sample has data there, else a window of its first chromosome with data."""
        catalog, mapped, with_sites = self.workspace.catalog, sample.mapped_chroms, sample.chroms_with_sites
        chroms = [chrom for chrom in mapped if chrom in with_sites] or with_sites
        for name, locus in catalog.registry.loci.items():
            if (
                catalog.entry(locus.sample).assembly == sample.entry.assembly
                and sample.window(locus.region).chrom in chroms
            ):
                return View(locus=name, sample=sample.name)
        positions = sample.tracks(chroms[0]).sites.position
        middle = int(positions[len(positions) // 2])
        return View(
            sample=sample.name, region=str(sample.assembly.around(Region(chroms[0], middle, middle), 1_000_000))
        )

    def opening(self, view: View) -> View:
        """A locus that is asked for by name alone opens with its own pair explained."""
        if view.locus and not (view.region or view.pair or view.walkthrough):
            return view.but(pair=self.workspace.catalog.locus(view.locus).pair)
        return view

    def render(
        self,
        view: View,
        private: Mapping[str, Sample] | None = None,
        previous: Scene | None = None,
        drawn: tuple[Drawing, ...] = (),
        unreachable: set[str] | None = None,
        wait: bool = True,
        draft: bool = False,
    ) -> tuple[Scene, tuple[Drawing, ...]]:
        """Where a locus's data are out of reach, its simulated stand-in is shown.

        `unreachable` holds the samples that one visitor has failed to get, so that they do not wait for them again.
        """
        unreachable = set() if unreachable is None else unreachable
        catalog = self.workspace.catalog
        locus = catalog.locus(view.locus) if view.locus else None
        name = view.sample or (locus.sample if locus else "")
        try:
            if locus and locus.stand_in and name in unreachable:
                raise UnavailableError
            scene = Scene.of(self.workspace, view, private, previous, wait, draft)
            return scene, draw(scene, drawn)
        except UnavailableError as error:
            is_on_screen = isinstance(error, DownloadError) and previous and previous.study.sample.name == name
            if is_on_screen or not (locus and locus.stand_in and name in catalog.registry.samples):
                raise
        unreachable.add(name)
        first, second = locus.stand_in, f"{locus.stand_in}-b"
        shown, other = (first, second) if name == locus.sample else (second, first)
        scene = Scene.of(self.workspace, view.but(sample=shown, other=view.other and other))
        return scene, draw(scene)

    def samples(self, view: View) -> dict[str, dict[str, str]]:
        """The names and labels for the sample menu, by group."""
        catalog = self.workspace.catalog
        stand_in = catalog.locus(view.locus).stand_in if view.locus else None
        simulated = {stand_in: "Simulated", f"{stand_in}-b": "Simulated, second cell type"} if stand_in else {}
        return catalog.menu() | {"Simulated": simulated | {BLANK: "Simulated, blank chromosome"}}

    def uploads_of(self, visitor: str) -> Uploads:
        """They outlast a reload, until many other visitors have uploaded since."""
        return self._in_use.setdefault(visitor, Uploads(self.workspace.catalog))

    def keep(self, visitor: str, uploads: Uploads) -> None:
        self._uploads[visitor] = uploads
        self._uploads.move_to_end(visitor)
        while len(self._uploads) > _MOST_UPLOADERS:
            self._uploads.popitem(last=False)
