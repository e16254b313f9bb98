"""Start a server and drive it in Chromium. The browser tests use this too."""

import os
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, Page, sync_playwright

from explorer.app.codes import DECODE

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
SERVE = (str(Path(sys.executable).with_name("contact-explorer")), "serve", "--no-browser")
LAUNCH: dict[str, Any] = {"executable_path": CHROMIUM, "args": ["--disable-background-networking"]}

_PIXEL_OF = """([name, x, y]) => {
  const view = Bokeh.index.get_one(Bokeh.documents[0].get_model_by_name(name))
  const box = view.el.getBoundingClientRect()
  return [box.left + view.frame.x_scale.compute(x), box.top + view.frame.y_scale.compute(y)]
}"""
_VALUE_AT = f"""([name, x, y]) => {{
  const [{{data}}, sent] = ["image", "sent"].map((part) => Bokeh.documents[0].get_model_by_name(name + part))
  const {{codes: [image], x: [left], y: [top], width: [width], height: [height]}} = data
  const [rows, columns] = image.shape
  const value = image[Math.floor((y - top) / height * rows) * columns + Math.floor((x - left) / width * columns)]
  {DECODE}
}}"""
_GRIPS = """(way) => {
  const {x, y, drag} = Bokeh.documents[0].get_model_by_name("right-tracks-markers").data
  return drag.includes(way) && drag.flatMap((own, row) => own == way ? [[x[row], y[row]]] : [])
}"""


def panel_serve(script: Path) -> list[str]:
    return [sys.executable, "-m", "panel", "serve", str(script), "--address", "127.0.0.1"]


@contextmanager
def served(
    command: Sequence[str], environment: Mapping[str, str] = {}, log: Any = subprocess.DEVNULL
) -> Iterator[tuple[str, int]]:
    """The address and process id of a server that is listening."""
    with socket.create_server(("127.0.0.1", 0)) as placeholder:
        port = placeholder.getsockname()[1]
    server = subprocess.Popen(
        [*command, "--port", str(port)], env=os.environ | dict(environment), stdout=log, stderr=log
    )
    try:
        while server.poll() is None:
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", port)) == 0:
                    break
            time.sleep(0.02)
        else:
            raise RuntimeError(f"{command} ended before it listened")
        yield f"http://localhost:{port}/", server.pid
    finally:
        server.kill()
        server.wait()


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(**LAUNCH)


def open_page(page: Page, address: str) -> None:
    page.goto(address)
    page.wait_for_selector("body[data-layout]")


def pixel_of(page: Page, plot: str, x: float, y: float) -> list[float]:
    """Where a point in a plot's own coordinates is on the screen."""
    return page.evaluate(_PIXEL_OF, [plot, x, y])


def grips(page: Page, way: str) -> list[list[float]]:
    """The markers of the right-hand tracks that can be dragged along "x" or "y", in the plot's coordinates."""
    return page.wait_for_function(_GRIPS, arg=way).json_value()


def value_at(page: Page, side: str, x: float, y: float) -> float:
    """What hovering shows for a point of a map, in megabases."""
    return float(page.evaluate(_VALUE_AT, [f"{side}-map-", x, y]).replace("no data", "nan"))
