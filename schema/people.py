"""The keys for who there is: roles, people and extras, and their needs, traits, goods and variables."""

from doings import ACTIVITY
from values import (AMOUNT, BILLION, BOUNDS, CONDITION, DURATION, FLAG, HEAD_COUNT, HOURS, ITEM_COUNT, LEVEL, METRES,
                    MILLION, NAMES, PLAY_TIME, POSITION, PRIORITY, RATES, SENSED, SHARE, TEXT, TIMES, VALUE, WEIGHT,
                    Keys, amount, between, either, entry, interval, key, list_of, named, one_or_more, section, shared,
                    table, whole, words)

PERCENT = between(0, 100)
YEARS = whole(0, 120)

BELONGINGS = shared("belongings", {
    "items": key(named(ITEM_COUNT), "The items held at the start: { ITEM = count }."),
    "room": key(named(ITEM_COUNT), "The most of each item to accept: { ITEM = count }. The default is no limit."),
    "prices": key(named(ITEM_COUNT), "Prices that replace the items' own: { ITEM = price }."),
    "vars": key(named(VALUE), "The starting values of variables: { VARIABLE = value }."),
})

CALL = shared("call", {
    "do": key(TEXT, "The activity that they are called to."),
    "at": key(NAMES, "Where to do it, instead of the activity's own place."),
    "slot": key(TEXT, "The slots to use, instead of the activity's own."),
    "priority": key(PRIORITY, "The call's priority, instead of the activity's own."),
    "when": key(CONDITION, "They are called only while this holds.", True),
    "finishes": key(FLAG, "If true, they carry on when `when` or the day plan stops fitting. The default is true for "
                          "a single time, and false for hours."),
})

SCHEDULE = named(either({"const": False}, *one_or_more(either(TEXT, table("schedule_entry", CALL)))["anyOf"]))

INFLUENCE = shared("influence", {
    "when": key(CONDITION, "It acts on someone only while this holds.", True),
    "effects": key(RATES, "How fast it changes needs: { NEED = rate per game hour }."),
})

