"""Keeps worlds and snapshots working on both sides of a fork, such as multiprocessing makes."""

import os
import select
import threading
from typing import TYPE_CHECKING
from weakref import WeakSet

from . import _native

if TYPE_CHECKING:
    from .snapshot import Snapshot
    from .world import World

_worlds: "WeakSet[World]" = WeakSet()
_snapshots: "WeakSet[Snapshot]" = WeakSet()
_sets_lock = threading.RLock()

# A child inherits no locks, so its parent holds the snapshots that it inherited until it has ended.
# They are kept by the reading end of a pipe, whose other end the child alone has open.
_held_for_children: dict[int, list[_native.Snapshot]] = {}
_ends_for_next_child: list[int] = []


def track_world(world: "World") -> None:
    with _sets_lock:
        _worlds.add(world)


def track_snapshot(snapshot: "Snapshot") -> None:
    with _sets_lock:
        _snapshots.add(snapshot)


def release_ended_children() -> None:
    """Lets a save give back the space of what only they could read."""
    if not _held_for_children:
        return
    pipes = select.poll()
    for pipe in list(_held_for_children):
        pipes.register(pipe, select.POLLHUP)
    for pipe, _ in pipes.poll(0):
        if _held_for_children.pop(pipe, None) is not None:
            os.close(pipe)


def _before() -> None:
    _native.wait_for_calls_to_end()
    _sets_lock.acquire()
    release_ended_children()
    natives = [world._native for world in _worlds]
    held = [native.snapshot() for native in natives] + [each._native for each in _snapshots]
    if held:
        own_end, childs_end = os.pipe()
        _held_for_children[own_end] = held
        _ends_for_next_child.append(childs_end)
    for native in natives:
        native.prepare_for_fork()


def _in_parent() -> None:
    while _ends_for_next_child:
        os.close(_ends_for_next_child.pop())
    _sets_lock.release()
    _native.resume_in_parent()


def _in_child() -> None:
    _native.resume_in_child()
    _ends_for_next_child.clear()
    while _held_for_children:
        os.close(_held_for_children.popitem()[0])
    # The thread that held one of these may not exist here.
    for world in _worlds:
        world._writer = threading.RLock()
    _sets_lock.release()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=_before, after_in_parent=_in_parent, after_in_child=_in_child)
