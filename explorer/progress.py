"""How long work reports on itself. A caller cancels the work by raising from its callback."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

Item = TypeVar("Item")
Listener = Callable[[str, float], None]

_listener: ContextVar[Listener | None] = ContextVar("progress listener", default=None)
_only_light: ContextVar[bool] = ContextVar("only light work", default=False)


class HeavyWorkError(Exception):
    """Raised within `only_light_work`, before heavy work begins."""


@contextmanager
def reporting_to(listener: Listener) -> Iterator[None]:
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


@contextmanager
def only_light_work() -> Iterator[None]:
    token = _only_light.set(True)
    try:
        yield
    finally:
        _only_light.reset(token)


def begin_heavy_work() -> None:
    """Seconds of computing follow. A server makes the work wait for its turn here."""
    if _only_light.get():
        raise HeavyWorkError


def report(task: str, share_done: float) -> None:
    if listener := _listener.get():
        listener(task, share_done)


def tracked(task: str, items: Sequence[Item]) -> Iterator[Item]:
    """The steps of some heavy work."""
    begin_heavy_work()
    for done, item in enumerate(items):
        report(task, done / len(items))
        yield item
    report(task, 1.0)
