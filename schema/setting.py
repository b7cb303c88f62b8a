"""The keys for when and where: the clock, the climate, places and the ground."""

from people import BELONGINGS
from values import (AMOUNT, BILLION, BOUNDS, CONDITION, COORDINATE, DURATION, FLAG, HEAD_COUNT, HOURS, METRES, MILLION,
                    MOST_PEOPLE, NAMES, PLAY_TIME, POSITION, SHARE, TEXT, WEIGHT, Keys, amount, between, either,
                    interval, key, list_of, named, one_or_more, section, shared, table, whole, words)

DEGREES = between(-360, 360)
AREA = key(TEXT, "The entry of [areas] that it is in.", "outdoors")
VERTEX_NUMBERS = list_of(whole(0, MILLION))
LOCK = {
    "key": key(NAMES, "Locks it to everyone but these people, roles and families, or carriers of these items."),
    "locked": key(either(FLAG, HOURS), "When it is locked: hours, or true. With a key, the default is always."),
}

SLOT = table("slot", {
    "position": key(POSITION, "Where the slot's holder stands. The default is anywhere in the place."),
    "offset": key(POSITION,
                  "Where the holder stands, measured from the place's position. Use it instead of `position` in "
                  "a kind."),
    "facing": key(DEGREES, "The direction that the holder faces, in degrees from +x toward +y."),
    "anchor": key(TEXT, "A name for the game, such as a socket on a prop."),
    "pose": key(TEXT, 'How its holder is shown, such as "sit", "lie" or "stand".'),
    "approach": key(list_of(between(-2, 2), 2, 2),
                    "Where the holder gets in and out, as [x, y] in metres from the slot."),
})

PLACE: Keys = {**shared("place", {
    "indoors": key(FLAG,
                   'If true, the place shelters people and counts as a "shelter". The default is false, or its '
                   "area's value."),
    "slots": key(either(HEAD_COUNT, list_of(SLOT), named(either(HEAD_COUNT, one_or_more(SLOT)))),
                 "How many people fit at once: a number, a list of slots, or a table of named slots in which "
                 "`any` stands for the ordinary ones. The default is no limit."),
    "faces": key(either(TEXT, POSITION),
                 "What people who stay there turn toward: a point, a place, or the look of some scenery."),
    "visitors": key(HEAD_COUNT,
                    "How many people who neither live nor work there may be there at once. The default is no limit."),
    "space_per_visitor": key(between(0, 1000),
                             "Square metres for each visitor, so that a small place admits fewer. 0 turns "
                             "this off.", 0),
    "open": key(HOURS, "The hours in which visitors may come.", "always"),
    "staffed": key(FLAG, "If true, the place is open only while one of its workers is serving there.", False),
    "queue": key(either(FLAG, table("queue", {
        "patience": key(DURATION, "The longest that anyone waits before giving up.", "2h"),
        "longest": key(whole(1, 1000), "The most people who wait at once.", 100),
        "direction": key(DEGREES,
                         "The direction in which the line runs back from its head, in degrees from +x toward +y."),
    })), "If set, people wait in line and get the place's slots in order of arrival.", False),
    "residents": key(between(0, MOST_PEOPLE),
                     "The place's share when homes are dealt out. The default is its `slots`, or else 1."),
    "workers": key(between(0, MOST_PEOPLE),
                   "The place's share when jobs are dealt out. The default is its `slots`, or else 1."),
    "plan": key(TEXT, 'An entry of [plans], which gives the place an inside. "none" removes the plan of its kind.'),
    "built": key(SHARE, "How much of the place is built. Below 1 it is a building plot.", 1),
}), **BELONGINGS}

SIGNAL = shared("signal", {
    "red": key(PLAY_TIME, "How long the light stays red, while people wait.", "20s play"),
    "green": key(PLAY_TIME, "How long the light stays green, while people may cross.", "20s play"),
    "offset": key(PLAY_TIME, "When the light's first red begins.", "0s play"),
})

SITES = named(either(whole(0, 200), table("site", {
    "count": key(whole(0, 200), "How many places of this kind there are.", 1),
    "size": key(between(0, 100), "The side of each place's square bounds, in metres."),
})))

