"""Checks what a caller gives, and puts it in the form that the native module takes."""

import json
import os
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from .values import Floats


def vectors(name: str, values: ArrayLike, length: int) -> Floats:
    """Any number of vectors, along the last axis."""
    array = np.asarray(values, dtype=np.float64, order="C")
    if array.shape == (0,):
        return array.reshape(0, length)
    if array.shape[-1:] != (length,):
        raise ValueError(f"{name} must have the shape (..., {length}), not {array.shape}")
    return array


def whole(name: str, values: ArrayLike, dtype: DTypeLike, shape: tuple[int, ...]) -> NDArray[Any]:
    """Whole numbers, of which none may be rounded or wrapped."""
    array = np.asarray(values)
    if array.shape != shape:
        raise ValueError(f"{name} must have the shape {shape}, not {array.shape}")
    if array.size and array.dtype.kind not in "iu":
        raise TypeError(f"{name} must be whole numbers, not {array.dtype}")
    converted = np.ascontiguousarray(array, dtype=dtype)
    if not np.array_equal(converted, array):
        raise ValueError(f"{name} has a value that does not fit in {converted.dtype}")
    return converted


def to_json(value: object) -> str:
    """A key may end in "_", as one must that is a word of Python's: `from_` or `class_`."""
    return json.dumps(_plain(value), allow_nan=False)


def _plain(value: object) -> object:
    if isinstance(value, Mapping):
        return {str(key).removesuffix("_"): _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    return os.fspath(value) if isinstance(value, os.PathLike) else value
