"""The commands that judge one variant."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from typer import Option, echo

from explorer.address import DEFAULT_PAGE
from explorer.cli.console import print_json, print_table, say
from explorer.cli.options import AsJson, Output, Own, Page, Setup

Window = Annotated[
    str | None, Option("--region", help="The maps' window, which the verdict ignores. Default: around the first edit.")
]
Versus = Annotated[list[str] | None, Option(help="Another tissue to score the variant in. Repeatable.")]
_PRINTED = ["gene", "score", "mechanism", "change", "sensitivity", "log2_change", "copy_number", "closeness", "folding"]


def effect(
    own: Own,
    setup: Setup,
    region: Window = None,
    versus: Versus = None,
    output: Annotated[Path | None, Option("--output", "-o", help="Write the whole gene table here.")] = None,
    as_json: AsJson = False,
) -> None:
    """Say which gene a variant affects and how unusual that is, and score it against a measured mutant."""
    import pandas as pd

    from explorer.analysis.ectopic import ectopic_agreement
    from explorer.formats.table_writers import write_table

    study = setup.edited_study(own, region)
    verdict, agreements = study.verdict, ectopic_agreement(study) if study.truth else {}
    tissues = verdict.beside([own.workspace.sample(name) for name in versus]) if versus else pd.DataFrame()
    ectopic = {
        name: asdict(one) | {"precision": one.precision, "recall": one.recall, "f1": one.f1}
        for name, one in agreements.items()
    }
    say(*verdict.missing())
    if output:
        write_table(output, verdict.genes, study.record())
    if as_json:
        print_json(study.record() | verdict.as_json() | {"tissues": tissues.to_dict(), "ectopic": ectopic})
        return
    echo(verdict.sentences() + "\n")
    print_table(
        verdict.notable_genes[_PRINTED].round(2) if len(verdict.notable_genes) else verdict.genes[_PRINTED].head(5)
    )
    for table in (tissues.round(2).rename_axis("gene"), pd.DataFrame(ectopic).T.rename_axis("ectopic contacts")):
        if len(table):
            echo()
            print_table(table.reset_index())


def report(
    own: Own, setup: Setup, output: Output, region: Window = None, versus: Versus = None, page: Page = DEFAULT_PAGE
) -> None:
    """Write one web page about a variant: its verdict, maps and genes."""
    from explorer.plots.report import save_report

    save_report(setup.edited_study(own, region), output, [own.workspace.sample(name) for name in versus or ()], page)
    say(f"Wrote {output}")
