"""The keys for what is inside buildings: furniture, rooms and plans."""

from values import FLAG, NAMES, TEXT, Keys, between, key, list_of, section, whole, words

SECTIONS: Keys = {
    "furniture": section("furniture", "Pieces of furniture that rooms can hold, and how people use them.", {
        "size": key(list_of(between(0.5, 8), 2, 2),
                    "Its [width, depth] in metres, rounded to the half metre.", [0.5, 0.5]),
        "pose": key(TEXT, 'How its users are shown, such as "sit" or "lie".', "stand"),
        "use": key(words("on", "front", "before", "around", "across"),
                   'Where its users are. The default is "on" if the pose is "lie", and otherwise "front".'),
        "slots": key(whole(0, 16), "How many people can use each side that has users. 0 makes it a decoration.", 1),
        "seat": key(TEXT, "The furniture that stands at each slot, such as a chair."),
        "opposite": key(TEXT,
                        "Another piece of furniture, earlier in the room's list, which this one is placed to face."),
    }),
    "rooms": section("building_room", "Types of room, which building plans list.", {
        "area": key(between(2, 1024),
                    "Its size in square metres. Rooms share a floor in proportion to their areas.", 12),
        "furniture": key(NAMES, "The furniture in it: one piece of each, in this order, while there is space."),
        "along_walls": key(TEXT, "The furniture that fills the rest of its walls."),
        "rows": key(TEXT, "The furniture that fills the rest of its floor."),
        "beds": key(FLAG, "If true, the beds go in this room, and a large household gets more such rooms.", False),
        "private": key(FLAG,
                       "If true, people pass through it only when there is no other way. The default is the "
                       "value of `beds`."),
        "repeats": key(FLAG, "If true, the room is repeated until the floor is full.", False),
    }),
    "plans": section("building_plan", "Building plans, which give places an inside with rooms and furniture.", {
        "rooms": key(NAMES, "The entries of [rooms] that it has, from the entrance inward. Required."),
        "upstairs": key(NAMES, "The rooms of a second floor."),
        "size": key(list_of(between(4, 32), 2, 2),
                    "The largest [width, depth] in metres that a building grows to.", [10, 8]),
        "floors": key(whole(1, 100), "The most floors that a building has. The default is 1, or 100 with `flat`."),
        "space": key(between(1, 1000),
                     "Square metres for each person. Floors are added until everyone has this much.", 8),
        "flat": key(between(16, 1024), "Cuts each floor into flats of about this many square metres."),
        "bed": key(TEXT, "The furniture that each resident has one of. It makes the plan a home."),
        "double_bed": key(TEXT, "The furniture that a couple shares instead."),
        "for_residents": key(NAMES, "The furniture that residents use when their stay names none that is here."),
        "for_workers": key(NAMES, "The furniture that workers use when their stay names none that is here."),
        "for_visitors": key(NAMES, "The furniture that visitors use when their stay names none that is here."),
    }),
}
