"""The keys for what people say, what they think of someone, and what follows a death."""

from values import (CONDITION, DURATION, FLAG, NAMES, PLAY_TIME, TEXT, Keys, between, either, key, named, section,
                    shared, table, whole, words)

LINE = shared("line", {
    "say": key(NAMES, "The text, or a list of wordings to draw from. It may have blanks, such as {partner}."),
    "when": key(CONDITION,
                "The line is said only if this holds. It may read partner. for the listener, and `stimulus.`", True),
    "who": key(NAMES, "The roles, families or entries of [people] who may say it. The default is everyone."),
    "to": key(words("partner", "victim", "bystander"),
              "Who the line is said to. The default is the speaker's partner."),
    "about": key({**TEXT, "examples": ["kin", "friend", "enemy"]},
                 "The line's subject: a stimulus of which the speaker has news, or \"kin\", \"friend\" or \"enemy\"."),
    "reply": key(TEXT, "The topic on which the listener answers."),
    "again_after": key(DURATION,
                       'The wait before the same person says it again. The default is "2h" in [lines], and none '
                       "elsewhere."),
    "once": key(FLAG, "If true, each person says it only once.", False),
    "mutter": key(FLAG, "If true, the line needs no listener and gets no reply.", False),
    "range": key(between(0.1, 200),
                 "How far it is heard, in metres. The default is speech.earshot, or 30 when said to whom they "
                 "react to."),
    "priority": key(whole(-100, 100),
                    "Added to the line's score. Of the lines that fit, the most specific scores highest and "
                    "is said.", 0),
})

# What a stay or a scene's rule has someone say.
PROMPT = shared("prompt", {
    "say": key(either(NAMES, table("say", LINE)),
               "What they say: one line, a list of lines to draw from, or a table of a line's keys."),
    "topic": key(TEXT, "A topic of [lines]. They say the most specific of its lines that fits."),
})

SECTIONS: Keys = {
    "speech": key(table("speech", {
        "topic": key(TEXT, "The topic for stages that name none."),
        "unless": key(CONDITION, "While this holds for someone, they neither listen nor speak on a topic.", False),
        "earshot": key(between(0.1, 200), "How far a line is heard, in metres.", 6),
        "every": key(PLAY_TIME, "The time between one person's chances to speak.", "12s play"),
        "repeats_after": key(PLAY_TIME,
                             "After anyone says a line on a topic, nobody repeats it for this long.", "90s play"),
    }), "Settings for when people speak."),
    "lines": section("line", "Lines that people may say (barks), grouped by topic.", {
        "topic": key(TEXT, "A word of your own, by which stages and replies ask for the line. Required."),
        **LINE,
    }),
    "translations": key(named(TEXT), "Replacement texts for lines, as { ID = text }."),
    "factions": section("faction", "Groups that hold an opinion of people, and set prices by it.", {
        "members": key(NAMES, 'Roles, families or entries of [people], or "everyone" for all who are in no other.'),
        "at": key(NAMES, "The places and kinds of place that trade on the faction's behalf."),
        "each": key(TEXT, "A kind of place. Each place of that kind is then a village, with members of its own."),
        "reach": key(between(1, 10_000), "A place belongs to the nearest village within this many metres.", 100),
        "toward": key(named(between(-100, 100)),
                      "Its standing toward the members of other factions, as { FACTION = standing }."),
        "fades": key(between(0, 10_000), "How many points of someone's reputation fade each day.", 5),
        "prices": key(between(0, 3), "The share that it adds to its prices for someone whose standing is -100.", 1),
        "refuses": key(between(-101, -1),
                       "It neither buys from nor sells to someone whose standing is this or lower.", -80),
    }),
    "deaths": key(table("deaths", {
        "buried_after": key(DURATION, "A body that is still unburied after this long is buried where it lies.", "3d"),
        "mourned": key(DURATION, "How long a death counts toward self.bereaved.", "7d"),
        "successors": key(FLAG,
                          "If true, a newcomer takes over the home and work of a working adult who is buried.", False),
    }), "Settings for what happens after a death."),
}
