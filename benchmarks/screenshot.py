"""Take the README's screenshot: `make screenshot`."""

from pathlib import Path

from benchmarks.browser import SERVE, chromium, open_page, served
from explorer import View

# Simulated, because the project holds no public data in any form.
VIEW = View(
    locus="epha4",
    sample="epha4-simulated",
    region="chr1:74.5-79Mb",
    edits=("DelB",),
    frame="edited",
    profile="4c",
    viewpoint="Pax3",
    tab="edit",
)

if __name__ == "__main__":
    with served(SERVE) as (address, _), chromium() as browser:
        page = browser.new_page(viewport={"width": 1440, "height": 900})
        open_page(page, address + VIEW.query())
        page.get_by_text("scores above").first.wait_for()
        page.wait_for_timeout(500)
        page.screenshot(path=Path(__file__).parents[1] / "docs" / "screenshot.png")
