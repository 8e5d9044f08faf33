"""Edits as values, to keep, to check and to send."""

import json
from collections.abc import Iterable, Mapping
from typing import Any

from . import _native
from ._arguments import to_json

Edit = Mapping[str, Any]


class Edits:
    """A transaction. `World.transact`, `Snapshot.with_` and `Prediction.add` all take one."""

    def __init__(self, edits: Edit | Iterable[Edit] | _native.Edits) -> None:
        """From what an edit file would hold. Any files that it names are read now."""
        self._native = edits if isinstance(edits, _native.Edits) else native_of(edits, None)

    @staticmethod
    def from_bytes(data: bytes, *, max_bytes: int = 64 << 20) -> "Edits":
        """Safe on any bytes. It refuses edits that would take more memory than `max_bytes`."""
        return Edits(_native.decode_edits(data, max_bytes))

    def to_bytes(self) -> bytes:
        return self._native.encode()

    def __len__(self) -> int:
        return self._native.count()

    def __getitem__(self, index: int) -> dict[str, Any]:
        """As an edit file would have it. It raises `Error` for an edit that holds arrays."""
        edit: dict[str, Any] = json.loads(self._native.format(range(len(self))[index]))
        return edit


AnyEdits = Edit | Iterable[Edit] | Edits


def native_of(edits: AnyEdits, ground: _native.Snapshot | None) -> _native.Edits:
    """Files that they name are read for that ground."""
    if isinstance(edits, Edits):
        return edits._native
    return _native.read_edits(to_json(edits if isinstance(edits, Mapping) else list(edits)), ground)
