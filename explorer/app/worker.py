"""Background work for one visitor, where only the latest request counts."""

import logging
import threading
import time
from collections.abc import Callable
from contextlib import nullcontext, suppress
from functools import partial
from typing import Any, TypeVar

from explorer.app.heavy_queue import HeavyQueue
from explorer.errors import InputError
from explorer.progress import HeavyWorkError, only_light_work, reporting_to

Result = TypeVar("Result")
Schedule = Callable[[Callable[[], None]], object]
Progress = tuple[str, float] | None

_SECONDS_BETWEEN_REPORTS, _SECONDS_OF_SILENCE = 0.25, 0.6


class _UnwantedError(Exception):
    pass


class Worker:
    """Runs one job at a time on its own thread. A newer job cancels the older at its next progress report.

    A job that proves to be heavy is stopped, and begun again when the queue gives it a turn. It therefore holds no lock
    while it waits, and what is cached needs no turn. Jobs give way to those of workers that are `urgent`.

    Callbacks go through `schedule`, which runs them on the page's event loop, and never for an outdated job.
    """

    def __init__(
        self,
        schedule: Schedule,
        on_progress: Callable[[Progress], None],
        queue: HeavyQueue,
        has_left: Callable[[], bool] = bool,
        urgent: bool = False,
    ) -> None:
        self._schedule, self._on_progress, self._queue = schedule, on_progress, queue
        self._has_left, self._urgent = has_left, urgent
        self._running, self._wake = threading.Lock(), threading.Event()
        self._latest = 0
        self.busy = False

    def submit(
        self,
        work: Callable[[], Result],
        done: Callable[[Result], None],
        failed: Callable[[str], None],
        delay: float = 0,
    ) -> None:
        self.abandon()
        self.busy = True
        threading.Thread(target=self._run, args=(self._latest, work, done, failed, delay), daemon=True).start()

    def call_after(self, seconds: float, callback: Callable[[], None]) -> None:
        """A job that is only a wait, and so gives way to nothing."""
        self.abandon()
        self.busy = True
        timer = threading.Timer(seconds, self._deliver, [self._latest, lambda _: callback(), None])
        timer.daemon = True
        timer.start()

    def abandon(self) -> None:
        self._latest += 1
        self.busy = False
        self._wake.set()

    def cancel(self) -> None:
        self.abandon()
        self._on_progress(None)

    def _check(self, ticket: int) -> None:
        if ticket != self._latest or self._has_left():
            raise _UnwantedError

    def _deliver(self, ticket: int, callback: Callable[[Any], None], value: object, finished: bool = True) -> None:
        def deliver() -> None:
            if ticket == self._latest:
                if finished:
                    self.cancel()
                callback(value)

        self._schedule(deliver)

    def _run(
        self,
        ticket: int,
        work: Callable[[], Result],
        done: Callable[[Result], None],
        failed: Callable[[str], None],
        delay: float,
    ) -> None:
        time.sleep(delay)
        with self._running:
            try:
                self._deliver(ticket, done, self._result(ticket, work))
            except _UnwantedError:
                pass
            except InputError as error:
                self._deliver(ticket, failed, str(error))
            except Exception:
                logging.getLogger(__name__).exception("A request failed")
                self._deliver(ticket, failed, "That failed because of a bug. The server's log has the details.")

    def _result(self, ticket: int, work: Callable[[], Result]) -> Result:
        show = partial(self._deliver, ticket, self._on_progress, finished=False)
        # Work that reports nothing for a while must still show that it is under way.
        silence = threading.Timer(_SECONDS_OF_SILENCE, show, [("Working", 0)])
        silence.daemon, last_report = True, time.monotonic()

        def listen(task: str, share: float) -> None:
            nonlocal last_report
            self._check(ticket)
            if time.monotonic() - last_report > _SECONDS_BETWEEN_REPORTS:
                last_report = time.monotonic()
                silence.cancel()
                show((task, share))

        def listen_and_give_way(task: str, share: float) -> None:
            self._queue.give_way()
            listen(task, share)

        def waiting(place: int) -> None:
            self._check(ticket)
            silence.cancel()
            show((f"Waiting: number {place} in line", 0))

        if not self._urgent:
            self._queue.give_way()
        self._check(ticket)
        silence.start()
        try:
            with (
                suppress(HeavyWorkError),
                self._queue.editing() if self._urgent else nullcontext(),
                only_light_work(),
                reporting_to(listen),
            ):
                return work()
            with self._queue.turn(self._wake, waiting), reporting_to(listen_and_give_way):
                self._check(ticket)
                if silence.finished.is_set():  # it shows something else by now
                    show(("Working", 0))
                return work()
        finally:
            silence.cancel()
