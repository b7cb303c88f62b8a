#!/usr/bin/env python3
"""Writes Populace/Generated/ from the C headers. With --check, it only tells whether that folder is up to date.

It reads the small part of C that the headers use, and stops at anything else rather than leave it out.
"""

import argparse
import html
import re
import sys
import textwrap
from dataclasses import dataclass, field
from pathlib import Path

HERE = Path(__file__).resolve().parent
HEADERS = HERE.parent.parent / "include" / "populace"
OUTPUT = HERE / "Populace" / "Generated"
WIDTH = 120

# These would clash with types of System, UnityEngine or Godot.
RENAMED = {
    "populace_array": "RawArray",
    "populace_environment": "EnvironmentInfo",
    "populace_event": "WorldEvent",
    "populace_file": "WorldFile",
    "populace_grid": "MapGrid",
    "populace_memory": "PlaceMemory",
    "populace_lock": "DoorLock",
    "populace_pose": "BodyPose",
    "populace_rectangle": "LevelRectangle",
    "populace_task": "TaskBody",
    "populace_value_type": "ValueKind",
}
# Masks have no type in C. By their first bit: their name and width. Any other enum without a type becomes constants.
MASKS = {
    "POPULACE_BY_NEEDS": ("Interrupts", "uint"),
    "POPULACE_DRAW_LANES": ("OverlayLayers", "uint"),
    "POPULACE_IS_WALKING": ("RecordFlags", "byte"),
    "POPULACE_OWNS_BODIES": ("Owned", "uint"),
}
# Fields and parameters whose C type does not tell enough.
RETYPED = {
    ("populace_destroy_world", "world"): "IntPtr",
    ("populace_order_def", "interrupts"): "Interrupts",
    ("populace_overlay_def", "layers"): "OverlayLayers",
    ("populace_record", "flags"): "RecordFlags",
    ("populace_set_owned", "owned"): "Owned",
}
PRIMITIVES = {
    "void": "void", "float": "float", "double": "double", "size_t": "UIntPtr", "bool": "Bool",
    "int8_t": "sbyte", "int16_t": "short", "int32_t": "int", "int64_t": "long",
    "uint8_t": "byte", "uint16_t": "ushort", "uint32_t": "uint", "uint64_t": "ulong",
}
# The keywords of C# that C lets a parameter be called.
KEYWORDS = set("""abstract as base byte checked decimal delegate event finally fixed foreach implicit in interface
    internal is lock null object out override params readonly ref sbyte sealed stackalloc string uint ulong unchecked
    unsafe ushort""".split())


class HeaderError(Exception):
    """Something in a header that this script cannot translate."""


@dataclass
class Item:
    """A declaration, field or enum member. `notes` are the comments before it that a blank line sets apart."""

    code: str = ""
    comments: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def split(text: str, separator: str) -> list[Item]:
    """Cuts `text` at each separator outside braces. A comment goes to the item on its line, or else to the next."""
    items = [Item()]
    depth = 0
    for token in re.finditer(r"/\*.*?\*/|.", text, re.S):
        item = items[-1]
        if token[0].startswith("/*") and depth == 0:
            comment = re.sub(r"\n *\* ?", "\n", token[0][2:-2]).strip()
            if item.code.strip():
                item.comments.append(comment)
            elif len(items) > 1 and "\n" not in item.code:
                items[-2].comments.append(comment)
            elif text.startswith("\n\n", token.end()):
                item.notes.append(comment)
            else:
                item.comments.append(comment)
        elif token[0] == separator and depth == 0:
            items.append(Item())
        else:
            depth += {"{": 1, "}": -1}.get(token[0], 0)
            item.code += token[0]
    return [Item(item.code.strip(), item.comments, item.notes) for item in items if item.code.strip()]


def pascal(name: str) -> str:
    return "".join(word.capitalize() for word in name.lower().removeprefix("populace_").split("_"))


def camel(name: str) -> str:
    word = name[0].lower() + pascal(name)[1:]
    return "@" + word if word in KEYWORDS else word


def type_name(c_name: str) -> str:
    return RENAMED.get(c_name, pascal(c_name))


def declarator(code: str) -> tuple[str, str]:
    """The type and the name in `const char* name`."""
    match = re.fullmatch(r"([\w\s*]+[\s*])(\w+)", code.strip())
    if not match:
        raise HeaderError(f"cannot read `{code.strip()}` as a type and a name")
    return match[1], match[2]


def indent(lines: list[str]) -> list[str]:
    return ["    " + line if line else "" for line in lines]


def wrap(prefix: str, comments: list[str], depth: int) -> list[str]:
    """Keeps the header's own line breaks unless a line would be too long at that depth of indentation."""
    room = WIDTH - 4 * depth - len(prefix)
    lines: list[str] = []
    for comment in comments:
        fits = all(len(line) <= room for line in comment.splitlines())
        lines += comment.splitlines() if fits else textwrap.wrap(comment, room, break_on_hyphens=False)
    return [prefix + line for line in lines]


