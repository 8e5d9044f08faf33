"""A player's own edits, shown before the server has answered them."""

from . import _native
from .edits import AnyEdits, native_of
from .snapshot import Snapshot
from .world import World


class Prediction:
    """The server's world, with pending edits over it. Any thread may use it."""

    def __init__(self, replica: World, sequence: int) -> None:
        """`replica` is the server's world at its `sequence`. Nothing else may change it."""
        self._replica = replica
        self._native = _native.Prediction(replica._native, sequence)

    def add(self, edits: AnyEdits) -> int:
        """Shows a transaction at once, and gives the ticket to send with it."""
        with self._replica._writer:
            return self._native.add(native_of(edits, self._native.snapshot()))

    def take_patch(self, patch: bytes, answered: int) -> None:
        """In any order. When the server made it, it had dealt with the tickets up to `answered`."""
        with self._replica._writer:
            self._native.take_patch(patch, answered)

    def snapshot(self) -> Snapshot:
        """What to show."""
        with self._replica._writer:
            return Snapshot(self._native.snapshot())

    @property
    def sequence(self) -> int:
        """The server's, as far as the replica has come."""
        return self._figures()[0]

    @property
    def pending(self) -> int:
        """How many transactions have no answer yet."""
        return self._figures()[1]

    @property
    def waiting(self) -> int:
        """How many patches wait for an earlier one."""
        return self._figures()[2]

    def _figures(self) -> tuple[int, int, int]:
        with self._replica._writer:
            return self._native.figures()
