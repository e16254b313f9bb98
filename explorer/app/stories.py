"""What the page says of a view in plain words."""

from explorer.app.html import render
from explorer.plots.scene import Scene
from explorer.samples.registry import Locus


def locus_in_view(scene: Scene) -> str | None:
    """The name of the registry's locus that the window overlaps, however the visitor got there."""
    catalog, sample, window = scene.study.catalog, scene.study.sample, scene.study.region

    def overlaps(locus: Locus) -> bool:
        if catalog.entry(locus.sample).assembly != sample.entry.assembly:
            return False
        # A locus may be a gene of its own sample, which this one need not know.
        region = sample.assembly.parse(locus.region) or catalog.sample(locus.sample).window(locus.region)
        return region.chrom == window.chrom and region.start < window.end and window.start < region.end

    names = [name for name, locus in catalog.registry.loci.items() if overlaps(locus)]
    return max(names, key=lambda name: name.lower() == (scene.view.locus or "").lower(), default=None)


def summary(scene: Scene) -> str:
    """What the prediction is made from, and whether it is a fair test."""
    study, recipe, design = scene.study, scene.study.model.recipe, scene.study.model.card.design
    chrom, note = study.region.chrom, "" if study.sample.simulated else study.sample.entry.note
    if recipe.copies_a_map:
        return f"The prediction is a copy of another sample's measured map of {chrom}. {note}"
    read = {feature.track for feature in study.model.features.features} - {"distance"}
    inputs = ["CTCF sites" if study.sample.entry.ctcf else "accessible CTCF motifs"] if read else ["distance alone"]
    if design.expression:
        inputs.append("gene activity")
    elif design.genes:
        inputs.append("gene positions")
    if design.marks:
        inputs.append(design.marks[0] if len(design.marks) == 1 else f"{len(design.marks)} other tracks")
    if lent := [loan.lender.label for loan in study.store.loans(study.sample, chrom)] if study.borrows else []:
        inputs.append(f"other samples' measured maps ({', '.join(lent)})")
    if study.anchored:
        inputs.append("the measured wild-type map")
    listed = " and ".join(filter(None, [", ".join(inputs[:-1]), inputs[-1]]))
    seen = "never saw" if study.held_out else "was trained on"
    whose = "this sample's" if lent else "the"
    return f"Predicted from {listed}, by a model that {seen} {whose} map of {chrom}. {note}"


def story(scene: Scene) -> str:
    """A locus's own words, while its pair is in view and explained, and no walkthrough tells another story."""
    name, view, window = locus_in_view(scene), scene.view, scene.study.region
    locus = scene.study.catalog.locus(name) if name else None
    if view.walkthrough or not (locus and locus.pair and view.pair == locus.pair):
        return ""
    if not all(window.start <= at < window.end for at in locus.pair):
        return ""
    return render("story", scene, story=locus.story, known=known_edits(scene))


def known_edits(scene: Scene) -> dict[str, tuple[str, str]]:
    """The edits on offer here, as they are written, each with a label and a description."""
    study, name = scene.study, locus_in_view(scene)
    offered = {
        text: (text, edit.description)
        for text, edit in study.catalog.named_edits(study.sample).items()
        if study.catalog.edit(study.sample, text).regions[0].chrom == study.region.chrom
    }
    own = study.catalog.locus(name).edits if name else {}
    return {text: (label, "") for label, text in own.items()} | offered
