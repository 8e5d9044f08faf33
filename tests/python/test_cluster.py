"""CTest runs these in a network namespace that has loopback alone."""

import os
import signal
import socket
from pathlib import Path

import distributed
import pytest

import berm
from berm.cluster import export_tileset

AREA = (0, -16, 12 * 2048, 16)


@pytest.fixture(scope="module", autouse=True)
def loopback_alone():
    routes = open("/proc/net/route").read().splitlines()[1:]  # noqa: SIM115
    assert "lo" in dict(socket.if_nameindex()).values()
    assert not routes, "run these under `unshare -rn`, as CTest does"


def files_in(folder):
    return {
        file.relative_to(folder): file.read_bytes() for file in folder.rglob("*") if file.is_file()
    }


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    """A world's file, and its tileset as one process writes it."""
    folder = tmp_path_factory.mktemp("alone")
    world = berm.World.create("hills", seed=3, with_foliage=True)
    world.apply("corridor", name="line", points=[(0, 0), (5000, 9)], profile={"max_grade": 0.03})
    file = tmp_path_factory.mktemp("world") / "w.berm"
    world.save_as(file)
    world.snapshot().export(folder / "t.json", area=AREA)
    return file, files_in(folder)


def test_two_workers_of_which_one_is_killed_write_the_same_bytes(made, tmp_path):
    world, expected = made
    here = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with (
        distributed.LocalCluster(n_workers=2, threads_per_worker=1, **here) as cluster,
        distributed.Client(cluster) as client,
    ):
        victims = list(client.run(os.getpid).values())[:1]
        parts_at_the_kill = []

        def kill_one(done):
            if done > 0.2 and victims:
                os.kill(victims.pop(), signal.SIGKILL)
                parts_at_the_kill.append(len(list(tmp_path.glob("*/3_*/tileset.json"))))

        export_tileset(world, tmp_path / "t.json", client=client, area=AREA, progress=kill_one)
    assert 0 < parts_at_the_kill[0] < 24
    assert files_in(tmp_path) == expected


def test_its_own_cluster_looks_for_no_address(made, tmp_path, capfd, recwarn):
    world, expected = made
    export_tileset(world, tmp_path / "t.json", workers=2, area=AREA)
    assert files_in(tmp_path) == expected
    said = capfd.readouterr().err + "".join(str(warning.message) for warning in recwarn)
    assert "suitable IP address" not in said


def test_the_manuals_example_runs(tmp_path, monkeypatch):
    manual = (Path(__file__).parents[2] / "docs/python.md").read_text()
    monkeypatch.chdir(tmp_path)
    berm.World.from_samples([[1, 2], [3, 4]]).save_as("country.berm")
    blocks = [block.split("```")[0] for block in manual.split("```python")[1:]]
    (example,) = [block for block in blocks if "cluster" in block]
    exec(example, {"__name__": "__main__"})
    assert "root" in (tmp_path / "country.json").read_text()
