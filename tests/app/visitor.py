import base64
from queue import Queue

from explorer.app.controls import dispatch
from explorer.app.session import Session

JOBS = ("scene", "settle", "sample", "model", "upload", "export", "map")


class Visitor:
    """A session without a browser. Actions that are sent before `settle` overtake each other, as a quick hand's do."""

    def __init__(self, server, view, name="visitor"):
        self._callbacks, self.downloads = Queue(), {}
        self.session = Session(server, name, self._callbacks.put)
        self.session.open(view)
        self.settle()

    def send(self, action, **values):
        dispatch(self.session, self.downloads.__setitem__, {"action": action, "values": values})
        return self

    def upload(self, role, name, text, **values):
        return self.send("upload", role=role, name=name, content=base64.b64encode(text.encode()).decode(), **values)

    def settle(self):
        while any(self.session.worker(job).busy for job in JOBS):
            self._callbacks.get(timeout=60)()
        return self.session.scene.view

    def do(self, action, **values):
        return self.send(action, **values).settle()