ROLE: Keys = {**shared("role", {
    "chooser": key(words("voters", "lowest_need", "host", "priorities", "planner"),
                   "The method by which they decide what to do next.", "voters"),
    "activities": key(NAMES, "The activities that they may choose. For a role, the default is all of them."),
    "without": key(NAMES, "Activities to leave out, even when others force them."),
    "overrides": key(named(table("override", ACTIVITY)),
                     "Changes to activities that apply only to these people, by the activity's name."),
    "traits": key(NAMES, "The entries of [traits] that they have."),
    "weights": key(table("weights", {voter: key(between(-1000, 1000), f"The weight of {what}.", 1) for voter, what in {
        "count": "daily counts",
        "flow": "how full the place is",
        "time": "the best times",
        "sequence": "the previous activity",
        "location": "staying in the same place",
        "needs": "what the activity does for their needs",
        "distance": "the length of the walk",
        "appointment": "the next commitment",
        "vote": "the activity's own vote",
    }.items()}), "How much each voter counts in their choices. 0 silences a voter, and a negative weight reverses it."),
    "schedule": key(SCHEDULE,
                    "Their fixed timetable: each key is hours or times, and its value an activity or a list of "
                    "variants. `false` drops an inherited entry."),
    "day_plans": key(NAMES, "Their entries of [day_plans]. They follow the first that fits."),
    "visits": key(table("visits", {
        "hours": key(HOURS, "They arrive as these hours begin, and leave as they end. Required."),
        "via": key(TEXT, "The place at which they arrive and leave. Required."),
        "when": key(CONDITION, "They come only if this holds as the hours begin.", True),
        "chance": key(SHARE, "The odds that each of them comes, each time.", 1),
    }), "Makes them visitors, who are in the world only for some hours."),
    "birthday": key({**TEXT, "examples": ["autumn 3"]}, "A season and its day. The default is drawn for each person."),
    "spouse": key(either(TEXT, {"const": False}),
                  "The entry of [people] whom they are married to at the start, or `false` for nobody."),
    "parents": key(NAMES, "The one or two entries of [people] who are their parents."),
    "opinions": key(named(between(-100, 100)),
                    'What they think of others at the start: { NAME = opinion }, for a person, a role, a family or '
                    '"everyone".'),
    "appointments": key(one_or_more(table("appointment", {
        "hours": key(HOURS, "The hours that the appointment fills."),
        "by": key(TIMES, "The time by which they must be there, instead of `hours`."),
        **CALL,
    })), "Commitments that outrank a schedule or a post."),
    "periods": key(named(HOURS), "Their own parts of the day, which replace those of [periods]: { NAME = hours }."),
    "threshold": key(LEVEL, "Under lowest_need, they leave a duty when a need falls below this level.", -0.2),
    "habit": key(DURATION, "Each person's best times are early or late by their own fixed amount, up to this.", "0s"),
    "shift": key(DURATION, "Moves their periods, hours, best times and day by this much, as for a night worker.", "0s"),
    "max_walk": key(DURATION, "The longest walk that they will take, in game time, to any place but home and work."),
    "speed": key(between(0.05, 100), "Their walking speed, in metres per second of play.", 1.35),
    "radius": key(between(0.01, 10), "The radius of their body, in metres.", 0.25),
    "senses": key(table("senses", {
        "sight": key(SENSED, "How far ahead they see, in metres.", 20),
        "angle": key(between(1, 360), "The width of their view, in degrees from side to side.", 60),
        "triangle": key(table("triangle", {
            "front": key(SENSED, "How far ahead of them the triangle's base is, in metres."),
            "back": key(SENSED, "How far behind them the triangle's tip is, in metres.", 0),
        }), "A triangular field of view, instead of the cone."),
        "in_dark": key(SHARE, "The share of their sight that is left without light.", 0.3),
        "hearing": key(between(0, 4), "Multiplies the range at which they hear sounds.", 1),
    }), "How far they see and hear."),
    "age": key(interval(YEARS),
               "Their age in whole years, or [least, most] to draw from. People with an `age` are put into "
               "[households]."),
    "sex": key(words("female", "male"), "Their sex. The default is half of each."),
    "explores": key(FLAG, "If true, they know only the places that they have seen or been told of.", False),
    "life": key(table("life", {
        "span": key(one_or_more(DURATION),
                    "How long they live before dying of old age: a duration, or [shortest, longest]. The "
                    "default is for ever."),
        "age": key(one_or_more(DURATION),
                   "The starting age of those who are not born in the world: a duration, or [least, most].", "0s"),
        "grows_up": key(DURATION, "The age at which they join the entry in becomes."),
        "becomes": key(TEXT, "The entry of [people] that they join when they grow up."),
        "remains": key(DURATION, "How long after their death they are removed from the world.", "6h"),
        "sex": key(words("female", "male"), "Their sex. The default is half of each."),
        "female_names": key(NAMES, "Names that are given in turn to women and girls who have none."),
        "male_names": key(NAMES, "Names that are given in turn to men and boys who have none."),
        "surnames": key(NAMES, "Surnames that are given in turn. A child takes their father's instead."),
        "grudges": key(SHARE, "The share of each of their grudges that their children take over.", 0),
    }), "Settings for ageing, growing up and dying, and for sex and names."),
    "grades": key(named(interval(PERCENT)),
                  "Their grades in graded traits: { TRAIT = number }, or [least, most] to draw from."),
    "skills": key(named(interval(PERCENT)),
                  "Their starting skills: { SKILL = number }, or [least, most] to draw from."),
    "goals": key(NAMES, "The entries of [goals] that they may take up."),
    "priorities": key(one_or_more(NAMES),
                      "For the `priorities` chooser: activities, most pressing first. An inner list holds equals."),
    "wants": key(table("wants", {
        "items": key(named(either(AMOUNT, table("want", {
            "worth": key(AMOUNT, "What the first one of the item is worth.", 1),
            "plenty": key(AMOUNT, "The count past which more are worth little.", 10),
        }))), "What each item is worth to them: { ITEM = worth } or { ITEM = { worth, plenty } }."),
        "needs": key(named(between(0, 1000)),
                     "How much each need matters to them: { NEED = weight }. The default is 1."),
        "hour": key(between(0, 1000), "What an hour of their time costs, to the planner.", 0.1),
        "others": key(between(0, 100),
                      "How much the planner minds what a partner gains or loses, at an opinion of 100.", 0.5),
        "margin": key(amount(-0.9, 100), "The share by which they want to come out ahead in a bargain.", 0.25),
    }), "What things are worth to them, for bargains and for the `priorities` and `planner` choosers."),
    "plan": key(table("plan", {
        "steps": key(whole(1, 7), "The most activities in one plan.", 4),
        "budget": key(whole(1, 100_000), "About how many steps one search may try.", 240),
    }), "Limits on the `planner` chooser's search."),
}), **BELONGINGS}

