"""Turns the schema into docs/reference.md: a section for each table of keys, and an index.

New keys and tables appear by themselves. Each links to the page of the table that it is in, unless GUIDES has another.
"""

import json
import re
from dataclasses import dataclass, field

from values import MAY_BE_EXPRESSION, Keys, Schema

# The page that teaches each table, group of shared keys or "table.key", by its name in the schema.
GUIDES = {name: page for page, names in {
    "bodies.md": "bodies",
    "bodies.md#seats": "slot.pose slot.approach",
    "bodies.md#standing-about": "stay.moves stay.faces place.faces",
    "buildings.md": "furniture building_room building_plan place.plan",
    "buildings.md#what-people-use": "stay.furniture",
    "choosers.md": "role.chooser role.threshold activity.duty activity.threshold",
    "choosers.md#daily-counts": "activity.per_day",
    "choosers.md#looking-ahead": "wants plan role.priorities",
    "choosers.md#voters": "weights activity.best activity.spread activity.follows activity.vote",
    "crime.md#factions": "faction deeds.standing",
    "crime.md#ownership": "stimulus.trespass",
    "crime.md#penalties": "jails deeds.restores deeds.fines stay.detains",
    "crime.md#witnesses": "stimulus.wanted stimulus.standing stimulus.secret stimulus.accuses",
    "crowds.md": "bodies.most_near bodies.acceleration bodies.turning",
    "crowds.md#lights": "light town_lights",
    "day-plans.md": "day_plan role.day_plans",
    "deaths.md": "deaths deeds.carries deeds.buries stimulus.corpse",
    "extras.md": "extra spawning",
    "goods.md#contests": "outcome stage.contest stage.strength stage.against stage.allies stage.foes stage.harm "
                         "activity.may_lose",
    "goods.md#deeds": "deeds stay.every stay.optional",
    "goods.md#items": "item belongings",
    "ground.md": "area door link terrain tile solid lane road map",
    "households.md": "households role.age role.sex activity.household_joins activity.one_per_household",
    "objects.md": "object",
    "objects.md#street-furniture": "beside place.turn place.reachable",
    "orders.md": "activity.for_orders",
    "players.md": "activity.for_players stimulus.approach stimulus.bump",
    "pursuit.md": "stage.follow stage.searches",
    "queues.md": "queue",
    "relations.md": "role.birthday role.spouse role.parents role.opinions",
    "reports.md": "activity.category",
    "requests.md": "host stay.host stay.unanswered deeds.dies",
    "saves.md": "labels.renamed_from",
    "scenes.md": "scene groups",
    "schedules.md": "post schedule_entry appointment",
    "schedules.md#forcing": "forces",
    "schedules.md#staffed-places": "place.staffed kind.crew activity.serves",
    "senses.md": "stimulus senses deeds.emits",
    "senses.md#reactions": "reacts activity.glances stage.within stage.scatter stage.distance",
    "senses.md#things": "item.in_hand item.lies item.lands deeds.drops deeds.throws deeds.distance stage.fetch",
    "visitors.md": "visits",
    "settling.md#bargains": "bargains wants.margin",
    "settling.md#clearing-and-spreading": "deeds.clears deeds.spreads",
    "settling.md#paths": "paths",
    "settling.md#sites": "siting deeds.stakes kind.names",
    "settling.md#villages": "faction.each faction.reach",
    "sharing.md": "labels override world.set world.append world.remove",
    "society.md#building-homes-and-births": "life place.built kind.footprint deeds.builds deeds.claims deeds.weds "
                                            "deeds.bears",
    "society.md#goals": "goal role.goals",
    "society.md#graded-traits-and-skills": "skill role.grades role.skills deeds.trains trait.grade trait.varies "
                                           "trait.drains trait.sight",
    "society.md#knowing-places": "memory role.explores map.near",
    "society.md#ties-news-and-circles": "tells deeds.bonds deeds.impresses deeds.settles activity.with activity.among "
                                        "activity.within activity.prefer activity.stops_at stimulus.remembered "
                                        "stimulus.opinion",
    "speech.md": "speech line say prompt world.translations",
    "stories.md": "var rule cue deeds.set deeds.raise belongings.vars",
    "stories.md#animations-and-held-items": "exit stay.animation stay.holds",
    "viewer.md#scenery": "scenery",
    "wilds.md": "wilds",
    "wilds.md#the-country": "wilds.between wilds.margin coast rivers land patch.in",
    "world-format.md": "world",
    "world-format.md#activitiesname": "activity stay",
    "world-format.md#clock-and-climate": "clock calendar season sun moon temperature weather cycle",
    "world-format.md#interrupts": "interrupt activity.priority",
    "world-format.md#needs": "need influence region trait",
    "world-format.md#places": "place kind",
    "world-format.md#roles-and-people": "role person world.periods",
    "world-format.md#room-for-visitors": "place.space_per_visitor",
    "world-format.md#slots": "slot",
    "world-format.md#stages": "stage",
    "world-format.md#town": "town",
}.items() for name in names.split()}

