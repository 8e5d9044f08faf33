"""Times whole jobs through the command line, at their usual size and at ten times it.

Usage: jobs.py BERM [large|dense|networks]. It prints a table in Markdown, of all by default.
"""

import json
import math
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import chdir
from itertools import pairwise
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


def large_jobs(times: int) -> Iterator[tuple[str, str]]:
    """Much ground."""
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


def apply(edit: object, *new_flags: str) -> str:
    run(BERM, "new", "w.berm", "--force", *new_flags)
    return run(BERM, "apply", "w.berm", "-", edit=edit)


def describe_line(points: object, **keys: object) -> str:
    """`berm info` measures a line's earthworks and finds its walls."""
    apply({"op": "corridor", "name": "line", "points": points, **keys})
    return run(BERM, "info", "w.berm")


def line_jobs(times: int) -> Iterator[tuple[str, str]]:
    angles = np.linspace(0, 2 / 3, 1000 * times)
    arc = np.stack([300 * np.sin(angles), 300 * np.cos(angles), np.full_like(angles, 3)], axis=1)
    yield "`berm info` on 1,000 points along 200 m", describe_line(arc.tolist())
    arc[:, :2] += np.random.default_rng(1).normal(0, 0.02, (len(arc), 2))
    yield "The same with 2 cm of noise", describe_line(arc.tolist())
    for kind, height in (("bridge", 4), ("tunnel", -14)):
        count = 1000 * times
        spans = [{"kind": kind, "from": 40 * i + 10, "to": 40 * i + 30} for i in range(count)]
        ends = [(0, 0, height), (40 * count, 0, height)]
        yield f"`berm info` on a line with 1,000 {kind}s", describe_line(ends, reach=8, spans=spans)
    line = {"op": "corridor", "name": "line", "points": [(0, 0, 100), (100, 0, 100)]}
    yield (
        "Lay 100 m through woods, at a spacing of 10 m",
        apply(line, "--preset", "hills", "--foliage", "--spacing", str(10 * times)),
    )


def dense_jobs(times: int) -> Iterator[tuple[str, str]]:
    """Many things in one place, or in one edit file."""
    yield from line_jobs(times)
    tree = {"op": "instance_type", "name": "tree"}
    places = [
        {"op": "place", "type": "tree", "at": (i * 0.37 % 60, i * 0.611 % 60)}
        for i in range(2000 * times)
    ]
    yield "2,000 single placements in one plot", apply([tree, *places])
    listed = subprocess.check_output([BERM, "instances", "w.berm", "--json"]).splitlines()
    erasures = [{"op": "erase", "ids": [json.loads(line)["id"]]} for line in listed]
    yield "Erase them one at a time", run(BERM, "apply", "w.berm", "-", edit=erasures)
    for op, count in (("instance_type", 400), ("block_type", 1600)):
        types = [{"op": op, "name": f"type {i}"} for i in range(count * times)]
        yield f"{count:,} edits of `{op}`", apply(types)
    blocks = [(i % 128, i // 128, 0) for i in range(1600 * times)]
    colours = [
        {"op": "blocks", "from": at, "to": at, "type": f"#{i:06x}"} for i, at in enumerate(blocks)
    ]
    yield "1,600 single blocks, each of a new colour", apply(colours)
    for spacing in (20, 100):
        side = 100 * spacing * math.sqrt(times)
        scatter = {"op": "scatter", "type": "tree", "area": (0, 0, side, side), "spacing": spacing}
        yield (
            f"Scatter 10,000 instances {spacing} m apart on `hills`",
            apply([tree, scatter], "--preset", "hills"),
        )


def network_jobs(times: int) -> Iterator[tuple[str, str]]:
    """Winding roads between the nodes of a crooked grid, 200 m apart."""
    side = round(10 * math.sqrt(times))
    random = np.random.default_rng(1)
    nodes = np.mgrid[: side + 1, : side + 1].T * 200 + random.uniform(
        -30, 30, (side + 1, side + 1, 2)
    )
    lines = [
        {
            "name": f"{turn} {row} {column}",
            "points": [
                start.tolist(),
                ((start + end) / 2 + random.uniform(-25, 25, 2)).tolist(),
                end.tolist(),
            ],
            "running": "road",
            "lanes": 2,
            "curve_radius": 60,
            "profile": {"max_grade": 0.12},
        }
        for turn, grid in enumerate((nodes, nodes.swapaxes(0, 1)))
        for row in range(side)
        for column, (start, end) in enumerate(pairwise(grid[row]))
    ]
    network = {"op": "network", "name": "n", "lines": lines}
    yield "Lay 200 roads, 41 km in all, on `hills`", apply(network, "--preset", "hills")
    move = {"op": "move_point", "name": "n/0 5 5", "index": 1, "to": (1100, 1040)}
    yield "Move a point of one", run(BERM, "apply", "w.berm", "-", edit=move)


with tempfile.TemporaryDirectory() as folder, chdir(folder):
    print("| Job | As named | Ten times that |\n|---|---|---|")
    kinds = {"large": large_jobs, "dense": dense_jobs, "networks": network_jobs}
    for jobs in [kinds[kind] for kind in sys.argv[2:] or kinds]:
        for (name, first), (_, second) in zip(list(jobs(1)), jobs(10), strict=True):
            print(f"| {name} | {first} | {second} |", flush=True)
