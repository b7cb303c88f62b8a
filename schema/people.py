"""The keys for who there is: roles, people and extras, and their needs, traits, goods and variables."""

from doings import ACTIVITY
from values import (AMOUNT, BILLION, BOUNDS, CONDITION, DURATION, FLAG, HEAD_COUNT, HOURS, ITEM_COUNT, LEVEL, METRES,
                    MILLION, NAMES, PLAY_TIME, POSITION, PRIORITY, RATES, SENSED, SHARE, TEXT, TIMES, VALUE, WEIGHT,
                    Keys, amount, between, either, entry, interval, key, list_of, named, one_or_more, section, shared,
                    table, whole, words)

PERCENT = between(0, 100)
YEARS = whole(0, 120)

BELONGINGS = shared("belongings", {
    "items": key(named(ITEM_COUNT), "{ ITEM = count } at the start."),
    "room": key(named(ITEM_COUNT), "{ ITEM = count }: the most that it accepts."),
    "prices": key(named(ITEM_COUNT), "{ ITEM = price }, instead of the item's."),
    "vars": key(named(VALUE), "{ VARIABLE = value } at the start."),
})

CALL = shared("call", {
    "do": key(TEXT, "The activity."),
    "at": key(TEXT, "Instead of the activity's place."),
    "slot": key(TEXT, "Instead of the activity's slot."),
    "priority": key(PRIORITY, "Instead of the activity's."),
    "when": key(CONDITION, "They are called only if this holds.", True),
})

INFLUENCE = shared("influence", {
    "when": key(CONDITION, "It acts only while this holds.", True),
    "effects": key(RATES, "{ NEED = rate per game hour }."),
})

ROLE: Keys = {**shared("role", {
    "chooser": key(words("voters", "lowest_need", "host", "priorities", "planner"), "How they decide.", "voters"),
    "activities": key(NAMES, "What they may choose. For a role, by default all."),
    "without": key(NAMES, "Activities to leave out."),
    "overrides": key(named(table("override", ACTIVITY)), "Changes to activities, by name."),
    "traits": key(NAMES, "Entries of [traits] that they have."),
    "weights": key(table("weights", {voter: key(between(-1000, 1000), f"Weighs {what}.", 1) for voter, what in {
        "count": "daily counts",
        "flow": "how full the place is",
        "time": "the best times",
        "sequence": "what came before",
        "location": "staying in the same place",
        "needs": "what it does for their needs",
        "distance": "the walk",
        "appointment": "the next call",
        "vote": "the activity's own vote",
    }.items()}), "For each voter; 0 silences it."),
    "schedule": key(named(either(TEXT, {"const": False}, table("schedule_entry", CALL))),
                    "From hours or times to activities. false drops an inherited entry."),
    "appointments": key(one_or_more(table("appointment", {
        "hours": key(HOURS, "The hours that it fills."),
        "by": key(TIMES, "The time by which they are there."),
        **CALL,
    })), "Calls that outrank a schedule or a post."),
    "periods": key(named(HOURS), "{ NAME = hours }, over those of [periods]."),
    "threshold": key(LEVEL, "For duties under lowest_need.", -0.2),
    "habit": key(DURATION, "Each person's best times are early or late by up to this.", "0s"),
    "shift": key(DURATION, "Moves their periods, hours, best times and day.", "0s"),
    "max_walk": key(DURATION, "In game time, for any place but home and work."),
    "speed": key(between(0.05, 100), "Metres a second of play.", 1.35),
    "radius": key(between(0.01, 10), "Of their body, in metres.", 0.25),
    "senses": key(table("senses", {
        "sight": key(SENSED, "Metres ahead.", 20),
        "angle": key(between(1, 360), "Degrees from side to side.", 60),
        "triangle": key(table("triangle", {
            "front": key(SENSED, "Metres ahead to its base."),
            "back": key(SENSED, "Metres behind to its tip.", 0),
        }), "A field of view instead of the cone."),
        "in_dark": key(SHARE, "The share of their sight that is left without light.", 0.3),
        "hearing": key(between(0, 4), "Scales the range of sounds.", 1),
    }), "How far they see and hear."),
    "age": key(interval(YEARS), "In whole years, or [least, most]. It puts them into [households]."),
    "sex": key(words("female", "male"), "With age. By default half of each."),
    "explores": key(FLAG, "They know only the places that they have seen or been told of.", False),
    "life": key(table("life", {
        "span": key(one_or_more(DURATION), "A duration, or [shortest, longest]. They then die of old age."),
        "age": key(one_or_more(DURATION), "Of those who are not born in the world; or [least, most].", "0s"),
        "grows_up": key(DURATION, "The age at which they join the entry in becomes."),
        "becomes": key(TEXT, "An entry of [people]."),
        "remains": key(DURATION, "From their death until they are removed.", "6h"),
        "sex": key(words("female", "male"), "By default half of each."),
        "female_names": key(NAMES, "Dealt in turn."),
        "male_names": key(NAMES, "Dealt in turn."),
    }), "Ageing, sex and names."),
    "grades": key(named(interval(PERCENT)), "{ GRADED TRAIT = a number or a range }."),
    "skills": key(named(interval(PERCENT)), "{ SKILL = a number or a range }."),
    "goals": key(NAMES, "Those that they may take up."),
    "priorities": key(one_or_more(NAMES), "Activities, or lists of equals, most pressing first."),
    "wants": key(table("wants", {
        "items": key(named(either(AMOUNT, table("want", {
            "worth": key(AMOUNT, "Of the first.", 1),
            "plenty": key(AMOUNT, "The count past which more are worth little.", 10),
        }))), "{ ITEM = worth }."),
        "needs": key(named(between(0, 1000)), "{ NEED = weight }."),
        "hour": key(between(0, 1000), "What an hour costs a planner.", 0.1),
    }), "What things are worth to the choosers that look ahead."),
    "plan": key(table("plan", {
        "steps": key(whole(1, 7), "The longest plan.", 4),
        "budget": key(whole(1, 100_000), "About how many steps one search may try.", 240),
    }), "For the planner."),
}), **BELONGINGS}

