import math
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from benchmarks.browser import panel_serve, pixel_of, value_at
from tests.app.browser.actions import button, choose, click, drag, says, title, type_into


def region(page):
    return page.get_by_label("Gene or region", exact=True)


def test_each_locus_opens_on_measured_beside_predicted(visit, server):
    page = visit(server)
    for locus, chrom, at in (("pappa", "chr9", 118.5), ("epha4", "chr1", 76.5), ("hba1", "chr16", 0.9)):
        choose(page, "Locus", locus)
        expect(region(page)).to_have_value(re.compile(f"^{chrom}:"))
        expect(title(page, "left")).to_contain_text("Measured")
        expect(title(page, "right")).to_contain_text("Predicted")
        if locus == "pappa" and "Simulated" not in title(page, "left").inner_text():
            says(page, "10 kb bins", "#right-title")
            button(page, "Match bins").click()
            says(page, "100 kb bins", "#right-title")
        assert 0.2 < value_at(page, "left", at, at + 0.3) / value_at(page, "right", at, at + 0.3) < 5


def test_a_gene_a_zoom_and_a_whole_chromosome(visit, real_server):
    page = visit(real_server)
    type_into(page, "Gene or region", "hba1")
    expect(region(page)).to_have_value(re.compile("chr16:0-1,227"))
    page.mouse.move(*pixel_of(page, "left-map", 0.5125, 0.7125))
    hovered = page.get_by_text(re.compile(r"at 0\.\d+ × 0\.\d+ Mb")).inner_text()
    assert float(hovered.split()[0]) == value_at(page, "left", 0.5125, 0.7125) > 0
    page.mouse.wheel(0, -300)
    expect(region(page)).to_have_value(re.compile("chr16:[1-9]"))
    ends = [[pixel_of(page, plot, at, 0)[0] for at in (0.5, 0.6)] for plot in ("left-map", "left-tracks", "right-map")]
    assert ends[0] == pytest.approx(ends[1], abs=1)
    assert ends[0][1] - ends[0][0] == pytest.approx(ends[2][1] - ends[2][0], abs=1)
    button(page, "chr16").click()
    expect(region(page)).to_have_value("chr16:0-90,354,753")
    assert value_at(page, "right", 3, 3.5) > 0


def test_a_click_explains_a_pair(visit, real_server):
    page = visit(real_server, "?locus=epha4&region=chr1:73-79Mb")
    click(page, "right-map", 77.505, 75.805)
    says(page, "Paths through the")
    tiles = [float(text.replace(",", "")) for text in page.locator(".tiles b").all_inner_texts()]
    one, other = (
        int(page.get_by_label(f"{end} locus").input_value().split(":")[1].replace(",", "")) / 1e6
        for end in ("First", "Second")
    )
    assert (one, other) == pytest.approx((75.805, 77.505), abs=0.03)
    assert tiles == pytest.approx([value_at(page, side, other, one) for side in ("left", "right")], rel=0.01)
    page.get_by_text("One tree, step by step").click()
    says(page, "Threshold")
    page.locator("button.bar-row").first.click()
    button(page, "Map contribution").click()
    expect(title(page, "left")).to_contain_text("Contribution of")


def test_delb_brings_the_enhancers_to_pax3_beside_the_measured_mutant(visit, real_server):
    page = visit(real_server, "?locus=epha4&tab=edit")
    before = value_at(page, "right", 78.19, 75.8)
    button(page, "DelB").click()
    expect(title(page, "left")).to_contain_text("Measured · DelB")
    assert value_at(page, "right", 78.19, 75.8) > 3 * before
    assert math.isnan(value_at(page, "right", 77, 75.8))
    says(page, "Pax3")
    says(page, "ectopic contacts")


