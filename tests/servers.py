import re
import threading
from collections import Counter
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote


@contextmanager
def serving(files, cut_at=None, busy=()):
    """A loopback server for `files` (path -> bytes) that answers ranges. Yields its address and a log of bytes sent.

    `busy` gives the number of times that a path is first answered with 503.
    """
    sent, refusals = [], Counter(busy)

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            path = unquote(self.path.lstrip("/"))
            content = files.get(path)
            if refusals[path]:
                refusals[path] -= 1
                return self.send_error(503)
            if content is None:
                return self.send_error(404)
            wanted = re.fullmatch(r"bytes=(\d+)-(\d+)", self.headers.get("Range", ""))
            start, stop = (int(wanted[1]), min(int(wanted[2]) + 1, len(content))) if wanted else (0, len(content))
            self.send_response(206 if wanted else 200)
            self.send_header("Content-Length", str(stop - start))
            if wanted:
                self.send_header("Content-Range", f"bytes {start}-{stop - 1}/{len(content)}")
            self.end_headers()
            sent.append(stop - start)
            return self.wfile.write(content[start:stop][:cut_at])

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}", sent
        server.shutdown()