# What to call the values that the schema defines by name.
VALUE_NAMES = {"duration": "duration", "play_time": "play time", "times": "time, or a list", "hours": "hours",
               "position": "position", "bounds": "bounds"}
GROUP_TITLES = {"labels": "Keys of any entry", "stay": "Keys of a stay", "call": "Keys of a call"}
PATCHES = ("change", "removals")  # The tables of a pack, whose keys are the top level's again.
FEW_KEYS = 4  # A shared group of no more keys than this is repeated in each table, which saves the reader a jump.

INTRODUCTION = """\
<!-- Written by schema/generate.py from the schema; do not edit. -->
# Reference of keys

This page lists every key of a world file. To learn the format, read [World format](world-format.md) first.
To find a key whose table you do not know, use the [index](#index). The [glossary](glossary.md) defines the terms.

- `NAME` in a heading stands for a name that you choose: `[activities.NAME]` covers `[activities.sleep]`.
- ƒ marks a key whose value may also be an [expression](expressions.md) in quotes.
- A *condition* is `true`, `false` or an expression.
- *Text or list* is one text in quotes or several in brackets: `without = "farm"` or `without = ["farm", "bake"]`.
- [Values](world-format.md#values) shows how to write a duration, play time, a time, hours, a position and bounds.
- A blank default means that the key is unset, unless its meaning gives a default or says that it is required.
"""


@dataclass
class Section:
    """A heading of the page: one table, or one group of keys that several tables share."""

    title: str
    guide: str
    description: str = ""
    rows: dict[str, str] = field(default_factory=dict)  # Each key's line of Markdown.
    notes: list[str] = field(default_factory=list)
    users: list[str] = field(default_factory=list)  # The paths that lead to a table, or links to a group's tables.

    def link(self, text: str = "") -> str:
        anchor = re.sub(r"[^\w\- ]", "", self.title.lower()).replace(" ", "-")
        return f"[{text or self.title}](#{anchor})"


def last_part(reference: str) -> str:
    return reference.rsplit("/", 1)[1]


def group_of(rules: Schema) -> str:
    """The name of the shared group that a key comes from, or "" for a table's own key."""
    match = re.match(r"#/definitions/shared/definitions/(\w+)/", rules.get("$ref", ""))
    return match[1] if match else ""


def code_list(names: list[str]) -> str:
    return ", ".join(f"`{name}`" for name in names)


def prose(description: str) -> str:
    """Sets the parts of a description that are TOML as code."""
    return re.sub(r'`[^`]+`|\{ (?:[^{}]|\{[^{}]*\})* \}|\{\w+\}|\[[^\[\]]+\]|"[^"]+"|(?<![\w-])--\w+|\?\w+|\w+#\d'
                  r"|\b[a-z]+(?:[_.]\w+)+|\b(?:partner|stimulus|world|cycle)\.(?=,| [a-z])",
                  lambda match: f"`{match[0].strip('`')}`", description).replace("|", "\\|")


def is_expression(rules: Schema) -> bool:
    """Whether a value that is not a list or a table may be an expression."""
    return rules.get("type") in (["string", "boolean"], ["number", "string"]) or \
        rules.get("$comment") == MAY_BE_EXPRESSION


