"""The Edit tab: what can be done to the selection, the list of edits, and their effect."""

from contextlib import suppress
from typing import Any

from explorer.analysis.ectopic import ectopic_agreement
from explorer.app.html import render
from explorer.app.session import Selection
from explorer.app.tabs.content import Content
from explorer.errors import InputError
from explorer.plots.diagram import diagram
from explorer.plots.scene import Scene

_GENES_EACH_WAY = 5
_NOTABLE_LOG2_CHANGE = 0.03


def content(scene: Scene, selection: Selection | None) -> Content:
    study, view = scene.study, scene.view
    named = {
        name: edit
        for name, edit in study.catalog.named_edits(study.sample).items()
        if study.catalog.edit(study.sample, name).regions[0].chrom == study.region.chrom
    }
    effect: dict[str, Any] = {"genes": None, "ectopic": {}, "deleted": [], "has_enhancers": False, "diagram": []}
    if study.edits:
        table, effect["diagram"] = study.gene_changes(), diagram(study.contacts)
        gains, losses = (table[sign * table.log2_change > _NOTABLE_LOG2_CHANGE] for sign in (1, -1))
        genes = table.loc[[*gains.index[:_GENES_EACH_WAY], *losses.index[-_GENES_EACH_WAY:]]]
        effect |= {"genes": genes, "deleted": list(table.gene[table.deleted]), "has_enhancers": len(table) > 0}
        if study.truth:
            effect["ectopic"] = ectopic_agreement(study)
    listed = [_described(scene, text) for text in view.edits]
    return Content(render("edit", scene, selection=selection, named=named, listed=listed, **effect))


def _described(scene: Scene, text: str) -> str:
    with suppress(InputError):  # an edit that is switched off need not make sense
        description = scene.study.catalog.edit(scene.study.sample, text).describe()
        return description if ":" in text else f"{text}: {description}"
    return text
