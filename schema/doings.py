"""The keys for what is done: activities, their stages and deeds, posts, rules, objects, scenes and stimuli."""

from players import PROMPT
from values import (AMOUNT, BILLION, CHANGES, CONDITION, DURATION, FLAG, GOODS, HOURS, ITEM_COUNT, LEVEL, METRES,
                    MILLION, NAMES, PLAY_TIME, POSITION, PRIORITY, RATES, SENSED, SHARE, TEXT, TIMES, VALUE, WEIGHT,
                    Keys, amount, between, either, interval, key, list_of, named, one_or_more, or_expression, section,
                    shared, table, whole, words)

DEEDS = shared("deeds", {
    "stock": key(words("self", "place", "home", "work"),
                 "Whose goods and money the deeds use in place of the person's own."),
    "takes": key(GOODS,
                 'Takes up to this many of each item from the place: { ITEM = amount }. The amount may be "all".'),
    "sells": key(GOODS, 'Sells up to this many of each item to the place: { ITEM = amount }. The amount may be "all".'),
    "buys": key(GOODS, 'Buys up to this many of each item from the place: { ITEM = amount }. The amount may be "all".'),
    "gives": key(GOODS, 'Gives up to this many of each item to the place: { ITEM = amount }. The amount may be "all".'),
    "uses": key(named(ITEM_COUNT), "Needs exactly this many of each item, and uses them up: { ITEM = count }."),
    "makes": key(GOODS,
                 "Makes items, into their workplace if they are in it, or else their pockets: { ITEM = amount }."),
    "drops": key(either(GOODS, words("held")),
                 'Leaves items on the ground: { ITEM = amount }, or "held" for what is in their hand.'),
    "throws": key(either(GOODS, words("held")),
                  'Throws items ahead: { ITEM = amount }, or "held" for what is in their hand.'),
    "distance": key(amount(0, 1000), "How far a throw goes, in metres.", 6),
    "loses": key(GOODS, 'Destroys up to this many of each item: { ITEM = amount }. The amount may be "all".'),
    "earns": key(GOODS, "Pays them a wage from their workplace, or without one from the place: { ITEM = amount }."),
    "changes": key(CHANGES, "Adds to their needs in one step, at the end: { NEED = amount }."),
    "set": key(named(or_expression(VALUE)), "Sets variables at the end: { VARIABLE = value }."),
    "raise": key(TEXT, "Raises a story event of this name, for the game to act on."),
    "emits": key(TEXT, "Raises this stimulus where they are."),
    "dies": key(TEXT, "The person dies, with this word as the cause."),
    "builds": key(amount(-1, 1), "Adds this much to the place's `built`, which is 1 when it is finished."),
    "trains": key(NAMES, "The skills that grow, each by its `gain`."),
    "bonds": key(amount(-200, 200), "Adds this to their opinion of the partner."),
    "impresses": key(amount(-200, 200), "Adds this to the partner's opinion of them."),
    "tells": key(table("tells", {
        "places": key(whole(0, 1000), "How many places they pass on.", 0),
        "news": key(whole(0, 1000), "How many pieces of news they pass on.", 0),
    }), "Passes on places and news that the partner does not know."),
    "settles": key(TEXT, "Names a stimulus. They have acted on that news about the partner, and forget it."),
    "weds": key(FLAG, "If true, marries them to the partner.", False),
    "claims": key(words("home", "village"),
                  "Makes the place their home, with them as its householder, or moves them to its village. With "
                  "`stakes`, it is the new place that they claim."),
    "bears": key(TEXT,
                 "Names an entry of [people]. A new person of that entry is born in their home, or in the place "
                 "that a rule is for."),
    "stakes": key(NAMES, "Entries of [sites]. Adds a place of the first of these kinds that is wanted and has a site."),
    "clears": key(FLAG, "If true, removes the place from the map.", False),
    "spreads": key(named(amount(0, 1)),
                   "Gives the place's value of a variable to each neighbour, by chance: { VARIABLE = odds }."),
    "bargains": key(table("bargains", {
        "for": key(GOODS, "What they may ask the partner for, and the most of each: { ITEM = amount }. Required."),
        "with": key(NAMES, "The items that they may pay with, the likeliest first. Required."),
    }), "Makes the partner an offer, which is accepted, countered or refused."),
    "standing": key(named(amount(-200, 200)), "Adds to their reputation with each faction: { FACTION = change }."),
    "restores": key(FLAG, "If true, the partner gives back what they took in a crime.", False),
    "fines": key(amount(0, BILLION), "Fines the partner this much money. The partner must be wanted for a crime."),
    "jails": key(table("jails", {
        "at": key(TEXT, "The place where the sentence is served."),
        "lasts": key(or_expression(DURATION),
                     "The length of the sentence. With 0 the partner goes free."),
    }), "Keeps the partner at a place. The partner must be wanted for a crime."),
    "carries": key(FLAG, "If true, they pick up the dead partner's body.", False),
    "buries": key(FLAG, "If true, they bury the dead partner where they stand.", False),
})

