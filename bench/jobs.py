"""Times whole jobs through the command line, at their usual size and at ten times it.

Usage: jobs.py BERM. It prints a table in Markdown.
"""

import json
import math
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import chdir
from pathlib import Path

import numpy as np

BERM = str(Path(sys.argv[1]).resolve())


def run(*command: str, edit: object = None) -> str:
    """Gives the seconds and the peak memory that a command took."""
    words = ["/usr/bin/time", "--format", "%e %M", "--output", "usage", *command]
    subprocess.run(words, input=json.dumps(edit).encode(), stdout=subprocess.DEVNULL, check=True)
    seconds, kibibytes = Path("usage").read_text().split()
    return f"{seconds} s, {int(kibibytes) / 1024:.0f} MiB"


def new_world(preset: str) -> None:
    run(BERM, "new", "w.berm", "--force", "--preset", preset)


def jobs(times: int) -> Iterator[tuple[str, str]]:
    side = round(4096 * math.sqrt(times)) - 1
    new_world("hills")
    yield (
        "Export a GeoTIFF of 4,096 x 4,096 posts of `hills`",
        run(BERM, "export", "w.berm", "a.tif", f"--area=0,0,{side},{side}"),
    )
    yield "Import it", run(BERM, "import", "i.berm", "a.tif", "--force")
    packed = [
        "-co",
        "TILED=YES",
        "-co",
        "COMPRESS=ZSTD",
        "-co",
        "PREDICTOR=3",
        "-co",
        "NUM_THREADS=ALL_CPUS",
    ]
    yield (
        "`gdal_translate` it to tiles in ZSTD",
        run("gdal_translate", "-q", *packed, "a.tif", "b.tif"),
    )

    points = np.random.default_rng(1).uniform(0, 4095, (1_000_000, 2))
    rows = "".join(f"{x:.3f},{y:.3f}\n" for x, y in points)
    Path("rows.csv").write_text(rows * times)
    yield "`berm query` a million rows on that", run(BERM, "query", "i.berm", "rows.csv", "--json")

    line = [(i * 2000, i % 2 * 500) for i in range(5 * times + 1)]
    railway = {
        "op": "corridor",
        "name": "line",
        "points": line,
        "curve_radius": 600,
        "profile": {"max_grade": 0.025},
        "spans": "auto",
    }
    yield (
        "Fit and commit 10 km of railway on `hills`",
        run(BERM, "apply", "w.berm", "-", edit=railway),
    )

    new_world("flat")
    for band in range(times):
        # Each ramp crosses 1,000 tiles, and makes no two of them alike.
        ramps = [
            {"op": "ramp", "from": (0, y, 1), "to": (63_990, y, 900 + y / 64), "radius": 1}
            for y in range(band * 6400 + 32, (band + 1) * 6400, 64)
        ]
        run(BERM, "apply", "w.berm", "-", edit=ramps)
    Path("rows.csv").write_text("32,32\n")
    yield (
        "Open a world of 100,000 edited tiles, and query it",
        run(BERM, "query", "w.berm", "rows.csv"),
    )


with tempfile.TemporaryDirectory() as folder, chdir(folder):
    usual = list(jobs(1))
    print("| Job | As named | Ten times that |\n|---|---|---|")
    for (name, first), (_, second) in zip(usual, jobs(10), strict=True):
        print(f"| {name} | {first} | {second} |", flush=True)
