"""What Berm takes and gives. The C++ type of the same name says what each field means."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from ._native import ground_classes

File = str | os.PathLike[str]
Point = Sequence[float]
Area = Sequence[float]
"""x0, y0, x1, y1."""
Surface = Literal["natural", "modified", "top", "water"]
Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]
Bytes = NDArray[np.uint8]

NO_DATA = -(2**31)
"""A height in millimetres where there is no ground."""

GROUND_CLASSES = tuple(ground_classes())
"""What the number of a ground class stands for."""


@dataclass(frozen=True)
class Window:
    """A rectangle of posts. Level L is every 2^L-th post."""

    x: int
    y: int
    width: int
    height: int
    level: int = 0


@dataclass(frozen=True)
class Applied:
    changed: bool
    warnings: list[str]
    placed: NDArray[np.uint64]
    stranded: dict[int, str]
    """By an actor's id, why its ground is unfit."""
    step: int = 0


@dataclass(frozen=True)
class Step:
    id: int
    label: str
    author: str
    reverts: int
    reverted_by: int


@dataclass(frozen=True)
class History:
    undo: list[str]
    redo: list[str]


@dataclass(frozen=True)
class Change:
    sequence: int
    cause: str
    bits: int
    what: list[str]
    area: Area
    levels: int


@dataclass(frozen=True)
class Samples:
    """An entry for each point. Heights, normals and slopes are NaN where there is no data.

    `paint_indices` are into `Snapshot.paint_layers`.
    """

    height: Floats
    normal: Floats
    slope: Floats
    hole: Flags
    ground_class: Bytes
    paint_indices: Bytes
    paint_weights: Bytes


@dataclass(frozen=True)
class Hits:
    """An entry for each ray; NaN for one that meets nothing."""

    hit: Flags
    position: Floats
    distance: Floats
    normal: Floats


@dataclass(frozen=True)
class SceneHits(Hits):
    """A name is empty, and a block's index is 0, where a ray met no such thing."""

    kind: NDArray[np.str_]
    block: NDArray[np.int32]
    feature: NDArray[np.str_]
    material: NDArray[np.str_]


@dataclass(frozen=True)
class Mesh:
    """Positions are from `origin`. `indices` has a row for each triangle."""

    origin: Point
    positions: NDArray[np.float32]
    normals: NDArray[np.float32]
    indices: NDArray[np.uint16]


@dataclass(frozen=True)
class Span:
    kind: str
    from_: float
    to: float


@dataclass(frozen=True)
class FeatureInfo:
    name: str
    kind: str
    length: float
    area: Area
    spans: list[Span]
    running: str | None = None
    width: float = 0


@dataclass(frozen=True)
class ChangedFeatures:
    laid: list[FeatureInfo]
    removed: list[str]


@dataclass(frozen=True)
class Arm:
    feature: str
    station: float
    forward: bool


@dataclass(frozen=True)
class Junction:
    kind: str
    position: Point
    features: list[str]
    arms: list[Arm]


@dataclass(frozen=True)
class Conflict:
    kind: str
    features: list[str]
    position: Point
    amount: float


@dataclass(frozen=True)
class Flow:
    """A river's water. `distance` is from its source, and `rapids` from 0 to 1."""

    river: str
    distance: float
    height: float
    velocity: tuple[float, float]
    rapids: float


@dataclass(frozen=True)
class Quantities:
    cut_m3: float
    fill_m3: float
    hole_cells: int


@dataclass(frozen=True)
class Stations:
    """A corridor's long section."""

    station: Floats
    position: Floats
    ground: Floats
    span: list[str | None]
    cant: Floats
    heading: Floats
    grade: Floats
    curvature: Floats


@dataclass(frozen=True)
class Poses:
    """An entry for each station. `span` is "tunnel", "bridge" or empty."""

    station: Floats
    distance: Floats
    position: Floats
    tangent: Floats
    up: Floats
    heading: Floats
    grade: Floats
    cant: Floats
    curvature: Floats
    span: NDArray[np.str_]
    lanes: NDArray[np.int32]


@dataclass(frozen=True)
class LinePoints:
    """An entry for each point; no name and NaN if the world has no line."""

    feature: NDArray[np.str_]
    station: Floats
    offset: Floats
    distance: Floats
    position: Floats


@dataclass(frozen=True)
class InstanceChanges:
    placed: NDArray[np.uint64]
    erased: NDArray[np.uint64]
    moved: NDArray[np.uint64]
    hidden: NDArray[np.uint64]
    returned: NDArray[np.uint64]
    unlisted: list[Area]


@dataclass(frozen=True)
class Instances:
    """An entry for each. `type` is an index into `Snapshot.instance_types`."""

    id: NDArray[np.uint64]
    type: NDArray[np.uint32]
    position: Floats
    forward: Floats
    up: Floats
    scale: Floats
    hidden: list[str | None]
