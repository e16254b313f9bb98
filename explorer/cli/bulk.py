"""`screen` and `figure`."""

from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from explorer.address import DEFAULT_PAGE
from explorer.cli.console import print_table, say
from explorer.cli.options import (
    IgnoreFilter,
    ModelName,
    Output,
    Own,
    Page,
    SampleName,
    Scheduler,
    VariantsAssembly,
    VcfSample,
    Zygosity,
    with_flags,
)


def screen(
    own: Own,
    variants: Annotated[Path, Argument(help="VCF, BCF, BEDPE, BED, or a table with the columns name and edit.")],
    output: Output,
    sample: SampleName = None,
    model: ModelName = "default",
    resolution: Annotated[str, Option(help="The bin size for the disruption columns, 5kb to 100kb.")] = "25kb",
    page: Page = DEFAULT_PAGE,
    scheduler: Scheduler = None,
    vcf_sample: VcfSample = None,
    variants_assembly: VariantsAssembly = None,
    zygosity: Zygosity = None,
    ignore_filter: IgnoreFilter = False,
) -> None:
    """Rank variants by their verdicts."""
    from explorer.formats.table_writers import write_table
    from explorer.jobs import screen as screening
    from explorer.jobs.runner import work_folder

    rank = partial(screening.screen, own.workspace, model=model, resolution=resolution, page=page)
    table = rank(
        own.sample(sample),
        variants,
        scheduler=scheduler,
        folder=work_folder(output),
        vcf_sample=vcf_sample,
        variants_assembly=variants_assembly,
        zygosity=zygosity,
        ignore_filter=ignore_filter,
    )
    write_table(output, table, table.attrs)
    print_table(table.dropna(subset="score").head(10)[["name", "edit", "score", "percentile", "gene", "mechanism"]])
    say(
        *map(with_flags, table.attrs["notes"]),
        f"Wrote {output}: {table.score.count():,} ranked, {table.not_modelled.count():,} not modelled.",
    )


def figure(
    own: Own,
    view: Annotated[str, Argument(help="A saved view (JSON), or a link to the page.")],
    output: Output,
    sample: SampleName = None,
    model: Annotated[str | None, Option(help="A model to draw instead of the view's.")] = None,
    size: Annotated[str | None, Option(help="Width and height in inches, such as 7x4.")] = None,
    font_size: Annotated[float, Option(help="In points.")] = 8,
    title: Annotated[str, Option(help="A title above the maps.")] = "",
    colour_map: Annotated[str | None, Option(help="One of matplotlib's, such as Reds.")] = None,
    colour_range: Annotated[str | None, Option(help="The values at its two ends, such as 1-300.")] = None,
) -> None:
    """Draw a saved view as .svg, .pdf or .png."""
    from explorer.plots.figure import save_figure
    from explorer.plots.view import View

    opened = View.from_link(view) if "?" in view else View.load(view)
    if sample or own.has_files:
        opened = opened.but(sample=own.sample(sample).name)
    if model:
        opened = opened.but(model=own.workspace.store.add(model))
    colours = {"colour_map": colour_map, "colour_range": colour_range}
    save_figure(own.workspace, opened, output, size=size, font_size=font_size, title=title, **colours)
    say(f"Wrote {output}")
