"""For `panel serve apps/*.py --address 127.0.0.1`."""

import panel as pn

from explorer.app.page import create_page
from explorer.app.server_state import ServerState
from explorer.workspace import Workspace

# This script runs again for each visitor, and they all share one state.
server = pn.state.as_cached("contact explorer", lambda: ServerState(Workspace()))
create_page(server).servable(title="Contact Explorer", location=False)
