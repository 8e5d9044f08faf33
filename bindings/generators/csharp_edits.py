"""A C# class for each edit. Its properties keep their values by key, to be written as JSON."""

from c_header import Header, pascal_case
from csharp_text import block, doc_of
from edit_types import Choice, EditTypes, Items, Key, Nullable, Plain, Record, Type, Union

PLAIN = {
    "boolean": "bool",
    "integer": "int",
    "number": "double",
    "string": "string",
    "wide": "ulong",
}

# What else converts to a tuple, and so to a union that has one.
POINTS = {"(double, double)": "Vec2", "(double, double, double)": "Vec3"}


class Writer:
    def __init__(self, header: Header) -> None:
        self.header = header

    def shared_name(self, choice: Choice) -> str | None:
        """Of berm.h's enumeration, if it has one for the same thing."""
        for name, enumeration in self.header.enumerations.items():
            if set(choice.values) <= set(enumeration.values):
                return pascal_case(name)
        return None

    def type_of(self, kind: Type) -> str:
        match kind:
            case Plain(plain):
                return PLAIN[plain]
            case Choice():
                return self.shared_name(kind) or kind.name
            case Items(item, count):
                each = self.type_of(item)
                return f"({', '.join([each] * count)})" if count else f"List<{each}>"
            case Nullable(value):
                return self.type_of(value) + "?"
        return kind.name

    def choice(self, choice: Choice) -> str:
        if len(choice.values) == 1 or self.shared_name(choice):
            return ""
        return block(
            f"public enum {choice.name}", [f"{pascal_case(each)}," for each in choice.values]
        )

    def union(self, union: Union) -> str:
        name = union.name
        lines = [f"private {name}(object value) : base(value) {{ }}"]
        for each in union.alternatives:
            if isinstance(each, Choice):
                lines += [
                    f'public static {name} {pascal_case(word)} {{ get; }} = new("{word}");'
                    for word in each.values
                ]
                continue
            kind = self.type_of(each)
            convert = f"public static implicit operator {name}"
            lines.append(f"{convert}({kind} value) => new(value);")
            if kind in POINTS:
                lines.append(f"{convert}({POINTS[kind]} value) => new(({kind})value);")
            if isinstance(each, Items) and not each.count:
                lines.append(f"{convert}({self.type_of(each.item)}[] value) => new(value);")
        return block(f"public sealed class {name} : Alternatives", lines)

    def key(self, key: Key) -> str:
        kind, quoted = self.type_of(key.type), f'"{key.name}"'
        if isinstance(key.type, Items) and not key.type.count:
            getter = f"ListOf<{self.type_of(key.type.item)}>({quoted})"
        else:
            kind = kind.rstrip("?") + "?"
            getter = f"({kind})Get({quoted})"
        # Where null means something, it is written.
        setter = f"{'Keep' if isinstance(key.type, Nullable) else 'Set'}({quoted}, value)"
        doc = doc_of(key.doc + (" Required." if key.is_required else ""))
        return f"{doc}public {kind} {pascal_case(key.name)} {{ get => {getter}; set => {setter}; }}"

    def record(self, record: Record) -> str:
        lines = [f'public {record.name}() : base("{record.op}") {{ }}'] if record.op else []
        lines += map(self.key, record.keys)
        base = "Edit" if record.op else "Keys"
        return block(f"public sealed class {record.name} : {base}", lines, record.doc)

    def declaration(self, named: Choice | Union | Record) -> str:
        match named:
            case Choice():
                return self.choice(named)
            case Union():
                return self.union(named)
        return self.record(named)


def typed_edits(header: Header) -> str:
    return "\n".join(filter(None, map(Writer(header).declaration, EditTypes().named)))
