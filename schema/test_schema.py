"""Runs a real validator over the schema. tests/schema_test.cpp compares its keys with the loader's."""

import json
import re
import tomllib
import unittest
from pathlib import Path
from typing import Any, Iterator

from jsonschema import Draft7Validator

ROOT = Path(__file__).resolve().parent.parent
SCHEMA = json.loads((ROOT / "schema/world.schema.json").read_text(encoding="utf-8"))
VALIDATOR = Draft7Validator(SCHEMA)


def faults(text: str) -> list[str]:
    return [f"{list(error.path)}: {error.message}" for error in VALIDATOR.iter_errors(tomllib.loads(text))]


def with_defaults(schema: Any) -> Iterator[dict[str, Any]]:
    if isinstance(schema, dict):
        if "default" in schema:
            yield schema
        for part in schema.values():
            yield from with_defaults(part)


class SchemaTest(unittest.TestCase):
    def test_it_is_draft_7_and_each_default_fits_its_key(self) -> None:
        Draft7Validator.check_schema(SCHEMA)
        for each in with_defaults(SCHEMA):
            Draft7Validator({**each, "definitions": SCHEMA["definitions"]}).validate(each["default"])

    def test_each_file_of_each_world_and_template_is_valid_by_itself(self) -> None:
        files = [path for folder in ("worlds", "templates", "tests") for path in (ROOT / folder).rglob("*.toml")]
        self.assertGreater(len(files), 30)
        for path in files:
            self.assertEqual(faults(path.read_text(encoding="utf-8")), [], path)

    def test_each_example_of_the_manual_is_valid(self) -> None:
        examples = [(page, example) for page in (ROOT / "docs").glob("*.md")
                    for example in re.findall(r"```toml\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)]
        self.assertGreater(len(examples), 30)
        for page, example in examples:
            self.assertEqual(faults(example), [], page)

    def test_a_wrong_key_type_or_word_is_refused_and_the_right_one_is_not(self) -> None:
        for text, wrong, right in [
            ("[%s.sleep]", "activites", "activities"),
            ("activities.sleep.%s = '8h'", "last", "lasts"),
            ("activities.sleep.lasts = %s", "8", "'8h'"),
            ("activities.sleep.priority = %s", "10", "9"),
            ("activities.chat.stages = [{ do = 'talk', %s = 1 }]", "bond", "bonds"),
            ("roles.guard.chooser = '%s'", "voter", "voters"),
            ("roles.guard.overrides.sleep.%s = 'x'", "category", "animation"),
            ("people.ann.count = %s", "1.5", "2"),
            ("places.inn.position = %s", "[1]", "[1, 2]"),
            ("places.inn.slots.bar.%s = 90", "faces", "facing"),
            ("vars.mood = %s", "'quiet'", "{ words = ['quiet'] }"),
            ("%s = { template = true, extends = 'a', tags = ['b'], user.c.d = [1] }", "clock", "doors.gate"),
            ("set.roles.guard.%s = 2", "sped", "speed"),
            ("append.roles.guard.activities = %s", "[1]", "['nap']"),
            ("remove.%s = ['guard']", "role", "roles"),
            ("%s.roles.guard = { speed = true, activities = ['nap'] }", "set", "remove"),
        ]:
            self.assertEqual(len(faults(text % right)), 0, text)
            self.assertGreater(len(faults(text % wrong)), 0, text)


if __name__ == "__main__":
    unittest.main()
