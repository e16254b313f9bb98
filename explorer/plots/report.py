"""One self-contained page about a variant."""

import base64
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from explorer.address import DEFAULT_PAGE
from explorer.errors import InputError
from explorer.formats.files import atomic
from explorer.plots.diagram import diagram
from explorer.plots.figure import save_scene
from explorer.plots.html import templates
from explorer.plots.scene import Scene
from explorer.plots.style import Style
from explorer.plots.view import View
from explorer.samples.sample import Sample
from explorer.study import Study


def save_report(study: Study, path: str | Path, others: Sequence[Sample] = (), page: str = DEFAULT_PAGE) -> None:
    """Write the verdict on a study's edits as HTML. `others` are tissues to compare, and `page` is for the link."""
    if not study.edits:
        raise InputError("A report is about a variant. Make an edit first.")
    if Path(path).suffix.lower() not in (".html", ".htm"):
        raise InputError(f"A report is a web page. End the name of {path} in .html.")
    view = View().but(
        sample=study.sample.name,
        model=study.model_name,
        region=str(study.region),
        resolution=study.bin_size,
        edits=[str(edit) for edit in study.edits],
        anchor=study.anchored,
        left="predicted",
        right="edited",
        frame="edited" if study.chroms[1:] else "reference",
        tab="edit",
    )
    verdict = study.verdict
    if len(genes := verdict.notable_genes):
        view = view.but(gene=genes.gene.iloc[0])
        for link in verdict.enhancers(genes.gene.iloc[0], largest=1):
            derivative = Scene(view, study).derivative_with(link.promoter, link.point)
            view = view.with_pair(link.promoter, link.point).but(derivative=derivative)
    with TemporaryDirectory() as folder:
        save_scene(Scene(view, study), picture := Path(folder, "maps.png"), Style())
        text = (
            templates()
            .get_template("report.html")
            .render(
                study=study,
                verdict=verdict,
                record=study.record(),
                diagram=diagram(study.contacts),
                picture=base64.b64encode(picture.read_bytes()).decode(),
                compared=verdict.beside(others) if others else None,
                link=page + view.query(),
            )
        )
    with atomic(Path(path)) as scratch:
        scratch.write_text(text, encoding="utf-8")
