"""`predict`, `train` and `assays`."""

from functools import partial
from pathlib import Path
from typing import Annotated, Literal

from typer import Option

from explorer.cli.console import describe, print_table, say
from explorer.cli.options import Output, Own, Reach, Resolution, Scheduler, Setup, comma_separated
from explorer.errors import InputError

Samples = Annotated[list[str] | None, Option("--sample", help="A sample to train on. Repeatable.")]
Chroms = Annotated[str, Option(help="The chromosomes to train on, such as chr17,chr19.")]


def predict(
    own: Own,
    setup: Setup,
    output: Output,
    region: Annotated[str, Option(help="A range, a chromosome, a gene, or 'genome'.")] = "genome",
    sum_into: Annotated[str | None, Option(help="Sum the prediction into bins of this coarser size.")] = None,
    scheduler: Scheduler = None,
) -> None:
    """Write a predicted map as .cool, .mcool or .hic."""
    from explorer.formats.files import check_writable
    from explorer.formats.map_writers import check_map_name
    from explorer.genome.region import parse_length
    from explorer.jobs.genome import check_can_be_written, genome_studies, left_out, write_prediction
    from explorer.provenance import study_record

    check_map_name(output)
    check_writable(output)
    coarser, notes = parse_length(sum_into) if sum_into else 0, list[str]()
    if region.lower() not in ("genome", "all"):
        studies = [setup.study(own, region, check=partial(check_can_be_written, sum_into=coarser))]
    elif setup.anchor or setup.variants:
        raise InputError(f"`{'anchor' if setup.anchor else 'variants'}` applies to one window. Give a `region`.")
    else:
        opened = own.sample(setup.sample)
        edits = [own.workspace.catalog.edit(opened, text) for text in setup.edits or ()]
        settings = setup.model, setup.resolution, setup.reach
        studies = genome_studies(own.workspace, opened, *settings, edits=edits, path=output, sum_into=coarser)
        describe(study_record(*studies))
        say(*(notes := left_out(studies)))
    write_prediction(studies, output, scheduler, coarser, notes)
    say(f"Wrote {output}")


def train(
    own: Own,
    output: Output,
    chroms: Chroms,
    samples: Samples = None,
    recipe: Annotated[str, Option(help="The method, such as extrusion, hicreg, 3dpredictor or linear.")] = "extrusion",
    features: Annotated[Literal["window", "pair-concat", "multi-cell"], Option(help="HiC-Reg's encoding.")] = "window",
    use: Annotated[
        str | None, Option(help="The tracks to use, such as CTCF,DNase. Default: all that the samples share.")
    ] = None,
    cells: Annotated[
        str | None, Option(help="The samples whose tracks MULTI-CELL reads. Leave out the one to predict.")
    ] = None,
    ensemble: Annotated[bool, Option(help="Train one model for each sample, and average them.")] = False,
    reach: Reach = None,
    resolution: Resolution = None,
) -> None:
    """Train a model and write it to a file."""
    from explorer.formats.files import check_writable

    opened = [own.sample(name) for name in samples or [""]]
    tracks = None if use is None else comma_separated(use)
    train = partial(own.workspace.train, encoding=features, tracks=tracks, cells=comma_separated(cells or ""))
    check_writable(output)
    model = train(opened, comma_separated(chroms), recipe, reach=reach, resolution=resolution, ensemble=ensemble)
    model.save(output)
    say(f"Wrote {output}: {model.describe()}, with {len(model.card.features)} features")


def assays(
    own: Own,
    chroms: Chroms,
    held_out: Annotated[str, Option(help="The chromosomes on which each set is scored.")],
    output: Annotated[Path, Option("--output", "-o", help="The folder for the table and the plot.")],
    samples: Samples = None,
    rounds: Annotated[int, Option(min=1, max=100, help="Greedy refinements for each sample.")] = 2,
) -> None:
    """Rank the datasets by how much a model needs them, and plot accuracy against their number."""
    from explorer import provenance
    from explorer.analysis.assays import rank_assays
    from explorer.formats.files import check_writable
    from explorer.formats.table_writers import write_table
    from explorer.models.training import choose_design, training_maps
    from explorer.plots.charts import assay_figure
    from explorer.plots.figure import write_figure

    opened = [own.sample(name) for name in samples or [""]]
    training, tests = training_maps(opened, comma_separated(chroms)), training_maps(opened, comma_separated(held_out))
    if {source.chrom for source in training} & {source.chrom for source in tests}:
        raise InputError("--held-out names a chromosome that is also in --chroms. Keep them apart.")
    check_writable(output / "assays.tsv")
    ranking = rank_assays(choose_design("hicreg", opened), training, tests, rounds)
    record = provenance.record(opened, f"hicreg, trained on {chroms} and scored on {held_out}")
    write_table(output / "assays.tsv", ranking, record)
    write_figure(assay_figure(ranking), output / "assays.png", record)
    print_table(ranking)
