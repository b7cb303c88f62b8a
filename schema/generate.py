#!/usr/bin/env python3
"""Writes world.schema.json and docs/reference.md from the keys in the files beside it.

With --check, fails if either is out of date.
"""

import argparse
import json
import sys
from pathlib import Path

import doings
import indoors
import people
import players
import reference
import setting
from values import HEAD_COUNT, TEXT, Schema, define, definitions, key, shared, table, whole

ROOT = Path(__file__).resolve().parent.parent
WIDTH = 200


def make_schema() -> Schema:
    world = shared("world", {
        "format": key({"type": "integer", "enum": [1]}, "The version of the file format.", 1),
        "name": key(TEXT, "The world's name, which `run` prints."),
        "credit": key(TEXT, "The attribution for an imported map, which `run` prints."),
        "user": key({"type": "object"}, "A table of anything you like about the whole world, for the game and tools to read."),
        "seed": key(whole(0, 9 * 10**15), "The seed of all random numbers. The same seed gives the same run.", 1),
        "population": key(HEAD_COUNT, "Scales the counts in [people] so that they add up to this, as --people does."),
        **doings.SECTIONS,
        **indoors.SECTIONS,
        **people.SECTIONS,
        **players.SECTIONS,
        **setting.SECTIONS,
    })
    change = table("change", world)
    removal = define("removal", {"type": ["boolean", "string", "number", "array", "object"]})
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "$comment": "Written by schema/generate.py of Populace; do not edit.",
        "title": "Populace world file",
        "description": "A world, a part of one, or a pack.",
        "type": "object",
        "additionalProperties": False,
        "properties": {
            **world,
            "set": key(change, "In a pack: changes these keys of existing entries, and keeps their other keys."),
            "append": key(change, "In a pack: adds to the ends of these existing lists."),
            "remove": key(table("removals", {name: removal for name in world}),
                          "In a pack: the entries or items to take out of each key. `true` removes the whole key."),
        },
        "definitions": definitions,
    }


def layout(value: object, indent: str = "") -> str:
    """JSON with about one key of a world to a line, so that a change is easy to read."""
    line = json.dumps(value)
    if not isinstance(value, dict) or len(line) <= WIDTH:
        return line
    rows = (f"{indent} {json.dumps(name)}: {layout(each, indent + ' ')}" for name, each in value.items())
    return "{\n" + ",\n".join(rows) + f"\n{indent}}}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true")
    check = parser.parse_args().check
    schema = make_schema()
    for name, text in [("schema/world.schema.json", layout(schema) + "\n"),
                       ("docs/reference.md", reference.make_page(schema))]:
        if not check:
            (ROOT / name).write_text(text, encoding="utf-8", newline="\n")
        elif (ROOT / name).read_text(encoding="utf-8") != text:
            sys.exit(f"{name} is out of date; run schema/generate.py")


if __name__ == "__main__":
    main()
