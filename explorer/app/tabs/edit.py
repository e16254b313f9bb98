"""The Edit tab: what can be done to the selection, the list of edits, and their effect."""

from contextlib import suppress
from functools import partial

from explorer.app.html import render
from explorer.app.session import Selection
from explorer.app.stories import known_edits
from explorer.app.tabs.content import Content
from explorer.errors import InputError
from explorer.plots.diagram import diagram
from explorer.plots.profile_lane import scan_effect, scan_of
from explorer.plots.scene import Scene

_RANKED_EDITS = 8


def content(scene: Scene, selection: Selection | None, wait: bool = False) -> Content:
    """A scan, and the comparison with random variants, can take seconds, so the rest is shown first."""
    study = scene.study
    is_compared = wait or not study.edits or study.verdict.has_percentile_ready
    is_scanned = wait or not scene.awaits_scan
    text = render(
        "edit",
        scene,
        selection=selection,
        known=known_edits(scene),
        listed=[_described(scene, text) for text in scene.view.edits],
        ranked=_ranked(scene) if is_scanned else [],
        is_compared=is_compared,
        **_effect(scene) if study.edits else {},
    )
    return Content(text, then=None if is_compared and is_scanned else partial(content, scene, selection, True))


def _effect(scene: Scene) -> dict[str, object]:
    study, verdict, usual = scene.study, scene.study.verdict, scene.study.wild_type.notes()
    genes, peers = verdict.genes, {peer.name: peer for peer in study.catalog.peers(study.sample)}
    other = peers.get(scene.view.other or "")
    gives_the_score = (genes.index == 0) & (genes.score > 0)
    is_listed = genes.index.isin(verdict.notable_genes.index) | genes.gene.isin(study.catalog.landmarks)
    return {
        "notes": [note for note in study.notes() if note not in usual],
        "diagram": diagram(study.contacts),
        "verdict": verdict,
        "genes": genes[is_listed | gives_the_score],
        "peers": {name: peer.label for name, peer in peers.items()},
        "compared": verdict.beside([other]) if other and not study.model.recipe.copies_a_map else None,
        "ectopic": scene.ectopic_agreement() if study.mutant else {},
    }


def _ranked(scene: Scene) -> list[tuple[str, str, str]]:
    """The scan's largest effects: each edit, its description and its effect."""
    if not (scene.view.profile == "scan-map" or (scene.view.profile == "scan-pair" and scene.pair)):
        return []
    with suppress(InputError):  # the lane says why
        rows = scan_of(scene).sort_values("effect", key=abs, ascending=False).head(_RANKED_EDITS)
        return [(row.edit, _described(scene, row.edit), scan_effect(scene, row.effect)) for row in rows.itertuples()]
    return []


def _described(scene: Scene, text: str) -> str:
    with suppress(InputError):  # an edit that is switched off need not make sense
        description = scene.study.catalog.edit(scene.study.sample, text).describe()
        return description if ":" in text else f"{text}: {description}"
    return text
