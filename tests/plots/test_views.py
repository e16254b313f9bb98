import re
from pathlib import Path

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from explorer.errors import InputError
from explorer.plots.lanes import placed_genes
from explorer.plots.pictures import KINDS
from explorer.plots.scene import Scene
from explorer.plots.view import View

WORDS = st.text(min_size=1, max_size=20)


@given(
    st.lists(WORDS, max_size=3),
    WORDS,
    st.none() | st.tuples(st.integers(0, 10**9), st.integers(0, 10**9)),
    st.booleans(),
)
def test_a_view_survives_a_link(edits, region, pair, anchor):
    view = View(edits=edits, region=region, pair=pair, anchor=anchor, off=(0,), share=0.25)
    assert View.from_link(view.query()) == view


def test_a_number_in_a_link_stays_text_and_keeps_what_follows():
    view = View.from_link("?region=17&sample=k562&utm_source=mail")
    assert (view.region, view.sample) == ("17", "k562")


def test_a_view_can_never_name_a_file(workspace, simulated, tmp_path):
    simulated.model.save(tmp_path / "model")
    with pytest.raises(InputError, match="Unknown model"):
        Scene.of(workspace, View(sample="epha4-simulated", region="Pax3", model=str(tmp_path / "model")))


@pytest.mark.parametrize("frame", ["reference", "edited"])
def test_every_kind_of_map_can_be_shown(workspace, frame):
    scene = Scene.of(
        workspace,
        View(sample="epha4-simulated", region="chr1:75-79Mb", edits=("DelB",), feature="loop_near", frame=frame),
    )
    for picture in map(scene.picture, list(KINDS)[1:]):
        assert picture.title.startswith("Simulated")
        assert len(picture.shown.values) == (400 if frame == "reference" else 233), picture.absent


def test_gene_names_never_collide(workspace):
    scene = Scene.of(workspace, View(sample="hba1-simulated", region="chr16:0-6Mb"))
    named = pd.DataFrame(vars(placed_genes(scene, scene.study.predictor.tracks, 400))).query("labelled")
    assert "HBA1" in set(named.name)
    for _, row in named.sort_values("middle").groupby("y"):
        centre, half = row.middle.to_numpy() / 6e6 * 400, row.name.str.len().to_numpy() * 3.2
        assert ((centre - half)[1:] >= (centre + half)[:-1]).all()


def test_another_sample_is_predicted_to_the_same_reach(workspace):
    view = View(sample="epha4-simulated", region="chr1:75-79Mb", reach=500_000, left="other-predicted")
    other, own = Scene.of(workspace, view).pictures
    assert other.band.width == own.band.width == 51


def test_the_manual_lists_every_field_and_kind_of_map():
    manual = (Path(__file__).parents[2] / "docs" / "view.md").read_text()
    listed = dict(re.findall(r"^\| `(\w+)` \|.*?\| (.*) \|$", manual.partition("## Kinds")[0], re.M))
    assert list(listed) == list(View.model_fields)
    assert all(listed[name].startswith(field.description) for name, field in View.model_fields.items())
    assert all(f"`{kind}`" in manual for kind in KINDS)
