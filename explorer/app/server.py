"""Serve the page."""

import errno
import webbrowser
from contextlib import suppress

from explorer.app.memory import without_collections
from explorer.app.origins import allowed_origins, host_and_port, parse_origin
from explorer.app.server_state import ServerState
from explorer.app.warming import warm
from explorer.errors import InputError

_SESSION_AFTERLIFE_MS = 15_000


def run(state: ServerState, address: str, port: int, origins: list[str], browser: bool) -> None:
    address, visited = address.strip("[]"), [parse_origin(origin) for origin in origins]
    warm(state)
    with without_collections():
        import panel as pn

        from explorer.app.page import create_page

    try:
        server = pn.io.server.get_server(
            {"/": lambda: create_page(state)},
            port=port,
            address=address,
            title="Contact Explorer",
            location=False,
            check_unused_sessions_milliseconds=5000,
            unused_session_lifetime_milliseconds=_SESSION_AFTERLIFE_MS,
            # An address holds every edit.
            http_server_kwargs={"max_header_size": 1 << 18},
        )
    except OSError as error:
        remedy = "Choose another with `port`." if error.errno == errno.EADDRINUSE else "Check `address` and `port`."
        raise InputError(f"Cannot listen on {host_and_port(address, port)}: {error.strerror}. {remedy}") from None
    # Bokeh's own option takes no IPv6 address, and the port is known only now.
    server._tornado.websocket_origins.update(allowed_origins(visited, address, server.port))
    link = f"http://{host_and_port(address, server.port)}/"
    print(f"Contact Explorer is at {link} (Ctrl+C stops it)", flush=True)
    server.start()
    if browser:
        server.io_loop.add_callback(webbrowser.open, link)
    with suppress(KeyboardInterrupt):
        server.io_loop.start()
