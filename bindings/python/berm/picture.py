"""What the renderer gives."""

import tempfile
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from . import _native
from .values import Bytes, File


@dataclass(frozen=True, repr=False)
class Picture:
    """It shows in a notebook. `rgb` has the shape (height, width, 3), from the top."""

    rgb: Bytes

    def save(self, file: File, *, replace: bool = False) -> None:
        """Writes a PNG. A file that Berm did not write is replaced only with `replace`."""
        height, width, _ = self.rgb.shape
        _native.save_png(
            np.ascontiguousarray(self.rgb, dtype=np.uint8), width, height, file, replace
        )

    def _repr_png_(self) -> bytes:
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder, "picture.png")
            self.save(file)
            return file.read_bytes()

    def __repr__(self) -> str:
        return f"<berm.Picture {self.rgb.shape[1]}x{self.rgb.shape[0]}>"
