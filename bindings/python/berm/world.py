"""Ground that can be changed."""

import logging
import os
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import astuple
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from . import _forking, _native
from ._arguments import to_json, vectors, whole
from ._edit_keywords import with_edit_keywords
from .edits import AnyEdits, Edit, native_of
from .snapshot import Snapshot
from .values import Applied, Change, File, History, Point, Step, Window

_log = logging.getLogger("berm")


class World:
    """Any thread may use it. Wherever `threads` is asked for, 0 means one for each core."""

    def __init__(self, native: _native.World) -> None:
        """For `create`, `open` and the like to call."""
        self._native = native
        self._writer = threading.RLock()
        _forking.track_world(self)

    @staticmethod
    def create(
        recipe: str | Mapping[str, Any] = "flat",
        *,
        seed: int = 0,
        spacing: float = 1,
        with_foliage: bool = False,
        threads: int = 0,
    ) -> "World":
        """Endless ground, from a preset's name or from what a recipe file would hold."""
        is_preset = isinstance(recipe, str)
        text = str(recipe) if is_preset else to_json(recipe)
        return World(_native.create(text, is_preset, with_foliage, seed, spacing, threads))

    @staticmethod
    def from_samples(
        heights: ArrayLike,
        *,
        origin: Point = (0, 0),
        sample_spacing: float = 1,
        spacing: float = 0,
        crs: str = "",
        threads: int = 0,
    ) -> "World":
        """Finite ground, from rows of metres. NaN or a mask stands for no data."""
        array = np.asanyarray(heights, dtype=np.float64)
        if array.ndim != 2:
            raise ValueError(f"heights must have the shape (rows, columns), not {array.shape}")
        if isinstance(array, np.ma.MaskedArray):
            array = np.where(array.mask, np.nan, array)
        return World(
            _native.from_samples(
                np.ascontiguousarray(array),
                array.shape[1],
                origin,
                sample_spacing,
                spacing,
                crs,
                threads,
            )
        )

    @staticmethod
    def of_blocks(*, threads: int = 0) -> "World":
        """A world with no ground."""
        return World(_native.of_blocks(threads))

    @staticmethod
    def open(file: File, *, threads: int = 0) -> "World":
        return World(_native.open(file, threads))

    @staticmethod
    def from_bytes(data: bytes, *, threads: int = 0) -> "World":
        """From a copy of the bytes of a .berm file."""
        return World(_native.from_bytes(data, threads))

    @staticmethod
    def from_source(
        read: Callable[[int, int], bytes],
        size: int,
        *,
        name: str = "the world's bytes",
        threads: int = 0,
    ) -> "World":
        """`read(offset, count)` gives those bytes as they are needed, on one thread at a time."""
        return World(_native.from_source(read, size, name, threads))

    @staticmethod
    def load_game(shipped: Snapshot, saved: bytes, *, threads: int = 0) -> "World":
        """A new world, as it was at a `save_game` of that same shipped one."""
        return World(_native.load_game(shipped._native, saved, threads))

    def snapshot(self) -> Snapshot:
        return Snapshot(self._native.snapshot())

    @property
    def hash(self) -> str:
        """Of the content alone."""
        return self._native.hash()

    @with_edit_keywords
    def apply(self, op: str | Edit | Iterable[Edit], **keys: Any) -> Applied:
        """Makes an edit, with the keys that it has in an edit file; or a list of them, as one step.

        world.apply("raise", at=(10, 20), radius=8, amount=2.5)
        world.apply("blocks", from_=(0, 0, 10), to=(9, 9, 19), type="stone")
        world.apply([{"op": "sea", "level": 3}, {"op": "remove", "name": "yard"}])
        """
        if isinstance(op, str):
            return self.transact({"op": op, **keys})
        if keys:
            raise TypeError("keyword arguments go with the name of an edit alone")
        return self.transact(op)

    def transact(self, edits: AnyEdits, *, label: str = "", author: str = "") -> Applied:
        """As `apply`, for a step that has a label or an author."""
        with self._writer:
            own = native_of(edits, self._native.snapshot())
            return Applied(**self._native.apply(own, label, author))

    def apply_arrays(
        self,
        window: Window,
        *,
        heights_mm: ArrayLike | None = None,
        classes: ArrayLike | None = None,
        extension: str = "",
        cover_mm: ArrayLike | None = None,
    ) -> Applied:
        """Replaces a window's ground. Under the name of an `extension`, it may also lay cover."""
        if cover_mm is not None and not extension:
            raise ValueError("cover needs the name of an extension")
        shape = (window.height, window.width)
        arrays = [
            np.empty(0, dtype) if values is None else whole(name, values, dtype, shape)
            for name, values, dtype in (
                ("heights_mm", heights_mm, "i4"),
                ("classes", classes, "u1"),
                ("cover_mm", cover_mm, "i4"),
            )
        ]
        with self._writer:
            return Applied(**self._native.apply_arrays(astuple(window), extension, *arrays))

    def place(
        self,
        type: str,
        points: ArrayLike,
        *,
        offset: ArrayLike = 0,
        heading: ArrayLike = 0,
        scale: ArrayLike = 1,
    ) -> Applied:
        """Puts an instance at each of points with the shape (..., 2). The rest are broadcast."""
        at = vectors("points", points, 2)
        rows = np.empty((*at.shape[:-1], 5))
        rows[..., :2], rows[..., 2], rows[..., 3], rows[..., 4] = at, offset, heading, scale
        with self._writer:
            return Applied(**self._native.place(type, rows))

    def place_blocks(self, type: str, indices: ArrayLike) -> Applied:
        """Puts a block at each row of i, j and k."""
        at = whole("indices", indices, "i4", (*np.shape(indices)[:-1], 3))
        with self._writer:
            return Applied(**self._native.place_blocks(type, at))

    @contextmanager
    def stroke(self, label: str, *, author: str = "") -> Iterator[None]:
        """The edits within are one undo step. An exception takes them all back."""
        with self._writer:
            self._native.begin_stroke(label, author)
            try:
                yield
            except BaseException:
                self._native.cancel_stroke()
                raise
            self._native.end_stroke()

    def undo(self) -> None:
        with self._writer:
            self._native.undo()

    def redo(self) -> None:
        with self._writer:
            self._native.redo()

    def history(self) -> History:
        with self._writer:
            return History(*self._native.history())

    def steps(self, oldest: int = 0) -> list[Step]:
        """Those that can be undone, the newest first, as far back as an id."""
        with self._writer:
            return [Step(*step) for step in self._native.steps(oldest)]

    def steps_overlapping(self, step: int) -> list[Step]:
        """The later ones that keep a step from being reverted."""
        with self._writer:
            return [Step(*later) for later in self._native.steps_overlapping(step)]

    def revert(self, step: int, *, author: str = "") -> Applied:
        """Takes back any one step, in a new step, unless later ones overlap it."""
        if step < 0:
            raise ValueError(f"there is no step {step}; give the id of one of `steps()`")
        with self._writer:
            return Applied(**self._native.revert(step, author))

    def changes_since(self, sequence: int) -> list[Change]:
        """The journal's entries after a number."""
        return [Change(*change) for change in self._native.changes_since(sequence)]

    def patch_since(self, sequence: int) -> bytes:
        """What a replica needs that has this world as it was at a number."""
        with self._writer:
            return self._native.patch_since(sequence)

    def apply_patch(self, patch: bytes) -> Applied:
        with self._writer:
            return Applied(**self._native.apply_patch(patch))

    def save(self) -> None:
        _forking.release_ended_children()
        with self._writer:
            self._native.save()

    def save_as(self, file: File, *, replace: bool = False) -> None:
        with self._writer:
            self._native.save_as(file, replace)

    def to_bytes(self, *, history: bool = True) -> bytes:
        """Those of a .berm file."""
        with self._writer:
            return self._native.to_bytes(history)

    def save_game(self, shipped: Snapshot, *, history: bool = True) -> bytes:
        """Only what differs from the world that was shipped."""
        if not isinstance(shipped, Snapshot):
            raise TypeError("`shipped` must be a snapshot of the world as it was shipped")
        with self._writer:
            return self._native.save_game(shipped._native, history)


