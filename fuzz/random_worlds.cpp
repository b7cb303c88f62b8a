#include "random_worlds.hpp"

#include <array>

namespace populace::testing {
namespace {

/// Each `<a|b>` stands for one of its parts, and `@` for any activity.
constexpr std::string_view pattern = R"(
clock = { scale = <3|10|7.3>, tick = "<1min|10min>" }
needs = { food = { start = [-0.5, 1], drift = -0.2 }, health.start = 1 }
items = { coin.money = true, ore.price = <0|2>, key = {} }
vars = { bell = false, count = 0, ill = { of = "person", start = false } }
areas.vault.z = -3
doors.hatch = { to = "vault", position = [5, 5], <key = "key"|locked = "10:00-15:00"|key = "smith"|locked = false> }

[places]
hut = { position = [0, 0], indoors = true, items = { ore = 5, key = 1 } }
mine = { <position = [60, 0]|bounds = [50, 0, 90, 30]>, items = { ore = 20, coin = 30 }, room.ore = <25|999>, slots = <2|[{ offset = [1, 1] }, { offset = [2, 1] }, {}]> }
inn = { bounds = [-40, 0, -30, 9], items.coin = 9, open = "<always|09:00-17:00|sunset-sunrise>", slots = { any = <2|9>, bar = <1|{ offset = [3, 0] }> } }
crypt = { area = "vault", position = [9, 9], items.ore = 50 }

[activities.dig]
at = "<mine|work|crypt>"
<lasts = "2h"|until = "sunset"|lasts = "0s"|lasts = "25min">
<every = "20min"|optional = true|vary = "0s">
<uses.ore = 1|buys.ore = 2|takes.key = 1|sells.ore = "all">
<makes.ore = 2|earns.coin = 1|loses.key = 1|gives.coin = 1>
stock = "<self|place|home|work>"
<priority = 1|duty = true|per_day = [1, 3]|forces = { do = "@", on = "family" }>

[activities.eat]
at = "<home|inn>"
lasts = "<30min|20s play>"
effects.food = 3
<uses.ore = 1|set.ill = "not vars.ill"|set.bell = "not vars.bell"|changes.food = 0.5>
priority = <0|1|2>
host = <false|false|true|"seen">
interrupt = { <below.food = 0|when = "vars.bell"|when = "vars.ill and world.light != 0"|when = "items.ore == 1"> }
<forces = { do = "@", on = "household" }|vote = 1|vote = 0>

[activities.deal]
priority = <0|1|3>
<interrupt = { when = "vars.count == 3" }|vote = 1|forces = { do = "@", on = "colleagues" }>
stages = [{ go = "<inn|mine|home>" }, { pick = "partner", wait = "20min", most = <2|4> }, { go = "partner" },
  <{ do = "a", lasts = "20min", buys.ore = 1, uses.ore = 1 }|{ contest = "b", lasts = "<0s|9min>", won.takes.coin = 2 }|{ do = "c", lasts = "1h", every = "9min", gives.ore = 1 }>,
  <{ do = "d", lasts = "5min" }|{ go = "home" }|{ do = "e", set.count = "(vars.count + 1) % 5" }>]

[activities.fight]
priority = <0|2>
stages = [{ go = "inn"<, slot = "bar"|> }, { contest = "f", lasts = "<0s|15min>", allies = "partner.family == self.family", foes = "<partner.role == 'smith'|false>", harm.food = 0.3, won = { takes.coin = 1, set.ill = false }, lost.loses.ore = 1 }, { go = "<mine|inn>" }, { do = "g", lasts = "10min", uses.coin = <0|1>, makes.ore = 1 }]

[activities.rest]
lasts = "40min"
host = <false|false|true|"seen">

[posts.bar]
at = "inn"
do = "@"
hours = "<always|08:00-20:00|dusk-dawn>"
shifts = <"12:00"|["00:00", "06:00", "12:00", "18:00"]|["12:00", "12:10"]>
count = <1|2>
staff = <"smith"|["ann", "miners"]>
rota = <true|false>
opens = <true|false>
overtime = "<0s|1h|9h>"
when = "<true|not vars.ill|needs.food != -1>"

[posts.pit]
at = "mine"
do = "@"
hours = "<07:00-12:00|never|sun>"

[rules]
chime = { every = "3h", chance = 0.5, set.bell = "not vars.bell" }
muster = { when = "world.hour == 15", forces = { do = "@", on = "miners" } }
faint = { below.food = -0.8, <changes.food = 0.5|set.ill = true|forces = { do = "@", on = "family" }> }
seam = { at = "mine", every = "5h", makes.ore = 3 }

[cues.sigh]

[roles]
all = { template = true, activities = ["dig", "eat", "deal", "fight", "rest"], items.coin = 9, chooser = "<voters|lowest_need|voters|lowest_need|host>" }
smith = { extends = "all", schedule = { "<09:00-13:00|sunrise|22:00-03:00>" = "@", "<11:00|12:00-12:05>" = "@" } }
miner = { extends = "all", appointments = { at = "<inn|crypt|mine>", <by = "12:00"|hours = "11:00-14:00"><, do = "@"|> } }

[people]
ann = { role = "miner", family = "x", home = "hut", work = "mine", overrides.eat.priority = <0|4>, shift = "<0s|12h>" }
miners = { role = "miner", count = 4, family = "y", home = "hut", work = "mine" }
smiths = { role = "smith", count = 4, family = "x", <home = "hut"|work = "inn"|start = "crypt">, overrides.deal.priority = <0|2> }
)";

constexpr std::string_view lively_pattern = R"toml(
items.ball = { in_hand = true, lies = "<2h|5min>", lands = "bounce" }
vars.mood = { of = "person", words = ["calm", "glad"] }
rules.perish = { below.food = -0.95, chance = 0.2, dies = "hunger" }
spawning = { cell = 40, view = 10 }
extras.crowd = { entry = "<miners|walkers>", per_tile = <0|4|4>, most = <3|6>, groups = [2, 2, 1] }
<|tiles.yard = { vertices = [[-50, -10], [0, -10], [100, -10, 2], [100, 40, 2], [0, 40], [-50, 40]], polygons = [[0, 1, 4, 5], [1, 2, 3, 4]] }
solids.rock.bounds = [20, -5, 30, 25]
terrains.climb = { cost = 2, key = "key" }
links.stile = { from = [19, 5], to = [31, 5], terrain = "climb" }|lanes.street.points = [[-40, 0], [0, 0], [20, 0], [60, 0]]
lights.crossing.position = [20, 0]|map = { cell = 10, origin = [-50, -10], rows = ["...............", "...............", ".......##......", "..............."] }>

[stimuli]
bounce = { range = 40, wears_off = 3, unless = "self.activity == 'fight'" }
shout = { sense = "<sight|hearing>", range = 60<|, remembered = "5d", opinion = -30> }
theft = { range = 30, wanted = "3h", standing = -30<|, remembered = "2d"|, remembered = "2d", secret = true> }
cry = { range = 60, accuses = "theft" }
nearby.approach = true
corpse = { corpse = true, sense = "hearing" }

[factions.rogues]
members = "rogue"
at = "stall"

[deaths]
buried_after = "<1h|3d>"
successors = <true|false>

[speech]
topic = "chat"

[lines]
hello = { topic = "chat", say = ["Hello, {partner}.", "Off to {place}."], reply = "chat", again_after = "10min" }
rumour = { topic = "chat", <once = true|about = "friend">, say = "Have you heard?" }

[places]
stall = { position = [12, 2], slots = { any = [{ offset = [-0.6, -1.5], facing = 90 }, { offset = [0.6, -1.5] }, {}], cups = { offset = [0, 0], anchor = "table" } } }
pump = { position = [30, 2], slots = <3|[{ offset = [0, -0.8], facing = 90 }]> }
shed = { kind = "shed", position = [-10, 12] }

[kinds.shed]
residents = 4
<built = 0|built = 1|>

[objects.pump]
offers = "wash"
chance = <0.5|1>
filled = 0.5

[activities]
wash = { lasts = "8s play", exit = "dry" }
trick = { at = "stall", slot = "cups", lasts = "2h" }
wager = { at = "stall", lasts = "<10min|1h>", set.mood = "glad" }
throw = { when = "items.ball != 0", lasts = "1s play", throws = "held", distance = 9 }
retrieve = { reacts.to = "bounce", priority = 1, stages = [{ fetch = "ball", pace = 2 }, { go = "back" }] }
startle = { reacts.to = "shout", priority = <1|2>, stages = [{ go = "<stimulus|source|away>" }, { do = "stare", lasts = "3s play", faces = "source" }, { go = "back" }] }
visit = <{ lasts = "5min" }|{ with = "true", lasts = "10min", bonds = 10, tells.news = 1 }>
filch = { <for_players = true|per_day = [0, 2]>, with = "true", lasts = "1min", takes.ore = 1, emits = "theft" }
denounce = { reacts.to = ["theft", "nearby"], lasts = "1s play", emits = "cry", topic = "chat" }
seize = { reacts = { to = "cry", when = "partner.wanted" }, priority = 2, stages = [{ go = "source", pace = 3, lasts = "20s play" }, { do = "hold", lasts = "3s play", detains = true, restores = true, jails = { at = "pump", lasts = "20min" } }] }
accost = { among = "players", per_day = [0, 2], interrupt.when = "true", stages = [{ pick = "partner" }, { do = "beg", lasts = "9s play" }] }
bury = { among = "dead", interrupt.when = "world.unburied != 0", stages = [{ do = "lift", lasts = "1min", carries = true }, { go = "pump" }, { do = "dig", lasts = "9min", buries = true }] }
roam = <{ at = "mine", lasts = "5min" }|{ stages = [{ go = "unknown" }, { do = "look", lasts = "2min" }] }>
settle = <{ at = "shed", lasts = "10min" }|{ at = "home", lasts = "10min", per_day = 1, bears = "young" }>

[scenes.stall]
parts.trickster = { count = [1, 1], doing = "trick" }
parts.punter = { count = 3, doing = "wager", needs = "trickster", group = <true|false> }
rules.shuffle = { part = "trickster", if = "not shuffled", lasts = "3s play", add = "shuffled"<|, makes.ore = 1> }
rules.guess = { part = "punter", if = ["shuffled", "trickster(?him)"], with = "?him", lasts = "2s play", priority = 1, during = "guessing(?me)", remove = "shuffled", add = "guessed(?me, ?him)" }
rules.watch = { part = "punter", if = "trickster(?him)", with = "?him" }

[roles]
walker.activities = []
rogue = { activities = ["trick", "wager", "throw", "retrieve", "startle", "visit", "roam", "settle", "filch", "denounce", "seize", "accost", "bury", "eat"], items = { ball = 1, ore = 9 }, <chooser = "voters"|chooser = "planner", wants.items.ore = 1|explores = true, life = { span = ["5h", "3d"] }> }

[people]
walkers = { role = "walker", count = 0 }
rogues = { role = "rogue", count = 5, home = "shed", start = "stall" }
young = { role = "rogue", count = 0 }
)toml";

/// Reads up to the end of the present part.
std::string draw_from(std::string_view& text, Random& random) {
    constexpr std::array activities{"dig", "eat", "deal", "fight", "rest"};
    std::string result;
    while (!text.empty() && text.front() != '|' && text.front() != '>') {
        const char next = text.front();
        text.remove_prefix(1);
        std::vector<std::string> parts;
        for (bool more = next == '<'; more; text.remove_prefix(1)) {
            parts.push_back(draw_from(text, random));
            more = text.front() == '|';
        }
        if (!parts.empty()) {
            result += parts[random.below(parts.size())];
        } else {
            result += next == '@' ? activities.at(random.below(activities.size())) : std::string(1, next);
        }
    }
    return result;
}

} // namespace

std::string draw_world(Random& random) {
    std::string_view rest = pattern;
    return draw_from(rest, random);
}

std::vector<tools::File> draw_lively_world(Random& random) {
    std::string_view rest = lively_pattern;
    return {{"world.toml", draw_world(random)}, {"lively.toml", draw_from(rest, random)}};
}

} // namespace populace::testing
