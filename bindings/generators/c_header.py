"""Reads berm.h, from which the declarations for C# and for TypeScript are generated."""

import os
import re
from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]

# How many values an array has, where no `<name>_count` stands beside it.
LENGTHS = {
    "applied": {"stranded_reasons": "stranded_count"},
    "block_mesh": {
        "positions": "3 * vertex_count",
        "normals": "3 * vertex_count",
        "uvs": "2 * vertex_count",
        "textures": "2 * vertex_count",
        "types": "vertex_count",
        "light": "vertex_count",
        "indices": "index_count",
    },
    "collider": {"positions": "3 * vertex_count", "indices": "index_count"},
    "image": {"rgba": "byte_count"},
    "instance_batch": {"ids": "count", "transforms": "12 * count", "ranks": "count"},
    "mesh": {
        "positions": "3 * vertex_count",
        "normals": "3 * vertex_count",
        "indices": "index_count",
        "classes": "4 * vertex_count",
        "paint": "vertex_count",
        "colours": "3 * vertex_count",
        "context": "4 * vertex_count",
        "uvs": "2 * vertex_count",
        "flow": "3 * vertex_count",
    },
    "model_part": {
        "positions": "3 * vertex_count",
        "normals": "3 * vertex_count",
        "uvs": "2 * vertex_count",
        "colours": "3 * vertex_count",
        "indices": "index_count",
    },
    "tile_images": {
        "heights": "65 * 65",
        "normals": "2 * 65 * 65",
        "classes": "66 * 66",
        "holes": "64 * 64",
        "paint": "65 * 65 * layer_count",
        "earthworks": "2 * 65 * 65",
    },
    "wall": {"top": "point_count", "foot": "point_count"},
}

# The text that a call may give as null.
OPTIONAL_TEXT = {
    "collider": {"structure"},
    "feature_info": {"kind", "running"},
    "flow": {"river"},
    "line_point": {"feature"},
    "mesh": {"feature", "material"},
    "scene_hit": {"feature", "material"},
}

COMMENT = r"/\*(?:(?!\*/).)*\*/"


@dataclass
class Variable:
    """A field or a parameter. A function pointer has the type `function`."""

    name: str
    type: str
    pointers: int = 0
    is_const: bool = False
    extent: int = 0
    doc: str = ""
    # Of a field: its value in the struct's _INIT macro, and how many values it points to.
    default: str = ""
    length: str = ""
    is_optional: bool = False

    @property
    def is_text(self) -> bool:
        return self.type == "char" and self.pointers == 1

    @property
    def is_pointer(self) -> bool:
        return self.pointers > 0 or self.type == "function"


@dataclass
class Struct:
    name: str
    doc: str
    fields: list[Variable]

    @property
    def is_sized(self) -> bool:
        return self.fields[0].name == "size"

    @property
    def is_settings(self) -> bool:
        return bool(self.fields[0].default)

    @property
    def has_pointers(self) -> bool:
        return any(each.is_pointer for each in self.fields)

    @property
    def shown_fields(self) -> list[Variable]:
        """Those that say something in a language whose arrays know their lengths."""
        lengths = " ".join(each.length for each in self.fields).split()
        return [each for each in self.fields if each.name not in ["size", *lengths]]


@dataclass
class Enumeration:
    name: str
    doc: str
    base: str
    # By their names less the common prefix, in lower case.
    values: dict[str, int]

    @property
    def is_bits(self) -> bool:
        return self.base == "uint32_t"


@dataclass
class Function:
    result: Variable
    parameters: list[Variable]


@dataclass
class Header:
    """Types are named without their `berm_`."""

    handles: list[str] = field(default_factory=list)
    enumerations: dict[str, Enumeration] = field(default_factory=dict)
    structs: dict[str, Struct] = field(default_factory=dict)
    functions: list[Function] = field(default_factory=list)


def pascal_case(name: str) -> str:
    return "".join(word.capitalize() for word in name.split("_"))


def camel_case(name: str) -> str:
    return name[0] + pascal_case(name)[1:]


