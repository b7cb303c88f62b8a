"""The keys for what is inside buildings: furniture, rooms and plans."""

from values import FLAG, NAMES, TEXT, Keys, between, key, list_of, section, whole, words

SECTIONS: Keys = {
    "furniture": section("furniture", "What stands in rooms, and how it is used.", {
        "size": key(list_of(between(0.5, 8), 2, 2), "[width, depth] in metres, to the half metre.", [0.5, 0.5]),
        "pose": key(TEXT, 'How its users are shown, such as "sit" or "lie".', "stand"),
        "use": key(words("on", "front", "before", "around", "across"),
                   'Where its users are. By default "on" if they lie, and else "front".'),
        "slots": key(whole(0, 16), "Users on each side that has any.", 1),
        "seat": key(TEXT, "The furniture that stands at each slot, such as a chair."),
        "opposite": key(TEXT, "The furniture that it is put to face."),
    }),
    "rooms": section("building_room", "The rooms that plans list.", {
        "area": key(between(2, 1024), "Square metres. Rooms share a floor in proportion to it.", 12),
        "furniture": key(NAMES, "One piece of each, in this order, while there is room."),
        "along_walls": key(TEXT, "The furniture that fills the rest of its walls."),
        "rows": key(TEXT, "The furniture that fills the rest of its floor."),
        "beds": key(FLAG, "The beds go here, and a large household has more such rooms.", False),
        "private": key(FLAG, "It is no way through, if there is another. True with beds."),
        "repeats": key(FLAG, "There are as many as fill the floor.", False),
    }),
    "plans": section("building_plan", "What kinds of building are like inside.", {
        "rooms": key(NAMES, "Entries of [rooms], from the entrance inward."),
        "upstairs": key(NAMES, "The rooms of a second floor."),
        "size": key(list_of(between(4, 32), 2, 2), "The most [width, depth] that a building grows to.", [10, 8]),
        "floors": key(whole(1, 100), "The most floors. By default 1, or 100 with flats."),
        "space": key(between(1, 1000), "Square metres for each person, by which floors are added.", 8),
        "flat": key(between(16, 1024), "Cuts each floor into flats of about this many square metres."),
        "bed": key(TEXT, "The furniture that each resident has one of. It makes the plan a home."),
        "double_bed": key(TEXT, "The furniture that a couple shares instead."),
        "for_residents": key(NAMES, "The furniture that they use when their stay names none that is here."),
        "for_workers": key(NAMES, "Likewise, for those who work here."),
        "for_visitors": key(NAMES, "Likewise, for anyone else."),
    }),
}