# Rules and goals have nobody to do these to.
LONE_DEEDS = {**DEEDS, **shared("lone_deeds", {
    name: key({"not": {}}, "This deed needs a partner, so it belongs in an activity or a scene.")
    for name in ("restores", "fines", "jails", "carries", "buries", "bargains")
})}

STAY = shared("stay", {
    "lasts": key(or_expression(DURATION),
                 'How long the stay lasts. The default is "1h" for an activity without `stages`.'),
    "vary": key(DURATION, "The stay is longer or shorter at random by up to this much.", "0s"),
    "until": key(TIMES, "A time of day, or several, at which the stay ends."),
    "usually": key(DURATION,
                   'How long choosers expect the stay to be. The default is `lasts`, or "1h" if that is not a '
                   "fixed duration."),
    "effects": key(RATES, "How fast needs change during the stay: { NEED = rate per game hour }."),
    "every": key(DURATION, "Repeats the deeds at this interval throughout the stay, instead of doing them once."),
    "optional": key(FLAG,
                    "If true, the stay goes on even when its deeds cannot begin. The default is false, or true "
                    "with `every`."),
    "host": key(either(FLAG, words("seen", "always")),
                'Hands the stay to the game to play out: always, or with "seen" only while they have a body.', False),
    "unanswered": key(words("done", "failed"),
                      "How a stay with `host` ends if the game does not answer in time.", "done"),
    "faces": key(either(TEXT, POSITION),
                 'What they turn toward: "place", "stimulus", "source", a point, a place, or the look of some '
                 "scenery."),
    "moves": key(DURATION, "About how often someone with a body strolls to another spot in the place."),
    "furniture": key(NAMES,
                     "The furniture that they use in a building: the first of these that is free, or with "
                     "`moves` any."),
    "animation": key(TEXT, "The animation for the game to play. The default is the stage's name."),
    "holds": key(TEXT, "A word for something that the game should show in their hand."),
    "exit": key(either(TEXT, table("exit", {
        "do": key(TEXT, "The name of the animation."),
        "lasts": key(PLAY_TIME, "How long they stand still for it.", "1s play"),
    })), "The animation to play when they are torn away from the stay."),
    "slot": key(TEXT, "The name of the place's slots to use. The default is an ordinary slot."),
    "even_if_shut": key(FLAG, "If true, they go there outside its opening hours too, as a patrol does.", False),
    "pace": key(between(0.1, 10), "Multiplies their speed on the walk.", 1),
    "detains": key(FLAG, "If true, the partner stops and pays attention for as long as the stay lasts.", False),
})

