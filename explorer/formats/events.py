"""Join the calls that describe one event: a breakend and its mate, and the junctions that arose together."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import replace

from explorer.formats.calls import Call
from explorer.genome.region import Region
from explorer.genome.variants import Breakend, Junction, Junctions, Rearrangement, Variant, joined

_RECIPROCAL_WITHIN = 10_000  # repair loses or copies some DNA at each break
_HALF_AN_INVERSION = "one junction of an inversion, taken for all of it"


def join_events(calls: Sequence[Call]) -> list[Call]:
    """An event takes the place and the name of its first record."""
    joined_calls = dict(enumerate(calls))
    for groups, merge in ((_mates, _as_one_junction), (_events, _as_one_event), (_reciprocal, _as_one_event)):
        for first, *others in groups({index: call for index, call in joined_calls.items() if call.junction}):
            if others:
                members = [joined_calls[first], *map(joined_calls.pop, others)]
                records = tuple(name for call in members for name in call.records or [call.name])
                joined_calls[first] = replace(merge(members), name=members[0].name, records=records)
    return list(joined_calls.values())


def event_variant(junctions: Iterable[Junction]) -> Variant:
    distinct = list({frozenset(junction): junction for junction in junctions}.values())
    match sorted(sorted(end for end in junction if end) for junction in distinct):
        case [[one, other], [third, fourth]] if (
            one.chrom == other.chrom
            and one.side == other.side
            and [third, fourth] == [replace(end, side=-end.side) for end in (one, other)]
        ):
            return Rearrangement("inv", Region(one.chrom, one.position, other.position))
    return joined(distinct)


def _grouped(calls: dict[int, Call], key: Callable[[Call], Hashable]) -> list[list[int]]:
    groups = defaultdict(list)
    for index, call in calls.items():
        groups[key(call)].append(index)
    return [members for name, members in groups.items() if name]


def _mates(calls: dict[int, Call]) -> list[list[int]]:
    """By their names, or else by each being the other's far end."""
    waiting, pairs = dict[Hashable, int](), []
    for index, call in calls.items():
        assert call.junction
        own = (call.name, call.mate) if call.mate else call.junction
        if own[::-1] in waiting:
            pairs.append([waiting.pop(own[::-1]), index])
        else:
            waiting[own] = index
    return pairs


def _events(calls: dict[int, Call]) -> list[list[int]]:
    return _grouped(calls, lambda call: call.variant and call.event)


def _reciprocal(calls: dict[int, Call]) -> list[list[int]]:
    """Two junctions that join the two sides of the same two breaks, nearest first."""
    ends = {
        index: sorted((call.junction[0], call.junction[1]))
        for index, call in calls.items()
        if call.variant and call.junction and call.junction[1]
    }
    ends = {index: two for index, two in ends.items() if two[0].chrom != two[1].chrom or two[0].side == two[1].side}
    order, candidates = sorted(ends, key=ends.__getitem__), []
    for place, one in enumerate(order):
        for other in map(order.__getitem__, range(place + 1, len(order))):
            if _apart(ends[one][0], ends[other][0]) > _RECIPROCAL_WITHIN:
                break
            gap = max(map(_apart, ends[one], ends[other]))
            opposite = all(mine.side != its.side for mine, its in zip(ends[one], ends[other], strict=True))
            in_trans = {call.variant.homologue for call in (calls[one], calls[other]) if call.variant} == {1, 2}
            if opposite and not in_trans and gap <= min(_RECIPROCAL_WITHIN, _apart(*ends[one]) / 2):
                candidates.append((gap, sorted((one, other))))
    pairs, taken = [], set[int]()
    for _, pair in sorted(candidates):
        if taken.isdisjoint(pair):
            pairs.append(pair)
            taken.update(pair)
    return pairs


def _apart(one: Breakend, other: Breakend) -> float:
    return abs(one.position - other.position) if one.chrom == other.chrom else float("inf")


def _as_one_junction(mates: list[Call]) -> Call:
    """If either end is refused, so is the junction."""
    return next((call for call in mates if not call.variant), mates[0])


def _as_one_event(members: list[Call]) -> Call:
    variant = event_variant(call.junction for call in members if call.junction)
    homologue = next(filter(None, (call.variant.homologue for call in members if call.variant)), None)
    assumed = [one for one in members[0].assumed.split("; ") if one != _HALF_AN_INVERSION]
    kind = "BND" if isinstance(variant, Junctions) else members[0].kind
    variant = replace(variant, homologue=homologue)
    return replace(members[0], variant=variant, kind=kind, junction=None, assumed="; ".join(assumed))


def of_junction(call: Call, junction: Junction) -> Call:
    variant = joined([junction])
    is_half = isinstance(variant, Rearrangement) and variant.kind == "inv"
    return replace(call, variant=variant, junction=junction, assumed=_HALF_AN_INVERSION if is_half else "")
