"""The files that the page offers for download."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd

from explorer.address import DEFAULT_PAGE
from explorer.analysis.calls import call, call_tables
from explorer.analysis.evaluation import evaluate, score_table
from explorer.errors import InputError, unknown
from explorer.formats.table_writers import table_text, write_table
from explorer.plots.scene import Scene
from explorer.plots.style import Style
from explorer.progress import begin_heavy_work

FIGURES = {"svg": "SVG", "pdf": "PDF", "png": "PNG"}
COLOUR_MAPS = ("Reds", "Greys", "viridis", "magma_r", "coolwarm")
EXPORTS = {
    "Predicted map": {"cool": ".cool", "mcool": ".mcool", "hic": ".hic"},
    "The edits": {"report": "Report (HTML)"},
    "Tables": {
        "genes": "Gene changes",
        "scores": "Scores",
        "calls": "Interactions and domains",
        "scan": "Scan (bedGraph)",
        "pair": "The pair",
        "biclusters": "Biclusters",
    },
}
_ON_MEASURED_BINS = ("scores", "calls", "biclusters")


def export(
    scene: Scene, kind: str, screened: pd.DataFrame | None = None, style: Style | None = None, page: str = ""
) -> tuple[str, bytes]:
    """A file's name and content. Several files come as one zip archive."""
    if kind == "variants" and screened is not None:
        return f"{screened.attrs['sample']}.variants.tsv", table_text(screened, screened.attrs).encode()
    if kind != "view":
        begin_heavy_work()
    study = scene.study
    stem = f"{study.sample.name}_{study.region.chrom}_{study.region.start}-{study.region.end}"
    with TemporaryDirectory() as scratch:
        folder = Path(scratch, "files")
        folder.mkdir()
        if kind in FIGURES:
            from explorer.plots.figure import save_scene

            save_scene(scene, folder / f"export.{kind}", style or Style())
        elif kind in EXPORTS["Predicted map"]:
            study.save(folder / f"export.{kind}")
        elif kind == "report":
            from explorer.plots.report import save_report

            tissues = [peer for peer in study.catalog.peers(study.sample) if peer.name == scene.view.other]
            save_report(study, folder / "report.html", tissues, page or DEFAULT_PAGE)
        elif kind == "view":
            (folder / "export.json").write_text(scene.view.to_json())
        else:
            for name, table in _tables(scene, kind).items():
                write_table(
                    folder / name, table, (scene.matched.study if kind in _ON_MEASURED_BINS else study).record()
                )
        first, *others = folder.iterdir()
        if others:
            return f"{stem}.{kind}.zip", Path(shutil.make_archive(str(folder), "zip", folder)).read_bytes()
        return f"{stem}.{first.name.removeprefix('export.')}", first.read_bytes()


def _tables(scene: Scene, kind: str) -> dict[str, pd.DataFrame]:
    study, matched, view = scene.study, scene.matched.study, scene.view
    match kind:
        case "genes":
            return {"genes.tsv": study.verdict.genes}
        case "scores":
            return {"scores.tsv": score_table(evaluate(matched))}
        case "calls":
            return call_tables(matched, call(matched, view.caller))
        case "scan":
            return {"scan.bedgraph": scene.scan().dropna().drop(columns="edit")}
        case "biclusters":
            return {
                f"{name}.tsv": table
                for name, table in scene.biclusters().tables(study.region.chrom, matched.bin_size).items()
            }
        case "pair":
            if not scene.pair:
                raise InputError("Click a pair on a map first.")
            return {"pair.tsv": study.explain(*scene.pair).table.reset_index()}
    raise unknown("export", kind, ())
