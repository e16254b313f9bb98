"""Run independent jobs here or on a Dask cluster, keeping each result so that an interrupted run resumes."""

import shutil
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from explorer.digest import code_digest, digest
from explorer.errors import InputError
from explorer.formats.files import atomic, is_intact, seal
from explorer.models.predictor import Predictor
from explorer.progress import report
from explorer.threads import CORES, in_parallel

Arrays = tuple[np.ndarray, ...]


@dataclass(frozen=True, eq=False)
class Job:
    """`function(predictor, *arguments)`. It carries all that it needs, so workers read no files."""

    function: Callable[..., Arrays]
    predictor: Predictor
    arguments: tuple[Any, ...]


@contextmanager
def finished(task: str, jobs: Sequence[Job], folder: Path, scheduler: str | None = None) -> Iterator[Iterator[Arrays]]:
    """The results in order. `folder` holds them until the block has ended without an error."""
    # Results are reused only for the very same code, model, tracks and curve.
    code = code_digest("**/*.py")
    identities = {predictor: digest(code, predictor) for predictor in {job.predictor for job in jobs}}
    names = (digest(job.function.__name__, identities[job.predictor], job.arguments) for job in jobs)
    paths = [folder / f"{name}.npz" for name in names]
    waiting = {path: job for path, job in zip(paths, jobs, strict=True) if not is_intact(path)}
    results = _on_cluster(waiting, scheduler) if scheduler and waiting else _here(waiting)
    for done, (path, result) in enumerate(results, len(jobs) - len(waiting) + 1):
        with atomic(path) as scratch:
            np.savez(scratch, *result)
        seal(path)
        report(task, done / len(jobs))
    yield map(_load, paths)
    shutil.rmtree(folder, ignore_errors=True)


def _load(path: Path) -> Arrays:
    with np.load(path) as stored:
        return tuple(stored.values())


def work_folder(output: Path) -> Path:
    return output.with_name(f".{output.name}.parts")


def _here(waiting: dict[Path, Job]) -> Iterator[tuple[Path, Arrays]]:
    paths = list(waiting)
    for start in range(0, len(paths), CORES):
        batch = paths[start : start + CORES]
        results = in_parallel(
            lambda job: job.function(job.predictor, *job.arguments), [waiting[path] for path in batch]
        )
        yield from zip(batch, results, strict=True)


def _on_cluster(waiting: dict[Path, Job], scheduler: str) -> Iterator[tuple[Path, Arrays]]:
    try:
        from distributed import Client, as_completed
    except ImportError:
        raise InputError("`scheduler` needs the cluster extra: pip install '.[cluster]'.") from None
    try:
        client = Client(scheduler, timeout=10, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"No Dask scheduler answers at {scheduler}: {error}") from None
    with client:
        shared = {
            predictor: client.scatter(predictor, hash=False)
            for predictor in {job.predictor for job in waiting.values()}
        }
        paths = {
            client.submit(job.function, shared[job.predictor], *job.arguments, pure=False): path
            for path, job in waiting.items()
        }
        for future in as_completed(list(paths), loop=client.loop):
            yield paths.pop(future), future.result()
            future.release()