class Page:
    def __init__(self, schema: Schema) -> None:
        self.definitions: Keys = schema["definitions"]
        self.groups: dict[str, Keys] = {name: group["definitions"]
                                        for name, group in self.definitions["shared"]["definitions"].items()}
        self.tables: dict[str, Section] = {"world": Section("Top level", GUIDES["world"], "Keys outside any table.")}
        self.shared: dict[str, Section] = {}
        self.borrowed: list[tuple[Section, str, list[str]]] = []  # A table, a group, and the keys that it takes of it.
        # Breadth first, so that a table which several paths lead to is listed under the shortest of them.
        self.unfilled: list[tuple[str, Keys, str]] = [("world", dict(sorted(schema["properties"].items())), "")]
        while self.unfilled:
            self.fill(*self.unfilled.pop(0))
        for section, group, keys in self.borrowed:
            home = self.tables.get(group) or self.shared[group]
            section.notes.append(f"It takes these keys from {home.link()}: {code_list(keys)}.")
            if group in self.shared:
                home.users.append(section.link())

    def fill(self, table: str, keys: Keys, path: str) -> None:
        """Lists a table's keys, and makes sections for the tables within it."""
        section = self.tables[table]
        borrowed: dict[str, list[str]] = {}
        refused: list[str] = []
        for name, rules in keys.items():
            group = group_of(rules)
            if group:
                rules = self.groups[group][name]
            if "not" in rules:
                refused.append(name)
            elif group in ("", table) or len(self.groups[group]) <= FEW_KEYS:
                self.add_row(section, group or table, name, rules, path)
            else:
                borrowed.setdefault(group, []).append(name)
        for group, names in borrowed.items():
            self.borrowed.append((section, group, names))
            if group not in self.definitions and group not in self.shared:
                title = GROUP_TITLES.get(group, group.replace("_", " ").capitalize())
                self.shared[group] = Section(title, GUIDES.get(group, section.guide))
                for name, rules in self.groups[group].items():
                    self.add_row(self.shared[group], group, name, rules, path)
        if refused:
            section.notes.append(f"It does not take the deeds that need a partner: {code_list(refused)}.")

    def add_row(self, section: Section, owner: str, name: str, rules: Schema, path: str) -> None:
        guide = GUIDES.get(f"{owner}.{name}", section.guide if owner in self.tables else
                           GUIDES.get(owner, section.guide))
        inner: list[Section] = []
        value = self.describe(rules, f"{path}.{name}".lstrip("."), Section("", guide, rules["description"]), inner)
        if inner and f"{owner}.{name}" not in GUIDES:
            guide = inner[0].guide
        default = f"`{json.dumps(rules['default'])}`" if "default" in rules else ""
        page = guide.split(".")[0].replace("-", " ")
        section.rows[name] = f"| `{name}` | {value} | {default} | {prose(rules['description'])} | [{page}]({guide}) |"

    def describe(self, rules: Schema, path: str, key: Section, inner: list[Section], listed: bool = False) -> str:
        """Says what a value may be. `key` has its guide and description, and `inner` gets the tables that it has."""
        mark = " ƒ" if is_expression(rules) else ""
        if "$ref" in rules:
            name = last_part(rules["$ref"])
            target = self.definitions[name]
            if name in PATCHES:
                return "table of top-level keys"
            if "properties" not in target:
                return (VALUE_NAMES.get(name) or self.describe(target, path, key, inner)) + mark
            if name not in self.tables:
                title = f"`[[{path}]]`" if listed else f"`[{path}]`"
                self.tables[name] = Section(title, GUIDES.get(name, key.guide), key.description, users=[path])
                self.unfilled.append((name, target["properties"], path))
            elif path not in self.tables[name].users:
                self.tables[name].users.append(path)
            inner.append(self.tables[name])
            return self.tables[name].link("table")
        if "anyOf" in rules:
            forms = rules["anyOf"]
            if len(forms) == 2 and forms[1].get("items") == forms[0]:
                more = "`[least, most]`" if forms[1].get("maxItems") == 2 else "a list of them"
                return f"{self.describe(forms[0], path, key, inner, True)}, or {more}"
            return "; or ".join(self.describe(form, path, key, inner, listed) for form in forms)
        if rules.get("type") == "array":
            count = f"{rules['maxItems']} × " if "maxItems" in rules else ""
            return f"list of {count}{bracketed(self.describe(rules['items'], path, key, inner, True))}"
        if "additionalProperties" in rules:
            return "NAME = " + bracketed(self.describe(rules["additionalProperties"], f"{path}.NAME", key, inner))
        return describe_plain(rules) + mark

    def text(self) -> str:
        top, *others = self.tables.values()
        tables = sorted(others, key=lambda section: section.users[0])
        lines = [INTRODUCTION, *section_lines(top, "##", "")]
        for section in tables:
            path, *also = section.users
            nested = "." in path.removesuffix(".NAME")
            lines += section_lines(section, "###" if nested else "##",
                                   f"The same keys serve {code_list(also)}." if also else "")
        lines += ["## Keys that several tables share", ""]
        for section in self.shared.values():
            lines += section_lines(section, "###", f"These tables take them: {', '.join(section.users)}.")
        return "\n".join(lines + index_lines([top, *tables, *self.shared.values()])) + "\n"


def bracketed(value: str) -> str:
    return f"({value})" if " or " in value else value


def describe_plain(rules: Schema) -> str:
    """Says what a value may be that is neither a table of known keys nor a list."""
    if "enum" in rules or "const" in rules:
        return code_list([json.dumps(each) for each in rules.get("enum", [rules.get("const")])])
    types = rules["type"] if isinstance(rules["type"], list) else [rules["type"]]
    if types == ["string", "boolean"]:
        return "condition"
    if "minimum" in rules:
        text = f"{'whole number' if 'integer' in types else 'number'} {rules['minimum']:,} to {rules['maximum']:,}"
        if "boolean" in types:
            text += "; or `true`, `false`" + ("; or a word" if "string" in types else "")
        return text
    plain = {"string": "text", "boolean": "`true`, `false`", "object": "table"}
    text = "text or list" if "array" in types else plain[types[0]]
    if "examples" in rules:
        text += f", such as {code_list([json.dumps(each) for each in rules['examples']])}"
    return text


def section_lines(section: Section, level: str, users: str) -> list[str]:
    lines = [f"{level} {section.title}", "", f"{prose(section.description)} {users}".strip(), ""]
    if section.rows:
        lines += ["| Key | Value | Default | Meaning | See |", "|---|---|---|---|---|", *section.rows.values(), ""]
    for note in section.notes:
        lines += [note, ""]
    return lines


def index_lines(sections: list[Section]) -> list[str]:
    found: dict[str, list[str]] = {}
    for section in sections:
        for name in section.rows:
            found.setdefault(name, []).append(section.link())
    return ["## Index", "", "| Key | Described under |", "|---|---|",
            *(f"| `{name}` | {', '.join(links)} |" for name, links in sorted(found.items()))]


def make_page(schema: Schema) -> str:
    return Page(schema).text()
