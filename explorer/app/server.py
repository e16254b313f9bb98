"""Serve the page."""

import errno
import gc
import threading
import webbrowser
from contextlib import suppress

from explorer.app.memory import share_one_heap
from explorer.app.origins import allowed_origins, host_and_port, parse_origin
from explorer.app.server_state import ServerState
from explorer.errors import InputError

_SESSION_AFTERLIFE_MS = 15_000


def run(state: ServerState, address: str, port: int, origins: list[str], browser: bool) -> None:
    address, visited = address.strip("[]"), [parse_origin(origin) for origin in origins]
    share_one_heap()
    # The first picture is computed while Panel is being imported and the browser starts.
    threading.Thread(target=_warm, args=(state,), daemon=True).start()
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
    # Otherwise each full collection walks every object of the libraries, and an edit now and then stalls.
    gc.freeze()
    server.start()
    if browser:
        server.io_loop.add_callback(webbrowser.open, link)
    with suppress(KeyboardInterrupt):
        server.io_loop.start()


def _warm(state: ServerState) -> None:
    with suppress(InputError):  # the first visitor will be told
        state.render(state.home)