OUTCOME = table("outcome", DEEDS)
STAGE = table("stage", {
    "go": key({**NAMES, "examples": ["home", "work", "shelter", "partner", "unknown", "stimulus", "source", "away",
                                     "back", "minder", "child", "childs_school", "kin", "friends"]},
              'Makes it a walk to a place, a kind of place, or a special destination such as "home". Of a list of '
              "places, they go to the first that will have them."),
    "do": key(TEXT, "Makes it a stay, and gives the stage its name."),
    "contest": key(TEXT, "Makes it a stay that ends in a win or a loss, and gives the stage its name."),
    "pick": key(words("partner"), "Makes it a stage that finds company at this place."),
    "follow": key(words("source"), "In a reaction, makes it a stage that follows whoever caused the stimulus."),
    "fetch": key(NAMES,
                 'Makes it a walk to pick up one of these items from the ground. "anything" is any in_hand item.'),
    "wait": key(DURATION, "How long a `pick` waits for company before it fails.", "45min"),
    "most": key(whole(2, 16), "The most people that a `pick` gathers.", 3),
    "with": key(CONDITION, "A condition on whom a `pick` accepts. It may read `partner.`", True),
    "within": key(SENSED,
                  "In metres, how near they come to a stimulus or its source (1.5 by default), or how far they "
                  "go to fetch."),
    "scatter": key(SENSED, "They go to a random point up to this many metres from the stimulus.", 0),
    "searches": key(PLAY_TIME,
                    'How long a chaser looks about after losing sight of the other. With "0s" they '
                    "never lose track.", "8s play"),
    "strength": key(amount(0, MILLION), "The strength of each person in a contest.", 1),
    "against": key(amount(0, MILLION),
                   "The strength of an opponent who is not a person. The default is 1, or 0 with `foes` or a partner."),
    "allies": key(CONDITION,
                  "A condition on partner. that picks who at the place is on their side in a contest.", False),
    "foes": key(CONDITION, "A condition on partner. that picks who at the place is against them in a contest.", False),
    "harm": key(CHANGES, "What each person on the losing side of a contest loses: { NEED = amount }."),
    "won": key(OUTCOME, "The deeds for the winners of a contest."),
    "lost": key(OUTCOME, "The deeds for the losers of a contest."),
    **STAY,
    **PROMPT,
    **DEEDS,
    "distance": key(amount(0, 10_000),
                    'In metres, how far a throw goes (6 by default, 1000 at most), or `go = "away"` (15 by default), '
                    'or how far from home `go = "unknown"` explores (0 by default).'),
})

BELOW = key(named(LEVEL), "One of these needs must also be below its level: { NEED = level }.")
FORCES = key(table("forces", {
    "do": key(TEXT, "The activity that the others are called to. Required."),
    "on": key({**NAMES, "examples": ["family", "household", "colleagues", "everyone"]},
              'Who is called: "family", "household", "colleagues", "everyone", or people, roles and families. '
              "Required."),
    "with": key(CONDITION, "A condition on partner. that each person must meet to be called.", True),
}), "Calls other people to an activity, as this activity begins or this rule fires.")

