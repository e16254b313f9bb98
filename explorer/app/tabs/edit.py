"""The Edit tab: what can be done to the selection, the list of edits, and their effect."""

from contextlib import suppress
from typing import Any

from explorer.app.html import render
from explorer.app.session import Selection
from explorer.app.stories import known_edits
from explorer.app.tabs.content import Content
from explorer.errors import InputError
from explorer.plots.diagram import diagram
from explorer.plots.profile_lane import scan_effect, scan_of
from explorer.plots.scene import Scene

_GENES_EACH_WAY, _RANKED_EDITS = 5, 8
_NOTABLE_LOG2_CHANGE = 0.03


def content(scene: Scene, selection: Selection | None) -> Content:
    study, view = scene.study, scene.view
    effect: dict[str, Any] = {"genes": None, "ectopic": {}, "deleted": [], "has_enhancers": False, "diagram": []}
    if study.edits:
        table, effect["diagram"] = study.gene_changes(), diagram(study.contacts)
        gains, losses = (table[sign * table.log2_change > _NOTABLE_LOG2_CHANGE] for sign in (1, -1))
        landmarks = table.index[table.gene.isin(study.catalog.landmarks) & ~table.deleted]
        genes = table.loc[sorted({*gains.index[:_GENES_EACH_WAY], *losses.index[-_GENES_EACH_WAY:], *landmarks})]
        effect |= {"genes": genes, "deleted": list(table.gene[table.deleted]), "has_enhancers": len(table) > 0}
        if study.mutant:
            effect["ectopic"] = scene.ectopic_agreement()
        usual = study.wild_type.notes()
        effect["notes"] = [note for note in study.notes() if note not in usual]
    listed = [_described(scene, text) for text in view.edits]
    return Content(
        render(
            "edit", scene, selection=selection, known=known_edits(scene), listed=listed, ranked=_ranked(scene), **effect
        )
    )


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
