import multiprocessing
import os
import threading

import pytest

import berm

FORK = multiprocessing.get_context("fork")
MOUND = (34, 34)
worlds = []


@pytest.fixture
def file(tmp_path):
    """A world with a mound of 5 m, which `worlds` has open with threads."""
    made = berm.World.create()
    made.apply("flatten", at=MOUND, radius=9, height=5)
    made.save_as(tmp_path / "w.berm")
    del made
    worlds.append(berm.World.open(tmp_path / "w.berm", threads=2))
    yield tmp_path / "w.berm"
    worlds.clear()


def in_child(job, *arguments):
    with FORK.Pool(1) as pool:
        return pool.apply_async(job, arguments).get(timeout=60)


def open_again(file):
    worlds[0] = berm.World.open(file, threads=2)
    return worlds[0].snapshot().height(MOUND)


def test_a_child_can_drop_the_world_that_it_inherited(file):
    assert in_child(open_again, file) == 5


def pile_up():
    worlds[0].apply("raise", at=MOUND, radius=200, amount=1)
    return worlds[0].snapshot().height(MOUND)


def test_a_child_can_edit_its_copy_while_another_thread_of_its_parent_is_busy(file):
    stop = threading.Event()

    def work():
        while not stop.is_set():
            with worlds[0].stroke("dig"):
                worlds[0].apply("raise", at=(9000, 0), radius=100, amount=1)

    thread = threading.Thread(target=work)
    thread.start()
    try:
        assert [in_child(pile_up) for _ in range(8)] == [6] * 8
    finally:
        stop.set()
        thread.join()
    assert worlds[0].snapshot().height(MOUND) == 5


def height_of_mound():
    return worlds[0].snapshot().height(MOUND)


def test_a_childs_world_stays_true_when_its_parent_saves(file):
    with FORK.Pool(1) as pool:
        for height in (6, 7):
            worlds[0].apply("flatten", at=MOUND, radius=9, height=height)
            worlds[0].save()
        assert pool.apply_async(height_of_mound).get(timeout=60) == 5
    worlds[0].save()
    assert len(os.listdir(file.parent)) == 2, "the world, and the parent's own lease"


def save_another_height():
    worlds[0].apply("flatten", at=MOUND, radius=9, height=8)
    worlds[0].save()


def test_a_parents_world_stays_true_when_its_child_saves(file):
    in_child(save_another_height)
    assert height_of_mound() == 5
    assert berm.World.open(file).snapshot().height(MOUND) == 8


def roughen(place):
    """Edits more tiles than fit in memory."""
    noise = {"wavelength": 40, "amplitude": 3, "octaves": 1}
    worlds[0].apply("stamp", at=(9000 * place, 0), radius=1800, noise=noise)


def test_a_child_does_not_write_over_the_edits_that_its_parent_has_spilled(file):
    roughen(1)
    with FORK.Pool(1) as pool:
        roughen(2)
        pool.apply_async(roughen, (3,)).get(timeout=120)
    worlds[0].save()
    assert os.system(f"berm check '{file}' >/dev/null") == 0


def test_an_error_comes_back_from_a_worker_with_its_code():
    with pytest.raises(berm.Error, match="absent") as caught:
        in_child(berm.World.open, "absent.berm")
    assert caught.value.code == berm.ErrorCode.NOT_FOUND == "not_found"
