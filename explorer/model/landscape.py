"""The profiles behind the default recipe's features: barriers to loop extrusion, simulated loops and activity.

Everything is defined in base pairs, so one model serves all bin sizes. The constants were chosen by leaving
out one training chromosome at a time.
"""

import numpy as np

from explorer.genome.tracks import Signal
from explorer.lazy import lazy
from explorer.model import loops
from explorer.model.features import Frame, taper

ANCHOR = 30_000
UNIT = 25_000  # densities are per 25 kb
PROMOTER_SPAN = 2000
_STALL, _PROCESSIVITY = 10.0, 900_000
_LOOP_BLUR, _CROWDING_SPAN, _ENCLOSED_SPAN = 120_000, 400_000, 200_000
LOOP_FLANK = _CROWDING_SPAN + _LOOP_BLUR + PROMOTER_SPAN
_SHARE_IF_UNORIENTED, _SHARE_IF_FACING_AWAY, _PROMOTER_BARRIER = 0.12, 0.02, 0.05


class Landscape(Frame):
    """The profiles that the features read."""

    @lazy
    def per_unit(self) -> float:
        return UNIT / self.bin_size

    @lazy
    def _genes(self) -> tuple[np.ndarray, Signal, np.ndarray]:
        """Of the measured genes: promoters, bodies with activity from 0 to 1, and how far above typical they are."""
        genes = self.tracks.genes.overlapping(
            self.bins.start * self.bin_size - PROMOTER_SPAN, self.bins.stop * self.bin_size + PROMOTER_SPAN
        )
        genes = genes[np.isfinite(genes.expression)]
        doublings = np.log2(np.maximum(genes.expression / self.tracks.typical_expression, 1e-9))
        return (
            genes.promoter,
            Signal(genes.start, genes.end, np.clip((doublings + 4) / 5, 0, 1)),
            np.clip(doublings / 3, 0, 1),
        )

    @lazy
    def barriers(self) -> dict[int, np.ndarray]:
        """By strand: how strongly each bin holds an extruder that the site points at."""
        sites = self.tracks.sites.within(self.bins.start * self.bin_size, self.bins.stop * self.bin_size)
        promoter, bodies, _ = self._genes
        active = np.sort(promoter[bodies.value > 0])
        at_promoter = np.searchsorted(active, sites.position + PROMOTER_SPAN) > np.searchsorted(
            active, sites.position - PROMOTER_SPAN
        )
        motif = np.where(sites.strand != 0, np.maximum(sites.forward_motif, sites.reverse_motif) - 0.5, 0)
        strength = sites.strength**1.5 * np.exp(0.7 * motif - 0.5 * at_promoter)
        shares = np.array([_SHARE_IF_FACING_AWAY, _SHARE_IF_UNORIENTED, 1])
        transcription = _PROMOTER_BARRIER * self.total(promoter, bodies.value)
        return {
            strand: self.total(sites.position, strength * shares[sites.strand * strand + 1]) + transcription
            for strand in (1, -1)
        }

    @lazy
    def barrier_density(self) -> np.ndarray:
        return (self.barriers[1] + self.barriers[-1]) * self.per_unit

    @lazy
    def _profiles(self) -> dict[str, np.ndarray]:
        promoter, bodies, excess = self._genes
        promoters = self.total(promoter, bodies.value) * self.per_unit
        genes = 0.4 * promoters + 0.4 * np.minimum(bodies.binned(self.bins, self.bin_size), 1)
        sites = self.total(self.tracks.sites.position, np.ones(len(self.tracks.sites))) * self.per_unit
        silent = self.total(promoter, 1 - bodies.value) * self.per_unit
        strong = self.total(promoter, excess) * self.per_unit
        return {
            "promoters": promoters,
            "strong_promoters": strong,
            "genes": genes,
            "activity": genes + 0.6 * sites,
            "silent_genes": silent,
        }

    def profile(self, name: str) -> np.ndarray:
        if name not in self._profiles:
            signal = self.tracks.signal(name).clipped(self.bins.start * self.bin_size, self.bins.stop * self.bin_size)
            saturating = Signal(signal.start, signal.end, signal.value / (1 + signal.value))
            self._profiles[name] = saturating.binned(self.bins, self.bin_size)
        return self._profiles[name]

    def level(self, name: str, span: int) -> np.ndarray:
        return np.sqrt(self.blur(self.profile(name), span) + np.float32(0.01))

    def sites_beside(self, strand: int, span: int, towards: int) -> np.ndarray:
        return np.log(self.blur(self.barriers[strand] * self.per_unit, span, towards) + np.float32(0.01))

    def depth(self, span: int) -> np.ndarray:
        """Near 1 where the sites on both sides point at a bin, and near -1 at a boundary, where they point away."""
        facing, away = (
            sum(self.blur(self.barriers[-sign * side] * self.per_unit, span, side) for side in (-1, 1))
            for sign in (1, -1)
        )
        return np.asarray((facing - away) / (facing + away + np.float32(6 * UNIT / span)))

    @lazy
    def _diagonals(self) -> int:
        return max(self.width, _CROWDING_SPAN // self.bin_size) + 1

    @lazy
    def speeds(self) -> list[np.ndarray]:
        """Of an extruder's left end and of its right end."""
        return [(1 / (1 + _STALL * self.per_unit * self.barriers[strand])).astype(np.float32) for strand in (1, -1)]

    @lazy
    def occupancy(self) -> np.ndarray:
        left, right = self.speeds
        spare = len(taper(_LOOP_BLUR, self.bin_size))
        return loops.occupancy(left, right, self.bin_size / _PROCESSIVITY, self._diagonals + spare)

    def _blurred_loops(self, span: int) -> np.ndarray:
        return loops.blurred(self.occupancy, taper(span, self.bin_size).astype(np.float32), self._diagonals)

    @lazy
    def loops_near(self) -> np.ndarray:
        return self._blurred_loops(_LOOP_BLUR)

    @property
    def loops_at(self) -> np.ndarray:
        return self._blurred_loops(ANCHOR)

    @property
    def loops_inside(self) -> np.ndarray:
        return loops.enclosed(self.occupancy, np.exp(-self.bin_size / _ENCLOSED_SPAN), self._diagonals)

    @lazy
    def crowding(self) -> np.ndarray:
        """How much of a bin's contact its local loops take. Balancing a map removes that from its other pairs."""
        weights = 1 / (np.arange(1, _CROWDING_SPAN // self.bin_size + 1) * self.bin_size + UNIT)
        total = np.full(len(self.bins), 1e-3, np.float32)
        for apart, weight in enumerate((weights / weights.sum() / 2).tolist(), 1):
            contact = weight * np.sqrt(self.loops_near[apart, :-apart])
            total[:-apart] += contact
            total[apart:] += contact
        return np.log(total)
