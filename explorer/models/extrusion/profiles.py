"""The profiles behind the default recipe's features: barriers to loop extrusion, simulated loops and chromatin state.

Everything is defined in base pairs, so one model serves all bin sizes. Profiles are worked out in float64, where
the rounding that depends on the frame is too small to reach a tree's threshold.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import autograd.numpy as anp
import numpy as np

from explorer.genome.levels import SITE_WIDTH, SPANS, taper
from explorer.genome.tracks import Genes, Signal, Sites
from explorer.lazy import lazy
from explorer.models.arithmetic import pick, rows
from explorer.models.extrusion import attraction, loops, strengths
from explorer.models.extrusion.network import run_network
from explorer.models.extrusion.strengths import BARRIERS, PROMOTER_SPAN, UNIT
from explorer.models.features import Frame

# The barrier channels: one for each kind of extruder, and one for the features that simulate nothing.
PROCESSIVITIES = {"short": 300_000, "long": 2_000_000}
_BOUNDARY = len(PROCESSIVITIES)
_STALL = 5.0
ANCHOR, LOOP_BLUR, _ENCLOSED_SPAN, _CROWDING_SPAN = SPANS[0], 100_000, 100_000, 500_000
LOOP_FLANK = _CROWDING_SPAN + LOOP_BLUR + PROMOTER_SPAN

STATES = (
    *(("unlike", span) for span in SPANS[1:]),
    *(("at", span) for span in (75_000, 500_000, 1_200_000)),
    *(("between", span) for span in (75_000, 1_200_000)),
)
ATTRACTION_SPANS = SPANS[:2]
_MEDIAN_LEVEL = 0.04
_UNITS_A_SPAN = 12
UNIT_SPANS = np.repeat(SPANS, _UNITS_A_SPAN)


@dataclass(frozen=True, eq=False)
class ExtrusionProfiles(Frame):
    marks: Sequence[str] = ()

    @lazy
    def per_unit(self) -> float:
        return UNIT / self.bin_size

    @lazy
    def _genes(self) -> Genes:
        return strengths.measured_genes(self, self.tracks.genes.unedited)

    @lazy
    def _sites(self) -> tuple[Sites, np.ndarray]:
        """With their traits."""
        sites = self.tracks.sites.within(self.bins.start * self.bin_size, self.bins.stop * self.bin_size)
        return sites, strengths.site_traits(self, sites, self._genes, self._signals)

    @lazy
    def _densities(self) -> np.ndarray:
        return (strengths.of_sites(self, *self._sites) + strengths.of_genes(self, self._genes)) * self.per_unit

    # Barriers

    @lazy
    def barriers(self) -> dict[int, np.ndarray]:
        """By strand: the density of barriers, which are mostly CTCF sites."""
        return {1: rows(self._densities, _BOUNDARY), -1: rows(self._densities, BARRIERS + _BOUNDARY)}

    def barriers_beside(self, strand: int, span: int, towards: int) -> np.ndarray:
        if (key := (strand, span, towards)) not in self._beside:
            self._beside[key] = self.blur(self.barriers[strand], span, towards)
        return self._beside[key]

    @lazy
    def _beside(self) -> dict[tuple[int, int, int], np.ndarray]:
        return {}

    def _facing_and_away(self, span: int) -> list[np.ndarray]:
        return [self.barriers_beside(way, span, -1) + self.barriers_beside(-way, span, 1) for way in (1, -1)]

    def depth(self, span: int) -> np.ndarray:
        """Near 1 where the sites on both sides point at a bin, and near -1 at a boundary, where they point away."""
        facing, away = self._facing_and_away(span)
        return (facing - away) / (facing + away + 6 * UNIT / span)

    # Loops

    @lazy
    def core(self) -> range:
        unread = (SPANS[-1] - LOOP_FLANK) // self.bin_size - 1
        return range(unread, len(self.bins) - unread)

    def speeds(self, kind: str) -> np.ndarray:
        """Of an extruder's left end and of its right end in each bin, where 1 is unhindered."""
        return 1 / (
            1 + _STALL * rows(self._densities, np.s_[list(PROCESSIVITIES).index(kind) : 2 * BARRIERS : BARRIERS])
        )

    @lazy
    def occupancy(self) -> dict[str, np.ndarray]:
        """By kind of extruder."""
        diagonals = max(self.width, _CROWDING_SPAN // self.bin_size) + len(taper(LOOP_BLUR, self.bin_size))
        return {
            kind: loops.occupancy(
                rows(self.speeds(kind), np.s_[:, self.core.start : self.core.stop]), self.bin_size / reach, diagonals
            )
            for kind, reach in PROCESSIVITIES.items()
        }

    def loops_at(self, kind: str) -> np.ndarray:
        return loops.blurred(self.occupancy[kind], taper(ANCHOR, self.bin_size))

    def loops_inside(self, kind: str) -> np.ndarray:
        return loops.enclosed(self.occupancy[kind], np.exp(-self.bin_size / _ENCLOSED_SPAN))

    @lazy
    def loops_near(self) -> np.ndarray:
        return loops.blurred(self.occupancy["long"], taper(LOOP_BLUR, self.bin_size))

    @lazy
    def crowding(self) -> np.ndarray:
        """How much of a bin's contact its local loops take. Balancing a map removes that from its other pairs."""
        step = max(UNIT // self.bin_size, 1)
        apart, index = np.arange(step, _CROWDING_SPAN // self.bin_size + 1, step), np.arange(len(self.core))
        cells = apart[:, None] * len(index)
        contact = np.sqrt(
            pick(self.loops_near, np.r_[cells + index, cells + np.maximum(index - apart[:, None], 0)]) + 0.01
        )
        weights = np.tile(1 / (apart * self.bin_size + UNIT), 2)
        crowding = np.log(weights / weights.sum() @ contact.astype(float))
        return pick(crowding, np.clip(np.arange(len(self.bins)) - self.core.start, 0, len(index) - 1))

    # Attraction

    @lazy
    def anchors(self) -> np.ndarray:
        return attraction.anchors(self, *self._sites)

    @lazy
    def promoters(self) -> np.ndarray:
        return attraction.promoters(self, self.tracks.genes)

    @lazy
    def attractions_before(self) -> dict[int, np.ndarray]:
        """By span: those that the DNA had before any edit of a gene or a mark."""
        genes = self.tracks.genes
        promoters = attraction.promoters(self, genes.unedited) if genes.is_edited else self.promoters
        return self._attractions(promoters, self._standard_levels)

    @lazy
    def attractions(self) -> dict[int, np.ndarray]:
        if not (self.tracks.genes.is_edited or any(signal.is_edited for signal in self._signals.values())):
            return self.attractions_before
        levels = [self._level(signal) for signal in self._signals.values()]
        return self._attractions(self.promoters, {span: self._on_scale(levels, span) for span in ATTRACTION_SPANS})

    def _attractions(self, promoters: np.ndarray, levels: Mapping[int, np.ndarray]) -> dict[int, np.ndarray]:
        return {
            span: attraction.attractions(self, self.blur(promoters, span), self.marks, levels[span] / _MEDIAN_LEVEL)
            for span in ATTRACTION_SPANS
        }

    # Chromatin state

    @lazy
    def _signals(self) -> dict[str, Signal]:
        start, end = self.bins.start * self.bin_size - SITE_WIDTH, self.bins.stop * self.bin_size + SITE_WIDTH
        return {mark: self.tracks.peaks(mark, start, end) for mark in self.marks}

    def _level(self, signal: Signal) -> np.ndarray:
        return signal.saturated.binned(self.bins, self.bin_size)

    def _on_scale(self, levels: Sequence[np.ndarray], span: int) -> np.ndarray:
        """Marks × bins."""
        means = zip(self.marks, (self.blur(level, span) for level in levels), strict=True)
        return np.reshape(
            [self.tracks.on_scale(mark, span, mean, _MEDIAN_LEVEL) for mark, mean in means], (-1, len(self.bins))
        )

    @lazy
    def levels(self) -> dict[str, np.ndarray]:
        """Of each mark, before any edit."""
        return {mark: self._level(signal.unedited) for mark, signal in self._signals.items()}

    @lazy
    def _standard_levels(self) -> dict[int, np.ndarray]:
        return {span: self._on_scale(list(self.levels.values()), span) for span in SPANS}

    @lazy
    def transcription(self) -> np.ndarray:
        activity = strengths.gene_activity(self._genes)
        return replace(activity, value=activity.value * self._genes.intact).binned(self.bins, self.bin_size)

    @lazy
    def _states(self) -> np.ndarray:
        activities, parts = rows(self._densities, np.s_[2 * BARRIERS :]), []
        for span in SPANS:
            parts += [self.blur(activities, span), *(side.reshape(1, -1) / 2 for side in self._facing_and_away(span))]
            parts.append(8 * self._standard_levels[span])
        inputs = 0.6 * np.log(anp.concatenate(parts) + 0.05) + 0.6
        # A state reads no farther than its own span.
        wired_in = UNIT_SPANS[:, None] >= np.repeat(SPANS, len(inputs) // len(SPANS))
        wired_out = np.array([span for _, span in STATES])[:, None] >= UNIT_SPANS
        return run_network("state", self.weights, inputs, wired_in, wired_out)

    def state(self, use: str, span: int) -> np.ndarray:
        """A fitted summary of the sites, genes and marks within `span`, one for each of the `STATES`."""
        return rows(self._states, STATES.index((use, span)))
