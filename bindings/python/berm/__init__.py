"""Berm: endless or real ground, with roads and railways cut into it.

Lengths are metres and angles degrees; x is east, y north and z up. Rows of a grid run from south to
north. Whatever Berm refuses raises `Error`, and changes nothing.
"""

from ._native import version
from .edits import Edits
from .errors import Error, ErrorCode
from .picture import Picture
from .prediction import Prediction
from .snapshot import Snapshot
from .values import (
    GROUND_CLASSES,
    NO_DATA,
    Applied,
    Arm,
    Change,
    ChangedFeatures,
    Conflict,
    FeatureInfo,
    Flow,
    History,
    Hits,
    InstanceChanges,
    Instances,
    Junction,
    LinePoints,
    Mesh,
    Poses,
    Quantities,
    Samples,
    SceneHits,
    Span,
    Stations,
    Step,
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
    "ChangedFeatures",
    "Conflict",
    "Edits",
    "Error",
    "ErrorCode",
    "FeatureInfo",
    "Flow",
    "History",
    "Hits",
    "InstanceChanges",
    "Instances",
    "Junction",
    "LinePoints",
    "Mesh",
    "Picture",
    "Poses",
    "Prediction",
    "Quantities",
    "Samples",
    "SceneHits",
    "Snapshot",
    "Span",
    "Stations",
    "Step",
    "Window",
    "World",
    "import_elevation",
]
