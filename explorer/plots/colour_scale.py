"""How a map's values become colours."""

from dataclasses import dataclass
from math import log

from explorer.plots.shapes import RATIO_COLOURS

_MOST_TICKS = 4
_LONG_NUMBER = 1000


@dataclass(frozen=True)
class ColourScale:
    """Logarithmic from `low` to `high`."""

    title: str
    colours: tuple[str, ...]
    low: float
    high: float

    def share(self, value: float) -> float:
        """How far along the scale a value lies."""
        return log(value / self.low, self.high / self.low)

    @property
    def ticks(self) -> list[float]:
        if self.colours == RATIO_COLOURS and self.low < 1 < self.high:
            return [self.low**0.5, 1, self.high**0.5]
        return round_numbers(self.low, self.high, _MOST_TICKS if self.high < _LONG_NUMBER else _MOST_TICKS - 1)


def round_numbers(low: float, high: float, most: int = _MOST_TICKS) -> list[float]:
    """A few for a logarithmic axis."""
    for steps in ((1, 1.5, 2, 3, 5, 7), (1, 2, 5), (1, 3), (1,)):
        ticks = [tick for power in range(-9, 10) for step in steps if low <= (tick := step * 10.0**power) <= high]
        if len(ticks) <= most:
            return ticks or [low, high]
    return ticks[:: -(-len(ticks) // most)]
