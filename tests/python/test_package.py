import contextlib
import os
import shutil
import signal
import sqlite3
import subprocess
import threading
from pathlib import Path

import numpy as np
import pytest

import berm


@pytest.fixture
def world():
    """Flat ground at 10 m, with a cutting at 4 m along the x axis."""
    world = berm.World.create({"height": 10})
    world.apply(
        "corridor", name="line", points=np.array([[0, 0, 4], [200, 0, 4]]), half_width=(4, 4)
    )
    return world


def test_queries_keep_the_shape_of_their_points(world):
    points = np.stack(np.meshgrid([50, 100], [0, 7, 40]), axis=-1).astype(np.float32)
    ground = world.snapshot()
    assert ground.heights(points).tolist() == [[4, 4], [6, 6], [10, 10]]
    assert ground.heights(points[::-1, 0]).tolist() == [10, 6, 4]
    assert ground.heights([]).shape == (0,)
    assert ground.height((100, 7)) == ground.heights((100, 7)) == 6
    assert ground.surface("natural").height((100, 0)) == 10
    samples = ground.samples(points)
    assert samples.normal.shape == (3, 2, 3)
    assert samples.slope[1, 0] == pytest.approx(np.degrees(np.arctan(1 / 1.5)), abs=0.1)
    assert [berm.GROUND_CLASSES[n] for n in samples.ground_class[:, 0]] == [
        "formation",
        "cut",
        "soil",
    ]


def test_rays_are_broadcast(world):
    ground = world.snapshot()
    hits = ground.raycasts((100, 0, 24), [(0, 0, -1), (0, 0, 1), (0, 0, -1)], [50, 50, 5])
    assert hits.hit.tolist() == [True, False, False]
    assert hits.position[0].tolist() == [100, 0, 4]
    np.testing.assert_array_equal(hits.distance, [20, np.nan, np.nan])
    assert ground.visible((10, 0, 5), (190, 0, 5))
    assert not ground.visible((10, 0, 5), (10, 90, 5))


def test_rays_meet_structures_if_asked(world):
    hits = world.snapshot().raycasts_scene([(100, 0.75, 24), (100, 50, 24)], (0, 0, -1))
    assert hits.position[:, 2].tolist() == pytest.approx([4.55, 10])
    assert hits.feature.tolist() == ["line", ""]
    assert hits.material.tolist() == ["rail", ""]


def test_junctions_and_conflicts_are_listed(world):
    world.apply("corridor", name="road", points=[(100, -40, 4), (100, 60, 4)], lanes=2)
    world.apply("corridor", name="low", points=[(50, -40, 8), (50, 60, 8)], width=5)
    ground = world.snapshot()
    assert [(info.running, info.width) for info in ground.features()[1:]] == [
        ("road", 7),
        ("road", 5),
    ]
    (crossing,) = ground.junctions()
    assert (crossing.kind, crossing.features) == ("level_crossing", ["line", "road"])
    assert berm.Arm("road", 40, forward=True) in crossing.arms
    assert {(each.kind, *each.features) for each in ground.conflicts()} == {
        ("clearance", "low", "line")
    }
    assert ground.conflicts(area=(80, -20, 120, 20)) == []


def test_arrays_go_in_and_come_out_the_same():
    metres = np.random.default_rng(1).uniform(0, 50, (70, 90)).round(3)
    metres[3, 5] = np.nan
    world = berm.World.from_samples(np.ma.masked_invalid(metres), origin=(1000, 2000))
    expected = np.where(np.isnan(metres), berm.NO_DATA, np.rint(metres * 1000))
    assert np.array_equal(world.snapshot().read_heights(berm.Window(0, 0, 90, 70)), expected)
    assert world.snapshot().bounds == (1000, 2000, 1089, 2069)
    assert world.snapshot().height((0, 0)) is None

    window = berm.Window(10, 20, 3, 2)
    world.apply_arrays(window, heights_mm=[[1, 2, 3], [4, 5, 6]], classes=np.full((2, 3), 5))
    world.apply_arrays(window, extension="snow", cover_mm=np.full((2, 3), 100))
    assert world.snapshot().surface("top").read_heights(window).tolist() == [
        [101, 102, 103],
        [104, 105, 106],
    ]
    assert (world.snapshot().read_classes(window) == berm.GROUND_CLASSES.index("ice")).all()


def test_features_instances_and_blocks_are_told_of(world):
    world.apply("instance_type", name="pine")
    placed = world.place("pine", [(50, 50), (60, 50)], offset=[0, 1]).placed
    world.apply("blocks", from_=(0, 0, 10), to=(1, 1, 11), type="stone")
    world.place_blocks("dirt", [(1, 1, 11)])
    world.apply("hole", at=(50, 50), radius=1)
    ground = world.snapshot()
    pines = ground.instances((0, 0, 64, 64))
    assert (pines.id == placed).all()
    assert pines.position[:, 2].tolist() == [10, 11]
    assert pines.hidden == ["hole", None]
    assert [ground.block((i, 1, 11)) for i in range(3)] == ["stone", "dirt", "air"]
    assert [(feature.name, feature.length) for feature in ground.features()] == [("line", 200)]
    assert ground.stations("line", 100).ground.tolist() == [10, 10, 10]
    assert ground.quantities("line").cut_m3 > 200 * (8 + 9) * 6
    assert ground.read_holes(berm.Window(0, 0, 64, 64)).sum() == 4
    assert ground.mesh(0, 0).indices.shape == (2 * (64 * 64 - 4), 3)


