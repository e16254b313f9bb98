"""The sentence that says what happens to the most suspect gene."""

from collections.abc import Sequence
from typing import Any

from explorer.verdict.effects import Effects
from explorer.verdict.links import Link
from explorer.verdict.ranking import NOTABLE_CHANGE, NOTABLE_SCORE

_SENSITIVE = 0.86  # from here on, Collins 2022 calls a gene haploinsufficient


def what_happens(gene: Any, links: Sequence[Link], effects: Effects) -> str:
    """`gene` is the first row of the table, or None."""
    if gene is None or gene.score < NOTABLE_SCORE:
        changed = (effects.columns["change"] >= NOTABLE_CHANGE).any()
        return f"No gene stands out{': those that change are not likely to mind much' if changed else ''}."
    reasons = ["is sensitive to dosage"] * int(gene.sensitivity >= _SENSITIVE)
    where = "on one copy " if any(not one.haplotype.changed for one in effects.haplotypes) else ""
    return f"{gene.gene} stands out: it {' and '.join([*reasons, where + _change(gene, links)])}."


def _change(gene: Any, links: Sequence[Link]) -> str:
    gained, lost = ([link for link in links if link.change * sign > 0] for sign in (1, -1))
    match gene.mechanism:
        case "deleted":
            return "loses its promoter" if gene.change > 0.99 else "loses part of its promoter"
        case "broken":
            return "is broken by a junction"
        case "extra copy":
            return "gains a copy" if gene.change < 0.51 else "gains copies"
        case "turned down" | "turned up":
            return f"is {gene.mechanism} by the edit itself"
        case "loses enhancers":
            return f"loses enhancers that gave {gene.lost:.0%} of its contact" + _most(lost)
    boundary = gained[0].boundary if gained else None
    gone = f", once the CTCF sites at {boundary.middle / 1e6:.2f} Mb no longer lie between them" if boundary else ""
    return f"adopts enhancers that add {gene.adopted / (1 - gene.adopted):,.0%} to its contact" + _most(gained) + gone


def _most(links: Sequence[Link]) -> str:
    if not links:
        return ""
    return f", chiefly {links[0].name or f'the one at {links[0]}'}"
