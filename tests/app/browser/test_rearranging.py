import re

from playwright.sync_api import expect

from tests.app.browser.actions import button, click, drag, says, title, type_into


def test_a_translocation_is_made_by_hand_and_its_partner_is_edited_in_turn(visit, real_server):
    page = visit(real_server, "?sample=k562&region=chr14:28.5-31Mb&tab=edit")
    click(page, "right-tracks", 29.85, 10)
    type_into(page, "Other breakpoint", "chr3:36,969,141")
    expect(title(page, "right")).to_contain_text("1 edit")
    button(page, "het").click()
    says(page, "on one copy")

    button(page, "der(14)").click()
    expect(button(page, "Edited chromosome")).to_have_attribute("aria-pressed", "true")
    drag(page, "right-tracks", 30.1, 30.4, 6)
    button(page, "Delete").click()
    expect(page.get_by_label(re.compile(r"^Delete chr3:36,4\d\d,\d+-36,7\d\d,\d+, on one copy"))).to_be_checked()
    expect(page.get_by_role("group", name="der(14)").locator(".blocks span")).to_have_count(3)