SECTIONS: Keys = {
    "roles": section("role", "What a sort of people do, and how they decide.", ROLE),
    "people": section("person", "One person each, or with count that many.", {
        "role": key(TEXT, "Required if there are several."),
        "count": key(HEAD_COUNT, "How many.", 1),
        "unique": key(FLAG, "The count is not scaled with the population.", False),
        "name": key(TEXT, "What they are called."),
        "family": key(TEXT, "A family gets one home."),
        "home": key(NAMES, "A place, or kinds whose places are shared out."),
        "work": key(NAMES, "A place, or kinds whose places are shared out near home."),
        "start": key(NAMES, "A place or kinds. By default home, else work."),
        "commute": key(METRES, "Metres by which the search for a job strays from home.", 0),
        **ROLE,
    }),
    "households": key(table("households", {
        "make_up": key(named(table("make_up", {
            "share": key(between(0, BILLION), "Its weight among households."),
            "adults": key(whole(1, 30), "How many grown-ups head it.", 1),
            "children": key(whole(0, 30), "Their sons and daughters, who may be grown up.", 0),
            "couple": key(FLAG, "The first two adults are partners.", False),
            "age": key(interval(between(0, 120)), "The ages that its adults should have, if it has no children."),
        })), "The sorts of household, into which people with an age are dealt."),
        "adult_at": key(YEARS, "Anyone younger lives with an adult.", 18),
        "minded_under": key(YEARS, "Anyone younger is never left alone.", 8),
        "carers": key(NAMES, "People or roles who are given the families with small children first."),
        "parents": key(NAMES, "People or roles who are given families with children first."),
        "staff": key(NAMES, "People or roles with whom a small child may be left at school. By default any adult."),
        "female_names": key(NAMES, "First names."),
        "male_names": key(NAMES, "First names."),
        "surnames": key(NAMES, "A family shares one."),
    }), "Who keeps house with whom."),
    "periods": key(named(HOURS), '{ NAME = hours }. What no period covers is "free".'),
    "needs": section("need", "Levels from -1 to 1; higher is better.", {
        "start": key(interval(LEVEL), "A level, or [least, most] to draw from.", 0.5),
        "for_game": key(FLAG, "Only the game reads it, so check does not warn that nothing does.", False),
        "drift": key(amount(-1000, 1000), "Its own rate per game hour.", 0),
    }),
    "influences": section("influence", "Rates on needs that follow the environment.", INFLUENCE),
    "regions": section("region", "Influences that fade with distance.", {
        "position": key(POSITION, "Its middle."),
        "radius": key(between(0.01, MILLION), "Metres at which it has faded out."),
        **INFLUENCE,
    }),
    "traits": section("trait", "What sets some people apart.", {
        "for_game": key(FLAG, "Only the game reads it, so check does not warn that nothing does.", False),
        "enables": key(NAMES, "Influences and regions that act only on people with this trait."),
        "scales": key(named(between(-1000, 1000)), "{ INFLUENCE = factor }; 0 cancels it."),
        "shift": key(DURATION, "Moves their periods, hours, best times and day.", "0s"),
        "grade": key(interval(PERCENT), "Everyone has it to a degree, drawn from this range."),
        "varies": key(PERCENT, "How far a child's grade may be from their parents' mean.", 20),
        "drains": key(named(between(-10, 10)), "{ NEED = rate } that they lose at a grade of 100."),
        "sight": key(between(-1, 10), "The share that a grade of 100 adds to their sight.", 0),
    }),
    "skills": section("skill", "Numbers from 0 to 100 that grow with use.", {
        "gain": key(PERCENT, "What the deed trains adds for a beginner.", 5),
        "fades": key(PERCENT, "What is lost each day.", 1),
    }),
    "memory": key(table("memory", {
        "places": key(whole(1, 32), "Remembered of each kind.", 6),
        "people": key(whole(1, 128), "Whom they have an opinion of.", 24),
        "news": key(whole(1, 32), "Pieces of news.", 4),
        "circles": key(whole(0, 8), "Into which they sort those whom they know.", 3),
        "cell": key(between(1, 1000), "Metres to a side of a cell of what they have explored.", 10),
        "stale": key(DURATION, "After this they hope that what had run out is back.", "2d"),
    }), "How much each person remembers."),
    "items": section("item", "Goods.", {
        "money": key(FLAG, "Prices are paid in it.", False),
        "price": key(amount(0, BILLION), "Of one."),
        "in_hand": key(FLAG, "It shows as what they hold.", False),
        "lies": key(DURATION, "How long it lasts on the ground; by default for ever."),
        "lands": key(TEXT, "The stimulus that it raises when it has been thrown."),
    }),
    "vars": key(named(either({**VALUE, "type": ["number", "boolean"]}, entry("var", {
        "of": key(words("world", "person", "place"), "Whose it is.", "world"),
        "start": key(VALUE, "Its type follows from this. By default 0, or the first word."),
        "words": key(NAMES, "The words that it may hold."),
        "for_game": key(FLAG, "Only the game reads it, so check does not warn that nothing does.", False),
    }))), "Variables: a number, true or false, or a table."),
    "extras": section("extra", "People with no lasting life, who fill the streets round an observer.", {
        "entry": key(TEXT, "The entry of [people] that they are made from."),
        "per_tile": key(amount(0, 10_000), "People out of doors in a tile that this kind tops up to.", 0),
        "bounds": key(BOUNDS, "[x0, y0, x1, y1]: it applies to the tiles whose middle is within."),
        "most": key(whole(0, 100_000), "The cap for this kind."),
        "from": key(NAMES, "Kinds of place that half of them step out of."),
        "to": key(NAMES, "Kinds of place that they roam to."),
        "groups": key(list_of(WEIGHT), "The shares of walkers who are alone, in pairs and so on, up to five."),
        "becomes": key(TEXT, "The entry of [people] for those whom the game keeps."),
        "names": key(NAMES, "For those whom the game keeps."),
    }),
    "spawning": key(table("spawning", {
        "cell": key(between(5, 10_000), "Metres to a side of a tile; more than the view.", 100),
        "view": key(SENSED, "Nobody is put on a lane this near an observer.", 60),
        "most": key(whole(0, 100_000), "The pool, for all kinds together.", 300),
    }), "Where extras appear, and how many."),
    "groups": key(table("groups", {
        "widest": key(between(0, 10), "The most metres by which a follower walks to the leader's side.", 0.8),
        "turn": key(PLAY_TIME, "How long each one talks.", "4s play"),
    }), "Walking in company."),
    "bodies": key(table("bodies", {
        "most": key(HEAD_COUNT, "Offered and lent together.", 500),
        "margin": key(METRES, "Metres past an observer's radius within which a body is kept.", 5),
        "linger": key(PLAY_TIME, "How long it is kept beyond that.", "2s play"),
        "most_near": key(HEAD_COUNT, "The cap on the near tier.", 200),
        "acceleration": key(between(0.5, 100), "Metres a second, each second.", 3),
        "turning": key(between(10, 1800), "Degrees a second.", 360),
    }), "For people near an observer."),
    "host": key(table("host", {
        "wait": key(PLAY_TIME, "For a choice, a transfer, a death or a body.", "2s play"),
        "patience": key(PLAY_TIME, "For a walker who is late or stuck.", "30s play"),
    }), "How long the library waits for the game."),
}
