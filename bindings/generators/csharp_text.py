"""Lays out C#."""

from xml.sax.saxutils import escape


def doc_of(text: str) -> str:
    return f"/// <summary>{escape(text)}</summary>\n" if text else ""


def block(head: str, lines: list[str], doc: str = "") -> str:
    body = "".join(f"    {line}\n" for line in "\n".join(lines).splitlines())
    return f"{doc_of(doc)}{head}\n{{\n{body}}}\n"
