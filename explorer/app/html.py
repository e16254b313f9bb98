"""Small interactive pieces of the page, written as templates that escape every value."""

import base64
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

import param
from panel.custom import JSComponent

from explorer.plots.html import templates
from explorer.plots.scene import Scene

FOLDER = Path(__file__).with_name("templates")


def _merged(first: dict[str, str], more: Mapping[str, str] | Sequence[str]) -> dict[str, str]:
    """A menu's choices. Plain names are their own labels."""
    return first | (dict(more) if isinstance(more, Mapping) else {name: name for name in more})


_TEMPLATES = templates(FOLDER)
_TEMPLATES.filters["merged"] = _merged


def render(template: str, scene: Scene | None = None, **context: Any) -> str:
    shown = {"scene": scene, "view": scene and scene.view, "study": scene and scene.study}
    return _TEMPLATES.get_template(f"{template}.html").render(shown | context)


class _Part(JSComponent):
    """A piece of the page that asks the server for actions."""

    def __init__(self, handle: Callable[[dict[str, Any]], None]) -> None:
        super().__init__(margin=0, sizing_mode="stretch_width")
        self._handle = handle

    def _handle_msg(self, message: dict[str, Any]) -> None:
        self._handle(message)


class Html(_Part):
    """HTML whose elements name an action in `data-action`, with its arguments in their other `data-` attributes.

    Replacing its text does not make Bokeh lay out the page again, as updating widgets does, so edits stay quick.
    """

    text = param.String()

    _esm = (FOLDER / "html.js").read_text()
    _stylesheets = ((FOLDER / "parts.css").read_text(),)


class Dragging(_Part):
    """Follows the pointer while it drags a site or a breakpoint."""

    frame = param.Dict({}, doc="The server's latest answer, after which it may be asked again.")

    _esm = (FOLDER / "dragging.js").read_text()


class Window(_Part):
    """The browser's side of a session: its address and history, its keys, and downloads."""

    query = param.String()
    arrangement = param.Dict({}, doc="What page.css lays the maps out by.")
    refused = param.Integer()

    _esm = (FOLDER / "window.js").read_text()

    def download(self, name: str, content: bytes) -> None:
        self._send_msg({"name": name, "content": base64.b64encode(content).decode()})
