"""Time and peak memory from one chromosome to the whole genome, at 5 kb out to 1 Mb."""

import json
import resource
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import cooler

from benchmarks.tables import markdown
from explorer import Workspace
from explorer.jobs.genome import genome_studies, write_prediction
from explorer.progress import reporting_to


def measure(scope: str) -> list[object]:
    workspace, predicted_at = Workspace(), []
    sample = workspace.sample("k562")
    studies = genome_studies(workspace, sample, "default", "5kb", 1_000_000)
    with TemporaryDirectory() as folder, reporting_to(lambda *_: predicted_at.append(time.perf_counter())):
        path, start = Path(folder, "map.cool"), time.perf_counter()
        write_prediction([study for study in studies if scope in ("genome", study.region.chrom)], path)
        predicting, writing = predicted_at[-1] - start, time.perf_counter() - predicted_at[-1]
        pairs = int(cooler.Cooler(str(path)).info["nnz"])
    return [
        scope,
        f"{pairs:,}",
        predicting,
        f"{pairs / predicting:,.0f}",
        writing,
        f"{resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10:,}",
    ]


if __name__ == "__main__":
    if sys.argv[1:]:
        print(json.dumps(measure(sys.argv[1])))
    else:
        rows = [
            json.loads(subprocess.check_output([sys.executable, "-m", "benchmarks.growth", scope]))
            for scope in ("chr1", "genome")
        ]
        print(
            markdown(["Scope", "Pairs", "Predicting (s)", "Pairs a second", "Writing (s)", "Peak memory (MB)"], rows, 1)
        )
