#include "common/worlds.hpp"
#include "support.hpp"

#include <filesystem>
#include <gmock/gmock.h>

namespace populace::testing {
namespace {

using ::testing::ContainsRegex;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

/// Lines to add to a clean world, with two things to put for their @.
struct Slip {
    const char* warning;
    const char* lines;
    const char* wrong;
    const char* near_miss;

    std::string world_with(const char* filling) const {
        std::string text = lines;
        return text.replace(text.find('@'), 1, filling) + R"(
            places.hut.position = [0.5, 1.5]
            places.inn.position = [4.5, 1.5]
            activities.idle.lasts = "1h"
            roles.any.speed = 1
            people.ann.role = "any"
            people.ann.home = "hut"
        )";
    }
};

// clang-format off
constexpr auto slips = std::to_array<Slip>({
    // Activities that nobody can choose.
    {R"(nobody has the activity "x")", "activities.x = {}\nroles.any.activities = @", "['idle']", "['idle', 'x']"},
    {R"(nobody has the activity "x")", "activities.x.for_orders = @\nroles.any.without = 'x'", "false", "true"},
    {R"("ann" cannot do "x" without a workplace)", "activities.x.at = 'work'\npeople.ann.@ = 'inn'", "start", "work"},
    {R"("bob" cannot do "x" without a home)", "activities.x.at = 'home'\npeople.bob.@ = 'inn'", "start", "home"},
    {R"("x" can never start for the role "any")", "activities.x.hours = '@'", "never", "sun 03:00-03:01"},
    {R"("x" can never start for the role "any")",
     "periods.shift = '09:00-17:00'\nactivities.x = { periods = 'shift', hours = '@-20:00' }", "17:00", "16:59"},
    {R"("x" can never start for the role "any")",
     "places.inn.open = '09:00-17:00'\nplaces.inn.kind = 'pub'\nactivities.x = { at = 'pub', hours = '@-20:00' }", "17:00", "16:59"},
    {R"(nobody can do "x": its "per_day" allows none)", "activities.x.per_day = [0, @]", "0", "1"},
    {R"(nobody can do "x": its "when" is never true)", "activities.x.when = 'world.hour > 20 @ world.hour < 6'", "and", "or"},
    {R"(nobody can do "x": its "when" is never true)", "needs.joy.start = 1\nactivities.x.when = 'needs.joy @ 1'", ">", ">="},
    {R"(nobody can do "x": its "when" is never true)",
     R"(activities.x.when = "world.weather == 'sun' and world.weather @ 'rain'")", "==", "!="},
    {R"(nobody can do "x": its "when" is never true)", "vars.on = true\nactivities.x.when = 'vars.on @ not vars.on'", "and", "or"},
    {R"(nobody can do "x": its "when" is never true)",
     "activities.x = {}\nroles.any.overrides.x.when = false\n@", "", "people.bob.overrides.x.when = true"},
    {R"(nobody can do "x": its "when" asks for a role, trait or tag)",
     "traits.bold = {}\nactivities.x.when = 'traits.bold'\npeople.bob.traits = @", "[]", "['bold']"},
    {R"(nobody can do "x": its "when" asks for a role, trait or tag)",
     "activities.x.when = 'tags.rich'\n@.tags = ['rich']", "places.inn", "roles.any"},
    {R"(nobody can do "x": its "when" asks for a role, trait or tag)",
     "roles.guard.activities = @\npeople.bob.role = 'guard'\nactivities.x.when = \"self.role == 'guard'\"", "['idle']", "['x']"},
    {R"(nobody can do "flinch": the "when" of its "reacts" is never true)",
     "stimuli.bang = {}\nactivities.flinch = { lasts = '1s play', reacts = { to = 'bang', when = 'world.light > @' } }", "1", "0.9"},
    {R"("x" never interrupts)", "needs.joy = {}\nactivities.x.interrupt.below.joy = @", "-1", "-0.99"},
    {R"("x" never interrupts)", "activities.x.interrupt.when = 'world.light > @'", "1", "0.9"},
    {R"("x" has deeds that need a partner)", "activities.x = { at = 'inn', stages = [@{ do = 'talk', bonds = 5 }] }", "", "{ pick = 'partner' }, "},
    {R"(the deeds of "x" never land)", "items.log = {}\nactivities.x = { lasts = '@', every = '3h', makes.log = 1 }", "89min", "90min"},
    {R"("ann" has no family for "x" to call)", "activities.x.forces = { do = 'idle', on = 'family' }\npeople.ann.@ = 'reed'", "name", "family"},
    {R"("x" goes by what people have seen)", "activities.x.stages = [{ go = 'unknown' }, { do = 'look', lasts = '1h' }]\nroles.any.explores = @", "false", "true"},

    // Places that will not have them.
    {R"(nobody can do "x": there is no place of kind "pub")", "kinds.pub = {}\nactivities.x.at = 'pub'\nplaces.inn.kind = '@'", "inn", "pub"},
    {R"(nobody can do "x": no place gives shelter)", "activities.x.at = 'shelter'\nplaces.inn.indoors = @", "false", "true"},
    {R"(nobody can do "x": each place of kind "pub" has slots = 0)",
     "activities.x.at = 'pub'\nplaces.inn.kind = 'pub'\nplaces.inn.slots = 0\nplaces.eel = { kind = 'pub', position = [9, 0], slots = @ }", "0", "1"},
    {R"(nobody can do "x": no place that it goes to has slots called "bar")",
     "activities.x = { at = 'inn', slot = 'bar' }\nplaces.@.slots.bar = 1", "hut", "inn"},
    {R"(nobody can do "x": none of their homes has slots called "bed")",
     "activities.x = { at = 'home', slot = 'bed' }\nplaces.@.slots.bed = 1", "inn", "hut"},
    {R"(nobody can do "x": none of their workplaces has slots)",
     "activities.x.at = 'work'\npeople.ann.work = 'inn'\nplaces.inn.slots = @", "0", "1"},
    {R"(is barred to them by its "owner" or "visitors")", "activities.x.at = 'inn'\nplaces.inn.visitors = @", "0", "1"},
    {R"(is barred to them by its "owner" or "visitors")",
     "activities.x.at = 'inn'\npeople.bob.without = 'x'\nplaces.inn.owner = '@'", "bob", "ann"},
    {R"(is barred to them by its "owner" or "visitors")", "activities.x.at = 'inn'\nplaces.inn.visitors = 0\npeople.ann.@ = 'inn'", "start", "work"},
    {R"(nobody can do "x": "inn" is closed whenever they could go)",
     "places.inn.kind = 'pub'\nplaces.inn.open = '09:00-17:00'\nactivities.x = { at = 'inn', hours = '@-20:00' }", "17:00", "12:00"},
    {R"(is closed whenever they could go)",
     "places.inn.open = '@'\nactivities.x.stages = [{ go = 'home' }, { go = 'inn' }, { do = 'sit', lasts = '1h' }]", "never", "09:00-17:00"},

    // People.
    {R"("bob" has nothing to do)", "roles.none.activities = @\npeople.bob.role = 'none'", "[]", "['idle']"},
    {R"("ann" die of old age before they start)", "roles.any.life = { span = '9d', age = '@' }", "9d", "8d"},
    {R"("ann" grow up into themselves)", "people.old.count = 0\npeople.ann.life = { grows_up = '9d', becomes = '@' }", "ann", "old"},
    {R"("ann" have "x" among their priorities but not their activities)",
     "activities.x.for_orders = true\nroles.any.chooser = 'priorities'\nroles.any.priorities = ['x']\nroles.any.activities = @", "['idle']", "['idle', 'x']"},
    {R"("ann" cannot keep "x" at 12:00-13:00, as its place is closed)",
     "activities.x.at = 'inn'\nroles.any.schedule.'12:00-13:00' = 'x'\nplaces.inn.open = '06:00-@'", "12:00", "12:30"},
    {R"("x" needs 2 people but has 1)", "activities.x = {}\nposts.x = { at = 'inn', staff = 'ann', count = @ }", "2", "1"},
    {R"("x" needs 2 people to hand over but has 1)",
     "activities.x = {}\nposts.x = { at = 'inn', staff = 'any', shifts = ['06:00', '18:00'] }\npeople.bob.count = @", "0", "1"},

    // Minimums that cannot fit.
    {R"("ann" must do "x" 3 times a day, but its hours hold only 2 of 2h)",
     "activities.x = { per_day = 3, lasts = '2h', hours = '08:00-@' }", "12:00", "12:01"},
    {R"("ann" must do "x" and "y" for at least 25h a day)",
     "activities.x = { per_day = 2, lasts = '8h' }\nactivities.y = { per_day = 1, lasts = '@' }", "9h", "7h"},
    {R"("ann" must do "x" and "y" each day, but their hours cannot hold them all)",
     "activities.x = { per_day = 1, lasts = '3h', hours = '08:00-10:00' }\nactivities.y = { per_day = 1, lasts = '@', hours = '08:00-10:00' }", "2h", "1h50min"},
    {R"("ann" must do "x" and "y" each day, but their hours cannot hold them all)",
     "activities.x = { per_day = 1, until = '@', hours = '08:00-09:00' }\nactivities.y = { per_day = 1, lasts = '30min', hours = '12:00-13:00' }", "17:00", "12:30"},
    {R"("ann" must do "x" 9 times a day)", "activities.x = { per_day = 9, lasts = '4h' }\nroles.any.chooser = '@'", "voters", "lowest_need"},
    {R"("ann" must do "x" 9 times a day)", "vars.keen = { start = false, for_game = true }\nactivities.x = { per_day = 9, lasts = '4h', when = @ }", "true", "'vars.keen'"},

    // Too few beds and seats.
    {R"("hut" is home to 3 people but has 2 slots)", "people.kin = { count = 2, home = 'hut' }\nplaces.hut.slots = @", "2", "3"},
    {R"(3 people depend on "x" at "hut", but with 2 slots and 8h a turn)",
     "needs.rest.drift = -0.05\npeople.kin = { count = 2, home = 'hut' }\nplaces.hut.slots.bed = @\n"
     "activities.x = { at = 'home', slot = 'bed', lasts = '8h', hours = '21:00-01:00', effects.rest = 0.2 }", "2", "3"},
    {R"(3 people depend on "x" at "hut", but with 1 slot and 8h a turn)",
     "people.kin = { count = 2, home = 'hut' }\nplaces.hut.slots.bed = 1\n"
     "activities.x = { at = 'home', slot = 'bed', lasts = '8h', per_day = 1, hours = '@' }", "21:00-01:00", "always"},
    {R"(3 people depend on "x" at "hut", but with 2 slots and 7h a turn)",
     "people.kin = { count = 2, home = 'hut' }\nplaces.hut.slots.bed = @\n"
     "activities.x = { at = 'home', slot = 'bed', until = '06:00', per_day = 1, hours = '21:00-23:00' }", "2", "3"},
    {R"(5 people depend on "x", but with 2 slots and 1h a turn)",
     "people.guests.count = @\nplaces.inn.slots = 2\nactivities.x = { at = 'inn', per_day = 1, hours = '12:00-14:00' }", "4", "3"},

    // Needs that nothing restores.
    {R"(the need "joy" falls for "ann", and nothing in the files restores it)", "needs.joy.drift = -0.1\nactivities.x.effects.joy = @", "0", "0.01"},
    {R"(the need "joy" falls for "ann")", "needs.joy = {}\nactivities.x.effects.joy = -1\nactivities.y.changes.joy = @", "-0.1", "0.1"},
    {R"(the need "joy" falls for "bob")", "needs.joy.drift = -0.1\nactivities.x.effects.joy = 1\npeople.bob.without = '@'", "x", "idle"},
    {R"(the need "joy" falls for "ann")", "needs.joy = { drift = -0.1, for_game = true }\ninfluences.sun.effects.joy = 'world.light @ 1'", "-", "*"},
    {R"(the need "joy" falls for "ann")", "needs.joy = { drift = -0.1, for_game = true }\ntraits.calm.scales.joy_drift = @\npeople.ann.traits = 'calm'", "0.5", "0"},
    {R"(the need "joy" falls for "ann")", "needs.joy = { drift = -0.1, for_game = true }\nrules.gift = { on = 'ann', every = '1d', changes.joy = @ }", "-1", "1"},
    {R"(the need "joy" falls for "ann")", "needs.joy.for_game = true\ntraits.glum = { grade = [0, 100], drains.joy = 0.1 }\npeople.ann.grades.glum = @", "1", "0"},

    // The ground.
    {R"("cellar" cannot be reached from most other places; join its lane)",
     "areas.below = {}\nplaces.cellar = { area = 'below', position = [0, 0] }\n@", "", "doors.hatch = { to = 'below', position = [1, 0] }"},
    {R"("isle" cannot be reached from most other places; join its lane)",
     "lanes.a.points = [[0, 0], [9, 0]]\nlanes.b.points = [[@, 0], [90, 0]]\nplaces.isle.position = [90, 1]", "9.1", "9"},
    {R"("isle" cannot be reached from most other places; open a way)",
     "map.rows = ['......#.', '......#.', '......#.']\nplaces.isle = { position = [7.5, 0.5], reachable = @ }", "true", "false"},
    {R"("isle" is off the grid)", "map.rows = ['.....', '.....']\nplaces.isle.position = [@, 1]", "5.1", "4.9"},
    {"bodies 1.2 m wide, which cannot get from", "map.rows = ['..#..', '.....', '..#..']\nplaces.isle.position = [4, 1]\nroles.any.radius = @", "0.6", "0.45"},
    {"since the links between are one-way", "lanes = { a.points = [[0, 0], [1, 0]], b.points = [[4, 0], [5, 0]] }\nlinks.x = { from = [1, 0], to = [4, 0], one_way = @ }", "true", "false"},
    {R"(the link "x" is over 3 m from the ground)", "tiles.t = { vertices = [[0, 0], [9, 0], [0, 9]], polygons = [[0, 1, 2]] }\nlinks.x = { from = [1, 1], to = [2, 2, @] }", "4", "1"},
    {"where it stops nobody", "tiles.t = { vertices = [[0, 0, 9], [9, 0, 9], [0, 9, 9]], polygons = [[0, 1, 2]] }\nsolids.x = { bounds = [1, 4, 2, 5], z = @ }", "0", "9"},
    {"nothing in this grid blocks", "map.rows = ['..@..', '.....', '.....']", "X", "#"},
    {R"(the footprint of "barn" blocks nothing)", "kinds.barn.footprint = [1, 1]\n@", "", "map.rows = ['.....', '.....']"},
    {R"(the light "x" stops nobody)", "lanes.a.points = [[0, 0], [5, 0], [9, 0]]\nlights.x.position = [@, 0]", "7", "5"},

    // Walks that are too long.
    {R"(the walk to work takes "ann" about 2h30min each way, as it is 900 m and clock.scale is 10)",
     "places.pit.position = [900.5, 1.5]\npeople.ann.work = 'pit'\nactivities.x.at = 'work'\nactivities.y.at = 'home'\nclock.scale = @", "10", "7"},
    {R"(the walk to work takes "ann" about 2h30min each way)",
     "lanes.a.points = [[0.5, 1.5], [0.5, 401.5], [100.5, 401.5], [100.5, 1.5]]\nplaces.pit.position = [100.5, 1.5]\n"
     "people.ann.work = 'pit'\nactivities.x.at = 'work'\nactivities.y.at = 'home'\n@", "", "lanes.b.points = [[0.5, 1.5], [100.5, 1.5]]"},
    {R"(nobody can do "x": its place is beyond everyone's "max_walk", which for "ann" comes to 180 m)",
     "places.pit.position = [200, 0]\nactivities.x.at = 'pit'\nroles.any.max_walk = '@'", "30min", "34min"},
    {R"(nobody can do "x": its place is beyond everyone's "max_walk")",
     "places.pit.position = [200, 0]\nactivities.x.at = 'pit'\nroles.any.max_walk = '30min'\n"
     "places.well.position = [@, 0]\nactivities.y.at = 'well'", "-100", "100"},

    // Items that nobody makes.
    {R"("x" needs "log", which nobody has or makes)", "items = { log = {}, bark = {} }\nactivities.x.uses.log = 1\nactivities.y.makes.@ = 1", "bark", "log"},
    {R"("x" needs "log", which nobody has or makes)", "items.log = {}\nactivities.x = { at = 'inn', takes.log = 1 }\nplaces.inn.@.log = 0", "room", "items"},
    {R"("x" needs "coin", which nobody has or makes)",
     "items = { coin.money = true, ale.price = 1 }\nplaces.inn.items.ale = 9\nactivities.x = { at = 'inn', buys.ale = 1 }\n@", "", "people.ann.items.coin = 3"},
    {R"("x" needs "egg", which nobody has and which cannot be made from what there is)",
     "items = { egg = {}, hen = {} }\nactivities.x = { uses.egg = 1, makes.hen = 1 }\nactivities.y = { uses.hen = 1, makes.egg = 1 }\n@", "", "people.ann.items.hen = 1"},
    {R"(nobody can do "x": it uses 3 of "log" and they have room for 2)",
     "items.log = {}\nactivities.x.uses.log = 3\nactivities.y.makes.log = 1\nroles.any.room.log = @", "2", "3"},

    // Rules that can never fire.
    {R"(the rule "x" can never fire: its "hours" never come)", "rules.x.hours = '@'", "never", "12:00-13:00"},
    {R"(the rule "x" can never fire: its "hours" never come)", "clock.start = 'day 4 06:00'\nrules.x.hours = 'day @ 12:01-12:02'", "3", "4"},
    {R"(the rule "x" can never fire: its "chance" is 0)", "rules.x = { every = '10min', chance = @ }", "0", "0.1"},
    {R"(the rule "x" can never fire: its "when" is never true)", "rules.x.when = 'world.hour > 9 and world.hour < @'", "9", "10"},
    {R"(the rule "x" can never fire: no need falls under -1)", "needs.joy.start = -1\nrules.x.below.joy = @", "-1", "-0.99"},
    {R"(the rule "x" can never fire: there is no place of kind "pub")", "kinds.pub = {}\nrules.x.at = 'pub'\nplaces.inn.kind = '@'", "inn", "pub"},
    {R"(the rule "x" can never fire: no entry of [people] is among its "on")", "roles.guard = {}\nrules.x.on = '@'", "guard", "any"},
    {R"(the rule "x" can never fire: its "when" asks for a role, trait or tag)",
     "traits.bold = {}\npeople.bob.traits = 'bold'\nrules.x = { on = '@', when = 'traits.bold' }", "ann", "bob"},
    {R"(nobody comes to be cast in "inn")", "scenes.inn.parts.guest = {}\nactivities.x.at = '@'", "hut", "inn"},
    {R"(the rule "nod" of "inn" can never fire: its "chance" is 0)",
     "activities.x.at = 'inn'\nscenes.inn = { parts.guest = {}, rules.nod.chance = @ }", "0", "0.01"},
    {R"(the rule "nod" of "inn" can never fire: its "when" is never true)",
     "activities.x.at = 'inn'\nscenes.inn = { parts.guest = {}, rules.nod.when = 'world.light < @' }", "0", "0.1"},
    {R"~(the rule "nod" of "inn" can never fire: nothing that can happen adds "served(?, ale)")~",
     "activities.x.at = 'inn'\nscenes.inn.parts.guest = {}\nscenes.inn.rules.nod.if = 'served(?me, ale)'\n"
     "scenes.inn.rules.pour = { lasts = '1s play', add = 'served(?me, @)' }", "wine", "ale"},
    {R"(the rule "nod" of "inn" can never fire: nothing that can happen adds "merry")",
     "activities.x.at = 'inn'\nscenes.inn = { parts.guest = {}, rules.nod = { if = 'merry', lasts = '1s play', add = 'merry' }@ }", "", ", tuples = 'merry'"},
    // Later stages that cannot work.
    {R"(stage 3 of "x" fails for "ann", as "inn" is closed whenever their schedule at 21:00-05:00 takes)",
     "activities.x.stages = [{ go = 'hut' }, { do = 'look', lasts = '15min' }, { go = 'inn' }]\n"
     "roles.any.activities = ['idle']\nroles.any.schedule = { '21:00-05:00' = 'x' }\nplaces.inn.open = '@-14:00'", "06:00", "21:00"},
    {R"("inn" is closed about 75% of the time that their schedule)",
     "activities.x.stages = [{ go = 'hut' }, { do = 'look', lasts = '15min' }, { go = 'inn' }]\n"
     "roles.any.activities = ['idle']\nroles.any.schedule = { '21:00-05:00' = 'x' }\nplaces.inn.open = '12:00-@'", "23:00", "03:00"},
    {R"("inn" is closed whenever their own choice)",
     "activities.x.stages = [{ go = 'hut' }, { do = 'look', lasts = '15min' }, { go = 'inn' }]\n"
     "activities.x.hours = '@-20:00'\nplaces.inn.open = '09:00-17:00'", "16:50", "09:00"},
    {R"("inn" is closed whenever the rule "muster")",
     "activities.x.stages = [{ go = 'hut' }, { do = 'look', lasts = '15min' }, { go = 'inn' }]\n"
     "roles.any.activities = ['idle']\nplaces.inn.open = '09:00-17:00'\nrules.muster = { hours = '@', forces = { do = 'x', on = 'ann' } }", "20:00-21:00", "10:00-11:00"},
    {R"("inn" is closed whenever the post "watch")",
     "activities.x.stages = [{ go = 'hut' }, { do = 'look', lasts = '15min' }, { go = 'inn' }]\n"
     "roles.any.activities = ['idle']\nplaces.inn.open = '09:00-17:00'\nposts.watch = { at = 'hut', do = 'x', staff = 'ann', hours = '@' }", "20:00-23:00", "10:00-13:00"},
    {R"(they have no workplace when the rule "muster")",
     "activities.x.stages = [{ go = 'hut' }, { do = 'look', lasts = '15min' }, { go = 'work' }]\n"
     "roles.any.activities = ['idle']\npeople.ann.@ = 'inn'\nrules.muster.forces = { do = 'x', on = 'ann' }", "start", "work"},
    {R"("vault" is behind a locked door whenever their schedule)",
     "activities.x.stages = [{ go = 'hut' }, { do = 'look', lasts = '15min' }, { go = 'vault' }]\n"
     "roles.any.activities = ['idle']\nroles.any.schedule = { '21:00-05:00' = 'x' }\nareas.cellar = {}\nplaces.vault = { position = [2, 0], area = 'cellar' }\n"
     "doors.hatch = { to = 'cellar', position = [5, 0], locked = '@' }", "20:00-07:00", "07:00-20:00"},
    {R"(no route leads from "hut" to "vault")",
     "activities.x.stages = [{ go = 'hut' }, { do = 'look', lasts = '15min' }, { go = '@' }]\n"
     "areas.cellar = {}\nplaces.vault = { position = [2, 0], area = 'cellar', reachable = false }\n", "vault", "inn"},
    {R"(nobody can do "x": each place of kind "inn" is barred to them)",
     "activities.x.stages = [{ go = 'hut' }, { do = 'look', lasts = '15min' }, { go = 'inn' }]\n"
     "roles.any.activities = ['idle']\nroles.any.schedule = { '21:00-05:00' = 'x' }\nplaces.inn.visitors = @", "0", "1"},
    // What nothing reads.
    {R"(nothing reads the variable "seen")", "vars.seen = false\nactivities.x = { set.seen = true@ }", "", ", when = 'not vars.seen'"},
    {R"(nothing reads the variable "seen")", "vars.seen = { start = false, for_game = @ }", "false", "true"},
    {R"(nothing reads the variable "seen")", "vars.seen = false\npeople.ann.user.meters = ['@']", "other", "seen"},
    {R"(nothing reads the variable "till")", "vars.till.of = 'place'\nactivities.x.when = '@'", "true", "places.inn.vars.till < 1"},
    {R"(nothing reads the trait "shy")", "traits.shy = {}\nactivities.x.vote = '@'", "1", "traits.shy"},
    {R"(nothing reads the trait "owl")", "traits.owl = {@}", "", "shift = '6h'"},
    {R"(nothing reads the trait "keen")", "traits.keen = { grade = [0, 100]@ }", "", ", sight = 1"},
    {R"(nothing reads the need "joy")", "needs.joy = {}\nactivities.x = {@}", "", "effects.joy = 1"},
    {R"(nothing reads the need "joy")", "needs.joy = {}\nrules.glum = { on = 'ann'@ }", "", ", below.joy = 0"},
});
// clang-format on

TEST(Check, GivesEachWarningAloneWithItsPlaceAndNoneForANearMiss) {
    for (const Slip& slip : slips) {
        SCOPED_TRACE(slip.lines);
        EXPECT_THAT(
            complaints(slip.world_with(slip.wrong)),
            ::testing::AllOf(ContainsRegex("^world.toml:[0-9]+:[0-9]+: warning: [^\n]*$"), HasSubstr(slip.warning)));
        EXPECT_EQ(complaints(slip.world_with(slip.near_miss)), "");
    }
}

TEST(Check, SaysNeverOnlyOfWhatARunNeverShows) {
    const auto happens = [](const std::string& text) {
        Town town(text);
        town.run_for(3 * day);
        return std::ranges::any_of(town.log, [](const Happening& event) {
            return event.kind == POPULACE_STORY ? event.name == "x"
                                                : event.activity == "x" && event.kind == POPULACE_ACTIVITY_ENDED &&
                                                      event.outcome == POPULACE_DONE;
        });
    };
    int tried = 0;
    for (const Slip& slip : slips) {
        const std::string_view warning = slip.warning;
        if (warning.starts_with(R"(nobody can do "x")") || warning.starts_with(R"(the rule "x")") ||
            warning.starts_with("is ")) {
            EXPECT_FALSE(happens(slip.world_with(slip.wrong))) << slip.lines;
            EXPECT_TRUE(happens(slip.world_with(slip.near_miss))) << slip.lines;
            ++tried;
        }
    }
    EXPECT_GE(tried, 30);
}

TEST(Check, FindsNothingInTheExamplesOfTheManual) {
    for (const auto& page : std::filesystem::directory_iterator(POPULACE_SOURCE "/docs")) {
        const std::string name = "docs/" + page.path().filename().string();
        for (const tools::Setup& example : examples_in(page.is_directory() ? "" : source_file(name))) {
            EXPECT_THAT(tools::Simulation(example).warnings(), IsEmpty()) << name;
        }
    }
}

TEST(Check, FindsNothingInASaveAfterBirthsAndDeaths) {
    tools::Setup setup{tools::built_in_world("frontier")};
    const tools::Simulation lived(setup);
    tools::require(populace_skip_to(lived.world(), 45 * day));
    setup.save = {"late.save", lived.save()};
    EXPECT_THAT(tools::Simulation(setup).warnings(), IsEmpty());
    setup.settings = {"activities.lurk.when=false"};
    EXPECT_THAT(tools::Simulation(setup).warnings(), ElementsAre(HasSubstr(R"(nobody can do "lurk")")));
}

TEST(Check, CountsNoBedForTheDeadOfASave) {
    tools::Setup setup = from_text(R"(
        places.hut = { position = [0, 0], slots = { any = 2, bed = 2 } }
        activities.sleep = { at = "home", slot = "bed", lasts = "8h", per_day = 1, hours = "21:00-01:00" }
        roles.any = {}
        people.kin = { count = 3, home = "hut" }
    )");
    Town town(setup);
    EXPECT_THAT(town.warnings(), ElementsAre(HasSubstr("home to 3"), HasSubstr("3 people depend")));
    town.script("0 kill person=1 cause=fever");
    town.run_for(minute);
    setup.save = {"late.save", town.save()};
    EXPECT_THAT(tools::Simulation(setup).warnings(), IsEmpty());
}

} // namespace
} // namespace populace::testing