SECTIONS: Keys = {
    "roles": section("role", "Types of person: what they may do, and how they decide.", ROLE),
    "day_plans": section("day_plan", "Named schedules, of which a person follows the first that fits.", {
        "days": key({**NAMES, "examples": ["mon-fri", "summer", "autumn 3", "birthday"]},
                    "The days on which it fits. The default is every day."),
        "when": key(CONDITION, "It fits only while this holds.", True),
        "priority": key(whole(-100, 100), "A plan with a higher priority is tried before the others.", 0),
        "schedule": key(SCHEDULE, "What to do: each key is hours or times, and its value an activity or a list of "
                                  "variants."),
    }),
    "people": section("person", "The world's people. Each entry is one person, or as many as its `count`.", {
        "role": key(TEXT, "Their entry of [roles]. Required if the world has several roles."),
        "count": key(HEAD_COUNT,
                     "How many people the entry makes. With a `count` they are called NAME#1, NAME#2 and so on.", 1),
        "unique": key(FLAG, "If true, the count stays as it is when the population is scaled.", False),
        "name": key(TEXT, "The name that is shown for them."),
        "family": key(TEXT, "The name of their family. A family gets one home."),
        "home": key(NAMES, "Where they live: a place, or kinds of place among which they are shared out."),
        "work": key(NAMES, "Where they work: a place, or kinds of place among which they get one near home."),
        "start": key(NAMES,
                     "Where they start: a place, or kinds of place. The default is `home`, or else `work`, or "
                     "else [0, 0]."),
        "commute": key(METRES, "How far the search for a job strays from home, in metres.", 0),
        **ROLE,
    }),
    "households": key(table("households", {
        "make_up": key(named(table("make_up", {
            "share": key(between(0, BILLION), "How common this type is, as a weight among households. Required."),
            "adults": key(whole(1, 30), "How many adults head the household.", 1),
            "children": key(whole(0, 30), "How many sons and daughters it has. They may be grown up.", 0),
            "couple": key(FLAG, "If true, the first two adults are partners.", False),
            "age": key(interval(between(0, 120)), "The ages that its adults should have, if it has no children."),
        })), "The types of household into which people with an `age` are grouped."),
        "adult_at": key(YEARS, "The age of adulthood. Anyone younger lives with an adult.", 18),
        "minded_under": key(YEARS, "A child younger than this is never left alone.", 8),
        "carers": key(NAMES, "The people or roles who are first to be given the families with small children."),
        "parents": key(NAMES, "The people or roles who are first to be given families with children."),
        "staff": key(NAMES,
                     "The people or roles with whom a small child may be left at school. The default is any adult."),
        "female_names": key(NAMES, "First names for women and girls whose entry has no `name`."),
        "male_names": key(NAMES, "First names for men and boys whose entry has no `name`."),
        "surnames": key(NAMES, "Surnames to give out. A family shares one."),
    }), "How people with an `age` are grouped into households."),
    "periods": key(named(HOURS),
                   'Named parts of the day, as { NAME = hours }. Time outside them all is the period "free".'),
    "needs": section("need", "Needs, such as food or energy. Each is a level from -1 to 1, and higher is better.", {
        "start": key(interval(LEVEL), "The level at which people start, or [least, most] to draw from.", 0.5),
        "drift": key(amount(-1000, 1000), "How much the need changes by itself in each game hour.", 0),
        "for_game": key(FLAG, "If true, only the game reads it, so `check` does not warn that nothing does.", False),
    }),
    "influences": section("influence",
                          "Effects on needs that follow the environment, such as rain that lowers mood.", INFLUENCE),
    "regions": section("region", "Influences that act around a point, and fade with distance from it.", {
        "position": key(POSITION, "The region's centre, where it acts in full. Required."),
        "radius": key(between(0.01, MILLION), "The distance in metres at which it has faded to nothing. Required."),
        **INFLUENCE,
    }),
    "traits": section("trait", "Qualities that set some people apart.", {
        "for_game": key(FLAG, "If true, only the game reads it, so `check` does not warn that nothing does.", False),
        "enables": key(NAMES, "Influences and regions that act only on people with this trait."),
        "scales": key(named(between(-1000, 1000)),
                      "Multiplies influences for people with this trait: { INFLUENCE = factor }. 0 cancels one."),
        "shift": key(DURATION,
                     "Moves the periods, hours, best times and day of people with this trait by this much.", "0s"),
        "grade": key(interval(PERCENT),
                     "Makes it a graded trait, which everyone has to a degree that is drawn from this range."),
        "varies": key(PERCENT, "How far a child's grade may be from their parents' mean.", 20),
        "drains": key(named(between(-10, 10)),
                      "How fast needs fall for someone with a grade of 100: { NEED = rate per game hour }."),
        "sight": key(between(-1, 10), "The share that a grade of 100 adds to their sight.", 0),
    }),
    "skills": section("skill", "Skills: numbers from 0 to 100 that grow with use.", {
        "gain": key(PERCENT, "How much the deed `trains` adds for a beginner. It shrinks to nothing toward 100.", 5),
        "fades": key(PERCENT, "How much of the skill is lost each day.", 1),
    }),
    "memory": key(table("memory", {
        "places": key(whole(1, 32), "How many places of each kind a person remembers.", 6),
        "people": key(whole(1, 128), "How many people a person has an opinion of.", 24),
        "news": key(whole(1, 32), "How many pieces of news a person keeps.", 4),
        "circles": key(whole(0, 8), "How many social circles a person sorts their acquaintances into.", 3),
        "cell": key(between(1, 1000), "The side in metres of one cell of a person's map of explored ground.", 10),
        "stale": key(DURATION,
                     "After this long, a person hopes that an item which had run out at a place is back.", "2d"),
    }), "How much each person remembers."),
    "items": section("item", "The goods that people and places can hold.", {
        "money": key(FLAG, "If true, prices are paid in this item. Only one item can be money.", False),
        "price": key(amount(0, BILLION), "The price of one, rounded down."),
        "in_hand": key(FLAG, "If true, someone who has it is shown holding it.", False),
        "lies": key(DURATION, "How long it lasts on the ground. The default is for ever."),
        "lands": key(TEXT, "The stimulus that it raises when it lands after a throw."),
    }),
    "vars": key(named(either({**VALUE, "type": ["number", "boolean"]}, entry("var", {
        "of": key(words("world", "person", "place"),
                  "Who has the variable: the world, each person or each place.", "world"),
        "start": key(VALUE,
                     "Its starting value, which also sets its type. The default is 0, or the first of its `words`."),
        "words": key(NAMES, "The words that it may hold."),
        "for_game": key(FLAG, "If true, only the game reads it, so `check` does not warn that nothing does.", False),
    }))), "Variables for a story's state. Each is a starting number, true or false, or a table."),
    "extras": section("extra", "Ambient NPCs: people with no lasting life, who fill the streets around an observer.", {
        "entry": key(TEXT, "The entry of [people] that these extras are made from. Required."),
        "per_tile": key(amount(0, 10_000),
                        "Extras are added until a tile has this many people outdoors, residents included.", 0),
        "bounds": key(BOUNDS, "Limits these extras to the tiles whose middle is within [x0, y0, x1, y1]."),
        "most": key(whole(0, 100_000), "The most extras of this entry at once. The default is spawning.most."),
        "from": key(NAMES, "Kinds of place that half of them step out of."),
        "to": key(NAMES, "Kinds of place that they roam to. The default is any that takes visitors."),
        "groups": key(list_of(WEIGHT), "The shares of walkers who are alone, in pairs and so on, up to five."),
        "becomes": key(TEXT,
                       "The entry of [people] that an extra joins if the game keeps them. The default is `entry`."),
        "names": key(NAMES, "Names for the extras whom the game keeps."),
    }),
    "spawning": key(table("spawning", {
        "cell": key(between(5, 10_000), "The side of one spawning tile, in metres. It must be more than `view`.", 100),
        "view": key(SENSED, "No extra is put on a lane within this many metres of an observer.", 60),
        "most": key(whole(0, 100_000), "The most extras at once, of all entries together.", 300),
    }), "Where extras appear, and how many."),
    "groups": key(table("groups", {
        "widest": key(between(0, 10), "The furthest that a follower walks to the leader's side, in metres.", 0.8),
        "turn": key(PLAY_TIME, "How long each member talks before the next does.", "4s play"),
    }), "Settings for people who walk together."),
    "bodies": key(table("bodies", {
        "most": key(HEAD_COUNT, "The most bodies at once, counting those on offer to the game.", 500),
        "margin": key(METRES, "How far past an observer's radius a body is kept, in metres.", 5),
        "linger": key(PLAY_TIME, "How long a body is kept after it has gone beyond that margin.", "2s play"),
        "most_near": key(HEAD_COUNT, "The most bodies in the near tier, which gets the fullest crowd avoidance.", 200),
        "acceleration": key(between(0.5, 100), "How fast a body changes speed, in metres a second each second.", 3),
        "turning": key(between(10, 1800), "How fast a body turns, in degrees a second.", 360),
    }), "Settings for bodies, which mark the people near an observer whom the game should show."),
    "host": key(table("host", {
        "wait": key(PLAY_TIME,
                    "How long it waits for an answer about a choice, a transfer, a death or a body.", "2s play"),
        "patience": key(PLAY_TIME,
                        "How long it waits for a walker whom the game moves and who is late or stuck.", "30s play"),
    }), "How long the library waits for the game."),
}
