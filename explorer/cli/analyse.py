"""The commands that ask one question of one study."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option, echo

from explorer.cli.console import print_json, print_table, say
from explorer.cli.options import AsJson, Output, Own, RegionText, Setup
from explorer.errors import InputError

Folder = Annotated[Path, Option("--output", "-o", help="The folder to write to.")]
_EXPLAIN_MARGIN = 100_000


def evaluate(
    own: Own,
    setup: Setup,
    region: RegionText,
    pairs: Annotated[
        Path | None, Option(help="Score only these pairs (BEDPE), such as enhancers and promoters.")
    ] = None,
    split: Annotated[
        Literal["chromosome", "bins", "pairs", "all"], Option(help="bins and pairs are leaky; all compares the three.")
    ] = "chromosome",
    versus: Annotated[str | None, Option(help="Another sample: does the model follow where the two differ?")] = None,
    plot: Annotated[Path | None, Option(help="Draw the correlation curves to this .png, .svg or .pdf.")] = None,
    as_json: AsJson = False,
) -> None:
    """Score a prediction against the measured map, beside baselines."""
    from explorer.analysis import evaluation
    from explorer.analysis.differences import compare_samples
    from explorer.analysis.splits import LABELS, compare_splits
    from explorer.formats.bed import read_pairs

    if setup.is_edited or setup.anchor:
        raise InputError("evaluate scores the wild type from tracks alone. For `edit` or `anchor`, use effect.")
    listed = read_pairs(pairs) if pairs else None
    study = setup.study_in_memory(own, region)
    if listed is not None:
        say(*listed.attrs["notes"])
    scores = compare_splits(study) if split == "all" else evaluation.evaluate(study, listed, split)
    specific = compare_samples(study, own.workspace.sample(versus)).summary() if versus else {}
    if plot:
        from explorer.plots.charts import correlation_figure
        from explorer.plots.figure import write_figure

        write_figure(correlation_figure(scores), plot, study.record())
    if caveat := next(iter(scores.values())).caveat:
        say(caveat)
    if as_json:
        described = {name: one.summary() | {"curve": one.curve.to_dict()} for name, one in scores.items()}
        first = described.pop(next(iter(scores)))
        honest = study.held_out and split in ("chromosome", "all")
        summary = {"split": LABELS.get(split, split), "held_out": honest, **first, "baselines": described}
        print_json(study.record() | summary | {"cell_type_specific": specific})
        return
    if split in ("bins", "pairs"):
        say(f"Split: {LABELS[split]}. Test pairs share their windows with training pairs, which inflates the scores.")
    print_table(evaluation.score_table(scores))
    for name, result in specific.items():
        followed = f"the predictions follow {result['followed']:.0%} of them (chance: 50%)"
        echo(f"{result['specific']} {name} differ from {versus}{f'; {followed}' if result['specific'] else ''}.")


def explain(
    own: Own,
    setup: Setup,
    one: Annotated[str, Argument(help="A position such as chr16:163,540, or a gene.")],
    other: Annotated[str, Argument(help="The other position or gene.")],
    tree: Annotated[int | None, Option(min=1, help="Also print this tree's path, step by step.")] = None,
    as_json: AsJson = False,
) -> None:
    """Explain the predicted contact of two loci."""
    from explorer.analysis.explain import changed_contributions, partings
    from explorer.genome.region import Region

    opened = own.sample(setup.sample)
    left, right = sorted(opened.point(text) for text in (one, other))
    end = right.end if left.chrom == right.chrom else left.end
    window = opened.assembly.around(Region(left.chrom, left.start, end), _EXPLAIN_MARGIN)
    study = setup.study(own, str(window), opened)
    found, changes = study.explain(one, other), {}
    if tree and tree > len(found.trees):
        raise InputError(f"The model has {len(found.trees)} trees, so there is no tree {tree}.")
    truth = study.truth if left.chrom == right.chrom else None
    measured = float(truth.at(left.start // study.bin_size, right.start // study.bin_size)) if truth else None
    if study.edits:
        with suppress(InputError):  # the edit may have brought the pair within reach
            before = study.unedited.explain(one, other)
            changes = {
                "changes": changed_contributions(before, found).reset_index(),
                "partings": partings(before, found),
            }
    if as_json:
        extra = {name: table.to_dict("records") for name, table in changes.items()}
        steps = {"steps": found.steps(tree - 1).to_dict("records")} if tree else {}
        print_json(study.record() | {"measured": measured} | found.as_json() | extra | steps)
        return
    beside = "" if measured is None else f", measured {measured:.4g}"
    echo(f"Predicted {found.predicted:.4g}{beside}. {found.sentence()}\n")
    if len(found.levers):
        print_table(found.levers.drop(columns="kind"))
        echo("\nThe features that contribute most:")
    largest = found.table.sort_values("contribution", key=abs, ascending=False).head(15)
    print_table(largest.reset_index().drop(columns=["track", "place"]))
    if changes:
        paths = f", and the path in {len(changes['partings'])} of {len(found.trees)} trees" if found.has_trees else ""
        echo(f"\nThe edits changed these contributions{paths}:")
        print_table(changes["changes"].head(8))
    if tree:
        print_table(found.steps(tree - 1))


def bicluster(
    own: Own,
    setup: Setup,
    region: RegionText,
    output: Folder,
    clusters: Annotated[int, Option("--clusters", "-k", help="The number of clusters.")] = 5,
    share: Annotated[float, Option(help="The share of the pairs to cluster.")] = 0.05,
    feature_pairs: Annotated[bool, Option("--feature-pairs/--single-features", help="What to count.")] = True,
    seed: Annotated[int, Option(min=0, max=2**31, help="The seed of the factorisation.")] = 0,
) -> None:
    """Group pairs by the features that decide them. Writes tables, the model's feature importance and a figure."""
    from explorer.analysis.biclusters import check_clustering
    from explorer.formats.table_writers import write_table
    from explorer.plots.charts import bicluster_figure
    from explorer.plots.figure import write_figure

    check_clustering(clusters, share)
    study = setup.study_in_memory(own, region)
    found = study.biclusters(clusters, share, feature_pairs, seed=seed)
    tables = found.tables(study.region.chrom, study.bin_size) | {"importance": study.importance()}
    record = study.record() | {"pairs": found.chosen, "seed": seed}
    record |= {"stability": found.stability, "follows_distance": found.follows_distance}
    for name, table in tables.items():
        write_table(output / f"{name}.tsv", table, record)
    write_figure(bicluster_figure(found), output / "biclusters.png", record)
    print_table(tables["clusters"])
    echo(f"Clustered {found.chosen}. {found.verdict}")


