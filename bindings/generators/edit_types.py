"""Reads docs/edits.schema.json into named types, for the edits that the C library can make."""

from __future__ import annotations

import json
from dataclasses import dataclass, field
from typing import Any

from c_header import ROOT, pascal_case

# The C library reads no elevation, image or line from a file.
WITHOUT_READER = {"edit", "import", "atlas"}
LINE_FILE_KEYS = {"file", "select", "crs", "unit", "z_scale"}
REGION_FILE_KEYS = {"file", "mask", "tags", "without", "crs"}
FILE_KEYS = {
    "Corridor": LINE_FILE_KEYS,
    "NetworkLine": LINE_FILE_KEYS,
    "Network": LINE_FILE_KEYS | {"tags", "without", "waterways"},
    "InstanceType": {"model_file"},
    "Paint": REGION_FILE_KEYS,
    "Erase": REGION_FILE_KEYS,
    "Scatter": REGION_FILE_KEYS,
    "Stamp": LINE_FILE_KEYS
    | {"nodata", "encoding", "fill", "byte_order", "sample_type", "tile_order", "size"}
    | {"flip", "same_datum", "amount"},
}

# By the first key that has each, where that key would make a poor name.
RECORD_NAMES = {
    "class": "Classify",
    "entry": "Mouth",
    "equations": "StationEquation",
    "height": "Band",
    "left": "Side",
    "levels": "Level",
    "lines": "NetworkLine",
    "placements": "PlacedInstance",
    "points": "Corner",
    "polygons": "RegionPolygon",
    "rivers": "NetworkRiver",
    "river_points": "SizedPoint",
    "sections": "Section",
    "spans": "AutomaticSpans",
    "spans[]": "Span",
}
UNION_NAMES = {"at": "Position", "points": "CorridorPoint", "river_points": "RiverPoint"}

Schema = dict[str, Any]


@dataclass(frozen=True)
class Plain:
    """`number`, `integer`, `boolean`, `string`, or `wide` for one of 64 bits."""

    kind: str


@dataclass(frozen=True)
class Choice:
    values: tuple[str, ...]
    name: str = field(compare=False)


@dataclass(frozen=True)
class Items:
    item: Type
    # 0 for any number of them.
    count: int


@dataclass(frozen=True)
class Nullable:
    value: Type


@dataclass(frozen=True)
class Union:
    alternatives: tuple[Type, ...]
    name: str = field(compare=False)


@dataclass(frozen=True)
class Key:
    name: str
    type: Type
    is_required: bool
    doc: str = field(compare=False)


@dataclass(frozen=True)
class Record:
    # Empty for a part of an edit.
    op: str
    keys: tuple[Key, ...]
    name: str = field(compare=False)
    doc: str = field(compare=False)


Type = Plain | Choice | Items | Nullable | Union | Record
Named = Choice | Union | Record


class EditTypes:
    """`named` has each type once, after those that it is made of."""

    def __init__(self) -> None:
        self.named: dict[Named, Named] = {}
        schema = json.loads((ROOT / "docs/edits.schema.json").read_text(encoding="utf-8"))
        self.edits = [
            self._record(rules, op, rules["description"], op)
            for op, rules in schema["$defs"].items()
            if op not in WITHOUT_READER
        ]

    def _once(self, made: Named) -> Named:
        if made not in self.named and any(made.name == other.name for other in self.named):
            raise ValueError(f"two types would be named {made.name}; give one a name of its own")
        return self.named.setdefault(made, made)

    def _record(self, schema: Schema, key: str, doc: str, op: str = "") -> Named:
        name = RECORD_NAMES.get(key) or RECORD_NAMES.get(key.rstrip("[]")) or pascal_case(key)
        name = name.rstrip("[]")
        keys = []
        for own, rules in schema["properties"].items():
            if own in {"op", "$schema", *FILE_KEYS.get(name, ())}:
                continue
            # Its other forms choose among a file's profiles.
            form = rules["anyOf"][0] if own == "profile" else rules
            is_of_river = own == "points" and name.endswith("River")
            word = "river_points" if is_of_river else own
            kind = self._type(form, word, name, rules["description"])
            default = rules.get("default")
            usual = (
                "" if isinstance(default, dict | None) else f" By default {json.dumps(default)}."
            )
            keys.append(
                Key(own, kind, own in schema.get("required", ()), rules["description"] + usual)
            )
        return self._once(Record(op, tuple(keys), name, doc))

    def _type(self, schema: Schema, key: str, owner: str, doc: str) -> Type:
        word = key.rstrip("[]")
        if "type" not in schema and "anyOf" in schema:
            given = [each for each in schema["anyOf"] if each.get("type") != "null"]
            forms = tuple(self._type(each, key, owner, doc) for each in given)
            name = UNION_NAMES.get(word, pascal_case(word))
            whole = forms[0] if len(forms) == 1 else self._once(Union(forms, name))
            return whole if given == schema["anyOf"] else Nullable(whole)
        if "enum" in schema:
            name = "GroundClassName" if word in {"bed", "class"} else owner + pascal_case(word)
            return self._once(Choice(tuple(schema["enum"]), name))
        if schema["type"] == "object":
            return self._record(schema, key, doc)
        if schema["type"] == "array":
            count = schema.get("maxItems", 0)
            item = self._type(schema["items"], word + "[]", owner, doc)
            return Items(item, count if count == schema.get("minItems") else 0)
        is_wide = schema["type"] == "integer" and word in ("id", "ids", "seed")
        return Plain("wide" if is_wide else schema["type"])
