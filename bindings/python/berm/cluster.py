"""Spreads the export of a 3D Tiles tileset over Dask's workers."""

import itertools
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import distributed

from . import _native
from .snapshot import Mesher, Part
from .values import Area, File

__all__ = ["export_tileset"]

_PARTS_IN_FLIGHT = 4096


@dataclass(frozen=True)
class _Job:
    world: Path
    file: Path
    area: Area | None
    only: Part | None
    mesher: Mesher
    phase: int

    def plan(self, threads: int) -> _native.Tileset:
        """Fails if the world is no longer as it was when the export began."""
        settings = _native.ExportSettings(self.area, None, self.only, self.mesher)
        settings.phase = self.phase
        return _native.Tileset(_native.open(self.world, threads).snapshot(), self.file, settings)

    def write(self, part: int) -> None:
        self.plan(threads=1).write_part(part)


@contextmanager
def _local_client(workers: int | None) -> Iterator[Any]:
    # With no host, Dask finds its own address by aiming a socket at a public one.
    with (
        distributed.LocalCluster(
            n_workers=workers or os.cpu_count(),
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address="127.0.0.1:0",
            worker_dashboard_address="127.0.0.1:0",
        ) as cluster,
        distributed.Client(cluster, set_as_default=False) as client,
    ):
        yield client


def _share_out(
    client: Any, job: _Job, parts: int, progress: Callable[[float], None] | None
) -> None:
    waiting = (client.submit(job.write, part, pure=False) for part in range(parts))
    in_flight = set(itertools.islice(waiting, _PARTS_IN_FLIGHT))
    finished = distributed.as_completed(in_flight, loop=client.loop)
    try:
        for done, future in enumerate(finished, start=1):
            future.result()
            in_flight.remove(future)
            if following := next(waiting, None):
                in_flight.add(following)
                finished.add(following)
            if progress:
                progress(done / parts)
    finally:
        client.cancel(list(in_flight))


def export_tileset(
    world: File,
    file: File,
    *,
    client: Any = None,
    workers: int | None = None,
    area: Area | None = None,
    only: Part | None = None,
    mesher: Mesher = "greedy",
    phase: int = 0,
    progress: Callable[[float], None] | None = None,
) -> list[Path]:
    """Writes the same bytes as `berm export WORLD FILE.json`, and goes on from where that stopped.

    With no `client` it starts a cluster on this machine, of `workers` processes. A client's workers
    must all have Berm, and see both files at the same paths.
    """
    job = _Job(Path(world).absolute(), Path(file).absolute(), area, only, mesher, phase)
    tileset = job.plan(threads=0)
    if client is None:
        with _local_client(workers) as own:
            _share_out(own, job, tileset.parts(), progress)
    else:
        _share_out(client, job, tileset.parts(), progress)
    return tileset.finish()
