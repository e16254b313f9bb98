"""What a visitor is looking at, as one value. Links, undo, walkthroughs and figures all use it."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Annotated, Any, Literal, Self
from urllib.parse import parse_qs, urlencode

from pydantic import BaseModel, ConfigDict, Field, StringConstraints

from explorer.errors import InputError
from explorer.formats.schema import validated
from explorer.formats.text import read_text
from explorer.genome.region import Region
from explorer.genome.variants import MAX_EDITS

Text = Annotated[str, StringConstraints(max_length=300)]
EditText = Annotated[str, StringConstraints(max_length=5000)]  # a chain of junctions is long
Position = Annotated[int, Field(ge=0, lt=2**40)]
MapKind = Literal[
    "auto", "measured", "predicted", "edited", "mutant", "change", "measured-change", "error",
    "other-measured", "other-predicted", "contribution", "usage",
]  # fmt: skip
Profile = Literal["none", "insulation", "4c", "significance", "scan-map", "scan-pair"]
Tab = Literal["pair", "edit", "biclusters", "accuracy"]
Section = Literal["scores", "calls", "splits", "samples", "features"]
SIDES = ("left", "right")
_LISTS = ("edits", "off", "pair", "pair_chroms", "along", "overlays")


class View(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", coerce_numbers_to_str=True)

    format: Literal[1] = Field(default=1, description="The version of this format.")
    locus: Text | None = Field(default=None, description="A locus, which supplies the sample and region if not given.")
    sample: Text | None = Field(default=None, description="The name of a sample.")
    region: Text | None = Field(default=None, description="The window: a range, a chromosome or a gene.")
    model: Text = Field(default="default", description="The name of a model, or of a recipe to train.")
    reach: Position | None = Field(default=None, description="The longest distance to predict, in base pairs.")
    resolution: Position | None = Field(default=None, description="The prediction's bin size, in base pairs.")

    edits: tuple[EditText, ...] = Field(
        default=(), max_length=MAX_EDITS, description="Written or named edits, in order."
    )
    off: tuple[int, ...] = Field(
        default=(), max_length=MAX_EDITS, description="The edits that are switched off, from 0."
    )
    anchor: bool = Field(default=False, description="Whether edits are also predicted from the measured wild type.")
    pair: tuple[Position, Position] | None = Field(default=None, description="The two positions to explain.")
    pair_chroms: tuple[Text, Text] | None = Field(default=None, description="Their chromosomes, if not the window's.")
    feature: Text | None = Field(default=None, description="The feature whose stretch is lit on the tracks.")

    left: MapKind = Field(default="auto", description="What the left or upper map shows.")
    right: MapKind = Field(default="auto", description="What the right or lower map shows.")
    other: Text | None = Field(default=None, description="The sample to compare with.")
    scale: Literal["counts", "ratio"] = Field(default="counts", description="Contacts, or observed over expected.")
    frame: Literal["reference", "edited"] = Field(default="reference", description="Whose coordinates the axes have.")
    derivative: Position = Field(default=0, description="Which edited chromosome that frame shows, from 0.")
    along: tuple[Position, Position] | None = Field(default=None, description="The part of it in view, once zoomed.")
    layout: Literal["squares", "triangles"] = Field(default="squares", description="The shape of the maps.")
    overlays: tuple[Text, ...] = Field(default=(), max_length=20, description="The calls and lists drawn on the maps.")
    caller: Literal["fithic", "binomial"] = Field(default="fithic", description="The test for interactions.")
    mark: Text | None = Field(default=None, description="The track that is drawn under the genes.")
    profile: Profile = Field(default="none", description="What the lowest lane shows.")
    viewpoint: Text | None = Field(
        default=None, description="The gene or position that 4C and significance start from."
    )
    gene: Text | None = Field(default=None, description="A gene that is always labelled, as after a search.")
    play: bool = Field(default=False, description="Whether the illustration of loop extrusion runs.")
    tile: Position | None = Field(default=None, description="Scan deletions of this size instead of CTCF sites.")

    clusters: int = Field(default=5, description="How many biclusters to look for, from 2 to 10.")
    share: float = Field(default=0.05, allow_inf_nan=False, description="The share of the pairs to cluster.")
    feature_pairs: bool = Field(default=True, description="Whether to count pairs of features, or single ones.")
    whole_chromosome: bool = Field(default=False, description="Whether to cluster the chromosome, or the window.")
    cluster: Position | None = Field(default=None, description="The bicluster that is lit on the maps, from 0.")

    tab: Tab = Field(default="pair", description="The open tab. A link with edits and no tab opens on Edit.")
    section: Section = Field(default="scores", description="The open part of the Accuracy tab.")
    quick_splits: bool = Field(default=False, description="Whether Splits tries a small model, and not the view's.")
    scored: Text | None = Field(default=None, description="Score only this list of pairs.")
    tree: Position = Field(default=1, description="The tree that is shown step by step, from 1.")
    walkthrough: Text | None = Field(default=None, description="The name of the open walkthrough.")
    step: Position = Field(default=1, description="Its step, from 1.")

    @property
    def active_edits(self) -> list[str]:
        return [edit for index, edit in enumerate(self.edits) if index not in self.off]

    def but(self, **changes: Any) -> Self:
        return validated(type(self), self.model_dump() | changes, "The view")

    def with_pair(self, one: Region, other: Region) -> Self:
        low, high = sorted((one, other))
        is_here = low.chrom == high.chrom == (self.region or "").rpartition(":")[0]
        return self.but(pair=(low.start, high.start), pair_chroms=None if is_here else (low.chrom, high.chrom))

    def without_edit(self, index: int) -> Self:
        off = [other - (other > index) for other in self.off if other != index]
        return self.but(edits=self.edits[:index] + self.edits[index + 1 :], off=off)

    def query(self) -> str:
        fields = {"format": self.format} | self.model_dump(exclude_defaults=True)
        if self.edits:
            fields["tab"] = self.tab
        return "?" + urlencode(fields, doseq=True, safe=":,")

    @classmethod
    def from_query(cls, query: Mapping[str, Sequence[str]]) -> Self:
        """Parameters that are not the view's, such as a mail program's trackers, are ignored."""
        fields: dict[str, object] = {
            name: list(values) if name in _LISTS else values[-1]
            for name, values in query.items()
            if name in cls.model_fields
        }
        if fields.get("format") == "1":
            del fields["format"]
        if "edits" in fields:
            fields.setdefault("tab", "edit")
        return validated(cls, fields, "The link")

    @classmethod
    def from_link(cls, link: str) -> Self:
        return cls.from_query(parse_qs(link.partition("?")[2]))

    def to_json(self) -> str:
        return json.dumps({"format": self.format} | self.model_dump(exclude_defaults=True), indent=1) + "\n"

    @classmethod
    def load(cls, path: str | Path) -> Self:
        try:
            return validated(cls, json.loads(read_text(Path(path))), path)
        except json.JSONDecodeError as error:
            raise InputError(f"{path} is not a saved view: {error}.") from None
