"""How long work reports on itself. A caller cancels the work by raising from its callback."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

Item = TypeVar("Item")
Listener = Callable[[str, float], None]

_listener: ContextVar[Listener | None] = ContextVar("progress listener", default=None)


@contextmanager
def reporting_to(listener: Listener) -> Iterator[None]:
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


def report(task: str, share_done: float) -> None:
    if listener := _listener.get():
        listener(task, share_done)


def tracked(task: str, items: Sequence[Item]) -> Iterator[Item]:
    for done, item in enumerate(items):
        report(task, done / len(items))
        yield item
    report(task, 1.0)