def call(
    own: Own,
    setup: Setup,
    region: RegionText,
    output: Folder,
    method: Annotated[Literal["fithic", "binomial"], Option(help="The test for interactions.")] = "fithic",
    rate: Annotated[float, Option("--fdr", min=0, max=1, help="The q-value below which a pair is written.")] = 0.05,
    as_json: AsJson = False,
) -> None:
    """Call interactions (BEDPE) and domains (BED) on the predicted and the measured map."""
    import pandas as pd

    from explorer.analysis import calls as calling
    from explorer.formats.table_writers import write_table

    study = setup.study_in_memory(own, region)
    calls, record = calling.call(study, method), study.record() | {"method": method}
    if not calls["predicted"].tested:
        record["method"] = "peaks"
        say(calls["predicted"].rule)
    for name, table in calling.call_tables(study, calls, rate).items():
        write_table(output / name, table, record)
    enrichment = pd.concat({name: one.enrichment for name, one in calls.items()}, names=["map"]).reset_index("map")
    write_table(output / "enrichment.tsv", enrichment, record)
    summary = calling.call_summary(calls)
    if as_json:
        print_json(record | summary | {"enrichment": enrichment.to_dict("records")})
        return
    echo("\n".join(f"{name}: {round(value, 2)}" for name, value in summary.items()))
    print_table(enrichment)


def scan(
    own: Own,
    setup: Setup,
    region: RegionText,
    output: Output,
    pair: Annotated[tuple[str, str] | None, Option(help="Two positions or genes. Default: the whole map.")] = None,
    tile: Annotated[str | None, Option(help="Delete tiles of this size instead of removing CTCF sites.")] = None,
    every_pair: Annotated[
        bool, Option("--every-pair", help="Measure the map on every pair, not on a lattice.")
    ] = False,
) -> None:
    """Remove each CTCF site in turn, and write how much it matters as bedGraph."""
    from explorer.analysis.scan import edits_to_try
    from explorer.formats.table_writers import write_table

    study = setup.study(own, region, check=lambda contacts: edits_to_try(contacts, tile))
    rows = study.scan(pair, tile, every_pair).dropna()
    record = study.record() | {"effect": "log2 change of the pair" if pair else "RMS log2 change"}
    write_table(output, rows.drop(columns="edit"), record, ".bedgraph")
    print_table(rows.sort_values("effect", key=abs, ascending=False).head(10)[["edit", "effect"]])
