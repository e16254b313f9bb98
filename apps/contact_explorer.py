"""For `panel serve apps/*.py --address 127.0.0.1`."""

from explorer.ui.page import create_page

create_page().servable(title="Contact Explorer", location=False)
