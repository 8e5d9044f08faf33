"""Questions about the ground."""

import json
from collections.abc import Collection
from dataclasses import astuple
from functools import cached_property
from pathlib import Path
from typing import Any, Literal, get_args

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _forking, _native
from ._arguments import vectors
from .edits import AnyEdits, native_of
from .picture import Picture
from .values import (
    Applied,
    Area,
    Arm,
    Bytes,
    Change,
    ChangedFeatures,
    Conflict,
    FeatureInfo,
    File,
    Flags,
    Floats,
    Flow,
    Hits,
    InstanceChanges,
    Instances,
    Junction,
    LinePoints,
    Mesh,
    Point,
    Poses,
    Quantities,
    Samples,
    SceneHits,
    Span,
    Stations,
    Surface,
    Window,
)

Part = Literal["ground", "structures", "instances", "blocks", "water"]
Engine = Literal["unity", "unreal", "terrain3d"]
Mesher = Literal["cubes", "culled", "greedy"]
HitKind = Literal["ground", "structure", "block", "water"]
_SOLIDS: tuple[HitKind, ...] = ("ground", "structure", "block")


def _rays(origins: ArrayLike, directions: ArrayLike, max_distance: ArrayLike) -> Floats:
    starts, ways = vectors("origins", origins, 3), vectors("directions", directions, 3)
    shape = np.broadcast_shapes(starts.shape[:-1], ways.shape[:-1], np.shape(max_distance))
    rays = np.empty((*shape, 7))
    rays[..., :3], rays[..., 3:6], rays[..., 6] = starts, ways, max_distance
    return rays


def _with_texts(fields: dict[str, Any], shape: tuple[int, ...], *names: str) -> dict[str, Any]:
    return fields | {name: np.array(fields[name], dtype=np.str_).reshape(shape) for name in names}


def _scene_hits(fields: dict[str, Any]) -> SceneHits:
    return SceneHits(**_with_texts(fields, fields["hit"].shape, "kind", "feature", "material"))


def _filter(meet: Collection[HitKind]) -> list[bool]:
    kinds = get_args(HitKind)
    if isinstance(meet, str) or not set(meet) <= set(kinds):
        raise ValueError(f"meet must be a list of some of {kinds}, not {meet!r}")
    return [kind in meet for kind in kinds]


def _feature_info(
    name: str,
    kind: str,
    length: float,
    area: Area,
    spans: list[tuple[str, float, float]],
    running: str | None,
    width: float,
) -> FeatureInfo:
    return FeatureInfo(name, kind, length, area, [Span(*span) for span in spans], running, width)


