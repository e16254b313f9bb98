"""Each test opens one page and checks many things, since opening a page is what takes the time."""

import re

import pytest
from playwright.sync_api import expect

from benchmarks.browser import pixel_of
from tests.app.browser.actions import button, choose, says, title, type_into

INK_ON_THE_CANVAS = """(canvas) => !canvas.hidden && canvas.getContext("2d")
  .getImageData(0, 0, canvas.width, canvas.height).data.some((value, at) => at % 4 == 1 && value == 0x9e)"""


def edits(page):
    return re.findall("edits=([^&]+)", page.url)


def test_with_a_mouse_and_a_keyboard(visit, offline_server):
    page = visit(offline_server, "?locus=pappa&resolution=50000")
    says(page, "The ring marks")
    says(page, "Why the model predicts")
    page.locator("svg [role=button]").first.click()
    button(page, "Map usage").click()
    expect(title(page, "left")).to_contain_text("Usage of “")
    says(page, "tests by the trees", "#left-title")
    ends = [pixel_of(page, plot, 119, 0)[0] for plot in ("left-map", "left-tracks")]
    assert ends[0] == pytest.approx(ends[1], abs=0.5)

    button(page, "Export").click()
    expect(page.get_by_role("heading", name="Export")).to_be_focused()
    page.keyboard.press("Escape")
    expect(button(page, "Export")).to_be_focused()

    page.mouse.move(*pixel_of(page, "right-tracks", 118.2, 6))
    page.mouse.down()
    page.wait_for_timeout(500)
    page.mouse.move(*pixel_of(page, "right-tracks", 118.5, 6), steps=3)
    page.mouse.up()
    button(page, "Duplicate").dblclick()
    expect(page).to_have_url(re.compile("edits=dup"))
    type_into(page, "Span or edit", "ctcf-add:chr9:120,000,000:+")
    type_into(page, "Span or edit", "del:chr9:118.3-118.35Mb@copy2")
    expect(page).to_have_url(re.compile("edits=del"))
    assert [edit[:3] for edit in edits(page)] == ["dup", "ctc", "del"]

    needed = page.get_by_label(re.compile("^Duplicate"))
    needed.click()  # the deletion is in the copy that this edit makes
    expect(page.locator(".alert.error")).to_be_visible()
    expect(needed).to_be_checked()
    page.get_by_label("Span or edit").focus()
    page.keyboard.press("Control+z")
    expect(page).not_to_have_url(re.compile("edits=del"))

    page.go_back()
    expect(page.get_by_role("tab", name="Edit (3)")).to_be_visible()
    page.go_forward()
    expect(page.get_by_role("tab", name="Edit (2)")).to_be_visible()

    added = page.get_by_label(re.compile("^Add")).and_(page.get_by_role("checkbox"))
    added.hover()
    page.mouse.down()  # and the panel changes before the button comes up
    page.keyboard.press("Control+z")
    expect(page).to_have_url(re.compile("edits=del"))
    page.wait_for_timeout(500)
    page.mouse.up()
    expect(page.get_by_role("tab", name="Edit (2)")).to_be_visible()
    expect(added).not_to_be_checked()

    button(page, "▶ Play").click()
    canvas = page.locator("#extrusion canvas").element_handle()
    page.wait_for_function(INK_ON_THE_CANVAS, arg=canvas, polling=300)
    button(page, "■ Stop").click()
    expect(page.locator("#extrusion canvas")).to_be_hidden()

    type_into(page, "Gene or region", "chr9:10-11Mb")
    expect(page.get_by_label("Locus", exact=True)).to_have_value("Elsewhere")
    choose(page, "Locus", "pappa")
    expect(page.get_by_label("Gene or region", exact=True)).to_have_value(re.compile("^chr9:117"))


def test_small_screens_fit_and_a_finger_can_edit(visit, offline_server):
    page = visit(offline_server, "?locus=epha4&resolution=50000", size=(1024, 768))
    for width, height in ((1024, 768), (768, 1024), (390, 844)):
        page.set_viewport_size({"width": width, "height": height})
        page.wait_for_timeout(500)
        assert page.evaluate("document.documentElement.scrollWidth") == width
        for plot in ("left-map", "right-map", "left-tracks", "right-tracks"):
            expect(page.locator(f"#{plot}")).to_be_visible()
            start, end = (pixel_of(page, plot, at, 0)[0] for at in (73, 79))
            assert 0 < start < end - 200 < width - 200
        page.get_by_role("tab", name="Pair").click(trial=True)  # nothing covers it

    page.locator("#right-tracks").scroll_into_view_if_needed()
    screen = page.context.new_cdp_session(page)
    screen.send("Emulation.setTouchEmulationEnabled", {"enabled": True})
    for phase, at in (("touchStart", 76.4), ("touchMove", 77), ("touchMove", 77.5), ("touchMove", 78), ("touchEnd", 0)):
        points = [dict(zip("xy", pixel_of(page, "right-tracks", at, 6), strict=True))] if at else []
        screen.send("Input.dispatchTouchEvent", {"type": phase, "touchPoints": points})
    expect(button(page, "Delete")).to_be_in_viewport()
    button(page, "Delete").click()
    expect(title(page, "right")).to_contain_text(re.compile(r"Delete chr1:76,[34]\d\d,000-7[78]"))