# All that an override may change.
ACTIVITY: Keys = {**shared("activity", {
    "at": key({**NAMES, "examples": ["home", "work", "shelter"]},
              'Where it is done: "home", "work", "shelter", a kind of place or a place. Of a list, they go to '
              "the first that will have them. The default is where they are."),
    "stages": key(one_or_more(STAGE),
                  "The activity's steps, in order. They replace `lasts`, `vary`, `until` and deeds on the "
                  "activity itself."),
    "hours": key(HOURS, "The hours in which it may start.", "always"),
    "periods": key(NAMES, 'The entries of [periods], or "free", in which it may start. The default is any.'),
    "when": key(CONDITION, "It may start or resume only if this holds.", True),
    "per_day": key(interval(whole(0, 250)),
                   "How many times a day it is done: [at least, at most], or one number for both. The default "
                   "is no limit."),
    "best": key(NAMES, "The times of day at which people most want to start it."),
    "spread": key(DURATION, "How long before a `best` time the activity is already favoured.", "1h"),
    "follows": key(NAMES, "Activities after which this one is favoured."),
    "vote": key(AMOUNT, "Added to its score when someone chooses what to do.", 0),
    "serves": key(FLAG,
                  "If true, doing it at their own workplace keeps that place open, if the place is `staffed`.", False),
    "for_orders": key(FLAG,
                      "If true, it is meant for the game's orders, and nobody has it unless their "
                      "`activities` list it.", False),
    "for_players": key(FLAG, "If true, it is an action for a player's button, and is never chosen.", False),
    "duty": key(FLAG,
                "If true, it ends when its period does, and the lowest_need chooser does it before "
                "anything else.", False),
    "threshold": key(LEVEL,
                     "Under lowest_need, a duty stops when a need that it does not raise falls below this. The "
                     "default is the role's."),
    "priority": key(PRIORITY,
                    "Its rank against other activities. An interrupt breaks in only with at least this priority.", 0),
    "interrupt": key(table("interrupt", {
        "when": key(CONDITION, "The condition that sets the interrupt off.", True),
        "below": BELOW,
        "only": key(FLAG, "If true, it starts only as an interrupt, and choosers never pick it.", False),
        "weight": key(WEIGHT, "Its odds in a draw among interrupts of the same priority that hold at once."),
        "again_after": key(DURATION, "The pause before it may interrupt the same person again.", "10min"),
    }), "Lets it break into other activities when a condition holds."),
    "reacts": key(table("reacts", {
        "to": key(NAMES, "The stimulus, or list of stimuli, that it reacts to. Required."),
        "when": key(CONDITION,
                    "They react only if this holds. It may read stimulus., and partner. for whoever caused it.", True),
        "weight": key(WEIGHT, "Its odds in a draw among reactions of the same priority."),
        "cuts_in": key(FLAG, "If true, it may take over from a reaction of the same priority.", False),
        "abandons": key(FLAG, "If true, they do not go back to what they were doing.", False),
    }), "Makes it a reaction to a stimulus."),
    "glances": key(FLAG,
                   "If true, they only turn to look, unless a reaction has a higher priority. The default is "
                   "true at a post."),
    "forces": FORCES,
    "household_joins": key(NAMES,
                           "As its last stage begins, each of the household who is at home starts the first of "
                           "these activities that they have."),
    "one_per_household": key(DURATION,
                             "Once someone starts it, the rest of their household do not choose it for "
                             "this long.", "0s"),
    "with": key(CONDITION, "Used instead of `at`: they go to someone whom they know and who meets this condition."),
    "among": key({**NAMES, "examples": ["players", "dead"]},
                 'Used instead of `at`: they go to one of these people, roles or families, or "players" or '
                 '"dead", known or not.'),
    "within": key(METRES,
                  "How far away that person may be, in metres. The default is 100, or 3 for a player's button."),
    "stops_at": key(between(0, 1000), "If over 0, the walk to that person ends this many metres short of them.", 0),
    "may_lose": key(FLAG, "If true, a lost contest or chase ends the activity as done, and not as failed.", False),
    "prefer": key(AMOUNT,
                  "A score for each person or place that they know. They go to the highest, instead of the nearest."),
}), **STAY, **PROMPT, **DEEDS}

