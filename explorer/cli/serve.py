"""`serve` and `fetch`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from explorer.address import HOST, PORT
from explorer.cli.console import say
from explorer.cli.options import ModelName, Own, Resolution, SampleName


def serve(
    own: Own,
    sample: SampleName = None,
    region: Annotated[str | None, Option(help="The range or gene to open on.")] = None,
    model: ModelName = "default",
    resolution: Resolution = None,
    port: Annotated[int, Option(min=0, max=65535, help="The port to listen on.")] = PORT,
    address: Annotated[str, Option(help="The interface to listen on.")] = HOST,
    origin: Annotated[
        list[str] | None, Option(help="A HOST:PORT or web address under which visitors reach the page. Repeatable.")
    ] = None,
    walkthrough: Annotated[list[Path] | None, Option(help="A walkthrough file of your own. Repeatable.")] = None,
    browser: Annotated[bool, Option(help="Open the page in a browser.")] = True,
) -> None:
    """Open the explorer in a browser."""
    from explorer.app.memory import keep_memory_compact, without_collections

    keep_memory_compact()
    with without_collections():
        from explorer.app.server import run
        from explorer.app.server_state import ServerState

    opened = own.sample(sample) if sample or own.has_files else None
    state = ServerState.opening_on(own.workspace, opened, region, model, resolution, walkthrough or ())
    run(state, address, port, origin or [], browser)


def fetch(
    own: Own,
    names: Annotated[
        list[str] | None,
        Argument(help="Loci or samples. Default: every sample, with the maps of the loci and for training."),
    ] = None,
    mirror: Annotated[
        Path | None, Option(help="Also copy the files to this folder, for use as an offline mirror.")
    ] = None,
    every_map: Annotated[bool, Option("--all", help="Fetch the map of every chromosome, about a gigabyte.")] = False,
) -> None:
    """Download and convert data ahead of time."""
    from explorer.samples.prefetch import prefetch

    fetched, missing = prefetch(own.workspace.catalog, names or [], mirror, every_map)
    say(*(f"Skipped: {reason}" for reason in missing), f"{fetched} files are ready.")
    if mirror:
        say(f"To use the mirror, set CONTACT_EXPLORER_MIRROR={mirror.resolve()}")
