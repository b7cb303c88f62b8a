"""The kinds of value that world files have, and the means to describe a table of them."""

from typing import Any

Schema = dict[str, Any]
Keys = dict[str, Schema]

# What the schema refers to by name. `table` and `shared` fill it.
definitions: dict[str, Schema] = {}


def key(value: Schema, description: str, default: object = None) -> Schema:
    return {**value, "description": description, **({} if default is None else {"default": default})}


def define(name: str, value: Schema) -> Schema:
    assert name not in definitions, name
    definitions[name] = value
    return {"$ref": f"#/definitions/{name}"}


def table(name: str, keys: Keys) -> Schema:
    """No key is required, since `extends`, a pack or another file may give it."""
    return define(name, {"type": "object", "additionalProperties": False, "properties": keys})


def shared(name: str, keys: Keys) -> Keys:
    """Keys that several tables have, which are then written out once."""
    definitions.setdefault("shared", {"definitions": {}})["definitions"][name] = {"definitions": keys}
    return {each: {"$ref": f"#/definitions/shared/definitions/{name}/definitions/{each}"} for each in keys}


def either(*values: Schema) -> Schema:
    return {"anyOf": list(values)}


def named(value: Schema) -> Schema:
    """A table whose keys are the world's own names."""
    return {"type": "object", "additionalProperties": value}


def list_of(value: Schema, fewest: int = 0, most: int = 0) -> Schema:
    return {"type": "array", "items": value, **({"minItems": fewest, "maxItems": most} if most else {})}


def one_or_more(value: Schema) -> Schema:
    return either(value, list_of(value))


def interval(value: Schema) -> Schema:
    return either(value, list_of(value, 2, 2))


def words(*choices: str) -> Schema:
    return {"type": "string", "enum": list(choices)}


def between(least: float, most: float, kind: str = "number") -> Schema:
    return {"type": kind, "minimum": least, "maximum": most}


TEXT: Schema = {"type": "string"}
FLAG: Schema = {"type": "boolean"}
NUMBER: Schema = {"type": "number"}
SIZE: Schema = {"type": "number", "minimum": 0}
COUNT: Schema = {"type": "integer", "minimum": 0}
SHARE = between(0, 1)
LEVEL = between(-1, 1)
PRIORITY = between(0, 9, "integer")
CONDITION: Schema = {"type": ["string", "boolean"]}
AMOUNT: Schema = {"type": ["number", "string"]}
VALUE: Schema = {"type": ["number", "string", "boolean"]}
NAMES: Schema = {"type": ["string", "array"], "items": TEXT}
DURATION = define("duration", {**TEXT, "examples": ["90s", "20min", "1h30min", "2d"]})
PLAY_TIME = define("play_time", {**TEXT, "examples": ["3s play"]})
TIMES = define("times", {**NAMES, "examples": ["18:30", "sunset", "sun 14:00"]})
HOURS = define("hours", {**NAMES, "examples": ["09:00-17:00", "mon-fri 09:00-17:00", "dawn to sunset", "always"]})
PAIR = define("pair", list_of(NUMBER, 2, 2))
POSITION = define("position", list_of(NUMBER, 2, 3))
BOUNDS = define("bounds", list_of(NUMBER, 4, 4))
AMOUNTS = define("amounts", named(AMOUNT))

LABELS = shared("labels", {
    "extends": key(NAMES, "Other entries of this section, whose keys it inherits."),
    "template": key(FLAG, "It exists only to be extended.", False),
    "tags": key(NAMES, "Words for the game, and for expressions as tags.NAME."),
    "user": key({"type": "object"}, "Anything, for the game to read."),
    "renamed_from": key(NAMES, "Its former names, so that older saves still fit."),
})


def entry(name: str, keys: Keys) -> Schema:
    """One definition of a section."""
    return table(name, {**keys, **LABELS})


def section(name: str, description: str, keys: Keys) -> Schema:
    return key(named(entry(name, keys)), description)
