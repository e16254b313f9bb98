"""One queue for all visitors' heavy work, which gives way to their edits."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from explorer.errors import InputError
from explorer.threads import CORES

MOST_WAITING = 128
# Work that is not done by then is no edit. Nothing gives way for longer at a time, so nothing starves.
_SECONDS_OF_AN_EDIT = 1.0


class HeavyQueue:
    """First come, first served. A job is known by the event that wakes it."""

    def __init__(self, at_once: int = min(max(CORES // 2, 1), 4), most_waiting: int = MOST_WAITING) -> None:
        self._at_once, self._most_waiting = at_once, most_waiting
        self._line: list[threading.Event] = []
        self._edits: list[float] = []  # when each of those under way began
        self._changed = threading.Condition()

    @contextmanager
    def turn(self, wake: threading.Event, waiting: Callable[[int], None]) -> Iterator[None]:
        """`waiting` is told its place, from 1, whenever the line moves or `wake` is set. It leaves by raising."""
        with self._changed:
            if len(self._line) >= self._at_once + self._most_waiting:
                raise InputError(f"{self._most_waiting} long jobs are already waiting. Try again in a few minutes.")
            self._line.append(wake)
        try:
            while (place := self._place(wake)) > 0:
                waiting(place)
                wake.wait()
            yield
        finally:
            with self._changed:
                index = self._line.index(wake)
                del self._line[index]
                for behind in self._line[index:]:
                    behind.set()

    def _place(self, wake: threading.Event) -> int:
        with self._changed:
            wake.clear()
            return self._line.index(wake) + 1 - self._at_once

    @contextmanager
    def editing(self) -> Iterator[None]:
        """Meanwhile other work stands still, once it reaches `give_way`."""
        with self._changed:
            self._edits.append(began := time.monotonic())
        try:
            yield
        finally:
            with self._changed:
                self._edits.remove(began)
                self._changed.notify_all()

    def give_way(self) -> None:
        latest = time.monotonic() + _SECONDS_OF_AN_EDIT
        with self._changed:
            while self._edits and (left := min(self._edits[-1] + _SECONDS_OF_AN_EDIT, latest) - time.monotonic()) > 0:
                self._changed.wait(left)
