import re

from playwright.sync_api import expect

from explorer.app.walkthroughs.walkthrough import built_in
from tests.app.browser.actions import button, says


def test_a_walkthrough_is_clicked_through(visit, real_server):
    tour = built_in()["epha4"]
    page = visit(real_server, f"?walkthrough={tour.name}")
    for number, step in enumerate(tour.steps, 1):
        expect(page.locator(".tour h2")).to_have_text(step.title)
        expect(page.locator(".said").first).to_be_visible()
        certain = [claim for claim in step.claims if not claim.when or claim.otherwise]
        assert page.locator(".said").count() >= len(certain), step.title
        expect(page).to_have_url(re.compile(f"step={number}" if number > 1 else f"walkthrough={tour.name}"))
        expect(page.locator(".alert.error")).to_have_count(0)
        button(page, step.choices[0] if step.choices else "Finish" if step is tour.steps[-1] else "Next").click()
    expect(page.locator(".tour")).to_have_count(0)


def test_a_learner_can_wander_off_and_return(visit, offline_server):
    page = visit(offline_server, "?walkthrough=epha4&step=2")
    says(page, "Simulated", "#tour")
    button(page, "Reset").click()
    button(page, "Return to this step").click()
    says(page, "DelB: Delete")
    expect(button(page, "Return to this step")).to_have_count(0)
    button(page, "Back").click()
    says(page, "Two domains", "#tour")


def test_a_lecturer_can_load_their_own_file(visit, offline_server):
    page = visit(offline_server)
    button(page, "Your data").click()
    text = "format: 1\nname: mine\ntitle: Mine\nview: {locus: pappa}\n"
    text += "steps: [{title: Hello, text: ['<b>Bins</b> of {resolution}']}]"
    page.get_by_label("A walkthrough (YAML)").set_input_files(
        {"name": "mine.yaml", "mimeType": "text/yaml", "buffer": text.encode()}
    )
    says(page, "<b>Bins</b> of 10 kb", "#tour")
