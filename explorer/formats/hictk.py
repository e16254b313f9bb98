"""hictkpy, without its log. Import it from here, and only when a .hic file is at hand."""

import atexit
from unittest.mock import patch

# From the moment of its import, hictkpy 1.4 keeps a whole core busy polling for log messages.
# Only its exit handler stops that thread, so the handler is run at once.
with patch("atexit.register", wraps=atexit.register) as registered:
    import hictkpy

for call in registered.call_args_list:
    if type(call.args[0]).__module__ == "nanobind":
        call.args[0]()

__all__ = ["hictkpy"]
