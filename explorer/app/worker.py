"""Background work for one visitor, where only the latest request counts."""

import logging
import threading
import time
from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from explorer.errors import InputError
from explorer.progress import reporting_to

Result = TypeVar("Result")
Schedule = Callable[[Callable[[], None]], object]
Progress = tuple[str, float] | None

_SECONDS_BETWEEN_REPORTS, _SECONDS_OF_SILENCE = 0.25, 0.6


class _SupersededError(Exception):
    pass


class Worker:
    """Runs one job at a time on its own thread. A newer job cancels the older at its next progress report.

    Callbacks go through `schedule`, which runs them on the page's event loop, and never for an outdated job.
    """

    def __init__(self, schedule: Schedule, on_progress: Callable[[Progress], None]) -> None:
        self._schedule, self._on_progress = schedule, on_progress
        self._turn = threading.Lock()
        self._latest = 0
        self.busy = False

    def submit(
        self,
        work: Callable[[], Result],
        done: Callable[[Result], None],
        failed: Callable[[str], None],
        delay: float = 0,
    ) -> None:
        self._latest += 1
        self.busy = True
        threading.Thread(target=self._run, args=(self._latest, work, done, failed, delay), daemon=True).start()

    def abandon(self) -> None:
        self._latest += 1
        self.busy = False

    def cancel(self) -> None:
        self.abandon()
        self._on_progress(None)

    def _run(
        self,
        ticket: int,
        work: Callable[[], Result],
        done: Callable[[Result], None],
        failed: Callable[[str], None],
        delay: float,
    ) -> None:
        time.sleep(delay)
        last_report = time.monotonic()

        def deliver(callback: Callable[[Any], None], value: object, finished: bool = True) -> None:
            if ticket == self._latest:
                if finished:
                    self.cancel()
                callback(value)

        def listen(task: str, share: float) -> None:
            nonlocal last_report
            if ticket != self._latest:
                raise _SupersededError
            if time.monotonic() - last_report > _SECONDS_BETWEEN_REPORTS:
                last_report = time.monotonic()
                silence.cancel()
                self._schedule(partial(deliver, self._on_progress, (task, share), finished=False))

        # Work that reports nothing for a while must still show that it is under way.
        working = partial(deliver, self._on_progress, ("Working", 0), finished=False)
        silence = threading.Timer(_SECONDS_OF_SILENCE, self._schedule, [working])
        silence.daemon = True
        with self._turn, reporting_to(listen):
            if ticket != self._latest:
                return
            silence.start()
            try:
                outcome = partial(deliver, done, work())
            except _SupersededError:
                return
            except InputError as error:
                outcome = partial(deliver, failed, str(error))
            except Exception:
                logging.getLogger(__name__).exception("A request failed")
                outcome = partial(deliver, failed, "That failed because of a bug. The server's log has the details.")
            finally:
                silence.cancel()
        self._schedule(outcome)
