"""Get the first picture ready while the server and the browser start."""

import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path

from explorer.app.server_state import ServerState
from explorer.digest import code_digest
from explorer.errors import InputError
from explorer.samples.disk_cache import cached_file
from explorer.samples.simulate import BLANK
from explorer.workspace import Workspace


def warm(state: ServerState) -> None:
    def render() -> None:
        with suppress(InputError):  # the first visitor will be told
            state.render(state.home)

    def compile_once() -> None:
        with suppress(InputError):
            cached_file(f"compiled/{code_digest('models/**/*.py')}.done", _compile_in_another_process)

    for work in (compile_once, render):
        threading.Thread(target=work, daemon=True).start()


def _compile_in_another_process(done: Path) -> None:
    """After an install, compiling the kernels takes as long as converting the data, and both hold Python's lock.

    numba stores what it compiles, so this process finds it. If that one fails, this one compiles for itself.
    """
    subprocess.run([sys.executable, "-P", "-m", __name__], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    done.touch()


if __name__ == "__main__":
    edits = ["ctcf-add:chr1:1,200,000:+", "del:chr1:1,300,500-1,400,000"]
    print(Workspace().study(BLANK, "chr1:1-2Mb", edits=edits).predicted)
