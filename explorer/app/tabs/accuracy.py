"""The Accuracy tab: scores, calls, splits, two samples and feature importance."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from explorer.analysis.calls import call, call_summary
from explorer.analysis.differences import compare_samples
from explorer.analysis.evaluation import enhancer_promoter_pairs, evaluate
from explorer.analysis.metrics import LABELS, Scores
from explorer.analysis.splits import quick_bin_size
from explorer.app.html import render
from explorer.app.tabs.content import Content, chart
from explorer.errors import InputError
from explorer.plots.scene import Scene
from explorer.plots.shapes import BLUE, GREY, MB, SERIES

SECTIONS = {"scores": "Scores", "calls": "Calls", "splits": "Splits", "samples": "Two samples", "features": "Features"}
PROMOTER_PAIRS = "enhancer-promoter"


def content(scene: Scene) -> Content:
    scene = scene.matched
    view, study = scene.view, scene.study
    context: dict[str, Any] = {"sections": SECTIONS, "problem": ""}
    charts = []
    try:
        if view.section in ("scores", "splits"):
            scores = evaluate(study, _scored_pairs(scene)) if view.section == "scores" else scene.splits()
            is_quick = view.section == "splits" and view.quick_splits
            context["bin_size"] = quick_bin_size(study) if is_quick else study.bin_size
            context |= {"scores": scores, "metrics": LABELS, "colours": SERIES}
            charts = [chart(lambda hv: _curves(hv, scores), 220)]
        elif view.section == "calls":
            calls = call(study, view.caller)
            context |= {"calls": calls, "summary": call_summary(calls)}
        elif view.section == "samples":
            found = compare_samples(study, scene.other)
            context |= {"other": scene.other, "summary": found.summary(), "boundaries": found.boundaries.head(12)}
            charts = [chart(lambda hv: _scatter(hv, found.contacts), 240)] if len(found.contacts) else []
        else:
            context["importance"] = study.importance()
    except InputError as error:
        context["problem"] = str(error)
    return Content(render("accuracy", scene, **context), charts)


def _scored_pairs(scene: Scene) -> pd.DataFrame | None:
    if scene.view.scored == PROMOTER_PAIRS:
        return enhancer_promoter_pairs(scene.study)
    return scene.study.sample.pairs(scene.view.scored) if scene.view.scored else None


def _curves(hv: Any, scores: Mapping[str, Scores]) -> Any:
    axes = "distance (Mb)", "Pearson r of log counts"
    curves = [
        hv.Curve((one.curve.index / MB, one.curve.to_numpy()), *axes).opts(color=colour, line_width=2)
        for one, colour in zip(scores.values(), SERIES, strict=False)
    ]
    return hv.Overlay(curves).opts(
        ylim=(min(-0.05, *(np.nan_to_num(one.curve.min()) for one in scores.values())), 1), show_grid=True
    )


def _scatter(hv: Any, contacts: Any) -> Any:
    some = contacts[:: len(contacts) // 3000 + 1]
    points = hv.Scatter(
        (some.measured, some.predicted), "measured difference (log2)", "predicted difference (log2)"
    ).opts(color=BLUE, alpha=0.35, size=3)
    return points * hv.HLine(0).opts(color=GREY, line_width=1)