def split_list(text: str) -> list[str]:
    """Splits at the commas that are in no brackets."""
    parts, depth = [""], 0
    for letter in text:
        depth += (letter in "({") - (letter in ")}")
        if letter == "," and depth == 0:
            parts.append("")
        else:
            parts[-1] += letter
    return [part.strip() for part in parts]


def words_of(comment: str | None) -> str:
    return " ".join(word for word in (comment or "")[2:-2].split() if word != "*")


def variables_in(declaration: str) -> list[Variable]:
    if function := re.match(r"\w+ \(\*(\w+)\)|berm_take_\w+ (\w+)", declaration):
        return [Variable(function[1] or function[2], "function")]
    head = re.fullmatch(r"(const )?(?:berm_)?(\w+)(.*)", declaration)
    if not head:
        raise ValueError(f"berm.h has a declaration that is not understood: {declaration}")
    variables = []
    for declarator in split_list(head[3]):
        name, _, extent = declarator.split()[-1].lstrip("*").rstrip("]").partition("[")
        variables.append(
            Variable(name, head[2], declarator.count("*"), bool(head[1]), int(extent or 0))
        )
    return variables


def struct_of(name: str, doc: str, body: str, defaults: str | None) -> Struct:
    fields = []
    for comment, declaration in re.findall(rf" ?({COMMENT})? ?([^;]+);", body.strip()):
        for each in variables_in(declaration):
            each.doc = words_of(comment)
            each.is_optional = each.name in OPTIONAL_TEXT.get(name, ())
            fields.append(each)
    if defaults:
        for each, default in zip(fields, split_list(defaults), strict=True):
            each.default = default
        return Struct(name, doc, fields)
    names = {each.name for each in fields}
    for each in fields:
        counts = {f"{each.name[:end]}_count" for end in (None, -1, -2)} & names
        each.length = LENGTHS.get(name, {}).get(each.name) or "".join(counts)
    return Struct(name, doc, fields)


def enumeration_of(name: str, doc: str, base: str, body: str) -> Enumeration:
    members = [member.split(" = ") for member in split_list(re.sub(COMMENT, "", body))]
    prefix = os.path.commonprefix([member[0] for member in members]).rindex("_") + 1
    values = {
        member[0][prefix:].lower(): int(member[1], 0) if member[1:] else index
        for index, member in enumerate(members)
    }
    return Enumeration(name, doc, base, values)


def read_header() -> Header:
    lines = (ROOT / "include/berm/berm.h").read_text(encoding="utf-8").replace("\\\n", "")
    # A comment that a blank line follows is a heading.
    text = " ".join(re.sub(COMMENT + "\n\n", "", lines, flags=re.DOTALL).split())
    macros = {
        name.lower(): values
        for name, values in re.findall(r"#define BERM_(\w+)_INIT +\{(.*)\}", lines)
    }
    header = Header(handles=re.findall(r"typedef struct berm_(\w+) berm_\w+;", text))
    for doc, base, name, body in re.findall(
        rf"({COMMENT})? typedef (\w+) berm_(\w+); enum \{{(.*?)\}};", text
    ):
        header.enumerations[name] = enumeration_of(name, words_of(doc), base, body)
    for doc, name, body in re.findall(rf"({COMMENT})? typedef struct berm_(\w+) \{{(.*?)\}}", text):
        header.structs[name] = struct_of(name, words_of(doc), body, macros.get(name))
    for result, parameters in re.findall(r"BERM_API ([\w *]+ berm_\w+)\((.*?)\);", text):
        declared = [] if parameters == "void" else split_list(parameters)
        header.functions.append(
            Function(variables_in(result)[0], [variables_in(each)[0] for each in declared])
        )
    return header


def number_of(default: str) -> float:
    """The value of a default such as `0.5`, `16.0 / 9` or `32U << 20U`."""
    match default.replace("U", "").split():
        case [left, "<<", right]:
            return int(left) << int(right)
        case [left, "/", right]:
            return float(left) / float(right)
    return int(default) if default.isdigit() else float(default)


def enumerator_of(default: str, enumeration: Enumeration) -> str:
    return next(name for name in enumeration.values if default.lower().endswith("_" + name))
