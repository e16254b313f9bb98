import math
import re

from playwright.sync_api import expect

from benchmarks.browser import grips, pixel_of, value_at
from tests.app.browser.actions import button, title


def test_the_map_follows_a_dragged_breakpoint_and_site_and_each_is_one_step_of_undo(visit, offline_server):
    page = visit(offline_server, "?locus=epha4&region=chr1:77-78.5Mb&edits=del:chr1:77.1-77.2Mb")

    def hold(grip, x, y, label):
        page.mouse.move(*pixel_of(page, "right-tracks", *grip))
        page.mouse.down()
        page.mouse.move(*pixel_of(page, "right-tracks", x, y), steps=3)
        expect(page.locator("#guide")).to_have_text(label)

    assert value_at(page, "right", 77.3, 77.6) > 0
    grip = max(grips(page, "x"))
    hold(grip, 77.4, grip[1], re.compile(r"77,(39|40)\d,000"))
    assert math.isnan(value_at(page, "right", 77.3, 77.6))
    assert "77.1-77.2Mb" in page.url
    page.mouse.up()
    expect(title(page, "right")).to_contain_text(re.compile(r"Delete chr1:77,100,000-77,(39|40)\d,000"))

    before = value_at(page, "right", 77.45, 77.6)
    site = min(grips(page, "y"), key=lambda grip: abs(grip[0] - 77.516))
    hold(site, site[0], 7, "Percentile 0")
    assert value_at(page, "right", 77.45, 77.6) > before
    page.mouse.up()
    expect(page).to_have_url(re.compile(r"edits=del[^&]*&edits=ctcf-set:chr1:77,516,\d+%3D0&"))
    expect(page.get_by_role("group", name="Selection")).to_be_hidden()

    button(page, "Undo").click()
    expect(page).not_to_have_url(re.compile("ctcf-set"))
    assert value_at(page, "right", 77.45, 77.6) == before
    button(page, "Undo").click()
    expect(page).to_have_url(re.compile("77.1-77.2Mb"))
    expect(button(page, "Undo")).to_be_disabled()