def doc(item: Item, depth: int) -> list[str]:
    notes = [line for note in item.notes if not note.startswith("----") for line in [*wrap("// ", [note], depth), ""]]
    lines = wrap("/// ", [html.escape(comment, quote=False) for comment in item.comments], depth)
    if len(lines) == 1 and 4 * depth + len(lines[0] + "<summary></summary>") <= WIDTH:
        return [*notes, f"/// <summary>{lines[0][4:]}</summary>"]
    return [*notes, "/// <summary>", *lines, "/// </summary>"] if lines else notes


def block(head: list[str], parts: list[list[str]], spaced: bool = True) -> list[str]:
    body = [line for part in parts for line in ([""] if spaced else []) + part]
    return [*head, "{", *indent(body[1:] if spaced else body), "}"]


def id_members(name: str) -> list[str]:
    return [
        "",
        "public bool IsNone => Value == 0;",
        f"public bool Equals({name} other) => Value == other.Value;",
        f"public override bool Equals(object other) => other is {name} && Equals(({name})other);",
        "public override int GetHashCode() => Value.GetHashCode();",
        f'public override string ToString() => "{name} " + Value;',
        f"public static bool operator ==({name} a, {name} b) => a.Value == b.Value;",
        f"public static bool operator !=({name} a, {name} b) => a.Value != b.Value;",
    ]


class Translator:
    def __init__(self, headers: list[str]) -> None:
        text = "\n".join(headers)
        self.hooks = set(re.findall(r"\(\*(populace_\w+)\)", text))
        self.types = set(re.findall(r"^(?:typedef int32_t|\}) (populace_\w+);", text, re.M))

    def field_type(self, c_type: str) -> str:
        base = " ".join(word for word in re.findall(r"\w+", c_type) if word != "const")
        stars = c_type.count("*")
        if base == "char" and stars:
            return "Text" + "*" * (stars - 1)
        if base in self.hooks or (base, stars) == ("void", 1):
            return "IntPtr"
        if base in PRIMITIVES:
            return PRIMITIVES[base] + "*" * stars
        if base in self.types:
            return type_name(base) + "*" * stars
        raise HeaderError(f"no C# type is known for `{c_type.strip()}`")

    def call_type(self, c_type: str) -> str:
        """Some ABIs pass a struct of one field unlike the field alone, so calls take Bool and Text unwrapped."""
        if re.search(r"\bpopulace_world\b", c_type):
            return "WorldHandle" if c_type.count("*") == 1 else "out WorldHandle"
        name = self.field_type(c_type)
        return {"Bool": "byte", "Text": "byte*"}.get(name, name)

    def signature(self, head: str, owner: str, parameters: str, depth: int) -> list[str]:
        pairs = [] if parameters.strip() == "void" else [declarator(part) for part in parameters.split(",")]
        words = [f"{RETYPED.get((owner, name)) or self.call_type(c_type)} {camel(name)}" for c_type, name in pairs]
        line = f"{head}({', '.join(words)});"
        if 4 * depth + len(line) <= WIDTH:
            return [line]
        # textwrap does not break at a no-break space, which keeps each parameter whole.
        rest = ", ".join(word.replace(" ", "\xa0") for word in words) + ");"
        return [head + "(", *indent([row.replace("\xa0", " ") for row in textwrap.wrap(rest, WIDTH - 4 * depth - 4)])]

    def function(self, item: Item, head: str, parameters: str) -> list[str]:
        result, name = declarator(head)
        return [
            *doc(item, 2),
            "[DllImport(Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]",
            *self.signature(f"public static extern {self.call_type(result)} {name}", name, parameters, 2),
        ]

    def hook(self, item: Item, result: str, name: str, parameters: str) -> list[str]:
        return [
            *doc(item, 1),
            "[UnmanagedFunctionPointer(CallingConvention.Cdecl)]",
            *self.signature(f"public unsafe delegate {self.call_type(result)} {type_name(name)}", name, parameters, 1),
        ]

    def fields(self, owner: str, item: Item) -> list[str]:
        first, *others = item.code.split(",")
        c_type, name = declarator(first)
        cs_type = RETYPED.get((owner, name)) or self.field_type(c_type)
        element = re.match(r"of (const char\*|\w+)", " ".join(item.comments))
        if cs_type == "RawArray" and element and not others:
            of = self.field_type(element[1])
            return [
                f"readonly RawArray {camel(name)};",
                *doc(item, 2),
                f"public View<{of}> {pascal(name)} => new View<{of}>({camel(name)}, at => *({of}*)at);",
            ]
        names = [name, *(declarator(c_type + other)[1] for other in others)]
        return [*doc(item, 2), *(f"public {cs_type} {pascal(each)};" for each in names)]

    def struct(self, item: Item, c_name: str, body: str) -> list[str]:
        name = type_name(c_name)
        members = split(body, ";")
        parts = [self.fields(c_name, member) for member in members]
        head = f"public unsafe partial struct {name}"
        if [member.code for member in members] == ["uint64_t value"]:
            head += f" : IEquatable<{name}>"
            parts.append(id_members(name))
        if members[0].code == "uint32_t size":
            parts.append(["", f"public static {name} Init() => new {name} {{ Size = (uint)sizeof({name}) }};"])
        return block([*doc(item, 1), f'[CName("{c_name}"), StructLayout(LayoutKind.Sequential)]', head], parts, False)

    def header(self, name: str, text: str) -> str:
        section = re.search(r"^POPULACE_BEGIN$(.*)^POPULACE_END$", text, re.S | re.M)
        if not section:
            return ""
        code = re.sub(r"^#define (\w+) (\d+)\b", r"enum { \1 = \2 };", section[1], flags=re.M)
        types: list[list[str]] = []
        statics: list[list[str]] = []
        items = iter(split(code, ";"))
        for item in items:
            if match := re.fullmatch(r"typedef int32_t (\w+)", item.code):
                values = next(items, Item())
                both = Item(values.code, item.comments + values.comments, item.notes)
                types.append(enum(both, [f"public enum {type_name(match[1])}"]))
            elif item.code.startswith("enum"):
                if mask := MASKS.get(enum_members(item)[0][0]):
                    types.append(enum(item, ["[Flags]", f"public enum {mask[0]} : {mask[1]}"]))
                else:
                    statics.append(constants(item))
            elif match := re.fullmatch(r"typedef struct (\w+) \{(.*)\} \1", item.code, re.S):
                types.append(self.struct(item, match[1], match[2]))
            elif match := re.fullmatch(r"typedef ([^(]+)\(\*(\w+)\)\(([^()]*)\)", item.code):
                types.append(self.hook(item, match[1], match[2], match[3]))
            elif match := re.fullmatch(r"([^(]+)\(([^()]*)\)", item.code):
                statics.append(self.function(item, match[1], match[2]))
            elif item.code != "typedef struct populace_world populace_world":
                raise HeaderError(f"cannot translate `{item.code}`")
        types.append(block(["public static unsafe partial class Native"], statics))
        top = [
            f"// <auto-generated> From populace/{name}, by bindings/csharp/generate.py. </auto-generated>",
            "using System;",
            "using System.Runtime.InteropServices;",
            "",
        ]
        return "\n".join(block([*top, "namespace Populace"], types)) + "\n"


