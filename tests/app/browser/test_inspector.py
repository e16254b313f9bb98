import re
from pathlib import Path

from playwright.sync_api import expect

from explorer import View
from tests.app.browser.actions import button, choose, says, title, type_into


def download(page, name):
    with page.expect_download() as started:
        button(page, name).click()
    return Path(started.value.path())


def upload(page, label, name, text):
    page.get_by_label(label, exact=True).set_input_files(
        {"name": name, "mimeType": "text/plain", "buffer": text.encode()}
    )


def test_a_recipe_is_trained_on_demand_and_can_be_cancelled(visit, offline_server):
    page = visit(offline_server)
    choose(page, "Model", "hicreg")
    button(page, "Cancel").click()
    expect(page.get_by_label("Model", exact=True)).to_have_value("default")
    page.locator("#notes summary").click()
    choose(page, "Model", "linear")
    says(page, "linear, trained on hba1-simulated chr17, chr19", "#notes")
    choose(page, "Model", "transfer")
    says(page, "copying the measured map of hba1-simulated-b chr16", "#notes")


def test_every_section_of_accuracy_has_its_baseline(visit, offline_server):
    page = visit(offline_server, "?locus=hba1&region=chr16:0-5Mb&tab=accuracy")
    says(page, "distance alone")
    for section, text in (
        ("Calls", "Shared by chance"),
        ("Two samples", "By chance"),
        ("Features", "Held-out shuffle"),
    ):
        button(page, section).click()
        says(page, text)


def test_a_cluster_lights_up_and_a_pair_shows_its_cluster(visit, offline_server):
    page = visit(offline_server, "?locus=hba1&tab=biclusters&pair=500000&pair=900000")
    says(page, "Agreement between seeds")
    page.locator("button.choice").nth(1).click()
    expect(page).to_have_url(re.compile("cluster=1"))
    layers = (
        "Bokeh.documents[0].get_model_by_name('right-map').renderers.map((one) => one.data_source.get_length() ?? 0)"
    )
    assert max(page.evaluate(layers)) > 20
    page.get_by_role("tab", name="Pair").click()
    says(page, re.compile(r"bicluster \d"))


def test_exports_and_the_saved_view_match_the_screen(visit, offline_server):
    page = visit(offline_server, "?locus=epha4&edits=DelB")
    button(page, "Export").click()
    assert "Simulated · Predicted · DelB" in download(page, "SVG").read_text()
    assert download(page, ".cool").read_bytes().startswith(b"\x89HDF")
    assert "Pax3" in download(page, "Gene changes").read_text()
    assert download(page, "Interactions and domains").read_bytes().startswith(b"PK")
    button(page, "Share").click()
    expect(page.get_by_label("Link")).to_have_value(page.url)
    assert View.load(download(page, "Save the view")) == View.from_link(page.url)


def test_uploads_and_edits_are_private_stay_text_and_outlast_a_reload(visit, offline_server):
    page = visit(offline_server)
    button(page, "Your data").click()
    upload(page, "CTCF peaks", "bad.bed", "chr1\t5\toops\n")
    says(page, re.compile("^bad.bed, line 1"), "#alerts")
    upload(page, "CTCF peaks", "mine.bed", "chr16\t500000\t500200\tp\t5\t+\nchr16\t900000\t900200\tp\t7\t-\n")
    expect(title(page, "right")).to_contain_text("mine.bed")
    upload(page, "Genes", "genes.bed", "chr16\t600000\t700000\t<img src=x>\t0\t+\n")
    expect(page.get_by_label("Sample", exact=True)).to_contain_text("mine.bed + genes.bed")
    upload(page, "VCF or BED", "variants.bed", "chr16\t850000\t950000\t<img src=y>\tDEL\n")
    button(page, "<img src=y>").click()
    expect(title(page, "right")).to_contain_text("Delete chr16")
    page.reload()
    expect(title(page, "right")).to_contain_text("Delete chr16")
    stranger = visit(page.url)
    says(stranger, "The uploaded files are not on this server", "#alerts")
    expect(stranger.get_by_label("Sample", exact=True)).not_to_contain_text("mine.bed")
    expect(title(stranger, "right")).not_to_contain_text(".bed")
    for visitor, edit in ((page, "inv:chr16:1-1.2Mb"), (stranger, "del:chr16:1.3-1.4Mb")):
        visitor.get_by_role("tab", name="Edit").click()
        type_into(visitor, "Span or edit", edit)
    for visitor, own, other in ((page, "Invert", "Delete chr16:1,3"), (stranger, "Delete chr16:1,3", "Invert")):
        expect(visitor.get_by_label(re.compile(f"^{own}"))).to_be_checked()
        expect(visitor.get_by_label(re.compile(f"^{other}"))).to_have_count(0)
