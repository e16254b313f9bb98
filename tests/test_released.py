"""What users stored with each release still opens, and gives what it gave."""

from pathlib import Path

import numpy as np
import pytest

from explorer import Model, View, Workspace
from explorer.app.walkthroughs.walkthrough import Walkthrough
from explorer.plots.scene import Scene

FOLDER = Path(__file__).with_name("released") / "0.1.0"


@pytest.mark.parametrize("recipe", ["extrusion", "hicreg", "3dpredictor", "linear", "transfer"])
def test_a_model_predicts_as_it_did_and_saves_whole(workspace, recipe, tmp_path):
    study = workspace.study("epha4-simulated", "chr17:5-7Mb", resolution="25kb", model=FOLDER / f"{recipe}.npz")
    with np.load(FOLDER / "predictions.npz") as stored:
        np.testing.assert_allclose(study.predicted.dense(), stored[recipe], rtol=1e-5)
    study.model.save(tmp_path / "again")
    assert Model.load(tmp_path / "again").cache_key == study.model.cache_key


def test_a_flexible_model_of_format_4_predicts_as_it_did(workspace):
    folder = FOLDER.with_name("model-format-4")
    study = workspace.study("epha4-simulated", "chr17:5-6Mb", resolution="25kb", model=folder / "flexible.npz")
    np.testing.assert_allclose(study.predicted.dense(), np.load(folder / "prediction.npy"), rtol=1e-5)


def test_a_view_and_its_link_are_drawn(workspace, run):
    view = View.load(FOLDER / "view.json")
    assert View.from_link((FOLDER / "link.txt").read_text().strip()) == view
    scene = Scene.of(workspace, view)
    assert [str(edit) for edit in scene.study.edits] == [
        "del:chr1:76,392,403-78,064,264",
        "ctcf-add:chr1:75,700,000:+=90",
    ]
    assert scene.along_edited
    run("figure", FOLDER / "view.json", "-o figure.svg")
    assert "Pax3" in Path("figure.svg").read_text()


def test_a_registry_gives_its_locus_and_edit():
    study = Scene.of(Workspace([FOLDER / "lab.yaml"]), View(locus="my-locus", edits=("Patient1",))).study
    assert (study.sample.label, str(study.region)) == ("My cells", "chr17:5,000,000-8,000,000")
    assert np.isnan(study.predicted.at(610, 650))
    assert study.predicted.at(610, 700) > study.wild_type.predicted.at(610, 700)


def test_a_walkthrough_fills_in_every_fact(workspace):
    tour = Walkthrough.load(FOLDER / "tour.yaml")
    (text,) = tour.steps[0].paragraphs(Scene.of(workspace, tour.view_at(1).but(sample="epha4-simulated")))
    assert "Pax3 ranks 1," in text
