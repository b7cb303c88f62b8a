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


def whole(least: int, most: int) -> Schema:
    return between(least, most, "integer")


def amount(least: float, most: float) -> Schema:
    """A number within these bounds, or an expression."""
    return {**between(least, most), "type": ["number", "string"]}


def or_expression(value: Schema) -> Schema:
    """Marks a value that may be an expression although its type does not show it, so that the reference says so."""
    return {**value, "$comment": MAY_BE_EXPRESSION}


MAY_BE_EXPRESSION = "May be an expression."
MILLION = 10**6
BILLION = 10**9
MOST_PEOPLE = 20 * MILLION

TEXT: Schema = {"type": "string"}
FLAG: Schema = {"type": "boolean"}
COORDINATE = between(-MILLION, MILLION)
METRES = between(0, MILLION)
SENSED = between(0, 10_000)  # Metres over which something is seen, heard or sought.
WEIGHT = between(0, MILLION)
HEAD_COUNT = whole(0, MOST_PEOPLE)
ITEM_COUNT = whole(0, BILLION)
SHARE = between(0, 1)
LEVEL = between(-1, 1)
PRIORITY = whole(0, 9)
CONDITION: Schema = {"type": ["string", "boolean"]}
AMOUNT = amount(-MILLION, MILLION)
VALUE: Schema = {**between(-10**12, 10**12), "type": ["number", "string", "boolean"]}
NAMES: Schema = {"type": ["string", "array"], "items": TEXT}
DURATION = define("duration", {**TEXT, "examples": ["90s", "20min", "1h30min", "2d"]})
PLAY_TIME = define("play_time", {**TEXT, "examples": ["3s play"]})
TIMES = define("times", {**NAMES, "examples": ["18:30", "sunset", "sun 14:00"]})
HOURS = define("hours", {**NAMES, "examples": ["09:00-17:00", "mon-fri 09:00-17:00", "dawn to sunset", "always"]})
POSITION = define("position", list_of(COORDINATE, 2, 3))
BOUNDS = define("bounds", list_of(COORDINATE, 4, 4))
GOODS = define("goods", named(amount(0, BILLION)))
RATES = define("rates", named(amount(-1000, 1000)))
CHANGES = define("changes", named(amount(-2, 2)))

LABELS = shared("labels", {
    "extends": key(NAMES, "The entries of the same section from which this one inherits its keys."),
    "template": key(FLAG, "If true, the entry exists only for others to extend.", False),
    "tags": key(NAMES, "Words that label the entry. The game can read them, and so can expressions, as tags.NAME."),
    "user": key({"type": "object"}, "A table of anything you like, for the game to read."),
    "renamed_from": key(NAMES, "The entry's former names, so that older saves still load."),
})


def entry(name: str, keys: Keys) -> Schema:
    """One definition of a section."""
    return table(name, {**keys, **LABELS})


def section(name: str, description: str, keys: Keys) -> Schema:
    return key(named(entry(name, keys)), description)