def test_a_feature_is_read_back_as_the_edit_that_lays_it(world):
    world.apply("plate", name="yard", polygon=[(0, 500), (30, 500), (0, 530)], height=12)
    world.apply(
        "corridor",
        name="road",
        points=[(900, 0), {"at": (1000, 0), "radius": 50}, (1100, 60)],
        profile={"max_grade": 0.05, "pins": [(0, 2), (200, 3)]},
        spans=[{"kind": "tunnel", "from_": 20, "to": 60}],
        left={"ditch": {"depth": 1}},
    )
    ground = world.snapshot()
    assert ground.feature("yard")["polygon"] == [[0, 500], [30, 500], [0, 530]]
    for name in ("line", "yard", "road"):
        assert not world.apply(ground.feature(name)).changed
    world.apply(ground.feature("line") | {"half_width": 7})
    assert world.snapshot().height((100, 7)) == 4
    assert [feature.name for feature in ground.features((-9, 490, 9, 510))] == ["yard"]
    assert ground.features((5000, 0, 5001, 1)) == []
    with pytest.raises(berm.Error, match='did you mean "yard"') as caught:
        ground.feature("yrad")
    assert caught.value.code == "not_found"


def test_history_the_journal_and_patches_agree(world, tmp_path):
    world.save_as(tmp_path / "w.berm")
    replica = berm.World.open(tmp_path / "w.berm")
    before = world.snapshot()
    with pytest.raises(KeyError), world.stroke("dropped"):
        world.apply("raise", at=(0, 90), radius=5, amount=1)
        raise KeyError
    assert world.hash == before.hash
    with world.stroke("mound"):
        world.apply([{"op": "raise", "at": (0, y), "radius": 5, "amount": 1} for y in (90, 99)])
    assert world.history().undo == ["mound", 'corridor "line"']
    assert "heights" in world.changes_since(before.sequence)[0].what
    replica.apply_patch(world.patch_since(before.sequence))
    assert replica.hash == world.hash != before.hash
    world.undo()
    assert world.hash == before.hash


def test_files_are_the_same_as_the_command_lines(world, tmp_path):
    world.save_as(tmp_path / "w.berm")
    subprocess.run(["berm", "export", "w.berm", "theirs.tif"], cwd=tmp_path, check=True)
    assert world.snapshot().export(tmp_path / "ours.tif") == [tmp_path / "ours.tif"]
    assert (tmp_path / "ours.tif").read_bytes() == (tmp_path / "theirs.tif").read_bytes()
    assert berm.import_elevation(tmp_path / "ours.tif").snapshot().height((100, 7)) == 6


def test_import_and_export_take_the_keywords_that_the_command_line_has(tmp_path):
    file = tmp_path / "a.raw"
    np.array([[-9999, 2], [3, 4]], "<i2").tofile(file)
    ground = berm.import_elevation(
        file, sample_type="int16", byte_order="little", flip=True, nodata="none"
    ).snapshot()
    assert ground.height((0, 0)) == -9999
    ground.export(tmp_path / "a.obj", origin=(1, 1, 4))
    assert "\nv 0.0000 0.0000 0.0000\n" in (tmp_path / "a.obj").read_text()


def test_a_river_flows_and_erosion_moves_the_ground(world):
    world.apply("river", name="brook", points=[(0, 100, 9), (0, 200, 8)], width=(4, 6))
    flow = world.snapshot().flow((0, 150))
    assert (flow.river, flow.height, flow.velocity) == (
        "brook",
        8.5,
        pytest.approx((0, 2.5), abs=0.05),
    )
    assert world.snapshot().flow((50, 150)) is None
    world.apply("raise", at=(200, 200), radius=40, amount=20)
    assert world.apply("erode", at=(200, 200), radius=60, worn="rock").changed


def test_art_goes_in_and_an_engines_folder_comes_out(tmp_path):
    world = berm.World.create("flat")
    world.apply("paint_layer", name="moss", albedo="#204010", scale=2)
    world.apply("paint", layer="moss", polygon=[(0, 0), (40, 0), (0, 40)])
    ground = world.snapshot()
    shown = ground.read_materials(berm.Window(5, 5, 40, 1))["materials"][0, :, 0]
    assert [ground.ground_materials[shown[x]] for x in (0, 39)] == ["moss", "grass"]
    area = (0, 0, 64, 32)
    files = ground.export(tmp_path / "out", area=area, engine="unity", size=33, range=(-5, 5))
    assert {"heights_1_0.raw", "texture_moss_albedo.png"} <= {file.name for file in files}
    ground.export(tmp_path / "a.obj", area=area, error=0.1)
    assert (tmp_path / "a.obj").read_text().count("\nf ") < 1000


