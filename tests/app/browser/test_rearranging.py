import re

from playwright.sync_api import expect

from tests.app.browser.actions import button, click, drag, says, title, type_into


def test_a_translocation_is_made_by_hand_and_its_partner_is_edited_in_turn(visit, real_server):
    page = visit(real_server, "?sample=k562&region=chr14:28.5-31Mb&tab=edit")
    click(page, "right-tracks", 29.85, 10)
    type_into(page, "Other breakpoint", "chr3:36,969,141")
    expect(title(page, "right")).to_contain_text("Translocate")
    button(page, "het").click()
    says(page, "on one copy")

    button(page, "der(14)").click()
    expect(button(page, "Edited chromosome")).to_have_attribute("aria-pressed", "true")
    drag(page, "right-tracks", 30.1, 30.4, 6)
    button(page, "Delete").click()
    expect(page.get_by_label(re.compile(r"^Delete chr3:36,4\d\d,\d+-36,7\d\d,\d+, on one copy"))).to_be_checked()
    expect(page.get_by_role("group", name="der(14)").locator(".blocks span")).to_have_count(3)


def test_the_verdict_rings_an_enhancer_and_is_exported(visit, real_server):
    page = visit(real_server, "?locus=epha4&tab=edit&edits=DelB")
    says(page, re.compile("^Pax3 stands out.*random deletions"))
    page.locator("#gene-Pax3 summary").click()
    page.locator("#gene-Pax3 [data-action=ring]").first.click()
    expect(page).to_have_url(re.compile(r"pair=75\d{6}&pair=78\d{6}.*tab=edit"))
    with page.expect_download() as download:
        button(page, "Report").click()
    assert f'href="{real_server}?' in download.value.path().read_text()
