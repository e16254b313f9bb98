"""The profiles behind the default recipe's features: barriers to loop extrusion, simulated loops and chromatin state.

Everything is defined in base pairs, so one model serves all bin sizes. Profiles are worked out in float64, where
the rounding that depends on the frame is too small to reach a tree's threshold.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import autograd.numpy as anp
import numpy as np

from explorer.genome.tracks import GENES, Genes, Signal
from explorer.lazy import lazy
from explorer.models.arithmetic import pick
from explorer.models.extrusion import loops, strengths
from explorer.models.extrusion.network import new_network, run_network
from explorer.models.extrusion.strengths import ACTIVITIES, BARRIERS, PROMOTER_SPAN, UNIT
from explorer.models.features import Frame, Weights, taper

# The barrier channels: one for each kind of extruder, and one for the features that simulate nothing.
PROCESSIVITIES = {"short": 300_000, "long": 2_000_000}
_BOUNDARY = len(PROCESSIVITIES)
_STALL = 5.0
ANCHOR, LOOP_BLUR, _ENCLOSED_SPAN, _CROWDING_SPAN = 25_000, 100_000, 100_000, 500_000
LOOP_FLANK = _CROWDING_SPAN + LOOP_BLUR + PROMOTER_SPAN

SPANS = (ANCHOR, 75_000, 200_000, 500_000, 1_200_000)
STATES = (
    *(("unlike", span) for span in SPANS[1:]),
    *(("at", span) for span in (75_000, 500_000, 1_200_000)),
    *(("between", span) for span in (75_000, 1_200_000)),
)
_UNITS_A_SPAN = 6
_UNIT_SPANS = np.repeat(SPANS, _UNITS_A_SPAN)


def initial_weights(marks: Sequence[str], seed: int = 0) -> Weights:
    random = np.random.default_rng(seed)
    inputs = len(SPANS) * (ACTIVITIES + 2 + len(marks))
    state = new_network("state", inputs, len(_UNIT_SPANS), np.zeros(len(STATES)), random)
    return {**strengths.initial_weights(len(marks), random), **state}


def _saturating(signal: Signal) -> Signal:
    return Signal(signal.start, signal.end, signal.value / (1 + signal.value))


@dataclass(frozen=True, eq=False)
class ExtrusionProfiles(Frame):
    marks: Sequence[str] = ()

    @lazy
    def per_unit(self) -> float:
        return UNIT / self.bin_size

    @lazy
    def _genes(self) -> Genes:
        return strengths.measured_genes(self)

    @lazy
    def _densities(self) -> np.ndarray:
        return strengths.channels(self, self._genes, self.marks) * self.per_unit

    # Barriers

    @lazy
    def barriers(self) -> dict[int, np.ndarray]:
        """By strand: the density of barriers, which are mostly CTCF sites."""
        return {1: self._densities[_BOUNDARY], -1: self._densities[BARRIERS + _BOUNDARY]}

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
        return 1 / (1 + _STALL * self._densities[list(PROCESSIVITIES).index(kind) : 2 * BARRIERS : BARRIERS])

    @lazy
    def occupancy(self) -> dict[str, np.ndarray]:
        """By kind of extruder."""
        diagonals = max(self.width, _CROWDING_SPAN // self.bin_size) + len(taper(LOOP_BLUR, self.bin_size))
        return {
            kind: loops.occupancy(
                self.speeds(kind)[:, self.core.start : self.core.stop], self.bin_size / reach, diagonals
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
        rows = apart[:, None] * len(index)
        contact = np.sqrt(
            pick(self.loops_near, np.r_[rows + index, rows + np.maximum(index - apart[:, None], 0)]) + 0.01
        )
        weights = np.tile(1 / (apart * self.bin_size + UNIT), 2)
        crowding = np.log(weights / weights.sum() @ contact.astype(float))
        return pick(crowding, np.clip(np.arange(len(self.bins)) - self.core.start, 0, len(index) - 1))

    # Chromatin state

    @lazy
    def levels(self) -> dict[str, np.ndarray]:
        """Of each mark, and of transcription as `GENES`."""
        marks = {mark: _saturating(self.tracks.signal(mark)) for mark in self.marks}
        activity = strengths.gene_activity(self._genes)
        signals = {GENES: replace(activity, value=activity.value * self._genes.intact)} | marks
        return {name: signal.binned(self.bins, self.bin_size) for name, signal in signals.items()}

    @lazy
    def _states(self) -> np.ndarray:
        activities, marks = self._densities[2 * BARRIERS :], np.array([self.levels[mark] for mark in self.marks])
        rows = []
        for span in SPANS:
            rows += [self.blur(activities, span), *(side[None] / 2 for side in self._facing_and_away(span))]
            rows += [self.blur(marks, span) * 8] if self.marks else []
        inputs = 0.6 * np.log(anp.concatenate(rows) + 0.05) + 0.6
        # A state reads no farther than its own span.
        wired_in = _UNIT_SPANS[:, None] >= np.repeat(SPANS, len(inputs) // len(SPANS))
        wired_out = np.array([span for _, span in STATES])[:, None] >= _UNIT_SPANS
        return run_network("state", self.weights, inputs, wired_in, wired_out)

    def state(self, use: str, span: int) -> np.ndarray:
        """A fitted summary of the sites, genes and marks within `span`, one for each of the `STATES`."""
        return self._states[STATES.index((use, span))]
