"""No caller can change what another is given."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import numpy as np
import pytest
from bokeh.document import Document
from bokeh.io.doc import patch_curdoc

from explorer import Band, View, Workspace, call, memory_cache, save_figure
from explorer.app.tabs.content import chart
from explorer.memory_cache import cached, if_cached
from explorer.models import store
from explorer.plots.scene import Scene
from explorer.samples.registry import AssemblyEntry

PEAKS = "chr1\t500000\t500200\tp\t5\t+\nchr1\t900000\t900200\tp\t7\t-\n"


def test_changing_a_result_changes_no_later_one(workspace):
    def results():
        study = workspace.study("epha4-simulated", "chr1:77-78.5Mb")
        edited = workspace.study(study.sample, study.region, edits=["ctcf-del:chr1:78.4-78.5Mb"])
        arrays = [study.predicted.values, study.measured.values, study.predictor.tracks.sites.strength]
        tables = [edited.gene_changes(), study.scan((77_200_000, 78_000_000)), call(study)["measured"].pairs]
        return [*arrays, edited.predicted.values], tables

    arrays, tables = results()
    expected = [part.copy() for part in (*arrays, *tables)]
    for array in arrays:
        with suppress(ValueError):
            array /= 2
    for table in tables:
        table.loc[:, table.select_dtypes(float).columns] = 0
    arrays, tables = results()
    for array, original in zip(arrays, expected[:4], strict=True):
        np.testing.assert_array_equal(array, original)
    assert all(table.equals(original) for table, original in zip(tables, expected[4:], strict=True))


def test_the_memory_cache_drops_the_oldest_to_stay_within_its_bytes():
    @cached
    def third_of_the_room(number):
        return Band("chr1", 1, number, np.empty((memory_cache.MOST_BYTES // 3, 1), np.int8))

    assert third_of_the_room(0) is third_of_the_room(0)
    third_of_the_room(1), third_of_the_room(2)
    assert [if_cached(third_of_the_room, number) is None for number in range(3)] == [True, False, False]


def test_each_thread_gets_a_sample_of_its_own_files(tmp_path):
    workspace, paths = Workspace(), [tmp_path / f"{number}.bed" for number in range(80)]
    for path in paths:
        path.write_text(PEAKS)
    with ThreadPoolExecutor(8) as pool:
        samples = pool.map(lambda path: workspace.sample(assembly="mm39", ctcf=path), paths)
    assert [sample.entry.ctcf for sample in samples] == list(map(str, paths))


def test_an_overwritten_model_file_is_read_again(workspace, simulated, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for chrom in ("chr17", "chr1"):
        workspace.train([simulated.sample], [chrom], "linear").save("m.npz")
        assert workspace.study(simulated.sample, simulated.region, model="m.npz").held_out == (chrom != "chr1")


def test_a_recipe_is_trained_again_when_its_settings_or_code_change(simulated, monkeypatch):
    trained, train = [], store.train
    monkeypatch.setattr(store, "train", lambda *given: trained.append(given[3].pairs) or train(*given))
    for code, effort in (("one", "1"), ("one", "1"), ("one", "2"), ("other", "2")):
        monkeypatch.setattr(store, "_CODE", code)
        monkeypatch.setenv("CONTACT_EXPLORER_EFFORT", effort)
        Workspace().study(simulated.sample, simulated.region, model="linear")
    assert trained == [4000, 8000, 8000]


@pytest.mark.parametrize("changed", ["motifs.bed", "lift.chain"])
def test_a_fingerprint_follows_default_motifs_and_chains(tmp_path, changed):
    registry = (workspace := Workspace()).catalog.registry
    for name in ("peaks.bed", "motifs.bed", "lift.chain"):
        (tmp_path / name).write_text(PEAKS)
    registry.sources["peaks"] = registry.source(str(tmp_path / "peaks.bed")).model_copy(update={"assembly": "mm9"})
    chains = {"mm9": str(tmp_path / "lift.chain")}
    registry.assemblies["mm39"] = AssemblyEntry(motifs=[str(tmp_path / "motifs.bed")], chains_from=chains)
    entry = registry.samples["limb"].model_validate({"assembly": "mm39", "ctcf": "peaks"})
    before = workspace.catalog.build("mine", entry).fingerprint()
    (tmp_path / changed).write_text(PEAKS * 2)
    assert workspace.catalog.build("mine", entry).fingerprint() != before


def test_figures_exported_at_once_keep_their_text(workspace, tmp_path):
    view, paths = View(sample="epha4-simulated", region="chr1:77-78.5Mb"), [tmp_path / f"{n}.svg" for n in range(3)]
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(lambda path: save_figure(workspace, view, path), paths))
    assert all(">Pax3</text>" in path.read_text() for path in paths)


def test_a_title_is_made_from_the_view_that_shows_it(workspace):
    view = View(sample="epha4-simulated", region="chr1:75-79Mb")
    named, spelt = (view.but(edits=[edit]) for edit in ("DelB", "del:chr1:76,392,403-78,064,264"))
    first = Scene.of(workspace, named)
    assert first.pictures[1].title.endswith("DelB")
    assert not Scene.of(workspace, spelt, previous=first).pictures[1].title.endswith("DelB")


def test_a_chart_is_built_without_touching_the_current_document():
    document, changes = Document(), []
    document.on_change(lambda event: changes.append(event))
    theme = document.theme
    with patch_curdoc(document):
        plot = chart(lambda hv: hv.Curve([1, 2]), 100)
    assert plot.document is None
    assert (document.theme, changes) == (theme, [])
