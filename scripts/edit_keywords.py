#!/usr/bin/env python3
"""Writes the typed keywords of Python's `World.apply`, from docs/edits.schema.json."""

import json
import keyword
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[1]
SCHEMA = ROOT / "docs/edits.schema.json"
OUTPUT = ROOT / "bindings/python/berm/_edit_keywords.py"

HEAD = '''\
"""The keywords of each edit, for type checkers. scripts/edit_keywords.py generates this file."""

# ruff: noqa: E501
# fmt: off

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Literal, Protocol, TypeAlias, cast, overload

import numpy as np
from numpy.typing import NDArray

from .values import Applied, File

Integer: TypeAlias = "int | np.integer[Any]"
Number: TypeAlias = "float | np.number[Any]"
Boolean = bool | np.bool_
Keys = Mapping[str, Any]


class Apply(Protocol):
'''

TAIL = '''\
    @overload
    def __call__(self, op: Keys | Iterable[Keys]) -> Applied:
        """Makes an edit that is given as a dict; or a list of them, as one step."""


def with_edit_keywords(method: Callable[..., Applied]) -> Apply:
    """Changes only what a type checker sees of the method."""
    return cast(Apply, method)
'''

FILE_TYPES = {
    "albedo": "File | None",
    "file": "File",
    "mask": "File",
    "model_file": "File | Sequence[File] | None",
    "normal": "File | None",
    "roughness": "Number | File | None",
}

PLAIN_TYPES = {
    "boolean": "Boolean",
    "integer": "Integer",
    "number": "Number",
    "null": "None",
    "object": "Keys",
    "string": "str",
}


def alternatives_of(schema: dict[str, Any]) -> list[str]:
    if "anyOf" in schema:
        return [name for inner in schema["anyOf"] for name in alternatives_of(inner)]
    if "enum" in schema:
        return [f"Literal{json.dumps(schema['enum'])}"]
    if schema.get("type") == "array":
        return [f"Sequence[{type_of(schema['items'])}]", "NDArray[Any]"]
    return [PLAIN_TYPES[schema["type"]] if "type" in schema else "object"]


def type_of(schema: dict[str, Any]) -> str:
    """Each alternative comes once, and None comes last."""
    names = dict.fromkeys(alternatives_of(schema))
    return " | ".join(sorted(names, key=lambda name: name == "None"))


def overload_of(op: str, schema: dict[str, Any]) -> str:
    lines = ["@overload", "def __call__(", "    self,", f'    op: Literal["{op}"],', "    *,"]
    for key, rule in schema["properties"].items():
        if key in ("op", "$schema"):
            continue
        name = key + "_" if keyword.iskeyword(key) else key
        default = "" if key in schema["required"] else " = ..."
        annotation = FILE_TYPES.get(key) or type_of(rule)
        lines.append(f"    {name}: {annotation}{default},  # {rule['description']}")
    lines += [") -> Applied:", f'    """{schema["description"]}"""']
    return "".join(f"    {line}\n" for line in lines) + "\n"


def generate() -> str:
    operations = json.loads(SCHEMA.read_text(encoding="utf-8"))["$defs"]
    overloads = [overload_of(op, schema) for op, schema in operations.items() if op != "edit"]
    return HEAD + "".join(overloads) + TAIL


if __name__ == "__main__":
    OUTPUT.write_text(generate(), encoding="utf-8")
