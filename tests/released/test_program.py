import shutil
from pathlib import Path

import pytest

import berm


def test_a_world_of_format_1_is_opened_changed_and_saved(tmp_path):
    file = shutil.copy(Path(__file__).parent / "format-1" / "sampled.berm", tmp_path)
    world = berm.World.open(file, threads=2)
    ground = world.snapshot()
    assert (ground.hash, ground.crs, ground.spacing) == (
        "b6607b50789a3d57f974b135f9a6f8ad",
        "EPSG:32632",
        1.25,
    )
    assert [feature.name for feature in ground.features()] == ["yard", "rail", "road"]
    assert ground.samples([(175, 20)]).height[0] == pytest.approx(103.25, abs=0.001)
    assert ground.raycasts((175, 20, 200), (0, 0, -1)).distance == pytest.approx(96.75, abs=0.001)
    assert ground.surface("water").height((100, 30)) == 103
    assert ground.block((31, 3, 58)) == "lamp"
    assert "tunnel" in ground.stations("rail", 10).span
    assert "feature" in ground.instances((0, 0, 256, 192)).hidden

    assert world.apply("remove", name="yard").changed
    assert world.changes_since(ground.sequence)[0].cause == "commit"
    world.save()
    again = berm.World.open(file)
    again.undo()
    assert again.hash == ground.hash
