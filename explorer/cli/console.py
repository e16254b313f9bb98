"""Results go to standard output; notes and progress go to standard error."""

import json
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import typer

from explorer.progress import reporting_to

if TYPE_CHECKING:
    import pandas as pd


def say(*lines: str) -> None:
    for line in lines:
        typer.echo(line, err=True)


def describe(record: Mapping[str, Any]) -> None:
    """Echo what was understood, and what the reader should know about it."""
    from explorer.genome.region import format_length

    simulated = "Simulated: " if record["data"] == "Simulated" else ""
    where = f"{record['region']} ({record['assembly']}) at {format_length(record['resolution'])}"
    say(f"{simulated}{record['sample']} {where}", f"Model {record['model']}")
    say(*(f"Edit {edit}" for edit in record["edits"]), *record["notes"])


def print_table(table: "pd.DataFrame") -> None:
    typer.echo(table.to_string(index=False, float_format="{:.3g}".format, na_rep="-") if len(table) else "(none)")


def print_json(content: object) -> None:
    """NaN and infinity are not JSON, and become null."""
    typer.echo(json.dumps(json.loads(json.dumps(content, default=float), parse_constant=lambda _: None), indent=1))


@contextmanager
def progress_bar() -> Iterator[None]:
    """A bar on a terminal, and one line a task in a log."""
    current = ""

    def show(task: str, share: float) -> None:
        nonlocal current
        if sys.stderr.isatty():
            bar = "#" * round(30 * share)
            typer.echo("\r\033[K" + (f"{task[:40]} [{bar:<30}] {share:.0%}\r" if share < 1 else ""), err=True, nl=False)
        elif task != current:
            say(f"{task}…")
        current = task

    with reporting_to(show):
        yield
