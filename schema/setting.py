"""The keys for when and where: the clock, the climate, places and the ground."""

from people import BELONGINGS
from values import (AMOUNT, BILLION, BOUNDS, CONDITION, COORDINATE, DURATION, FLAG, HEAD_COUNT, HOURS, METRES, MILLION,
                    MOST_PEOPLE, NAMES, PLAY_TIME, POSITION, SHARE, TEXT, WEIGHT, Keys, amount, between, either,
                    interval, key, list_of, named, one_or_more, section, shared, table, whole, words)

DEGREES = between(-360, 360)
AREA = key(TEXT, "An entry of [areas].", "outdoors")
VERTEX_NUMBERS = list_of(whole(0, MILLION))
LOCK = {
    "key": key(NAMES, "Locks it to all but these: items, or people, roles and families."),
    "locked": key(either(FLAG, HOURS), "Hours, or true. With a key, by default always."),
}

SLOT = table("slot", {
    "position": key(POSITION, "Where its holder stands."),
    "offset": key(POSITION, "Likewise, from the place's position."),
    "facing": key(DEGREES, "Degrees from +x toward +y."),
    "anchor": key(TEXT, "A name for the game, such as a socket on a prop."),
    "pose": key(TEXT, 'How its holder is shown, such as "sit", "lie" or "stand".'),
    "approach": key(list_of(between(-2, 2), 2, 2), "Where its holder gets in and out, from the slot."),
})

PLACE: Keys = {**shared("place", {
    "indoors": key(FLAG, "It shelters. By default as its area does."),
    "slots": key(either(HEAD_COUNT, list_of(SLOT), named(either(HEAD_COUNT, one_or_more(SLOT)))),
                 "People at once: a number, a list of slots, or a table of names in which any is the ordinary ones."),
    "faces": key(either(TEXT, POSITION),
                 "What those who stay there turn to: a point, a place or the look of some scenery."),
    "visitors": key(HEAD_COUNT, "How many of them may be people who neither live nor work there."),
    "space_per_visitor": key(between(0, 1000), "Square metres for each visitor, so a small place admits fewer.", 0),
    "open": key(HOURS, "When visitors may come.", "always"),
    "staffed": key(FLAG, "It is open only while someone who works there serves.", False),
    "queue": key(either(FLAG, table("queue", {
        "patience": key(DURATION, "The longest that anyone waits.", "2h"),
        "longest": key(whole(1, 1000), "The most people who wait at once.", 100),
        "direction": key(DEGREES, "Degrees from +x toward +y in which the line runs back."),
    })), "Its slots are given out in order of arrival, to people who wait in line.", False),
    "residents": key(between(0, MOST_PEOPLE), "Its share when homes are dealt out. By default its slots, else 1."),
    "workers": key(between(0, MOST_PEOPLE), "Its share when jobs are dealt out. By default its slots, else 1."),
    "plan": key(TEXT, 'An entry of [plans], which gives it an inside; or "none".'),
    "built": key(SHARE, "Under 1 it is a plot.", 1),
}), **BELONGINGS}

SIGNAL = shared("signal", {
    "red": key(PLAY_TIME, "How long people wait.", "20s play"),
    "green": key(PLAY_TIME, "How long they may cross.", "20s play"),
    "offset": key(PLAY_TIME, "When its first red begins.", "0s play"),
})

SITES = named(either(whole(0, 200), table("site", {
    "count": key(whole(0, 200), "How many places.", 1),
    "size": key(between(0, 100), "Metres to a side of each one's bounds."),
})))