def enum_members(item: Item) -> list[tuple[str, int, Item]]:
    body = re.fullmatch(r"enum \{(.*)\}", item.code, re.S)
    if not body:
        raise HeaderError(f"expected an enum, but found `{item.code}`")
    members = []
    value = -1
    for member in split(body[1], ","):
        match = re.fullmatch(r"(\w+)(?: = (-?\d+|0x[0-9a-fA-F]+))?", member.code)
        if not match:
            raise HeaderError(f"the value in `{member.code}` must be a plain number")
        value = int(match[2], 0) if match[2] else value + 1
        members.append((match[1], value, member))
    return members


def enum(item: Item, head: list[str]) -> list[str]:
    parts = [[*doc(member, 2), f"{pascal(name)} = {value},"] for name, value, member in enum_members(item)]
    return block([*doc(item, 1), *head], parts, False)


def constants(item: Item) -> list[str]:
    lines: list[str] = []
    for name, value, member in enum_members(item):
        lines += [*doc(member if member.comments else item, 2), f"public const int {pascal(name)} = {value};"]
    return lines


def translate() -> dict[Path, str]:
    headers = {path: path.read_text(encoding="utf-8") for path in sorted(HEADERS.glob("*.h"))}
    translator = Translator(list(headers.values()))
    files = {}
    for path, text in headers.items():
        try:
            if source := translator.header(path.name, text):
                files[OUTPUT / f"{pascal(path.stem)}.g.cs"] = source
        except HeaderError as error:
            sys.exit(f"{path}: {error}; reword it, or teach {Path(__file__).name} to read it")
    return files


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="write nothing, and fail if anything would change")
    check = parser.parse_args().check
    wanted = translate()
    present = {path: path.read_text(encoding="utf-8") for path in OUTPUT.glob("*.cs")}
    stale = sorted(path for path in wanted.keys() | present.keys() if wanted.get(path) != present.get(path))
    if check and stale:
        sys.exit(f"Behind the headers: {', '.join(path.name for path in stale)}. Run bindings/csharp/generate.py")
    OUTPUT.mkdir(exist_ok=True)
    for path in stale:
        if path in wanted:
            path.write_text(wanted[path], encoding="utf-8", newline="\n")
        else:
            path.unlink()


if __name__ == "__main__":
    main()
