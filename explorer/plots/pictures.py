"""The kinds of map that a scene can show. Each keeps its own sample's counts and its own bins."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING, cast

import numpy as np

from explorer.analysis.explain import painted
from explorer.errors import DownloadError, InputError
from explorer.genome.band import Band
from explorer.genome.curve import DistanceCurve
from explorer.genome.region import Region
from explorer.lazy import lazy
from explorer.memory_cache import cached
from explorer.plots.axis import Axis, looked_up
from explorer.plots.colour_scale import ColourScale
from explorer.plots.shapes import COUNT_COLOURS, RATIO_COLOURS, USAGE_COLOURS
from explorer.plots.view import MapKind
from explorer.samples.sample import Sample
from explorer.study import Study

if TYPE_CHECKING:
    from explorer.plots.scene import Scene

KINDS: dict[MapKind, str] = {
    "auto": "Automatic",
    "measured": "Measured",
    "predicted": "Predicted",
    "edited": "Predicted after the edits",
    "mutant": "Measured mutant",
    "change": "Predicted change",
    "measured-change": "Measured change",
    "error": "Predicted ÷ measured",
    "other-measured": "Other sample, measured",
    "other-predicted": "Other sample, predicted",
    "contribution": "Feature contribution",
    "usage": "Feature usage",
}
_AFTER_THE_EDITS = ("edited", "mutant", "change", "measured-change", "contribution", "usage")
_MEASURED, _PREDICTED = ("measured", "mutant", "other-measured"), ("predicted", "edited", "other-predicted")
_OVER_EXPECTED = ColourScale("observed ÷ expected", RATIO_COLOURS, 0.25, 4)
_FOLD_CHANGE = ColourScale("fold change", RATIO_COLOURS, 0.25, 4)
_MOST_NAMED_EDITS = 3


@dataclass(frozen=True, eq=False)
class Picture:
    kind: MapKind
    cache_key: Hashable
    title: str
    sample: Sample  # whose map and tracks it shows
    band: Band | None = None  # in the view's frame, as linear counts unless the kind is a ratio or a feature's
    scale: ColourScale = _FOLD_CHANGE
    expected: np.ndarray | None = None  # of a map of contacts, by diagonal
    absent: str = ""  # why there is no map

    @property
    def is_edited(self) -> bool:
        return self.kind in _AFTER_THE_EDITS

    @property
    def is_contact(self) -> bool:
        return self.kind in _MEASURED + _PREDICTED

    @lazy
    def shown(self) -> Band | None:
        """On the colour scale. Nothing is predicted within a bin, so that diagonal takes its usual value."""
        if not (band := self.band):
            return None
        if self.kind in _MEASURED:
            if self.scale != _OVER_EXPECTED:
                return band
            return band.over_expected(np.r_[band.diagonal_means()[0], cast(np.ndarray, self.expected)[1:]])
        values = band.values.copy()
        beside = np.isfinite(values[:, 1:2]).any(axis=1)
        present = (beside | np.r_[False, beside[:-1]]) & np.isnan(values[:, 0])
        values[present, 0] = float(self.kind != "usage") if self.expected is None else self.expected[0]
        band = band.with_values(values)
        return band.over_expected(self.expected) if self.scale == _OVER_EXPECTED else band


def picture_of(scene: "Scene", kind: MapKind) -> Picture:
    study, view = scene.study, scene.view
    # While all that a kind of map depends on stays the same, so do the map's pixels and its calls.
    source = study if kind in _AFTER_THE_EDITS or scene.along_edited else study.unedited
    feature = view.feature if kind in ("contribution", "usage") else None
    key = source.cache_key, kind, scene.along_edited and (view.derivative, scene.span), view.other, feature
    picture = Picture(kind, key, KINDS[kind], study.sample)
    try:
        picture = replace(picture, sample=scene.other) if kind.startswith("other") else picture
        title, band = _titled_band(scene, kind)
        picture = _coloured(scene, replace(picture, title=title, band=band), band)
    except DownloadError:
        raise
    except InputError as error:
        picture = replace(picture, absent=str(error))
    if picture.sample.simulated:
        return replace(picture, title="Simulated · " + picture.title.replace("Simulated ", ""))
    return picture


def _coloured(scene: "Scene", picture: Picture, band: Band) -> Picture:
    study, size = scene.study, band.bin_size
    if picture.kind == "usage":
        most = np.nanmax(band.values, initial=2)
        least = np.clip(np.nanmin(band.values, initial=most), 1, most - 1)
        return replace(picture, scale=ColourScale("tests by the trees", USAGE_COLOURS, float(least), float(most)))
    if picture.kind == "contribution":
        limit = max(float(np.exp(np.nanmax(abs(np.log(band.values)), initial=0))), 1.05)
        return replace(picture, scale=replace(_FOLD_CHANGE, low=1 / limit, high=limit))
    if not picture.is_contact:
        return picture
    curve = _usual_contact(scene, picture.sample)
    # From the distance curve, so that a colour means the same on both maps, and stays put while the genome is edited.
    distances = [min(study.region.length, study.model.reach), max(study.bin_size, study.region.length / 400)]
    far, near = curve.at(np.array(distances), size)
    counts = ColourScale("contacts", COUNT_COLOURS, float(far * 0.6), float(max(near, far * 2)))
    expected = curve.at(np.maximum(np.arange(band.width), 0.5) * size, size)
    return replace(picture, scale=counts if scene.view.scale == "counts" else _OVER_EXPECTED, expected=expected)


def _usual_contact(scene: "Scene", sample: Sample) -> DistanceCurve:
    study, chrom = scene.study, scene.study.region.chrom
    if sample is not study.sample:
        return sample.distance_curve(chrom) or study.in_sample(sample).predictor.curve
    # On a chromosome that holds nothing, the model's own decay is what is usual, and not that of real DNA.
    if chrom not in sample.chroms_with_sites and not study.measured:
        return _blank_curve(study.wild_type.varied(region=Region(chrom, 0, study.predictor.tracks.length)))
    return study.predictor.curve


@cached
def _blank_curve(whole: Study) -> DistanceCurve:
    middle = Region(whole.region.chrom, whole.region.middle, whole.region.middle + 1)
    band = whole.varied(region=whole.sample.assembly.around(middle, whole.model.reach // 2 + whole.bin_size)).predicted
    distances = np.arange(1, band.width) * band.bin_size
    return DistanceCurve(band.bin_size, tuple(distances.tolist()), tuple(band.diagonal_means()[1:].tolist()))


def _titled_band(scene: "Scene", kind: MapKind) -> tuple[str, Band]:
    study, matched = scene.study, scene.matched.study
    predicted = "Predicted (anchored)" if study.anchored else "Predicted"
    match kind:
        case "edited":
            return f"{predicted} · {_edit_names(scene)}", _edited(scene)
        case "predicted":
            name = "wild type" if study.edits else _credited(study.sample, _read_by_the_model(study))
            return f"{predicted} · {name}{_caveat(study)}", _wild_type(scene)
        case "measured":
            name, band = _measured(scene, study.sample)
            return f"Measured · {'wild type' if study.edits else name}", band
        case "other-measured":
            name, band = _measured(scene, scene.other)
            return f"Measured · {name}", band
        case "other-predicted":
            twin = study.in_sample(scene.other)
            return f"Predicted · {scene.other.label}{_caveat(twin)}", _framed(scene, twin.predicted)
        case "error":
            error = _ratio(matched.unedited.predicted, matched.comparable("The error"), _pseudocount(matched))
            return "Predicted ÷ measured", _framed(scene, error)
        case "change" | "mutant" | "measured-change" if not study.edits:
            raise InputError("Make an edit or switch one on, and its effect shows here.")
        case "change":
            return f"{predicted} ÷ wild type · {_edit_names(scene)}", _ratio(_edited(scene), _wild_type(scene))
        case "mutant" | "measured-change":
            if not matched.mutant:
                raise InputError("No mutant with exactly these edits was measured.")
            name, band = matched.mutant
            if kind == "mutant":
                return f"Measured · {name}", _framed(scene, band)
            change = _ratio(band, matched.comparable("The change"), _pseudocount(matched))
            return f"Measured ÷ wild type · {name}", _framed(scene, change)
    if not (feature := scene.feature):
        raise InputError("Choose a feature in the Pair tab.")
    band = _painted(study, feature.name, kind == "usage", scene.axis if scene.along_edited else None)
    return f"{kind.title()} of “{feature.label}”", band if kind == "usage" else band.with_values(np.exp(band.values))


def _caveat(study: Study) -> str:
    if study.held_out and study.borrows:
        return " · informed by other maps"
    return "" if study.held_out else " · a copied map" if study.model.recipe.copies_a_map else " · seen in training"


def _edit_names(scene: "Scene") -> str:
    labels = {
        text: label for locus in scene.study.catalog.registry.loci.values() for label, text in locus.edits.items()
    }
    names = [
        labels.get(text, edit.describe() if ":" in text else text)
        for text, edit in zip(scene.view.active_edits, scene.study.edits, strict=True)
    ]
    more = len(names) - _MOST_NAMED_EDITS
    return (" + ".join(names[:_MOST_NAMED_EDITS]) or "no edits yet") + (f" + {more} more" if more > 0 else "")


def _credited(sample: Sample, used: Iterable[str | None]) -> str:
    """The sample's label, naming only those of the user's files that went into a map."""
    return sample.entry.label_without(set(sample.entry.files()) - set(used)) or sample.name


def _read_by_the_model(study: Study) -> list[str | None]:
    entry, design = study.sample.entry, study.model.card.design
    files: list[str | None] = [entry.tracks.get(mark) for mark in design.marks]
    if any(feature.track != "distance" for feature in study.model.features.features):
        files += [*entry.peak_sets, entry.chain]
    if design.orientation:
        files += [*entry.motifs, entry.fasta]
    if design.expression:
        files += [entry.genes, entry.expression]
    elif design.genes:
        files.append(entry.genes)
    return files


def _measured(scene: "Scene", sample: Sample) -> tuple[str, Band]:
    region, name = scene.study.region, _credited(sample, sample.entry.map_files)
    if sample.awaited:
        raise InputError(f"The measured map of {region.chrom} has not been downloaded yet.")
    if not (band := sample.measured(region, scene.study.bin_size)):
        raise InputError(f"There is no measured map of {region.chrom} for {name}.")
    if not np.isfinite(band.values).any():
        raise InputError(f"The measured map has no data in {region}.")
    return name, _framed(scene, band, partial(sample.measured, bin_size=band.bin_size))


def _edited(scene: "Scene") -> Band:
    return _along(scene.study, scene.axis) if scene.along_edited else scene.study.predicted


def _wild_type(scene: "Scene") -> Band:
    study = scene.study
    return _framed(scene, study.unedited.predicted, lambda region: study.wild_type.varied(region=region).predicted)


def _framed(scene: "Scene", band: Band, elsewhere: Callable[[Region], Band | None] = lambda _: None) -> Band:
    """Along an edited chromosome, each pair shows the value of its two loci in the reference.

    `elsewhere` gives the same kind of map for the DNA in view that lies outside the window.
    """
    if not scene.along_edited:
        return band
    scene, bands = scene.with_bins(band.bin_size), [band]
    size, window = band.bin_size, scene.study.region
    for region in (one.region for one in scene.axis.shown if one.chrom and one.length > 2 * size):
        if region.chrom != window.chrom or region.start < window.start - size or region.end > window.end + size:
            bands += filter(None, [elsewhere(region)])
    along = scene.axis.band_of(scene.study.contacts.of(partial(looked_up, bands)))
    # Contacts are between two bins, so a measured map's main diagonal is carried over on its own.
    origin = scene.axis.path.to_reference(np.array(along.bins) * size + size // 2, band.chrom) // size
    return along.with_values(np.column_stack([band.at(origin, origin), along.values[:, 1:]]))


@cached
def _along(study: Study, axis: Axis) -> Band:
    return axis.band_of(study.contacts)


@cached
def _painted(study: Study, feature: str, count_uses: bool, axis: Axis | None) -> Band:
    contacts = painted(study, feature, count_uses)
    return axis.band_of(contacts) if axis else contacts.mean_in_reference()


def _pseudocount(study: Study) -> float:
    """Keeps ratios of measured pairs without reads finite, on whatever scale the map is."""
    return float(study.predictor.expected[-1]) / 2


def _ratio(top: Band, bottom: Band, pseudocount: float = 0) -> Band:
    """NaN wherever either is unknown, so a pair beyond the model's reach is never a gain or a loss."""
    return top.with_values((top.values + pseudocount) / (bottom.like(top).values + pseudocount))
