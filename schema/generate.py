#!/usr/bin/env python3
"""Writes world.schema.json from the keys in the files beside it. With --check, fails if that is out of date."""

import argparse
import json
import sys
from pathlib import Path

import doings
import indoors
import people
import players
import setting
from values import HEAD_COUNT, TEXT, Schema, define, definitions, key, shared, table, whole

OUTPUT = Path(__file__).with_name("world.schema.json")
WIDTH = 200


def make_schema() -> Schema:
    world = shared("world", {
        "format": key({"type": "integer", "enum": [1]}, "The version of this format.", 1),
        "name": key(TEXT, "The world's name."),
        "credit": key(TEXT, "A map's attribution."),
        "seed": key(whole(0, 9 * 10**15), "Of every random draw.", 1),
        "population": key(HEAD_COUNT, "Scales the counts of [people] to this many."),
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
            "set": key(change, "In a pack: sets these keys of what exists, and keeps the rest."),
            "append": key(change, "In a pack: adds to the ends of these lists."),
            "remove": key(table("removals", {name: removal for name in world}),
                          "In a pack: for each key, the entries or items to take out of it, or true for the key."),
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
    text = layout(make_schema()) + "\n"
    if not parser.parse_args().check:
        OUTPUT.write_text(text, encoding="utf-8", newline="\n")
    elif OUTPUT.read_text(encoding="utf-8") != text:
        sys.exit(f"{OUTPUT} is out of date; run schema/generate.py")


if __name__ == "__main__":
    main()
