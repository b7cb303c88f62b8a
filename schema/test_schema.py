"""Runs a real validator over the schema, and checks the manual's reference and links.

tests/schema_test.cpp compares the schema's keys with the loader's.
"""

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


def without_code(text: str) -> str:
    return re.sub(r"^ *```.*?^ *```", "", text, flags=re.DOTALL | re.MULTILINE)


def sections_of(text: str) -> dict[str, str]:
    """The text under each heading of a page, heading included, by the anchor that GitHub gives it."""
    sections: dict[str, str] = {}
    for section in re.split(r"^#+ ", without_code(text), flags=re.MULTILINE)[1:]:
        heading = re.sub(r"\]\([^)]*\)", "", section.split("\n")[0])
        anchor = first = re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")
        repeats = 0
        while anchor in sections:
            repeats += 1
            anchor = f"{first}-{repeats}"
        sections[anchor] = section
    return sections


def resolved(rules: dict[str, Any], until: str = "") -> dict[str, Any]:
    """Follows references to their end, or to the first schema that has the keyword `until`."""
    while "$ref" in rules and until not in rules:
        parts = rules["$ref"].split("/")[1:]
        rules = SCHEMA
        for part in parts:
            rules = rules[part]
    return rules


def tables_in(rules: Any, path: str) -> Iterator[tuple[str, dict[str, Any]]]:
    """The tables of fixed keys that a value may be or hold, each with its TOML path."""
    rules = resolved(rules)
    if "properties" in rules:
        yield path, rules
        return
    for form in rules.get("anyOf", []) + ([rules["items"]] if "items" in rules else []):
        yield from tables_in(form, path)
    if "additionalProperties" in rules:
        yield from tables_in(rules["additionalProperties"], f"{path}.NAME")


def faults_of_reference(text: str) -> list[str]:
    """Looks up each path of the schema as a reader would: from the top level, along the page's links."""
    sections = sections_of(text)
    missing: list[str] = []
    paths: dict[str, set[str]] = {}

    def look_up(table: dict[str, Any], path: str, anchor: str) -> None:
        paths.setdefault(anchor, set()).add(path)
        for name, rules in table["properties"].items():
            if "not" in resolved(rules):
                continue
            full = f"{path}.{name}".lstrip(".")
            homes = [anchor, *re.findall(rf"^It takes .*\(#([\w-]+)\):.*`{name}`", sections[anchor], re.MULTILINE)]
            rows = [row for home in homes for row in sections[home].split("\n") if row.startswith(f"| `{name}` |")]
            meaning = resolved(rules, until="description")["description"].replace("`", "")
            if len(rows) != 1 or meaning not in rows[0].replace("`", "") or f"| `{name}` |" not in sections["index"]:
                missing.append(full)
            elif full not in ("set", "append", "remove"):  # A pack's tables have the top level's keys again.
                for inner_path, inner in tables_in(rules, full):
                    look_up(inner, inner_path, re.findall(r"\[table\]\(#([\w-]+)\)", rows[0])[0])

    look_up(SCHEMA, "", "top-level")
    del paths["top-level"]
    return missing + [f"the heading #{anchor}" for anchor, found in paths.items()
                      if sections[anchor].split("\n")[0].strip("`[]") not in found]


class ManualTest(unittest.TestCase):
    reference = (ROOT / "docs/reference.md").read_text(encoding="utf-8")

    def test_the_reference_has_each_key_under_its_own_table(self) -> None:
        self.assertEqual(faults_of_reference(self.reference), [])

    def test_a_key_that_is_lost_or_under_the_wrong_heading_is_noticed(self) -> None:
        self.assertEqual(faults_of_reference(self.reference.replace("| `twilight` |", "| |", 1)), ["sun.twilight"])
        self.assertIn("people.NAME.overrides.NAME.stages.won.buys",
                      faults_of_reference(self.reference.replace("| `buys` |", "| |", 1)))
        swapped = self.reference.replace("(#sun)", "(#moon)")
        self.assertEqual(faults_of_reference(swapped), ["sun.twilight"])

    def test_each_snippet_of_the_programmers_quickstart_is_in_an_example_that_the_tests_build(self) -> None:
        sources = [path for pattern in ("*/*.c", "*/*.cpp", "*/CMakeLists.txt")
                   for path in (ROOT / "examples").glob(pattern)]
        examples = [" ".join(path.read_text(encoding="utf-8").split()) for path in sources]
        page = (ROOT / "docs/quickstart-programmers.md").read_text(encoding="utf-8")
        snippets = re.findall(r"```(?:c|cpp|cmake)\n(.*?)```", page, re.DOTALL)
        self.assertGreater(len(snippets), 5)
        for snippet in snippets:
            self.assertTrue(any(" ".join(snippet.split()) in example for example in examples), snippet)

    def test_each_link_leads_to_a_file_and_a_heading(self) -> None:
        pages = {page: page.read_text(encoding="utf-8") for page in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]}
        anchors = {page: sections_of(text).keys() for page, text in pages.items()}
        broken = []
        for page, text in pages.items():
            for link in re.findall(r"\]\((?!\w+:)([^)\s]+)\)", re.sub(r"`[^`\n]*`", "", without_code(text))):
                name, _, anchor = link.partition("#")
                target = (page.parent / name).resolve() if name else page
                if not target.exists() or (anchor and target in anchors and anchor not in anchors[target]):
                    broken.append(f"{page.relative_to(ROOT)}: {link}")
        self.assertEqual(sorted(set(broken)), [])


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