WATER = shared("water", {
    "look": key(TEXT, "The look of the scenery that is drawn for it.", "water"),
    "along": key(named(between(10, 10_000)), "The places on its banks: { KIND = metres between two }."),
})

SECTIONS: Keys = {
    "clock": key(table("clock", {
        "start": key(TEXT, 'The time at which the world starts, such as "06:00" or "day 90 06:00".', "06:00"),
        "scale": key(between(0.1, 10_000),
                     "How many game seconds pass in each second of play. People walk in play time.", 10),
        "day_starts": key(TEXT, "The time of day at which daily counts begin again.", "04:00"),
        "tick": key(DURATION, "The sky, weather and cycles change this often. It must divide a day.", "10min"),
    }), "When the world starts, and how fast game time runs."),
    "calendar": key(table("calendar", {
        "weekdays": key(NAMES, "The names of the weekdays, in order. The default is monday to sunday."),
        "seasons": key(NAMES, "The names of the seasons, in order.", ["spring", "summer", "autumn", "winter"]),
    }), "The names of the weekdays and the seasons."),
    "seasons": section("season", "The length and climate of each season of the calendar.", {
        "days": key(whole(1, 3650), "How many days the season lasts.", 28),
        "temperature": key(interval(between(-300, 1000)),
                           "The season's range of temperature, as [least, most] in Celsius."),
        "daylight": key(DURATION, "The length of the day at mid-season, centred on noon."),
        "moon": key(DURATION, "The moon's period in this season. The default is moon.period."),
    }),
    "sun": key(table("sun", {"twilight": key(DURATION, "The length of dawn and of dusk.", "1h")}),
               "Settings for daylight."),
    "moon": key(table("moon", {
        "period": key(DURATION, "The time from one new moon to the next.", "8d"),
        "start": key(SHARE, "How far through its period the moon is on day 1: 0 is new and 0.5 is full.", 0),
        "phases": key(NAMES,
                      "The names of the phases. They are equally long, and "
                      "the first is centred on the new moon.", ["new", "waxing", "full", "waning"]),
    }), "The moon's period and phases."),
    "temperature": key(table("temperature", {
        "every": key(DURATION, "How often a new temperature is drawn.", "3h"),
        "bands": key(table("bands", {
            phase: key(list_of(WEIGHT, 4, 4), f"The four weights for {phase}, coldest first.", weights)
            for phase, weights in
            {"dawn": [3, 4, 1, 0], "day": [0, 1, 4, 4], "dusk": [0, 3, 4, 1], "night": [4, 4, 1, 0]}.items()
        }), "For each phase of the day, the odds of each quarter of the season's range."),
    }), "How the temperature is drawn from the season's range."),
    "weather": section("weather", "Kinds of weather. `sun`, `rain` and `snow` are built in.", {
        "chance": key(either(WEIGHT, named(WEIGHT)),
                      "Its weight when the next weather is drawn: one number, or { SEASON = weight }.", 1),
        "when": key(CONDITION, "This weather is possible only while the condition holds.", True),
        "factor": key(amount(0, MILLION), "Multiplies its chance.", 1),
        "lasts": key(DURATION, "The length of one spell of this weather.", "3h"),
        "vary": key(DURATION, "A spell is longer or shorter at random by up to this much.", "0s"),
    }),
    "cycles": section("cycle", "Values of your own that follow the clock, such as a tide; read as cycles.NAME.", {
        "period": key(DURATION, "The length of one cycle.", "1d"),
        "offset": key(DURATION, "Delays the start of each period by this much.", "0s"),
        "value": key(AMOUNT, "The cycle's value, worked out at each clock tick. It may read world. and `cycle.`"),
    }),
    "places": section("place", "The places where people live, work and do things.", {
        "position": key(POSITION,
                        "Where it is: [x, y] or [x, y, z], in metres. A place needs a `position` or `bounds`."),
        "bounds": key(BOUNDS, "A rectangle [x0, y0, x1, y1] in metres, over which people spread out."),
        "kind": key(NAMES, "Its kind, or a list of kinds. The default is the place's own name."),
        "name": key(TEXT, "The name that is shown for it."),
        "area": AREA,
        "owner": key(NAMES,
                     "The people, roles or families who own it. Only they, and those who live or work there, use it."),
        "turn": key(DEGREES, "Rotates the slots that it gets from its kind by this many degrees.", 0),
        "reachable": key(FLAG,
                         "Set it to false for a place that is cut off on purpose, so that `check` does "
                         "not warn of it.", True),
        **PLACE,
    }),
    "kinds": section("kind", "Kinds of place. Each gives defaults to the places that name it as their first kind.", {
        "beside": key(table("beside", {
            "kinds": key(NAMES, "The kinds of place that get one beside their door. Required."),
            "share": key(SHARE, "The share of those places that get one.", 1),
            "offset": key(list_of(between(-100, 100), 2, 2),
                          "Where it stands: metres to one side of the host place, and metres away "
                          "from the street.", [3, -1.5]),
            "clear": key(between(0, 10), "The radius in metres that must be clear around it.", 1.5),
        }), "Generates places of this kind beside the doors of other places, as for benches."),
        "crew": key(HEAD_COUNT,
                    "Gives jobs to only as many places of this kind as can each have this many people who serve.", 0),
        "footprint": key(list_of(between(0.1, 100), 2, 2),
                         "The [width, depth] in metres of the grid that each place blocks once it is built."),
        "names": key(NAMES, "Names that are given in turn to the places of this kind that [wilds] and `stakes` make."),
        **PLACE,
    }),
    "sites": section("siting", "Where the deed `stakes` may put a new place. Each entry is named after a kind.", {
        "distance": key(interval(between(0, 10_000)),
                        "How far it is from where the deed is done, as [least, most] in metres.", [5, 40]),
        "apart": key(between(0, 200), "The metres of open ground between it and any other place.", 2),
        "size": key(between(0, 100), "The side of its square bounds, in metres. With 0 it is a point.", 0),
        "tries": key(whole(1, 1000), "How many random points are weighed.", 32),
        "wanted": key(CONDITION, "No point is weighed unless this holds.", True),
        "when": key(CONDITION, "A point will do only if this holds. It may read `site.`", True),
        "prefer": key(AMOUNT, "A score for each point, of which the highest is taken. It may read `site.`", 0),
    }),
    "paths": key(table("paths", {
        "by": key(NAMES, "The roles, families or entries of [people] whose feet wear the ground.", "everyone"),
        "walks": key(between(1, 160), "About how many walks make a finished path.", 20),
        "fades": key(SHARE, "The share of the wear that grows over each day.", 0.1),
        "pace": key(between(1, 2), "Multiplies the speed of a walk that is on finished paths all the way.", 1.2),
    }), "Makes paths wear into the ground where people walk."),
    "areas": section("area", "Separate spaces, such as floors and interiors, which doors join.", {
        "indoors": key(FLAG, "If true, the area shelters people from the weather.", True),
        "z": key(COORDINATE, "The height of its floor, in metres.", 0),
    }),
    "doors": section("door", "Doors and stairs, which lead from one area to another.", {
        "from": key(TEXT, "The entry of [areas] that it leads from.", "outdoors"),
        "to": key(TEXT, "The entry of [areas] that it leads into. A lock bars only this direction. Required."),
        "position": key(POSITION, "Where the door is in the area that it leads from. Required."),
        "other_side": key(POSITION, "Where the door is in the area that it leads to. The default is its `position`."),
        **LOCK,
    }),
    "links": section("link", "Ladders, jumps and other ways between two points.", {
        "from": key(POSITION, "The position of one end. Required."),
        "to": key(POSITION, "The position of the other end. Required."),
        "area": AREA,
        "one_way": key(FLAG, "If true, people cross it in one direction only, as for a jump down.", False),
        "terrain": key(TEXT,
                       "An entry of [terrains], which gives its cost, its animation and who may use it.", "plain"),
        **LOCK,
    }),
    "terrains": section("terrain", "Types of ground, such as mud or water, for polygons and links.", {
        "cost": key(between(1, 100), "Crossing it takes this many times as long as plain ground.", 1),
        "walkable": key(FLAG, "Set it to false for ground that stops feet but not sight, such as water.", True),
        "animation": key(TEXT, "The animation for the game to play while a body crosses it."),
        **LOCK,
    }),
    "tiles": section("tile", "Pieces of a navmesh. Their polygons join wherever their sides meet.", {
        "vertices": key(list_of(POSITION),
                        "The tile's points. The other keys refer to them by number, from 0. Required."),
        "polygons": key(list_of(either(VERTEX_NUMBERS, table("polygon", {
            "corners": key(VERTEX_NUMBERS, "The vertex numbers of its corners, in order around it. Required."),
            "heights": key(VERTEX_NUMBERS, "Triangles that give the height within it, as three vertex numbers each."),
            "area": key(TEXT, "The entry of [areas] that it is in. The default is the tile's."),
            "terrain": key(TEXT, "Its entry of [terrains]. The default is the tile's."),
        }))), "The walkable polygons. Each is a list of vertex numbers, or a table."),
        "occluders": key(VERTEX_NUMBERS,
                         "Triangles that block sight, as three vertex numbers each. Without any, the polygons' "
                         "edges block it."),
        "area": AREA,
        "terrain": key(TEXT, "The entry of [terrains] for polygons that name none.", "plain"),
        "clearance": key(between(0, 10), "The agent radius in metres that the navmesh was baked with.", 0),
        "bounds": key(BOUNDS, "The square [x0, y0, x1, y1] that the tile stands for, if tiles are streamed."),
    }),
    "solids": section("solid", "Outlines that nobody can walk into.", {
        "points": key(list_of(POSITION), "The corners of its outline. A solid needs `points` or `bounds`."),
        "bounds": key(BOUNDS, "A rectangle [x0, y0, x1, y1], instead of `points`."),
        "area": AREA,
        "z": key(COORDINATE, "The height of its foot, in metres. The default is its area's."),
        "height": key(between(0, 1000), "How tall it is, in metres. People can see over a low one.", 3),
    }),
    "lanes": section("lane", "Paths and pavements that people walk along. Lanes join where they share a point.", {
        "points": key(list_of(POSITION), "The positions that it runs through, two or more. Required."),
        "width": key(between(0.1, 1000), "Its width in metres.", 2),
        "area": AREA,
        "length": key(METRES, "A longer length in metres to use instead of the measured one, as for a steep path."),
        "frontage": key(FLAG, "Set it to false for a tunnel, bridge or crossing that no place opens onto.", True),
    }),
    "roads": section("road", "Carriageways, which people keep off unless a lane leads across.", {
        "points": key(list_of(POSITION), "Two or more positions along its middle. Required."),
        "width": key(between(1, 100), "Its width from kerb to kerb, in metres.", 6),
        "lanes_forward": key(whole(0, 20), "The number of traffic lanes that run in the order of the points.", 1),
        "lanes_backward": key(whole(0, 20),
                              "The number of traffic lanes that run the other way; 0 on a one-way road.", 1),
        "speed": key(between(0.1, 100), "The speed limit, in metres a second.", 14),
        "shared": key(FLAG, "If true, it has no kerbs, and people may walk and stand on it.", False),
        "crossings": key(list_of(POSITION), "The middles of its painted crossings."),
    }),
    "lights": section("light", "Traffic lights at which people wait to cross.", {
        "position": key(POSITION, "Where the light is. It must be one of a lane's points."),
        "radius": key(between(1, 100), "People wait this many metres short of it.", 3),
        "area": AREA,
        **SIGNAL,
    }),
    "map": key(table("map", {
        "rows": key(NAMES, "The rows of the grid, with one character for each cell. `#` is a blocked cell."),
        "cell": key(between(0.05, 100), "The side of one cell, in metres.", 1),
        "origin": key(POSITION, "The position at which the first row starts.", [0, 0]),
        "low": key(TEXT, "Characters whose cells block walking but not sight."),
        "near": key(between(0, 1000), "The distance in metres within which place.near counts places.", 20),
    }), "A grid of open and blocked cells, for the ground outdoors."),
    "scenery": section("scenery", "Shapes that are only drawn, such as lakes and lawns. They block nothing.", {
        "look": key(TEXT, "A word that tells the viewer or the game how to draw it. Required."),
        "points": key(list_of(POSITION), "Its outline, or with `width` the line that it follows."),
        "bounds": key(BOUNDS, "A rectangle [x0, y0, x1, y1], instead of `points`."),
        "width": key(between(0.1, 1000), "Makes it a line of this many metres' width through its `points`."),
    }),
    "town": key(table("town", {
        "block": key(list_of(between(20, 1000), 2, 2),
                     "The size of a block: metres between streets, along x and along y.", [60, 40]),
        "people_per_block": key(between(1, MILLION),
                                "How many people a block holds, which sets the number of blocks.", 80),
        "neighbourhood": key(whole(1, 100), "The number of blocks between avenues.", 5),
        "jitter": key(between(0, 250),
                      "How far street corners stray from the grid, in metres; at most a quarter of a block.", 4),
        "gaps": key(SHARE, "The share of cross streets that are left out.", 0.1),
        "road": key(between(0, 30),
                    "The width in metres of each avenue's carriageway. With 0, avenues are for walkers only.", 0),
        "pavement": key(between(1, 10), "The width in metres of the pavement on each side of a carriageway.", 3),
        "lights": key(table("town_lights", SIGNAL), "Puts traffic lights where avenues cross."),
        "whole_blocks": key(NAMES, "Kinds of place, such as parks, whose places each get a whole block."),
        "people_per_place": key(named(between(1, BILLION)),
                                "How many people there are for each place of a kind, as { KIND = people }."),
    }), "Generates streets and places to suit the population."),
    "wilds": key(table("wilds", {
        "people_per_camp": key(between(1, BILLION),
                               "How many people there are to a camp, which sets the number of tracts.", 15),
        "size": key(between(20, 2000), "The side of one tract, in metres.", 160),
        "cell": key(between(0.5, 10), "The side of one grid cell, in metres.", 2),
        "between": key(between(0, 2000), "The metres of country between two tracts.", 0),
        "margin": key(between(0, 4000), "The metres of country round all the tracts.", 0),
        "coast": key(table("coast", {
            "width": key(between(4, 2000), "The most metres that the sea reaches in. It must fit in `margin`.", 200),
            **WATER,
        }), "Puts the sea along one side of the map."),
        "rivers": key(table("rivers", {
            "width": key(between(4, 500), "Its width in metres. `between` must be at least 12 more.", 8),
            "apart": key(between(20, 10_000), "About how many metres lie between two rivers.", 600),
            "fords": key(between(16, 1000), "The metres between two fords of a river.", 120),
            **WATER,
        }), "Lays rivers between the tracts."),
        "regions": key(named(table("land", {
            "look": key(TEXT, "The look of the scenery that is drawn for it."),
            "share": key(SHARE, "The share of the map that it covers, as far as there is room.", 0.2),
            "radius": key(interval(between(20, 2000)),
                          "The radius of one stretch in metres, or [least, most] to draw from.", [100, 200]),
        })), "Kinds of country, such as hills, each with patches of its own."),
        "patches": key(named(table("patch", {
            "in": key(TEXT, "An entry of [wilds.regions]. The patch then lies in that region, and not in the tracts."),
            "count": key(whole(0, 20), "How many such patches each tract, or each stretch of its region, has.", 1),
            "radius": key(interval(between(1, 200)), "Its radius in metres, or [least, most] to draw from.", 10),
            "distance": key(interval(between(0, 1000)),
                            "Its distance from the tract's middle in metres, or [least, most] to draw from.", 0),
            "look": key(TEXT, "The look of the scenery that is drawn for it."),
            "blocks": key(words("way", "view"),
                          '"way" blocks walking, as a lake does. "view" blocks both walking and sight.'),
            "inside": key(SITES, "The places inside the patch, as { KIND = count } or { KIND = { count, size } }."),
            "around": key(SITES, "The places around the patch, as { KIND = count } or { KIND = { count, size } }."),
            "apart": key(between(1, 100), "The distance between the places inside, in metres.", 8),
        })), "The features of each tract, such as lakes, woods and clearings."),
    }), "Generates open country on a grid, with one square tract for each camp."),
}
