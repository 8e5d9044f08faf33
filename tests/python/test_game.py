from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import berm

LINE = {"op": "corridor", "name": "line", "points": [[0, 0, 4], [200, 0, 4]]}
MOUND = {"op": "raise", "at": (0, 500), "radius": 9, "amount": 2}


@pytest.fixture
def world():
    world = berm.World.create({"height": 10})
    world.apply(LINE)
    return world


def test_a_preview_is_what_applying_gives():
    world = berm.World.create("hills", seed=1, with_foliage=True)
    before = world.snapshot()
    preview = before.with_(LINE)
    assert preview.is_preview and world.hash == before.hash
    assert [feature.name for feature in preview.changed_features(before).laid] == ["line"]
    assert any("instances" in change.what for change in preview.changes_since(before))
    hidden = preview.instance_changes(before).hidden
    assert len(hidden) > 0 and preview.applied().changed
    world.apply(LINE)
    assert world.hash == preview.hash
    assert world.snapshot().instance_changes(before).hidden.tolist() == hidden.tolist()
    with pytest.raises(berm.Error, match="lime"):
        before.with_({"op": "remove", "name": "lime"})


def test_poses_places_and_floors_keep_the_shape_of_their_questions(world):
    ground = world.snapshot()
    poses = ground.poses("line", [[10, 20], [30, 40]], lane=0)
    assert poses.position[1, 0].tolist() == [30, 0, 4.55]
    assert poses.span.shape == (2, 2) and ground.poses("line", 7).heading == 0
    assert ground.stations("line", 100).curvature.tolist() == [0, 0, 0]
    found = ground.locate([(30, -7), (60, 2)])
    assert found.feature.tolist() == ["line", "line"] and found.offset.tolist() == [-7, 2]
    assert np.isnan(berm.World.create().snapshot().locate((0, 0)).station)
    wheels = poses.position + np.array([0, 0.75, 0])
    assert (ground.floors(wheels).material == "rail").all()
    assert ground.floors(wheels, meet=["ground"]).position[0, 0, 2] == 4
    assert ground.floors(wheels[0, 0], meet=["water"]).kind == ""
    with pytest.raises(ValueError, match="meet"):
        ground.floors(wheels, meet=["rails"])
    with pytest.raises(berm.Error, match="station 201"):
        ground.poses("line", [10, 201])
    with pytest.raises(berm.Error, match="lime"):
        ground.locate((0, 0), "lime")


def test_a_client_predicts_what_a_server_checks_applies_and_reverts(world):
    start = world.snapshot()
    prediction = berm.Prediction(berm.World.from_bytes(world.to_bytes()), start.sequence)
    edits = berm.Edits(MOUND)
    ticket = prediction.add(edits)
    assert prediction.snapshot().height((0, 500)) == 12

    asked = berm.Edits.from_bytes(edits.to_bytes())
    assert [edit["op"] for edit in asked] == ["raise"]
    step = world.transact(asked, author="Ada").step
    first, middle = world.patch_since(start.sequence), world.snapshot().sequence
    with world.stroke("dig", author="Ben"):
        world.apply(MOUND)
    prediction.take_patch(world.patch_since(middle), ticket)
    assert (prediction.pending, prediction.waiting) == (1, 1)
    prediction.take_patch(first, ticket)
    assert prediction.snapshot().hash == world.hash and prediction.sequence > middle

    with pytest.raises(berm.Error, match="dig, by Ben"):
        world.revert(step)
    world.revert(world.steps_overlapping(step)[0].id)
    with pytest.raises(ValueError, match="no step -1"):
        world.revert(-1)
    world.revert(step, author="Ada")
    assert world.hash == start.hash
    assert world.steps()[0].reverts == step
    with pytest.raises(berm.Error, match="cut short"):
        berm.Edits.from_bytes(edits.to_bytes()[:-1])


def test_a_save_game_loads_over_a_world_that_threads_read_from_a_pak():
    world = berm.World.from_samples(np.random.default_rng(1).uniform(0, 9, (600, 600)))
    pak = b"header" + world.to_bytes()
    failing = []

    def read(offset, count):
        if failing:
            raise OSError("the disc was taken out")
        return pak[6 + offset : 6 + offset + count]

    shipped = berm.World.from_source(read, len(pak) - 6, name="levels.pak").snapshot()
    world.apply(MOUND)
    with pytest.raises(TypeError, match="must be a snapshot"):
        world.save_game(world)
    loaded = berm.World.load_game(shipped, world.save_game(shipped, history=False))
    failing.append(True)
    with pytest.raises(berm.Error, match=r"levels\.pak.*the disc was taken out"):
        loaded.apply(MOUND | {"at": (300, 100)})
    with pytest.raises(berm.Error, match="the disc was taken out"):
        loaded.snapshot().heights([(300, 100)])
    failing.clear()
    points = [(x, y) for x in range(0, 600, 50) for y in range(0, 600, 50)]
    with ThreadPoolExecutor(4) as threads:
        heights = list(threads.map(loaded.snapshot().height, points))
    assert heights == world.snapshot().heights(points).tolist()
    assert heights == loaded.snapshot().heights(points).tolist()
    with pytest.raises(berm.Error, match="were asked for"):
        berm.World.from_source(lambda offset, count: b"short", len(pak) - 6)