class Snapshot:
    """A world at one moment. It never changes, and any number of threads may use it."""

    def __init__(self, native: _native.Snapshot) -> None:
        """For `World.snapshot` to call."""
        self._native = native
        _forking.track_snapshot(self)
        facts = native.facts()
        self.sequence: int = facts["sequence"]
        self.origin: Point = facts["origin"]
        self.spacing: float = facts["spacing"]
        self.crs: str = facts["crs"]
        self.bounds: Area | None = facts["bounds"]
        self.paint_layers: list[str] = facts["paint_layers"]
        self.ground_materials: list[str] = facts["ground_materials"]
        self.instance_types: list[str] = facts["instance_types"]

    @cached_property
    def hash(self) -> str:
        """Of the content alone."""
        return self._native.hash()

    def with_(self, edits: AnyEdits) -> "Snapshot":
        """A preview: the world as these edits would leave it. The world stays as it is."""
        return Snapshot(self._native.with_edits(native_of(edits, self._native)))

    @property
    def is_preview(self) -> bool:
        return self._native.is_preview()

    def applied(self) -> Applied:
        """Of a preview, what `World.apply` would have answered."""
        return Applied(**self._native.applied())

    def changes_since(self, earlier: "Snapshot") -> list[Change]:
        """The journal's entries for going from another snapshot straight to this one."""
        return [Change(*change) for change in self._native.changes_since(earlier._native)]

    def changed_features(self, earlier: "Snapshot") -> ChangedFeatures:
        laid, removed = self._native.changed_features(earlier._native)
        return ChangedFeatures([_feature_info(*feature) for feature in laid], removed)

    def instance_changes(self, earlier: "Snapshot") -> InstanceChanges:
        return InstanceChanges(*self._native.instance_changes(earlier._native))

    def surface(self, surface: Surface) -> "Snapshot":
        """Another surface of the same moment."""
        return Snapshot(self._native.surface(surface))

    def content_area(self) -> Area:
        """The area worth showing or exporting."""
        return self._native.content_area()

    def height(self, at: Point) -> float | None:
        """None where there is no data."""
        return self._native.height(at)

    def heights(self, points: ArrayLike) -> Floats:
        """Of points with the shape (..., 2). NaN where there is no data."""
        array = vectors("points", points, 2)
        return self._native.heights(array, array.shape[:-1])

    def samples(self, points: ArrayLike) -> Samples:
        """All about the ground at points with the shape (..., 2)."""
        array = vectors("points", points, 2)
        return Samples(**self._native.samples(array, array.shape[:-1]))

    def raycasts(
        self, origins: ArrayLike, directions: ArrayLike, max_distance: ArrayLike = 100e3
    ) -> Hits:
        """Origins and directions have the shape (..., 3). All three are broadcast together."""
        rays = _rays(origins, directions, max_distance)
        return Hits(**self._native.raycasts(rays, rays.shape[:-1]))

    def raycasts_scene(
        self,
        origins: ArrayLike,
        directions: ArrayLike,
        max_distance: ArrayLike = 100e3,
        *,
        meet: Collection[HitKind] = _SOLIDS,
    ) -> SceneHits:
        """As `raycasts`, but they `meet` any of "ground", "structure", "block" and "water"."""
        rays = _rays(origins, directions, max_distance)
        return _scene_hits(self._native.raycasts_scene(rays, rays.shape[:-1], _filter(meet)))

    def floors(
        self, points: ArrayLike, *, meet: Collection[HitKind] = _SOLIDS, step_up: float = 0.5
    ) -> SceneHits:
        """What stands under points with the shape (..., 3), on a deck or in a tunnel too."""
        array = vectors("points", points, 3)
        return _scene_hits(self._native.floors(array, array.shape[:-1], _filter(meet), step_up))

    def visible(self, from_: Point, to: Point) -> bool:
        """Whether the line between two points is clear."""
        return self._native.visible(from_, to)

    def read_heights(self, window: Window) -> NDArray[np.int32]:
        """A window's heights, in millimetres or NO_DATA."""
        return self._native.read_heights(astuple(window))

    def read_classes(self, window: Window) -> Bytes:
        """Of the cell to the north-east of each post; see GROUND_CLASSES."""
        return self._native.read_classes(astuple(window))

    def read_materials(self, window: Window) -> NDArray[np.void]:
        """What shows at each post: four "materials" of `ground_materials`, and their "weights"."""
        mix = np.dtype([("materials", "u2", 4), ("weights", "u1", 4)])
        return self._native.read_materials(astuple(window)).view(mix)

    def read_holes(self, window: Window) -> Flags:
        """Of the cell to the north-east of each post."""
        return self._native.read_holes(astuple(window))

    def mesh(self, x: int, y: int, level: int = 0) -> Mesh:
        """The triangles of a tile, which has 64 cells a side."""
        return Mesh(**self._native.mesh(x, y, level))

    def features(self, area: Area | None = None) -> list[FeatureInfo]:
        """The feature stack, from the bottom. With an area, it reads only those that reach it."""
        return [_feature_info(*feature) for feature in self._native.features(area)]

    def junctions(self, area: Area | None = None) -> list[Junction]:
        """Where lines meet or cross."""
        return [
            Junction(kind, position, features, [Arm(*arm) for arm in arms])
            for kind, position, features, arms in self._native.junctions(area)
        ]

    def conflicts(self, area: Area | None = None) -> list[Conflict]:
        """Where lines cannot be driven."""
        return [Conflict(*conflict) for conflict in self._native.conflicts(area)]

    def feature(self, name: str) -> dict[str, Any]:
        """The edit that would lay a feature as it stands, which `World.apply` takes."""
        edit: dict[str, Any] = json.loads(self._native.feature(name))
        return edit

    def flow(self, at: Point) -> Flow | None:
        """A river's water at a point, if there is any."""
        found = self._native.flow(at)
        return None if found is None else Flow(*found)

    def quantities(self, feature: str) -> Quantities:
        return Quantities(*self._native.quantities(feature))

    def stations(self, corridor: str, step: float) -> Stations:
        return Stations(**self._native.stations(corridor, step))

    def poses(
        self,
        corridor: str,
        stations: ArrayLike,
        *,
        lane: int | None = None,
        by_distance: bool = False,
    ) -> Poses:
        """At stations of any shape, or at distances from its start. Lanes count from the left."""
        array = np.asarray(stations, dtype=np.float64, order="C")
        fields = self._native.poses(corridor, array, array.shape, lane, by_distance)
        return Poses(**_with_texts(fields, array.shape, "span"))

    def locate(self, points: ArrayLike, corridor: str | None = None) -> LinePoints:
        """The nearest place on any line, or on one, to points with the shape (..., 2)."""
        array = vectors("points", points, 2)
        fields = self._native.locate(array, array.shape[:-1], corridor)
        return LinePoints(**_with_texts(fields, array.shape[:-1], "feature"))

    def instances(self, area: Area) -> Instances:
        """All in an area, hidden or not."""
        return Instances(**self._native.instances(area))

    def block(self, at: tuple[int, int, int]) -> str:
        """The name of its type."""
        return self._native.block(at)

    def export(
        self,
        file: File,
        *,
        area: Area | None = None,
        eye: Point | None = None,
        only: Part | None = None,
        mesher: Mesher = "greedy",
        phase: int = 0,
        replace: bool = False,
        origin: Point | None = None,
        range: tuple[float, float] | None = None,
        spacing: float | None = None,
        flip: bool = False,
        size: int | tuple[int, int] | None = None,
        paint: str | None = None,
        error: float | None = None,
        instancing: bool = True,
        engine: Engine | None = None,
    ) -> list[Path]:
        """Writes what the extension names, as `berm export` does, and lists the files.

        A file that Berm did not write is replaced only with `replace`. `origin` is the point
        that is zero in a mesh. A mesh that is far from zero gets one by default, and records it.
        With `engine`, which is the command's `--for`, the file is a folder.
        """
        settings = _native.ExportSettings(area, eye, only, mesher)
        settings.phase, settings.replace, settings.origin = phase, replace, origin
        settings.range, settings.spacing, settings.flip = range, spacing, flip
        settings.size = (size, size) if isinstance(size, int) else size
        settings.error, settings.instancing = error, instancing
        if paint is not None:
            settings.choose_paint(paint)
        if engine is not None:
            settings.choose_engine(engine)
        return self._native.export(file, settings)

    def render(
        self,
        *,
        eye: Point | None = None,
        look: Point | None = None,
        size: tuple[int, int] = (1600, 900),
        field_of_view: float = 45,
        sun: Point | None = None,
        phase: int = 0,
    ) -> Picture:
        """Needs no display or GPU. By default it frames the world's edits."""
        return Picture(self._native.render(eye, look, size, field_of_view, sun, phase))

    def render_map(
        self, *, area: Area | None = None, size: tuple[int, int] = (1600, 900)
    ) -> Picture:
        """Shaded relief from above."""
        return Picture(self._native.render_map(area, size))
