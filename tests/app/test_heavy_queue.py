import time
from contextlib import ExitStack
from queue import Queue

import pytest

from explorer.app import heavy_queue
from explorer.app.heavy_queue import HeavyQueue
from explorer.app.worker import Worker
from explorer.progress import report, tracked
from explorer.threads import CORES


class Tab:
    """One visitor's worker. All that its page would be told arrives in `heard`."""

    def __init__(self, queue, urgent=False):
        self.heard, self.is_closed, self.steps = Queue(), False, Queue()
        self.worker = Worker(lambda call: call(), self._hear_progress, queue, lambda: self.is_closed, urgent)

    def _hear_progress(self, progress):
        if progress and "line" in progress[0]:
            self.heard.put(progress[0].partition(": ")[2])

    def ask(self, work):
        self.worker.submit(work, self.heard.put, self.heard.put)
        return self

    def ask_for_heavy_work(self):
        """It runs until it is given a step."""

        def work():
            for _ in tracked("Toiling", [1]):
                self.heard.put("began")
                self.steps.get(timeout=30)
            return "done"

        return self.ask(work)

    def hears(self, *messages):
        assert [self.heard.get(timeout=30) for _ in messages] == list(messages)
        return self


@pytest.fixture
def queue():
    return HeavyQueue(at_once=1, most_waiting=3)


def test_heavy_work_takes_turns_and_light_work_does_not_wait(queue):
    first = Tab(queue).ask_for_heavy_work().hears("began")
    closing, changing, last = (Tab(queue).ask_for_heavy_work().hears(f"number {n} in line") for n in (1, 2, 3))
    Tab(queue).ask_for_heavy_work().hears("3 long jobs are already waiting. Try again in a few minutes.")
    Tab(queue).ask(lambda: report("Downloading", 0) or "quick").hears("quick")

    changing.ask(lambda: "something else").hears("something else")
    last.hears("number 2 in line")
    closing.is_closed = True
    first.steps.put(None)
    first.hears("done")
    assert "began" in (last.heard.get(timeout=30) for _ in range(2))
    assert closing.heard.empty()
    last.steps.put(None)
    last.hears("done")


def test_heavy_work_stands_still_during_an_edit_and_stops_when_its_tab_closes(queue):
    heavy, edit_began, edit_may_end = Tab(queue).ask_for_heavy_work().hears("began"), *map(Queue, (1, 1))
    editor = Tab(queue, urgent=True).ask(lambda: edit_began.put(None) or edit_may_end.get(timeout=30))
    edit_began.get(timeout=30)
    heavy.steps.put(None)
    time.sleep(0.1)
    assert heavy.heard.empty()
    heavy.is_closed = True
    edit_may_end.put("edited")
    editor.hears("edited")
    next_one = Tab(queue)
    next_one.ask(lambda: next(tracked("Toiling", ["next"])))
    assert "next" in (next_one.heard.get(timeout=30) for _ in range(2))
    assert heavy.heard.empty()


def test_a_slow_edit_on_every_core_holds_up_the_next_only_for_a_moment(queue, monkeypatch):
    monkeypatch.setattr(heavy_queue, "_SECONDS_OF_AN_EDIT", 0.1)
    with ExitStack() as slow:
        asked = time.monotonic()
        for _ in range(CORES + 1):
            slow.enter_context(queue.editing())
        assert 0.1 <= time.monotonic() - asked < 10
