"""The walkthrough file format."""

import re
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any, Literal, Self

import numpy as np
from pydantic import Field, model_validator

from explorer.app.walkthroughs.facts import Fact
from explorer.errors import InputError
from explorer.formats.schema import Entry, read_yaml
from explorer.genome.region import format_length
from explorer.plots.scene import Scene
from explorer.plots.view import View

_PLACEHOLDER = re.compile(r"\{(\w+)(%?)\}")
_CONDITION = r"^([a-z_]\w*) ([<>]) ([a-z_]\w*|-?\d+(?:\.\d+)?)$"
_BUILT_IN = ("sample", "other", "resolution", "measured_resolution", "simulated")


class Claim(Entry):
    """A paragraph that depends on the data. `missing` stands in where a fact cannot be computed."""

    say: str = ""
    when: Annotated[str, Field(pattern=_CONDITION)] | None = None
    otherwise: str = ""
    missing: str = ""

    def names(self) -> set[str]:
        quoted = {name for name, _ in _PLACEHOLDER.findall(self.say + self.otherwise + self.missing)}
        return quoted | set(re.findall(r"[a-z_]\w*", self.when or ""))

    def text(self, facts: dict[str, float | str]) -> str:
        def written(match: re.Match[str]) -> str:
            value = facts[match[1]]
            if isinstance(value, str | int):
                return str(value)
            return f"{value:.0%}" if match[2] else f"{value:,.{int(value < 100) + int(value < 10)}f}"

        with suppress(KeyError):
            return _PLACEHOLDER.sub(written, self.say if self._holds(facts) else self.otherwise)
        with suppress(KeyError):
            return _PLACEHOLDER.sub(written, self.missing)
        return ""

    def _holds(self, facts: dict[str, Any]) -> bool:
        if not self.when:
            return True
        name, sign, limit = self.when.split()
        one, other = facts[name], facts[limit] if limit.isidentifier() else float(limit)
        return bool(one > other if sign == ">" else one < other)


class Step(Entry):
    title: str
    view: dict[str, Any] = {}
    facts: dict[str, Fact] = Field({}, max_length=30)
    text: list[str | Claim]
    choices: list[str] = []  # asks for a guess, which the next step answers

    @property
    def claims(self) -> list[Claim]:
        return [Claim(say=part) if isinstance(part, str) else part for part in self.text]

    @model_validator(mode="after")
    def _quotes_only_its_facts(self) -> Self:
        if strangers := set().union(*(claim.names() for claim in self.claims)) - {*self.facts, *_BUILT_IN}:
            raise ValueError(f"the text uses '{min(strangers)}', which is not among the step's facts")
        return self

    def paragraphs(self, scene: Scene) -> list[str]:
        sample = scene.study.sample
        facts: dict[str, float | str] = {
            "sample": sample.label,
            "resolution": format_length(scene.study.bin_size),
            "measured_resolution": format_length(scene.matched.study.bin_size),
            "simulated": int(sample.simulated),
        }
        with suppress(InputError):
            facts["other"] = scene.other.label
        for name, fact in self.facts.items():
            with suppress(InputError):
                if isinstance(value := fact.of(scene), str) or np.isfinite(value):
                    facts[name] = value
        return [text for claim in self.claims if (text := claim.text(facts))]


class Walkthrough(Entry):
    format: Literal[1]
    name: Annotated[str, Field(pattern=r"^[\w-]{1,40}$")]
    title: str
    view: dict[str, Any] = {}  # what each step's view starts from
    steps: list[Step] = Field(min_length=1, max_length=100)

    @model_validator(mode="after")
    def _has_valid_views(self) -> Self:
        for number in range(len(self.steps)):
            self.view_at(number + 1)
        return self

    def view_at(self, step: int) -> View:
        if not 1 <= step <= len(self.steps):
            raise InputError(f"The walkthrough {self.name} has {len(self.steps)} steps, so there is no step {step}.")
        return View().but(**self.view | self.steps[step - 1].view | {"walkthrough": self.name, "step": step})

    @classmethod
    def load(cls, path: Path) -> Self:
        return read_yaml(cls, path)


def built_in() -> dict[str, Walkthrough]:
    return {tour.name: tour for tour in map(Walkthrough.load, sorted(Path(__file__).parent.glob("*.yaml")))}
