"""Timings that end with pixels in Chromium."""

import math
import time
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, Page

from benchmarks.browser import SERVE, chromium, grips, open_page, panel_serve, pixel_of, served

BARE = panel_serve(Path(__file__).with_name("bare_page.py"))
_SOURCES = """[...(window.Bokeh?.documents[0]?.all_models ?? [])]
  .filter((model) => model.type == "ColumnDataSource" && model.data.image?.length)"""
# From the click to the second frame after the last image has arrived, by which time it has been painted.
_TIME_CLICK = f"""(button, images) => new Promise((done, fail) => {{
  if (!button.isConnected) return done(null)
  setTimeout(() => fail(Error("The click changed no map")), 120_000)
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
# Images that arrive between two frames of the screen count once.
_COUNT_FRAMES = """() => {
  const painted = window.painted = new Set()
  const {data} = Bokeh.documents[0].get_model_by_name("right-map-image").properties
  data.change.connect(() => requestAnimationFrame((time) => painted.add(time)))
}"""
_SECONDS_OF_DRAGGING = 4


def time_click(page: Page, name: str, images: int) -> float:
    """The page may replace the button just before it is clicked, and then it is found again."""
    page.wait_for_timeout(700)
    seconds = page.get_by_role("button", name=name, exact=True).evaluate(_TIME_CLICK, images)
    return seconds or time_click(page, name, images)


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


def drag_frame_times() -> dict[str, float]:
    """The seconds from one painted map to the next, while the pointer swings a marker of Epha4's tracks to and fro."""

    def swing(page: Page, grip: list[float], right: float, down: float) -> float:
        left, top = pixel_of(page, "right-tracks", *grip)
        page.evaluate(_COUNT_FRAMES)
        page.mouse.move(left, top)
        page.mouse.down()
        start = time.perf_counter()
        while (elapsed := time.perf_counter() - start) < _SECONDS_OF_DRAGGING:
            share = 0.15 + 0.85 * abs(math.remainder(elapsed, 2))
            page.mouse.move(left + right * share, top + down * share)
        frames = page.evaluate("painted.size")
        page.mouse.up()
        return elapsed / frames

    with chromium() as browser, served(SERVE) as (address, _):
        page = browser.new_page(viewport={"width": 1440, "height": 900})
        open_epha4(page, address)
        time_click(page, "DelB", 2)  # the first edit loads compiled code
        page.wait_for_timeout(6000)
        times = {"A breakpoint of DelB": swing(page, max(grips(page, "x")), -50, 0)}
        open_epha4(page, address)
        page.wait_for_timeout(2000)
        strongest = max(grips(page, "y"), key=lambda grip: grip[1] - abs(grip[0] - 76))
        return times | {"A site's strength": swing(page, strongest, 0, 28)}


def _time_to_picture(browser: Browser, command: Sequence[str], path: str = "", **environment: str) -> float:
    """From starting the process to the first image."""
    page, start = browser.new_page(viewport={"width": 1440, "height": 900}), time.perf_counter()
    with served(command, environment) as (address, _):
        page.goto(address + path)
        page.wait_for_function(f"{_SOURCES}.length > 0 && Bokeh.documents[0].is_idle")
        elapsed = time.perf_counter() - start
        page.close()
    return elapsed


def start_times(count: int = 3) -> list[tuple[float, float]]:
    """Ours and the bare page's."""
    with chromium() as browser:
        return [
            (_time_to_picture(browser, SERVE), _time_to_picture(browser, BARE, "bare_page", BARE_IMAGES="1"))
            for _ in range(count + 1)
        ][1:]


def first_times(count: int = 2) -> list[tuple[float, float]]:
    """With no data converted and no kernel compiled, as after an install, and then once more."""

    def cold_and_warm(browser: Browser) -> tuple[float, float]:
        with TemporaryDirectory() as empty:
            folders = {"CONTACT_EXPLORER_CACHE": empty, "NUMBA_CACHE_DIR": f"{empty}/compiled"}
            return _time_to_picture(browser, SERVE, **folders), _time_to_picture(browser, SERVE, **folders)

    with chromium() as browser:
        return [cold_and_warm(browser) for _ in range(count)]
