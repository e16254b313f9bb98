"""Fetch a registered file from the mirror or its public address, and verify it."""

import hashlib
import os
import threading
from concurrent.futures import Future
from http.client import HTTPException
from pathlib import Path
from typing import BinaryIO
from urllib.parse import quote
from urllib.request import urlopen

from explorer.errors import UnavailableError
from explorer.progress import report
from explorer.samples.disk_cache import cache_folder, cached_file
from explorer.samples.registry import Source

_SECONDS_TO_ANSWER = 3.0
_SECONDS_OF_SILENCE = 20.0
_CHUNK = 1 << 18


def offline() -> bool:
    return os.environ.get("CONTACT_EXPLORER_OFFLINE", "").lower() not in ("", "0", "false", "no")


def mirror() -> str | None:
    return os.environ.get("CONTACT_EXPLORER_MIRROR") or None


def is_address(location: str) -> bool:
    return location.startswith(("http://", "https://"))


def local_path(source: Source) -> Path:
    """The file on this machine, downloaded first if need be."""
    if not source.checksum:
        return Path(source.path)
    return cached_file(_cache_name(source), lambda scratch: _download(source, scratch))


def within_reach(source: Source) -> bool:
    """Whether the file could be had, as far as can be told without opening a connection."""
    if not source.checksum:
        return not source.is_remote or not (offline() or mirror())
    if (cache_folder() / _cache_name(source)).exists():
        return True
    location = _location(source)
    return not offline() if is_address(location) else Path(location).is_file()


def _cache_name(source: Source) -> str:
    return f"downloads/{source.checksum[:16]}-{source.name}"


def _location(source: Source) -> str:
    base = mirror() or source.base
    if is_address(source.path):
        return source.path
    return f"{base.rstrip('/')}/{quote(source.path)}" if is_address(base) else str(Path(base, source.path))


def _open(location: str) -> BinaryIO:
    if not is_address(location):
        return Path(location).open("rb")
    if offline():
        raise OSError("CONTACT_EXPLORER_OFFLINE is set")
    answer: Future[BinaryIO] = Future()

    def connect() -> None:
        try:
            answer.set_result(urlopen(location, timeout=_SECONDS_OF_SILENCE))
        except Exception as error:
            answer.set_exception(error)

    # A socket timeout does not cover the name lookup, which can hang for much longer.
    threading.Thread(target=connect, daemon=True).start()
    return answer.result(_SECONDS_TO_ANSWER)


def _download(source: Source, scratch: Path) -> None:
    location = _location(source)

    def failure(cause: object) -> UnavailableError:
        return UnavailableError(
            f"{source.name} is unavailable from {location}: {cause}. "
            "Try again with a network, or set CONTACT_EXPLORER_MIRROR to a mirror that has it."
        )

    try:
        stream = _open(location)
    except (OSError, HTTPException) as error:
        raise failure(getattr(error, "strerror", None) or str(error) or "no answer") from error
    with stream, scratch.open("wb") as copy:
        while True:
            try:
                chunk = stream.read(_CHUNK)
            except (OSError, HTTPException) as error:
                raise failure(f"the transfer broke off ({error})") from error
            if not chunk:
                break
            copy.write(chunk)
            report(f"Downloading {source.name}", min(copy.tell() / (source.bytes or 5e6), 1))
    with scratch.open("rb") as copy_read:
        start = hashlib.sha256() if source.sha256 else hashlib.sha1(b"blob %d\0" % scratch.stat().st_size)
        if hashlib.file_digest(copy_read, lambda: start).hexdigest() != source.checksum:
            raise failure("its checksum is wrong, so it was truncated or has changed")
