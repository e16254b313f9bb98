from itertools import pairwise

import numpy as np
import pytest

from explorer import InputError, View, to_holoviews, to_matplotlib
from explorer.plots.numbers import format_number

VIEW = View(sample="epha4-simulated", region="chr1:75-79Mb", edits=["DelB"], resolution=50_000)


def test_a_figure_takes_its_options(workspace):
    options = {"size": "7x4", "font_size": 11, "title": "Mine", "colour_map": "Greys", "colour_range": (2, 900)}
    figure = to_matplotlib(workspace, VIEW.but(left="change"), **options)
    change, contacts = (axes.images[0] for axes in figure.axes if axes.images)
    assert (figure.get_size_inches().tolist(), figure.get_suptitle()) == ([7, 4], "Mine")
    assert (contacts.get_cmap().name, contacts.get_clim(), change.get_clim()) == ("Greys", (2, 900), (0.25, 4))
    assert contacts.axes.yaxis.label.get_fontsize() == 11


def test_positions_do_not_touch_and_lane_titles_are_not_cut_off(workspace):
    figure = to_matplotlib(workspace, VIEW.but(region="chr1:76-78Mb"), font_size=10)
    figure.draw_without_rendering()
    lanes = next(axes for axes in figure.axes if axes.get_xlabel())
    positions = [label.get_window_extent() for label in lanes.get_xticklabels()]
    assert len(positions) > 2
    assert all(one.x1 < other.x0 for one, other in pairwise(positions))
    assert min(label.get_window_extent().x0 for label in lanes.get_yticklabels()) >= 0


@pytest.mark.parametrize("options", [{"colour_map": "sunset"}, {"colour_range": "9-1"}, {"size": (0, 3)}, {"dpi": 3}])
def test_bad_options_are_refused(workspace, options):
    with pytest.raises(InputError):
        to_matplotlib(workspace, VIEW, **options)


def test_a_holoviews_layout_holds_the_prediction_and_renders(workspace):
    import holoviews

    layout = to_holoviews(workspace, VIEW)
    study = workspace.study(VIEW.sample, VIEW.region, edits=VIEW.edits, resolution=50_000)
    _, predicted = layout.traverse(specs=[holoviews.Image])
    assert predicted[78.175, 75.825] == study.predicted.at(78_175_000 // 50_000, 75_825_000 // 50_000)
    assert len(holoviews.render(layout, backend="bokeh").children) == 4


def test_numbers_are_written_for_people():
    values = (-380.2, 12345.6, 0.01234, -0.0, 2e-19, np.nan)
    assert [format_number(value, 2) for value in values] == ["-380", "12,346", "0.012", "0", "2×10⁻¹⁹", "–"]
