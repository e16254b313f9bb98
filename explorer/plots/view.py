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
SIDES = ("left", "right")
_LISTS = ("edits", "off", "pair", "pair_chroms", "along", "overlays")


class View(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", coerce_numbers_to_str=True)

    format: Literal[1] = 1
    locus: Text | None = None  # supplies the sample and region where those are not given
    sample: Text | None = None
    region: Text | None = None
    model: Text = "default"
    reach: Position | None = None
    resolution: Position | None = None

    edits: tuple[EditText, ...] = Field(default=(), max_length=MAX_EDITS)
    off: tuple[int, ...] = Field(default=(), max_length=MAX_EDITS)  # which edits are switched off
    anchor: bool = False
    pair: tuple[Position, Position] | None = None
    pair_chroms: tuple[Text, Text] | None = None  # where an end of the pair is not on the window's chromosome
    feature: Text | None = None

    left: MapKind = "auto"
    right: MapKind = "auto"
    other: Text | None = None  # the sample to compare with
    scale: Literal["counts", "ratio"] = "counts"
    frame: Literal["reference", "edited"] = "reference"
    derivative: Position = 0  # which edited chromosome that frame shows
    along: tuple[Position, Position] | None = None  # the part of it in view, once zoomed
    layout: Literal["squares", "triangles"] = "squares"
    overlays: tuple[Text, ...] = Field(default=(), max_length=20)
    caller: Literal["fithic", "binomial"] = "fithic"
    mark: Text | None = None
    profile: Profile = "none"
    viewpoint: Text | None = None
    gene: Text | None = None  # the gene that was searched for
    play: bool = False
    tile: Position | None = None  # scan deletions of this size instead of CTCF sites

    clusters: int = 5
    share: float = Field(default=0.05, allow_inf_nan=False)
    feature_pairs: bool = True
    whole_chromosome: bool = False
    cluster: Position | None = None

    tab: Tab = "pair"
    section: Literal["scores", "calls", "splits", "samples", "features"] = "scores"
    scored: Text | None = None  # score only this list of pairs
    tree: Position = 1
    walkthrough: Text | None = None
    step: Position = 1

    @property
    def active_edits(self) -> list[str]:
        return [edit for index, edit in enumerate(self.edits) if index not in self.off]

    def but(self, **changes: Any) -> Self:
        return validated(type(self), self.model_dump() | changes, "The view")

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