def test_a_users_file_is_replaced_only_when_that_is_asked_for(world, tmp_path):
    file = tmp_path / "line.csv"
    file.write_text("x,y\n")
    with pytest.raises(berm.Error) as caught:
        world.snapshot().export(file)
    assert caught.value.code == "already_exists"
    world.snapshot().export(file, replace=True)
    assert file.read_text().startswith("name,kind")


def test_a_picture_shows_in_a_notebook(world):
    picture = world.snapshot().render(size=(96, 64))
    assert picture.rgb.shape == (64, 96, 3)
    assert picture.rgb.std() > 10
    assert picture._repr_png_().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("mistake", "error", "message"),
    [
        (
            lambda w: w.snapshot().heights(np.zeros((4, 3))),
            ValueError,
            r"\(\.\.\., 2\), not \(4, 3\)",
        ),
        (lambda w: w.snapshot().height((1, 2, 3)), ValueError, "2 numbers"),
        (lambda w: w.snapshot().raycasts(np.zeros((4, 3)), np.zeros((5, 3))), ValueError, "shape"),
        (lambda w: w.snapshot().read_heights(berm.Window(0, 0, -1, 4)), ValueError, "negative"),
        (lambda w: w.snapshot().surface("tpo"), ValueError, "'top'"),
        (
            lambda w: w.apply_arrays(berm.Window(0, 0, 3, 2), heights_mm=np.zeros((3, 2), int)),
            ValueError,
            "shape",
        ),
        (lambda w: w.apply_arrays(berm.Window(0, 0, 1, 1), heights_mm=[[0.5]]), TypeError, "whole"),
        (
            lambda w: w.apply_arrays(berm.Window(0, 0, 1, 1), heights_mm=[[2**40]]),
            ValueError,
            "fit",
        ),
        (lambda w: w.apply_arrays(berm.Window(0, 0, 1, 1), classes=[[99]]), berm.Error, "class"),
        (lambda w: w.place_blocks("stone", [(1, 2)]), ValueError, "shape"),
        (lambda w: w.apply("raise", at=(0, 0), raduis=3, amount=1), berm.Error, "radius"),
        (lambda w: w.apply("remove", name="road"), berm.Error, "road"),
        (lambda _: berm.World.from_samples(np.zeros(9)), ValueError, "rows, columns"),
        (lambda _: berm.World.from_samples(np.full((2, 2), -3e38)), berm.Error, "NaN"),
        (lambda _: berm.World.open("absent.berm"), berm.Error, "absent.berm"),
    ],
)
def test_a_mistake_is_named_and_changes_nothing(world, mistake, error, message):
    before = world.hash
    with pytest.raises(error, match=message):
        mistake(world)
    assert world.hash == before


def test_other_threads_run_during_a_long_call_and_ctrl_c_ends_it(world, tmp_path):
    def interrupt_once_it_has_begun():
        while not any(tmp_path.glob("*/*/*.glb")):
            pass
        os.kill(os.getpid(), signal.SIGINT)

    watcher = threading.Thread(target=interrupt_once_it_has_begun, daemon=True)
    watcher.start()
    with pytest.raises(KeyboardInterrupt):
        world.snapshot().export(tmp_path / "t.json", area=(0, 0, 4000, 4000))
    assert not (tmp_path / "t.json").exists()


def test_threads_may_edit_at_once(world):
    def pile():
        for _ in range(25):
            world.apply("raise", at=(0, 90), radius=9, amount=1)

    threads = [threading.Thread(target=pile) for _ in range(4)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert world.snapshot().height((0, 90)) == 110


def test_a_feature_that_is_damaged_is_named_when_it_is_first_listed(tmp_path):
    world = berm.World.create()
    world.apply("plate", name="yard", polygon=[(0, 0), (9, 0), (0, 9)], height=2)
    world.save_as(tmp_path / "sound.berm")
    named = 0
    for row in range(1, 12):
        file = shutil.copy(tmp_path / "sound.berm", tmp_path / f"{row}.berm")
        with contextlib.closing(sqlite3.connect(file, isolation_level=None)) as database:
            database.execute("UPDATE body SET data = x'00' WHERE id = ?", (row,))
        try:
            assert [each.name for each in berm.World.open(file).snapshot().features()] == ["yard"]
        except berm.Error as error:
            named += '"yard"' in str(error)
    assert named == 1


def test_the_manuals_example_runs(capsys):
    manual = (Path(__file__).parents[2] / "docs/python.md").read_text()
    exec(manual.split("```python")[1].split("```")[0])
    assert capsys.readouterr().out.startswith("[117.5 ")
