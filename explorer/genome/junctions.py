"""Work out the chromosomes that a set of junctions makes, by walking from each telomere."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from explorer.genome.path import Path, Segment

_UNKNOWN_DNA = 5_000_000  # more than any model reads, so that a broken end does not pass for a telomere
_REPEATED_AT_A_BREAK = 200  # repair often copies a few bases to both sides of a translocation


class End(NamedTuple):
    """A way out of a path: at this offset, for a walker who heads right (+1) or left (-1)."""

    path: int
    offset: int
    heading: int


Joint = tuple[End, End | None]


@dataclass
class _Walks:
    paths: Sequence[Path]
    joints: Sequence[Joint]
    exits: dict[End, End | None] = field(init=False)
    telomeres: list[End] = field(init=False)
    made: list[Path] = field(default_factory=list)
    length: int = 0
    exchanged: int = 0  # how many end on another chromosome than they began on

    def __post_init__(self) -> None:
        self.exits = dict(self.joints) | {other: one for one, other in self.joints if other}
        touched = dict.fromkeys(end.path for end in self.exits)
        self.telomeres = [self._telomere(path, heading) for heading in (-1, 1) for path in touched]

    def _telomere(self, path: int, heading: int) -> End:
        return End(path, self.paths[path].length if heading > 0 else 0, heading)

    def run(self, first: int) -> "_Walks":
        self.telomeres.insert(0, self.telomeres.pop(first))
        while self.telomeres:
            self._walk(self.telomeres.pop(0))
        return self

    def _walk(self, start: End) -> None:
        parts: list[Path] = []
        entry: End | None = start
        came_from = None
        while entry:
            leaving = self._next_exit(entry, came_from)
            piece = self.paths[entry.path].between(*sorted((entry.offset, leaving.offset)))
            parts.append(piece if leaving.heading > 0 else piece.reversed())
            self.length += piece.length
            if leaving in self.telomeres and leaving not in self.exits:
                self.telomeres.remove(leaving)
                self.exchanged += leaving.path != start.path
                break
            came_from, entry = leaving, self.exits.pop(leaving, None)
            if entry:
                del self.exits[entry]
        else:
            parts.append(Path((Segment.of_new_dna(_UNKNOWN_DNA, self.paths[start.path].segments[0].source),)))
        self.made.append(Path.of(*parts))

    def _next_exit(self, entry: End, came_from: End | None) -> End:
        """The next unused junction, else the telomere. If another path has taken that, the next break."""
        heading = -entry.heading

        def away(end: End) -> int:
            return (end.offset - entry.offset) * heading if end.path == entry.path else 0

        def leads_straight_back(end: End) -> bool:
            target = self.exits[end]
            return away(end) < _REPEATED_AT_A_BREAK and bool(
                target and came_from and target.path == came_from.path != entry.path
            )

        def ends_a_repeated_flank(end: End) -> bool:
            """An inversion may leave the DNA at its ends on both sides. Its second junction is then met twice."""
            target = self.exits[end]
            if (
                len(self.joints) != 2
                or not (target and came_from)
                or len({one.path for one in (end, target, came_from)}) > 1
            ):
                return False
            flanks = away(end), max(away(target) - away(came_from), 0)
            return target.heading == heading != came_from.heading and sum(flanks) + max(flanks) < away(target)

        ahead = [end for end in self.exits if away(end) > 0 and end.heading == heading]
        ahead = [end for end in ahead if not (leads_straight_back(end) or ends_a_repeated_flank(end))]
        telomere = self._telomere(entry.path, heading)
        if not (ahead or telomere in self.telomeres):
            ahead = [end._replace(heading=heading) for joint in self.joints for end in joint if end and away(end) > 0]
        return min(ahead, key=away, default=telomere)


def rejoined(paths: Sequence[Path], joints: Sequence[Joint]) -> list[Path] | None:
    """Of the ways to use every junction, the one with the least DNA and the fewest exchanges. None if there is none.

    DNA that no walk passes is lost. A piece whose junction is not given ends in unknown DNA.
    """
    touched = {end.path for joint in joints for end in joint if end}
    tries = (_Walks(paths, joints).run(first) for first in range(2 * len(touched)))
    best = min(tries, key=lambda walks: (len(walks.exits), walks.length, walks.exchanged))
    if best.exits:
        return None
    return [path for index, path in enumerate(paths) if index not in touched] + [path.oriented() for path in best.made]