SECTIONS: Keys = {
    "clock": key(table("clock", {
        "start": key(TEXT, 'A time, or as in "day 90 06:00".', "06:00"),
        "scale": key(between(0.1, 10_000), "Game seconds per second of play. People walk in play time.", 10),
        "day_starts": key(TEXT, "When daily counts begin again.", "04:00"),
        "tick": key(DURATION, "The sky, weather and cycles change this often. It must divide a day.", "10min"),
    }), "Game time."),
    "calendar": key(table("calendar", {
        "weekdays": key(NAMES, "Names, in order. By default monday to sunday."),
        "seasons": key(NAMES, "Names, in order.", ["spring", "summer", "autumn", "winter"]),
    }), "The week and the year."),
    "seasons": section("season", "Each season of the calendar.", {
        "days": key(whole(1, 3650), "Its length.", 28),
        "temperature": key(interval(between(-300, 1000)), "[least, most], in Celsius."),
        "daylight": key(DURATION, "At mid-season, centred on noon."),
        "moon": key(DURATION, "The moon's period in this season."),
    }),
    "sun": key(table("sun", {"twilight": key(DURATION, "The length of dawn and of dusk.", "1h")}), "Daylight."),
    "moon": key(table("moon", {
        "period": key(DURATION, "From one new moon to the next.", "8d"),
        "start": key(SHARE, "Its progress on day 1: 0 is new and 0.5 full.", 0),
        "phases": key(NAMES, "Equally long, the first centred on the new moon.", ["new", "waxing", "full", "waning"]),
    }), "Its phases."),
    "temperature": key(table("temperature", {
        "every": key(DURATION, "How often one is drawn.", "3h"),
        "bands": key(table("bands", {
            phase: key(list_of(WEIGHT, 4, 4), "Weights, coldest band first.", weights) for phase, weights in
            {"dawn": [3, 4, 1, 0], "day": [0, 1, 4, 4], "dusk": [0, 3, 4, 1], "night": [4, 4, 1, 0]}.items()
        }), "For each phase, the odds of the four quarters of the season's range."),
    }), "How it is drawn from the season's range."),
    "weather": section("weather", "Kinds of weather. sun, rain and snow are built in.", {
        "chance": key(either(WEIGHT, named(WEIGHT)), "A weight, or { SEASON = weight }.", 1),
        "when": key(CONDITION, "It is possible only while this holds.", True),
        "factor": key(amount(0, MILLION), "Scales the chance.", 1),
        "lasts": key(DURATION, "The length of a spell.", "3h"),
        "vary": key(DURATION, "Give or take this much.", "0s"),
    }),
    "cycles": section("cycle", "Values of your own, read as cycles.NAME.", {
        "period": key(DURATION, "Its rhythm.", "1d"),
        "offset": key(DURATION, "Moves its periods.", "0s"),
        "value": key(AMOUNT, "An expression that may read world. and cycle."),
    }),
    "places": section("place", "Where people go.", {
        "position": key(POSITION, "[x, y] or [x, y, z], in metres."),
        "bounds": key(BOUNDS, "[x0, y0, x1, y1], over which people spread."),
        "kind": key(NAMES, "One or several. By default its own name."),
        "name": key(TEXT, "What it is called."),
        "area": AREA,
        "owner": key(NAMES, "People, roles or families. Only they, and those who live or work there, use it."),
        "turn": key(DEGREES, "Turns its kind's slots by this many degrees.", 0),
        "reachable": key(FLAG, "False for one that is cut off on purpose.", True),
        **PLACE,
    }),
    "kinds": section("kind", "Defaults for each place whose first kind it is.", {
        "beside": key(table("beside", {
            "kinds": key(NAMES, "The hosts."),
            "share": key(SHARE, "Of the hosts that get one.", 1),
            "offset": key(list_of(between(-100, 100), 2, 2),
                          "Metres to one side of the host, and away from the street.", [3, -1.5]),
            "clear": key(between(0, 10), "Its radius.", 1.5),
        }), "Makes its places by the doors of others."),
        "crew": key(HEAD_COUNT, "Only as many of its places have jobs as can each have this many people who serve.", 0),
        "footprint": key(list_of(between(0.1, 100), 2, 2),
                         "[width, depth] of the grid that each place blocks while it is built."),
        **PLACE,
    }),
    "areas": section("area", "Floors and rooms, joined by doors.", {
        "indoors": key(FLAG, "It shelters.", True),
        "z": key(COORDINATE, "The height of its floor.", 0),
    }),
    "doors": section("door", "Ways from one area to another.", {
        "from": AREA,
        "to": key(TEXT, "An entry of [areas]. A lock bars the way into it."),
        "position": key(POSITION, "Its end in from."),
        "other_side": key(POSITION, "Its end in to. By default the same."),
        **LOCK,
    }),
    "links": section("link", "Ladders, jumps and other ways between two points.", {
        "from": key(POSITION, "One end."),
        "to": key(POSITION, "The other end."),
        "area": AREA,
        "one_way": key(FLAG, "It leads only from from to to.", False),
        "terrain": key(TEXT, "An entry of [terrains], for its cost, its animation and who may use it.", "plain"),
        **LOCK,
    }),
    "terrains": section("terrain", "Sorts of ground, for polygons and links.", {
        "cost": key(between(1, 100), "It takes this many times as long to cross.", 1),
        "walkable": key(FLAG, "False for ground that stops feet but not sight, such as water.", True),
        "animation": key(TEXT, "For the game to show while a body crosses a link of it."),
        **LOCK,
    }),
    "tiles": section("tile", "Walkable polygons, which join wherever their sides meet.", {
        "vertices": key(list_of(POSITION), "The positions that the other lists number, from 0."),
        "polygons": key(list_of(either(VERTEX_NUMBERS, table("polygon", {
            "corners": key(VERTEX_NUMBERS, "In order round it."),
            "heights": key(VERTEX_NUMBERS, "Triangles that give the height within it, three numbers each."),
            "area": key(TEXT, "An entry of [areas]. By default the tile's."),
            "terrain": key(TEXT, "An entry of [terrains]. By default the tile's."),
        }))), "Each is a list of its corners, or a table."),
        "occluders": key(VERTEX_NUMBERS, "Triangles that block sight. Without any, the polygons' edges do."),
        "area": AREA,
        "terrain": key(TEXT, "An entry of [terrains].", "plain"),
        "clearance": key(between(0, 10), "The metres by which the polygons keep away from the walls already.", 0),
        "bounds": key(BOUNDS, "[x0, y0, x1, y1] of the square that a streamed tile stands for."),
    }),
    "solids": section("solid", "Outlines that nobody can walk into.", {
        "points": key(list_of(POSITION), "Its outline."),
        "bounds": key(BOUNDS, "[x0, y0, x1, y1], instead of points."),
        "area": AREA,
        "z": key(COORDINATE, "The height of its foot. By default its area's."),
        "height": key(between(0, 1000), "Metres. Sight passes over it.", 3),
    }),
    "lanes": section("lane", "What people walk along. Lanes join where they share a point.", {
        "points": key(list_of(POSITION), "Two positions or more."),
        "width": key(between(0.1, 1000), "Metres.", 2),
        "area": AREA,
        "length": key(METRES, "A longer measure than the line through its points."),
        "frontage": key(FLAG, "False for a tunnel or bridge that no place opens onto.", True),
    }),
    "roads": section("road", "Carriageways, which people keep off unless a lane leads across.", {
        "points": key(list_of(POSITION), "Two positions or more, along its middle."),
        "width": key(between(1, 100), "Metres from kerb to kerb.", 6),
        "lanes_forward": key(whole(0, 20), "For traffic in the order of the points.", 1),
        "lanes_backward": key(whole(0, 20), "For traffic the other way; 0 on a one-way road.", 1),
        "speed": key(between(0.1, 100), "The limit, in metres a second.", 14),
        "shared": key(FLAG, "It has no kerbs, and people may walk and stand on it.", False),
        "crossings": key(list_of(POSITION), "The middles of its painted crossings."),
    }),
    "lights": section("light", "Traffic lights.", {
        "position": key(POSITION, "One of a lane's points."),
        "radius": key(between(1, 100), "People wait this many metres short of it.", 3),
        "area": AREA,
        **SIGNAL,
    }),
    "map": key(table("map", {
        "rows": key(NAMES, "One character a cell; # blocks."),
        "cell": key(between(0.05, 100), "Metres to a side.", 1),
        "origin": key(POSITION, "Where the first row starts.", [0, 0]),
        "low": key(TEXT, "Characters whose cells block walking but not sight."),
        "near": key(between(0, 1000), "Metres within which place.near counts places.", 20),
    }), "A grid outdoors."),
    "scenery": section("scenery", "What is only drawn.", {
        "look": key(TEXT, "A word for the viewer or the game."),
        "points": key(list_of(POSITION), "An outline, or with width a line."),
        "bounds": key(BOUNDS, "[x0, y0, x1, y1]."),
        "width": key(between(0.1, 1000), "Makes it a line through its points."),
    }),
    "town": key(table("town", {
        "block": key(list_of(between(20, 1000), 2, 2), "Metres between streets.", [60, 40]),
        "people_per_block": key(between(1, MILLION), "Sets the number of blocks.", 80),
        "neighbourhood": key(whole(1, 100), "Blocks between avenues.", 5),
        "jitter": key(between(0, 250), "Metres by which corners stray; at most a quarter of a block.", 4),
        "gaps": key(SHARE, "The share of cross streets left out.", 0.1),
        "road": key(between(0, 30), "Metres of carriageway in each avenue. With 0 they are for walkers.", 0),
        "pavement": key(between(1, 10), "Metres of pavement on each side of that.", 3),
        "lights": key(table("town_lights", SIGNAL), "Lights where avenues cross."),
        "whole_blocks": key(NAMES, "Kinds whose places each have a block to themselves."),
        "people_per_place": key(named(between(1, BILLION)), "{ KIND = people }."),
    }), "Generates streets and places to suit the population."),
    "wilds": key(table("wilds", {
        "people_per_camp": key(between(1, BILLION), "Sets the number of tracts.", 15),
        "size": key(between(20, 2000), "Metres to a side of a tract.", 160),
        "cell": key(between(0.5, 10), "Metres to a side of a cell.", 2),
        "patches": key(named(table("patch", {
            "count": key(whole(0, 20), "In each tract.", 1),
            "radius": key(interval(between(1, 200)), "Metres, or a range.", 10),
            "distance": key(interval(between(0, 1000)), "Metres from the tract's middle, or a range.", 0),
            "look": key(TEXT, "Of its scenery."),
            "blocks": key(words("way", "view"), "The way alone, or the way and the view."),
            "inside": key(SITES, "{ KIND = count } of places in it."),
            "around": key(SITES, "{ KIND = count } of places round it."),
            "apart": key(between(1, 100), "Metres between the places inside.", 8),
        })), "Lakes, woods and clearings."),
    }), "Generates open country."),
}
