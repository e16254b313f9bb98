"""Run independent jobs here or on a Dask cluster, keeping each result so that an interrupted run resumes."""

import hashlib
import pickle
import shutil
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from explorer import __version__
from explorer.data.files import atomic, digest
from explorer.errors import InputError
from explorer.model.predict import Predictor
from explorer.model.threads import CORES, in_parallel
from explorer.progress import report


@dataclass(frozen=True, eq=False)
class Job:
    """`function(predictor, *arguments)`. It carries all that it needs, so workers read no files."""

    function: Callable[..., np.ndarray]
    predictor: Predictor
    arguments: tuple[Any, ...]


@contextmanager
def finished(
    task: str, jobs: Sequence[Job], folder: Path, scheduler: str | None = None
) -> Iterator[Iterator[np.ndarray]]:
    """The results in order. `folder` holds them until the block has ended without an error."""
    identities = {predictor: _identity(predictor) for predictor in {job.predictor for job in jobs}}
    names = (
        digest(__version__, job.function.__name__, identities[job.predictor], pickle.dumps(job.arguments))
        for job in jobs
    )
    paths = [folder / f"{name}.npy" for name in names]
    waiting = {path: job for path, job in zip(paths, jobs, strict=True) if not path.exists()}
    results = _on_cluster(waiting, scheduler) if scheduler and waiting else _here(waiting)
    for done, (path, result) in enumerate(results, len(jobs) - len(waiting) + 1):
        with atomic(path) as scratch:
            np.save(scratch, result)
        report(task, done / len(jobs))
    yield (np.load(path) for path in paths)
    shutil.rmtree(folder, ignore_errors=True)


def work_folder(output: Path) -> Path:
    return output.with_name(f".{output.name}.parts")


def _identity(predictor: Predictor) -> str:
    """Results are reused only for the very same model, tracks and curve."""
    tracks, trees = predictor.tracks, predictor.model.trees
    columns = [
        column for table in (tracks.sites, tracks.genes, *tracks.marks.values()) for column in vars(table).values()
    ]
    arrays = [trees.feature, trees.threshold, trees.value, tracks.signal_by_percentile, *columns]
    arrays += [predictor.mean_ratios, *predictor.model.weights.values()]
    content = [
        digest(array.tolist() if array.dtype == object else hashlib.sha256(array.tobytes()).digest())
        for array in arrays
    ]
    return digest(
        predictor.model.card,
        predictor.curve,
        predictor.bin_size,
        tracks.chrom,
        tracks.length,
        tracks.typical_expression,
        content,
    )


def _here(waiting: dict[Path, Job]) -> Iterator[tuple[Path, np.ndarray]]:
    paths = list(waiting)
    for start in range(0, len(paths), CORES):
        batch = paths[start : start + CORES]
        results = in_parallel(
            lambda job: job.function(job.predictor, *job.arguments), [waiting[path] for path in batch]
        )
        yield from zip(batch, results, strict=True)


def _on_cluster(waiting: dict[Path, Job], scheduler: str) -> Iterator[tuple[Path, np.ndarray]]:
    try:
        from distributed import Client, as_completed
    except ImportError:
        raise InputError("--scheduler needs the cluster extra: pip install '.[cluster]'.") from None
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
