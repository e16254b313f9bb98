"""One queue for all visitors' heavy work, which gives way to their edits."""

import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from explorer.app.memory import trim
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
        self._next_edits = deque[object]()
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
            trim()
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
        """Meanwhile other work stands still, once it reaches `give_way`.

        A burst of edits goes in order, one for each core. All at once, they would each be late, and need more memory.
        """
        with self._changed:
            self._next_edits.append(place := object())
            while (left := self._seconds_until_fewer_than(CORES)) or self._next_edits[0] is not place:
                self._changed.wait(left or None)
            self._next_edits.popleft()
            self._edits.append(began := time.monotonic())
            self._changed.notify_all()
        try:
            yield
        finally:
            with self._changed:
                self._edits.remove(began)
                self._changed.notify_all()

    def _seconds_until_fewer_than(self, edits: int) -> float:
        """At most, since each counts only for so long."""
        return max(self._edits[-edits] + _SECONDS_OF_AN_EDIT - time.monotonic(), 0) if len(self._edits) >= edits else 0

    def give_way(self) -> None:
        latest = time.monotonic() + _SECONDS_OF_AN_EDIT
        with self._changed:
            while (left := min(self._seconds_until_fewer_than(1), latest - time.monotonic())) > 0:
                self._changed.wait(left)