SECTIONS: Keys = {
    "activities": section("activity", "The things that people can do.", {
        "category": key(TEXT,
                        'A name such as "work", by which logs and reports group activities. It changes no behaviour.'),
        **ACTIVITY,
    }),
    "posts": section("post", "Jobs at a place that are kept manned, such as a guard at a gate.", {
        "at": key(TEXT, "The place of the post, or a kind to have the post at each place of that kind. Required."),
        "do": key(TEXT, "The activity that staff do there. The default is the activity with the post's name."),
        "slot": key(TEXT, "The name of the slots that staff take. The default is the post's name."),
        "priority": key(PRIORITY, "The priority of the work. The default is the activity's."),
        "hours": key(HOURS, "The hours in which the post is manned.", "always"),
        "shifts": key(TIMES, "The times at which one shift hands over to the next."),
        "count": key(whole(1, 64), "How many people are on duty at once.", 1),
        "staff": key(NAMES, "The people, roles and families to call, in order. The default is those who work there."),
        "rota": key(FLAG, "If true, each shift starts further down the list of staff.", False),
        "when": key(CONDITION, "Someone is fit for the post only while this holds.", True),
        "overtime": key(DURATION, "How long past a handover someone stays if nobody relieves them.", "1h"),
        "opens": key(FLAG, "If true, the place is open only while this post is manned.", False),
    }),
    "rules": section("rule", "Triggers, which do their deeds when a condition comes true.", {
        "when": key(CONDITION, "The condition. The rule fires each time that it comes true.", True),
        "below": BELOW,
        "hours": key(HOURS, "The rule holds only within these hours.", "always"),
        "on": key(NAMES, 'Runs the rule for each of these people, roles or families, or for "everyone".'),
        "at": key(TEXT, "Runs the rule for this place, or for each place of this kind."),
        "every": key(DURATION, "It fires again this often while the condition holds."),
        "chance": key(SHARE, "The odds that it fires, each time that it might.", 1),
        "again_after": key(DURATION, "After firing, the rule ignores its condition for this long.", "0s"),
        "once": key(FLAG, "If true, it fires only once for each person or place.", False),
        "forces": FORCES,
        **LONE_DEEDS,
    }),
    "cues": section("cue", "Signs of a mood for the game to show, such as a shiver. They change nothing.", {
        "when": key(CONDITION, "The cue shows only if this holds.", True),
        "every": key(DURATION, "Each person gets one chance to show the cue in each period of this length.", "30min"),
        "chance": key(SHARE, "The odds that the cue shows at each chance.", 1),
        "animation": key(TEXT, "The animation for the game to play. The default is the cue's name."),
        "say": key(NAMES, "A line to mutter, or a list of lines to draw from."),
    }),
    "goals": section("goal", "Goals that people may take up and work toward.", {
        "has": key(named(whole(1, BILLION)),
                   "The items that they must carry to reach the goal: { ITEM = count }. A goal needs `has` or "
                   "`reached`."),
        "reached": key(CONDITION, "A condition that must hold for the goal to be reached."),
        "wanted": key(CONDITION, "They take the goal up only if this holds.", True),
        "chance": key(SHARE, "The odds that they take the goal up.", 1),
        "lifelong": key(FLAG, "If true, its chance is drawn only once, and it is reached only once.", False),
        "worth": key(WEIGHT, "What the items in `has` are worth to the `priorities` and `planner` choosers.", 10),
        **LONE_DEEDS,
    }),
    "objects": section("object", "Smart objects: places that offer activities to passers-by.", {
        "at": key(TEXT, "The place, or kind of place, that makes the offers. The default is the object's name."),
        "offers": key(either(NAMES, named(between(0.001, MILLION))),
                      "The activities that it offers: one, a list, or { ACTIVITY = weight }. Required."),
        "users": key(NAMES, "The roles, families or entries of [people] who may use it.", "everyone"),
        "range": key(between(0.5, 50), "How near someone's route must pass, in metres.", 6),
        "chance": key(SHARE, "The odds that it draws in someone who passes while it has room.", 0.1),
        "every": key(PLAY_TIME,
                     "If given, `chance` applies to each period of this length that someone spends walking past."),
        "sought": key(FLAG,
                      "If true, its offers are among everyone's ordinary choices, so people also set out "
                      "for it.", False),
        "filled": key(SHARE, "The share of its places at which extras are found already busy.", 0.3),
    }),
    "scenes": section("scene", "Parts and rules for what people at a place do together.", {
        "at": key(TEXT, "The place, or kind of place, where it is played. The default is the scene's name."),
        "parts": key(named(table("part", {
            "count": key(interval(whole(0, 16)),
                         "How many people have the part: at most this many, or [at least, at most].", [0, 16]),
            "doing": key(NAMES, "Only people who are doing one of these activities get the part."),
            "who": key(NAMES, "Only these roles, families or entries of [people] get the part."),
            "when": key(CONDITION, "Only people for whom this holds get the part.", True),
            "needs": key(TEXT, "Another part that must be filled before anyone gets this one."),
            "group": key(FLAG,
                         "If true, people who share the part and a prop, such as a table, leave as a group.", False),
        })), "The parts that people may be given as they arrive. Required."),
        "rules": key(named(table("scene_rule", {
            "part": key(NAMES, "The parts that may take this action. The default is all of them."),
            "if": key(NAMES, "Patterns that must all match the scene's facts, such as \"not served(?guest)\"."),
            "when": key(CONDITION,
                        "A condition that must also hold. It may read partner., who is the person in `with`.", True),
            "priority": key(PRIORITY, "Of the rules that hold for someone, one with the highest priority is taken.", 0),
            "weight": key(between(0.001, MILLION), "Its odds in a draw among rules of the same priority.", 1),
            "chance": key(SHARE, "The odds that the rule is considered, each time.", 1),
            "lasts": key(PLAY_TIME, "How long the action lasts. Without this, it goes on while the rule holds."),
            "vary": key(PLAY_TIME, "The action is longer or shorter at random by up to this much."),
            "do": key(TEXT, "The gesture for the game to play. The default is the rule's name."),
            **PROMPT,
            "with": key(TEXT, "A ?variable or an anchor to face."),
            "go": key(TEXT, "A ?variable or an anchor to walk over to."),
            "during": key(NAMES, "Facts that hold while the action runs."),
            "remove": key(NAMES, "Facts that are removed as the action ends."),
            "add": key(NAMES, "Facts that are added as the action ends."),
            "leaves": key(FLAG, "If true, their stay at the place ends with this action.", False),
            **DEEDS,
        })), "The actions that people with a part may take."),
        "tuples": key(NAMES, "The facts that hold when the scene starts."),
        "every": key(PLAY_TIME, "How often someone with nothing to do looks at the rules.", "1s play"),
    }),
    "stimuli": section("stimulus", "Events that people may see, hear or feel, and react to.", {
        "sense": key(words("hearing", "sight", "touch"), "The sense by which people notice it.", "hearing"),
        "range": key(SENSED,
                     "How far it carries, in metres. The default is 10, or 0.5 for touch, or 3 for an `approach`."),
        "through_walls": key(SHARE, "The share of its range at which a sound is heard through a wall or floor.", 0.5),
        "source_seen": key(FLAG, "If true, it counts only for those who can see whoever caused it.", False),
        "noticed_by": key(NAMES, "The roles, families or entries of [people] who can notice it.", "everyone"),
        "unless": key(either(CONDITION, list_of(CONDITION)),
                      "A condition, or a list of them, under which someone ignores it."),
        "wears_off": key(whole(0, 250),
                         "Someone ignores it after reacting this many times. The default is never, or 1 for a "
                         "`trespass` or `corpse`."),
        "forgotten_after": key(PLAY_TIME,
                               "It works again once it has not come for this long. The default is 60 s, or 10 s "
                               "for a `trespass`."),
        "remembered": key(DURATION, "Those who sense it keep it as news about its source for this long."),
        "opinion": key(between(-200, 200), "How much that news changes their opinion of the source.", 0),
        "bump": key(FLAG, "If true, it is raised when someone whom the game moves walks into a body.", False),
        "approach": key(FLAG, "If true, it is sensed by anyone who has a player within its range.", False),
        "trespass": key(FLAG,
                        "If true, it is raised by a player who stands in a private place that is not theirs.", False),
        "corpse": key(FLAG, "If true, it is raised by a dead body that lies unburied.", False),
        "wanted": key(DURATION, "Makes it a crime: once it is witnessed, its source is wanted for this long."),
        "standing": key(between(-200, 200), "Added to the source's reputation with each faction that witnesses it."),
        "secret": key(either(FLAG, between(-100, 100)),
                      "Its news is told only to friends. A number sets the least opinion that they must have of "
                      "the listener."),
        "accuses": key(TEXT, "Makes it a cry about another stimulus, so that those who hear it react to the culprit."),
        "calls": key(named(whole(1, 64)),
                     "The extras who come to it from out of view: { KIND = count }, where KIND is an entry of "
                     "[extras]."),
    }),
}
