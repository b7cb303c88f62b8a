"""The keys for what people say, what they think of someone, and what follows a death."""

from values import (CONDITION, DURATION, FLAG, NAMES, PLAY_TIME, TEXT, Keys, between, either, key, named, section,
                    shared, table, whole, words)

LINE = shared("line", {
    "say": key(NAMES, "The text, or a list of wordings to draw from. It may have blanks, such as {partner}."),
    "when": key(CONDITION, "It may read partner. for the listener, and stimulus.", True),
    "who": key(NAMES, "Roles, families or entries of [people] who may say it."),
    "to": key(words("partner", "victim", "bystander"), "Who it is said to. By default their partner."),
    "about": key({**TEXT, "examples": ["kin", "friend", "enemy"]}, "A stimulus of which they have news, or a tie."),
    "reply": key(TEXT, "The topic on which the listener answers."),
    "again_after": key(DURATION, 'Before the same person says it again: "2h" in [lines], and elsewhere no time.'),
    "once": key(FLAG, "Each person says it once.", False),
    "mutter": key(FLAG, "It needs no listener.", False),
    "range": key(between(0.1, 200), "Metres at which it is heard. By default speech.earshot."),
    "priority": key(whole(-100, 100), "Added to how specific it is.", 0),
})

# What a stay or a scene's rule has someone say.
PROMPT = shared("prompt", {
    "say": key(either(NAMES, table("say", LINE)), "A line, a list to draw one from, or a table of a line's keys."),
    "topic": key(TEXT, "They say the most specific line of this topic that fits."),
})

SECTIONS: Keys = {
    "speech": key(table("speech", {
        "topic": key(TEXT, "For stages that have none."),
        "unless": key(CONDITION, "While it holds they neither listen nor speak on a topic.", False),
        "earshot": key(between(0.1, 200), "Metres.", 6),
        "every": key(PLAY_TIME, "Between one person's chances to speak.", "12s play"),
        "repeats_after": key(PLAY_TIME, "For this long nobody says again what anyone has said.", "90s play"),
    }), "When people speak."),
    "lines": section("line", "What people may say.", {
        "topic": key(TEXT, "A word of your own, by which stages and replies ask for it."),
        **LINE,
    }),
    "translations": key(named(TEXT), "{ ID = text }: other texts for lines."),
    "factions": section("faction", "Groups that hold an opinion of people, and set prices by it.", {
        "members": key(NAMES, 'Roles, families or entries of [people], or "everyone" for all who are in no other.'),
        "at": key(NAMES, "Places and kinds that trade on its behalf."),
        "toward": key(named(between(-100, 100)), "{ FACTION = standing } toward the members of each."),
        "fades": key(between(0, 10_000), "Points of someone's reputation that go each day.", 5),
        "prices": key(between(0, 3), "The share added to its prices at a standing of -100.", 1),
        "refuses": key(between(-101, -1), "At this standing or below it neither buys nor sells.", -80),
    }),
    "deaths": key(table("deaths", {
        "buried_after": key(DURATION, "A body that still lies by then is buried where it is.", "3d"),
        "mourned": key(DURATION, "How long a death counts toward self.bereaved.", "7d"),
        "successors": key(FLAG, "A newcomer takes over the work of an adult who is buried.", False),
    }), "What follows a death."),
}
