"""Berm: endless or real ground, with roads and railways cut into it.

Lengths are metres and angles degrees; x is east, y north and z up. Rows of a grid run from south to
north. Whatever Berm refuses raises `Error`, and changes nothing.
"""

from ._native import version
from .errors import Error, ErrorCode
from .picture import Picture
from .snapshot import Snapshot
from .values import (
    GROUND_CLASSES,
    NO_DATA,
    Applied,
    Arm,
    Change,
    Conflict,
    FeatureInfo,
    History,
    Hits,
    Instances,
    Junction,
    Mesh,
    Quantities,
    Samples,
    SceneHits,
    Span,
    Stations,
    Window,
)
from .world import World, import_elevation

__version__ = version()
__all__ = [
    "GROUND_CLASSES",
    "NO_DATA",
    "Applied",
    "Arm",
    "Change",
    "Conflict",
    "Error",
    "ErrorCode",
    "FeatureInfo",
    "History",
    "Hits",
    "Instances",
    "Junction",
    "Mesh",
    "Picture",
    "Quantities",
    "Samples",
    "SceneHits",
    "Snapshot",
    "Span",
    "Stations",
    "Window",
    "World",
    "import_elevation",
]
