"""Timings that end with pixels in Chromium."""

import time
from collections.abc import Callable, Sequence
from pathlib import Path

from playwright.sync_api import Page

from benchmarks.browser import SERVE, chromium, open_page, panel_serve, served

BARE = panel_serve(Path(__file__).with_name("bare_page.py"))
_SOURCES = """[...(window.Bokeh?.documents[0]?.all_models ?? [])]
  .filter((model) => model.type == "ColumnDataSource" && model.data.image?.length)"""
# From the click to the second frame after the last image has arrived, by which time it has been painted.
_TIME_CLICK = f"""(button, images) => new Promise((done) => {{
  const start = performance.now()
  for (const source of {_SOURCES}) {{
    const arrived = () => {{
      source.properties.data.change.disconnect(arrived)
      const finish = () => done((performance.now() - start) / 1000)
      if (--images == 0) requestAnimationFrame(() => requestAnimationFrame(finish))
    }}
    source.properties.data.change.connect(arrived)
  }}
  button.click()
}})"""


def time_click(page: Page, name: str, images: int) -> float:
    page.wait_for_timeout(700)
    return page.get_by_role("button", name=name, exact=True).evaluate(_TIME_CLICK, images)


def open_epha4(page: Page, address: str) -> None:
    open_page(page, f"{address}?locus=epha4&tab=edit")


def click_times(count: int = 40) -> tuple[list[float], list[float]]:
    """Ours and the bare page's. Each click switches between DelB and DelBs, which changes both maps."""
    with chromium() as browser:
        page = browser.new_page(viewport={"width": 1440, "height": 900})
        with served(SERVE) as (address, _):
            open_epha4(page, address)
            ours = [time_click(page, ("DelB", "DelBs")[index % 2], 2) for index in range(count + 2)]
        with served(BARE) as (address, _):
            page.goto(f"{address}bare_page")
            page.wait_for_function(f"{_SOURCES}.length == 2")
            page.wait_for_timeout(4000)
            bare = [time_click(page, "Redraw", 2) for _ in range(count + 2)]
    return ours[2:], bare[2:]


def start_times(count: int = 3) -> tuple[list[float], list[float]]:
    """From starting the process to the first image."""
    with chromium() as browser:

        def timer(command: Sequence[str], path: str) -> Callable[[], float]:
            def seconds() -> float:
                page, start = browser.new_page(viewport={"width": 1440, "height": 900}), time.perf_counter()
                with served(command, {"BARE_IMAGES": "1"}) as (address, _):
                    page.goto(address + path)
                    page.wait_for_function(f"{_SOURCES}.length > 0 && Bokeh.documents[0].is_idle")
                    elapsed = time.perf_counter() - start
                    page.close()
                return elapsed

            return seconds

        ours, bare = timer(SERVE, ""), timer(BARE, "bare_page")
        runs = [(ours(), bare()) for _ in range(count + 1)][1:]
    return [run[0] for run in runs], [run[1] for run in runs]