def test_a_dragged_deletion_keeps_the_zoom_and_survives_undo_and_a_dropped_connection(visit, real_server):
    page = visit(real_server, "?locus=epha4&region=chr1:75-79Mb")
    drag(page, "right-tracks", 76.4, 78.05, 6)
    button(page, "Delete").click()
    expect(title(page, "right")).to_contain_text("Delete chr1")
    button(page, "Undo").click()
    expect(title(page, "right")).not_to_contain_text("Delete")
    button(page, "Redo").click()
    expect(page).to_have_url(re.compile("edits=del"))
    with page.expect_event("load"):
        page.evaluate("() => { WebSocket.prototype.send = function () { this.close() } }")
        button(page, "Undo").click()
        expect(page.locator("#lost")).to_be_visible()
    expect(page.locator("#lost")).to_be_hidden()
    expect(title(page, "right")).to_contain_text("Delete chr1")
    expect(region(page)).to_have_value("chr1:75,000,000-79,000,000")
    page.get_by_label(re.compile("^Delete chr1")).uncheck()
    expect(title(page, "right")).not_to_contain_text("Delete")


@pytest.mark.parametrize("layout", ["squares", "triangles"])
def test_sites_genes_and_scan_bars_are_edited_with_the_mouse(visit, offline_server, layout):
    page = visit(offline_server, f"?locus=epha4&region=chr1:77-78.5Mb&layout={layout}")
    for count, (x, y, action) in enumerate(
        [(77.516, 9.5, "Flip"), (77.2, 9, "Add CTCF ▶"), (78.15, 7.3, "Silence")], 1
    ):
        click(page, "right-tracks", x, y)
        button(page, action).click()
        expect(page.get_by_role("tab", name=f"Edit ({count})")).to_be_visible()
    button(page, "Effect on the map").click()
    says(page, "Largest effects")
    click(page, "right-tracks", 78.42, 0.3)
    expect(page).to_have_url(re.compile("edits=ctcf-del:chr1:78,420,000"))
    assert re.findall("edits=([a-z-]+)", page.url) == ["ctcf-flip", "ctcf-add", "gene", "ctcf-del"]


def test_under_panel_serve_a_banner_says_simulated_until_a_retry_finds_them(
    visit, start_server, cache_without_downloads, mirror, tmp_path
):
    folders = {"CONTACT_EXPLORER_MIRROR": str(tmp_path / "mirror"), "CONTACT_EXPLORER_CACHE": cache_without_downloads()}
    address = start_server(panel_serve(Path(__file__).parents[3] / "apps" / "contact_explorer.py"), **folders)
    page = visit(f"{address}contact_explorer", "?locus=epha4")
    says(page, "Simulated data.", "#alerts")
    expect(title(page, "right")).to_contain_text("Simulated")
    (tmp_path / "mirror").symlink_to(mirror)
    button(page, "Retry the real data").click()
    expect(title(page, "right")).not_to_contain_text("Simulated")
    expect(page.locator("#alerts")).not_to_contain_text("Simulated")


def test_a_mistake_gets_a_message_and_loses_nothing(visit, offline_server):
    page = visit(offline_server, "?locus=epha4&edits=DelB&tab=edit")
    type_into(page, "Span or edit", "inv:chr1:77-77.5Mb")
    says(page, "has deleted that span", "#alerts")
    type_into(page, "Gene or region", "<img src=x>")
    says(page, "<img src=x>", "#alerts")
    expect(title(page, "right")).to_contain_text("DelB")
    expect(button(page, "Undo")).to_be_disabled()
    says(visit(offline_server, "?locus=nowhere"), "Unknown locus", "#alerts")


def test_everything_fits_without_scrolling(visit, offline_server):
    page = visit(offline_server, "?locus=epha4&profile=insulation")
    for size in ([1280, 720], [1440, 900], [1920, 1080]):
        page.set_viewport_size({"width": size[0], "height": size[1]})
        page.wait_for_timeout(500)
        assert page.evaluate("[document.documentElement.scrollWidth, document.documentElement.scrollHeight]") == size
        corner, opposite = pixel_of(page, "right-map", 73, 73), pixel_of(page, "right-map", 79, 79)
        assert opposite[0] - corner[0] == pytest.approx(opposite[1] - corner[1], abs=4)
        assert pixel_of(page, "right-tracks", 79, 0)[1] < size[1]
