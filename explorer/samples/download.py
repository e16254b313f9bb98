"""Fetch a registered file from the mirror or its public address, and verify it."""

import hashlib
import os
import shutil
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import quote

from explorer.errors import AbsentError, DownloadError
from explorer.progress import report
from explorer.samples.disk_cache import cache_folder, cached_file
from explorer.samples.registry import Source

if TYPE_CHECKING:
    from requests import Session

TIMEOUT = 15.0, 30.0  # seconds to connect, and of silence after that
_RETRIES, _SECONDS_BEFORE_A_RETRY = 3, 0.5
_CHUNK = 1 << 16
_USUAL_BYTES = 8e6


def offline() -> bool:
    return os.environ.get("CONTACT_EXPLORER_OFFLINE", "").lower() not in ("", "0", "false", "no")


def mirror() -> str | None:
    return os.environ.get("CONTACT_EXPLORER_MIRROR") or None


def is_address(location: str) -> bool:
    return location.startswith(("http://", "https://"))


def session() -> "Session":
    """It takes proxies and certificates from the environment, and retries with growing pauses."""
    from requests import Session
    from requests.adapters import HTTPAdapter, Retry

    retry = Retry(
        total=_RETRIES,
        connect=1,
        read=1,
        status_forcelist=(408, 429, 500, 502, 503, 504),
        backoff_factor=_SECONDS_BEFORE_A_RETRY,
        respect_retry_after_header=False,
        raise_on_status=False,
    )
    opened = Session()
    opened.headers["Accept-Encoding"] = "identity"
    for scheme in ("http://", "https://"):
        opened.mount(scheme, HTTPAdapter(max_retries=retry))
    return opened


def local_path(source: Source) -> Path:
    """The file on this machine, downloaded first if it is missing or damaged."""
    if not source.checksum:
        return Path(source.path)
    return cached_file(_cache_name(source), partial(_fetch, source), partial(_matches, source))


def within_reach(source: Source) -> bool:
    """Whether the file could be had, as far as can be told without opening a connection."""
    if not source.checksum:
        return not source.is_remote or not (offline() or mirror())
    if _is_cached(source):
        return True
    location = _location(source)
    return not offline() if is_address(location) else Path(location).is_file()


def needs_the_network(source: Source) -> bool:
    return bool(source.checksum) and is_address(_location(source)) and not _is_cached(source)


def _is_cached(source: Source) -> bool:
    return (cache_folder() / _cache_name(source)).exists()


def _cache_name(source: Source) -> str:
    return f"downloads/{source.checksum[:16]}-{source.name}"


def _location(source: Source) -> str:
    base = mirror() or source.base
    if is_address(source.path):
        return source.path
    return f"{base.rstrip('/')}/{quote(source.path)}" if is_address(base) else str(Path(base, source.path))


def _matches(source: Source, path: Path) -> bool:
    start = hashlib.sha256() if source.sha256 else hashlib.sha1(b"blob %d\0" % path.stat().st_size)
    with path.open("rb") as file:
        return hashlib.file_digest(file, lambda: start).hexdigest() == source.checksum


def _fetch(source: Source, scratch: Path) -> None:
    if is_address(location := _location(source)):
        _download(source, scratch)
    elif Path(location).is_file():
        shutil.copyfile(location, scratch)
    else:
        raise _absent(source, "there is no such file")
    if not _matches(source, scratch):
        raise _failed(source, "its checksum is wrong, so it was truncated or has changed")


def _download(source: Source, scratch: Path) -> None:
    from requests import RequestException

    if offline():
        raise _absent(source, "CONTACT_EXPLORER_OFFLINE is set")
    report(task := f"Downloading {source.name}", 0)
    with session() as web:
        # The session retries until an answer begins. A transfer that then breaks off is begun again here.
        for _ in range(_RETRIES):
            try:
                answer = web.get(_location(source), stream=True, timeout=TIMEOUT)
            except RequestException as error:
                raise _failed(source, f"no answer ({first_cause(error)})") from error
            with answer, scratch.open("wb") as copy:
                if answer.status_code in (404, 410):
                    raise _absent(source, "the server has no such file")
                if not answer.ok:
                    raise _failed(source, f"the server answered {answer.status_code} {answer.reason}")
                size = source.bytes or int(answer.headers.get("Content-Length", 0)) or _USUAL_BYTES
                with suppress(RequestException):
                    for chunk in answer.iter_content(_CHUNK):
                        copy.write(chunk)
                        report(task, min(copy.tell() / size, 1))
                    return
    raise _failed(source, "the transfer broke off")


def first_cause(error: BaseException) -> BaseException:
    """The system's own words, from below the layers that the HTTP libraries wrap round them."""
    earlier = error.__cause__ or error.__context__
    return first_cause(earlier) if earlier else error


def _absent(source: Source, cause: str) -> AbsentError:
    return AbsentError(
        f"{source.name} is unavailable from {_location(source)}: {cause}. "
        "Try again with a network, or set CONTACT_EXPLORER_MIRROR to a mirror that has it."
    )


def _failed(source: Source, cause: str) -> DownloadError:
    return DownloadError(
        f"{source.name} could not be fetched from {_location(source)}: {cause}. "
        "Try again, or set CONTACT_EXPLORER_OFFLINE=1 to work with what is already here."
    )
