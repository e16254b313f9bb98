"""Run independent jobs here or on a Dask cluster, keeping their results so that an interrupted run resumes."""

import shutil
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import contextmanager
from dataclasses import dataclass, fields
from functools import partial
from itertools import chain, islice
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
    size: float = 1  # as a share of the work that is worth a file of its own


Part = list[Job]


@contextmanager
def finished(
    task: str, jobs: Sequence[Job], folder: Path, scheduler: str | None = None, threads: int = CORES
) -> Iterator[Iterator[Arrays]]:
    """The results in order. `folder` holds them until the block has ended without an error."""
    # Results are reused only for the very same code, model, tracks and curve.
    code, parts = code_digest("**/*.py"), _parts(jobs)
    identities = {predictor: _identity(predictor) for predictor in {job.predictor for job in jobs}}
    arguments = {id(value): value for job in jobs for value in job.arguments}  # many jobs share a large one
    digests = {key: digest(value) for key, value in arguments.items()}

    def call(job: Job) -> tuple[str, ...]:
        return job.function.__name__, identities[job.predictor], *(digests[id(value)] for value in job.arguments)

    paths = [folder / f"{digest(code, list(map(call, part)))}.npz" for part in parts]
    waiting = {path: part for path, part in zip(paths, parts, strict=True) if not is_intact(path)}
    results = _on_cluster(waiting, scheduler) if scheduler and waiting else _here(waiting, threads)
    for done, (path, result) in enumerate(results, len(parts) - len(waiting) + 1):
        _save(path, result)
        report(task, done / len(parts))
    yield chain.from_iterable(map(_load, paths))
    shutil.rmtree(folder, ignore_errors=True)


def work_folder(output: Path) -> Path:
    return output.with_name(f".{output.name}.parts")


def _parts(jobs: Sequence[Job]) -> list[Part]:
    parts, room = list[Part](), 0.0
    for job in jobs:
        if not parts or job.size > room:
            parts.append([])
            room = 1
        parts[-1].append(job)
        room -= job.size
    return parts


def _identity(predictor: Predictor) -> str:
    """The model counts by its key, so that it is not read through again for every contig."""
    values = {field.name: getattr(predictor, field.name) for field in fields(predictor)}
    return digest(values | {"model": predictor.model.cache_key, "partners": list(map(_identity, predictor.partners))})


def _save(path: Path, results: list[Arrays]) -> None:
    with atomic(path) as scratch:
        np.savez(scratch, list(map(len, results)), *chain.from_iterable(results))
    seal(path)


def _load(path: Path) -> list[Arrays]:
    with np.load(path) as stored:
        arrays = iter(stored.values())
        return [tuple(islice(arrays, count)) for count in next(arrays)]


def _here(waiting: dict[Path, Part], threads: int) -> Iterator[tuple[Path, list[Arrays]]]:
    def run(path: Path) -> list[Arrays]:
        return [job.function(job.predictor, *job.arguments) for job in waiting[path]]

    paths = list(waiting)
    for start in range(0, len(paths), threads):
        batch = paths[start : start + threads]
        yield from zip(batch, in_parallel(run, batch), strict=True)


@dataclass(frozen=True)
class _Predictors:
    """Those of one part. Sent as one value they share one copy of the model, and parts that are alike share it too."""

    each: tuple[Predictor, ...]


def _run(calls: list[tuple[Callable[..., Arrays], tuple[Any, ...]]], predictors: _Predictors) -> list[Arrays]:
    return [function(one, *arguments) for (function, arguments), one in zip(calls, predictors.each, strict=True)]


def _on_cluster(waiting: dict[Path, Part], scheduler: str) -> Iterator[tuple[Path, list[Arrays]]]:
    try:
        from distributed import Client, KilledWorker, as_completed
    except ImportError:
        raise InputError("`scheduler` needs the cluster extra: pip install '.[cluster]'.") from None
    try:
        client = Client(scheduler, timeout=10, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"No Dask scheduler answers at {scheduler}: {error}") from None
    try:
        with client:
            if not client.nthreads():
                report("Waiting for the cluster's first worker", 0)
                client.wait_for_workers(1)
            needs = {path: _Predictors(tuple(job.predictor for job in part)) for path, part in waiting.items()}
            sent = {predictors: client.scatter(predictors, hash=False) for predictors in set(needs.values())}
            calls = {path: [(job.function, job.arguments) for job in part] for path, part in waiting.items()}
            paths = {client.submit(partial(_run, calls[path]), sent[needs[path]], pure=False): path for path in waiting}
            for future in as_completed(list(paths), loop=client.loop):
                yield paths.pop(future), future.result()
                future.release()
    except (CancelledError, KilledWorker, OSError) as error:
        raise InputError(
            f"The cluster at {scheduler} lost a worker or its connection. Run this again to finish the rest."
        ) from error