def import_elevation(
    files: File | Sequence[File],
    *,
    spacing: float | None = None,
    crs: str = "",
    z_scale: float | None = None,
    z_offset: float | None = None,
    nodata: float | Literal["none"] | None = None,
    fill: Literal["none", "interior", "all"] = "interior",
    size: tuple[int, int] | None = None,
    byte_order: Literal["little", "big"] | None = None,
    encoding: Literal["terrain-rgb", "terrarium"] | None = None,
    sample_type: Literal[
        "uint8", "uint16", "int16", "uint24", "int24", "uint32", "int32", "float32", "float64"
    ]
    | None = None,
    flip: bool = False,
    tile_order: Literal["north-first", "south-first"] | None = None,
    select: str | int = "",
    same_datum: bool = False,
    threads: int = 0,
) -> World:
    """A world from elevation files, as `berm import` makes. Its guesses go to the "berm" logger."""
    listed = [files] if isinstance(files, str | os.PathLike) else list(files)
    native, guesses = _native.import_elevation(
        listed,
        spacing,
        crs,
        z_scale,
        z_offset,
        float("nan") if nodata == "none" else nodata,
        fill,
        size,
        byte_order,
        encoding,
        sample_type,
        flip,
        tile_order,
        str(select),
        same_datum,
        threads,
    )
    for guess in guesses:
        _log.warning("%s", guess)
    return World(native)
