// No cap drops anything in silence: crowds, long queues and large tables are all got through.
#include "support.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <set>

namespace populace::testing {
namespace {

using tools::require;

/// Runs on to a time, and expects a world that was loaded from a save of this instant to end the same.
void run_beside_a_twin(Town& town, tools::Setup setup, double until) {
    setup.save = tools::File{"save", town.save()};
    Town twin(setup);
    town.run_to(until);
    twin.run_to(until);
    EXPECT_EQ(twin.hash(), town.hash());
}

/// The seconds between the first and the last event of some kind.
double spread_of(const std::vector<Happening>& events) {
    return events.empty() ? 0 : events.back().time - events.front().time;
}

constexpr const char* alarm_town = R"(
    places = { square.position = [0, 0], homes.position = [50, 0], farms.position = [300, 0] }
    activities.rest = { at = "home" }
    activities.muster = { at = "square", lasts = "30min" }
    rules.alarm = { hours = "07:00-08:00", once = true, forces = { do = "muster", on = ["folk", "peasants"] } }
    roles.r.activities = ["rest"]
    people.folk = { count = 1000, home = "homes" }
    people.peasants = { count = 10, home = "farms" }
)";

TEST(Caps, AnAlarmCallsEveryoneAndTheyArriveTogether) {
    for (const double instant : {0.0, 1.0, 3.0, 5.0}) {
        Town town(alarm_town);
        town.run_to(at(7) + instant);
        run_beside_a_twin(town, from_text(alarm_town), at(12));
        EXPECT_EQ(town.tally("muster").done, 1010U);
        EXPECT_LT(spread_of(town.all(POPULACE_TRIP_ENDED, "muster")), minute);
    }
}

TEST(Caps, WhoeverCallsALargeHouseholdWaitsForItAndManyCallersShareOneSummons) {
    const std::string barracks = R"(
        places = { hall.position = [80, 0], barracks.position = [0, 0] }
        activities.dine = { at = "hall", lasts = "1h", per_day = [0, 1], forces = { do = "dine", on = "household" } }
        activities.rest = { at = "home" }
        roles.soldier = { activities = ["rest", "dine"], overrides.dine.hours = "23:00-23:01" }
        roles.cook.activities = ["dine"]
        people.cooks = { role = "cook", count = 300, home = "barracks" }
        people.soldiers = { role = "soldier", count = 1500, home = "barracks" }
    )";
    Town town(barracks);
    town.run_for(2);
    run_beside_a_twin(town, from_text(barracks), at(9));
    EXPECT_EQ(town.tally("dine").done, 1800U);
    EXPECT_LT(spread_of(town.all(POPULACE_TRIP_ENDED, "dine")), minute);
}

constexpr const char* gatehouse = R"(
    vars.strike = false
    vars.fit = { of = "person", start = false }
    places = { gate.position = [0, 0], homes.position = [10, 0] }
    activities = { rest.at = "home", watch = {} }
    posts.watch = { at = "gate", count = 2, staff = ["idlers", "veterans"], when = "vars.fit and not vars.strike" }
    roles.r.activities = ["rest"]
    people.idlers = { count = 1000, home = "homes" }
    people.veterans = { count = 2, home = "homes", vars.fit = true }
)";

TEST(Caps, APostAsksAllItsStaff) {
    Town town(gatehouse);
    town.run_for(1);
    run_beside_a_twin(town, from_text(gatehouse), at(7));
    EXPECT_EQ(town.doing("veterans#1"), "watch");
    EXPECT_EQ(town.doing("veterans#2"), "watch");
    town.set("idlers#900", "fit", 1);
    town.run_for(10 * minute);
    EXPECT_EQ(town.doing("idlers#900"), "watch");
    EXPECT_EQ(town.doing("veterans#2"), "rest");
}

TEST(Caps, APostSeesWithinSecondsThatAVariableHasMadeSomeoneUnfit) {
    Town town(gatehouse);
    town.run_to(at(7) + minute);
    town.set("", "strike", 1);
    town.run_for(10);
    EXPECT_EQ(town.all(POPULACE_POST_LEFT).size(), 2U);
}

TEST(Caps, StaffWhoComeChangeAndGoAreListedAsALoadListsThem) {
    const std::string shops = R"(
        places.east = { kind = "shop", position = [20, 0] }
        places.west = { kind = "shop", position = [-20, 0] }
        places.hut.position = [0, 0]
        activities.rest.at = "home"
        activities.serve = {}
        activities.sup = { at = "home", hours = "19:00-20:00", per_day = 1, forces = { do = "sup", on = "household" } }
        posts.serve = { at = "shop", shifts = ["00:00", "06:00", "12:00", "18:00"], rota = true }
        roles.r.activities = ["rest", "sup"]
        people.clerks = { count = 6, home = "hut", work = "shop" }
        people.temps = { count = 0, home = "hut", work = "shop" }
    )";
    Town town(shops);
    town.script("0 add_person entry=temps work=east\n0 add_person entry=clerks work=west home=east\n"
                "0 remove_person person=clerks#2\n0 change_person person=clerks#1 entry=temps work=west home=east\n"
                "0 remove_person person=temps#1\n0 add_person entry=temps work=east");
    run_beside_a_twin(town, from_text(shops), 3 * day);
    std::set<std::uint64_t> served;
    for (const Happening& event : town.all(POPULACE_POST_TAKEN)) {
        served.insert(event.person);
    }
    EXPECT_EQ(served.size(), 7U);
}

TEST(Caps, SomeoneSetsOutInTimeForAWalkOfOverTwelveHours) {
    Town town(R"(
        places = { ford.position = [8000, 0], hut.position = [0, 0] }
        activities.potter.at = "home"
        roles.anyone = {}
        people.ann = { home = "hut", appointments = [{ at = "ford", by = "day 2 18:00" }] }
    )");
    town.run_to(day + at(18));
    EXPECT_TRUE(town.is_at("ann", "ford"));
}

TEST(Caps, EveryoneAtThePlaceCountsInAContest) {
    Town town(R"(
        needs.health.start = 1
        places.field.position = [0, 0]
        activities.stand = { at = "field", lasts = "10h" }
        activities.charge = { per_day = [0, 1], stages = [{ go = "field" }, { contest = "fight", lasts = "10min", strength = "(self.role == 'hero') * 999999 + 1", foes = "true", harm.health = 0.5 }] }
        roles = { hero.activities = ["charge"], foe.activities = ["stand"] }
        people = { hero = { role = "hero", start = "field" }, horde = { role = "foe", count = 500, start = "field" } }
    )");
    town.run_for(hour);
    EXPECT_DOUBLE_EQ(town.all(POPULACE_CONTEST_SETTLED).at(0).amount, 1e6 / (1e6 + 500));
    EXPECT_NEAR(town.need("horde#1", "health").level, 0.5, 1e-6);
    EXPECT_NEAR(town.need("horde#500", "health").level, 0.5, 1e-6);
}

TEST(Caps, APickAndACastLookAtEveryoneWhoIsThere) {
    Town town(R"(
        places.hall.position = [0, 0]
        activities.stand = { at = "hall", lasts = "10h" }
        activities.greet = { hours = "09:30-09:40", per_day = [0, 1], stages = [{ go = "hall" }, { pick = "partner", with = "partner.role == 'king'" }, { do = "bow", lasts = "5min" }] }
        activities.paint = { at = "hall", hours = "08:00-08:10", lasts = "1h" }
        scenes.hall.parts = { painter = { count = 1, doing = "paint" }, sitter = { count = 1, who = "king", needs = "painter" } }
        roles = { king.activities = ["stand"], courtier.activities = ["stand"], envoy.activities = ["greet"], artist.activities = ["paint"] }
        people.arthur = { role = "king", start = "hall" }
        people.court = { role = "courtier", count = 100, start = "hall" }
        people.envoy = { role = "envoy", start = "hall" }
        people.artist = { role = "artist", start = "hall" }
    )");
    town.run_to(at(8.5));
    EXPECT_EQ(town.all(POPULACE_SCENE_JOINED).size(), 2U);
    town.run_to(at(10));
    EXPECT_EQ(town.tally("greet").done, 1U);
}

TEST(Caps, EveryWaitingStimulusIsHeard) {
    const std::string square = R"(
        stimuli.bang = {}
        places.street.position = [0, 0]
        activities.stand = { at = "street", lasts = "10h" }
        activities.jump = { reacts.to = "bang", lasts = "1s" }
        roles.r = {}
        people.folk = { count = 3, start = "street" }
    )";
    Town town(square);
    town.run_for(1);
    populace_stimulus_def def{};
    def.size = sizeof(def);
    def.kind = "bang";
    for (int i = 0; i < 5000; ++i) {
        require(populace_raise_stimulus(town.world(), &def));
    }
    town.step(0.5);
    run_beside_a_twin(town, from_text(square), at(7));
    EXPECT_EQ(town.all(POPULACE_NOTICED).size(), 15'000U);
}

TEST(Caps, AnyNumberOfLuresStayWornOff) {
    std::string text = "places.street.position = [0, 0]\nactivities.stand = { at = 'street', lasts = '10h' }\n"
                       "roles.r = {}\npeople.ann.start = 'street'\n"
                       "activities.look = { reacts.to = ['a', 'b', 'c', 'd', 'e', 'f'], lasts = '1s' }\n";
    const std::string kinds = "abcdef";
    for (const char kind : kinds) {
        text += fmt::format("stimuli.{} = {{ wears_off = 1, forgotten_after = '600s play' }}\n", kind);
    }
    Town town(text);
    for (const char kind : kinds + kinds) {
        town.script(std::string("0 raise_stimulus position=1,0 kind=") + kind);
        town.step(1);
    }
    EXPECT_EQ(town.tally("look").started, 6U);
    run_beside_a_twin(town, from_text(text), at(12));
}

constexpr const char* littered_park = R"(
    items = { crown = {}, wrapper = {} }
    places.park.bounds = [0, 0, 200, 200]
    activities.snack = { at = "park", lasts = "1h", vary = "20min", drops.wrapper = 1 }
    activities.search = { hours = "17:00-17:10", per_day = [0, 1], stages = [{ fetch = "crown" }] }
    activities.sweep = { hours = "12:00-17:00", stages = [{ fetch = "wrapper" }] }
    roles = { r.activities = ["snack"], king.activities = [], sweeper.activities = ["sweep"] }
    people.folk = { role = "r", count = 1000, start = "park", items.wrapper = 100 }
    people.king = { role = "king", start = "park" }
    people.sweeper = { role = "sweeper", count = 0, start = "park" }
)";

TEST(Caps, NothingOnTheGroundMakesWayForLitter) {
    Town town(littered_park);
    town.script("0 drop item=crown position=5,5");
    town.run_for(12 * hour);
    const auto things = tools::ask<populace_thing_info>(populace_get_things, town.world());
    EXPECT_GT(things.size(), 10'000U);
    EXPECT_EQ(things.size(), town.all(POPULACE_DROPPED).size());
    EXPECT_EQ(things.front().item, town.index(POPULACE_ITEMS, "crown"));
    EXPECT_EQ(town.account("wrapper").lost, 0);
}

TEST(Caps, AmongManyThingsEachIsFoundAndRotsOnTime) {
    const std::vector<std::string> settings{"items.wrapper.lies=6h", "people.sweeper.count=5",
                                            "roles.king.activities=['search']"};
    Town town(littered_park, settings);
    town.script("0 drop item=crown position=5,5");
    town.run_to(at(15.3));
    run_beside_a_twin(town, from_text(littered_park, settings), at(20));
    EXPECT_EQ(town.has("king", "crown"), 1);
    EXPECT_GT(town.has("sweeper#1", "wrapper"), 10);
    const auto things = tools::ask<populace_thing_info>(populace_get_things, town.world());
    const auto is_recent = [](const Happening& event) { return event.time > at(14); };
    EXPECT_LE(std::ssize(things), std::ranges::count_if(town.all(POPULACE_DROPPED), is_recent));
    EXPECT_EQ(things.size() + town.all(POPULACE_PICKED_UP).size() + town.all(POPULACE_LOST).size(),
              town.all(POPULACE_DROPPED).size());
    EXPECT_EQ(town.leaks(), "");
}

TEST(Caps, ASceneKeepsEveryTupleAndSearchesThemAll) {
    const std::string party = R"toml(
        items.coin = {}
        places.hall.position = [0, 0]
        activities.mingle = { at = "hall", lasts = "10h" }
        scenes.hall.parts = { guest = { count = 15, who = "guests" }, host = { count = 1, who = "host" } }
        scenes.hall.rules.greet = { part = "guest", if = ["guest(?other)", "not met(?me, ?other)"], lasts = "1s play", add = "met(?me, ?other)", makes.coin = 1 }
        scenes.hall.rules.crown = { part = "guest", if = ["not crowned(?anyone)", "not crowned(?me)", "not vote(?someone)"], during = "vote(?me)", priority = 1, lasts = "1s play", add = "crowned(?me)" }
        scenes.hall.rules.toast = { part = "host", if = ["guest(?a)", "guest(?b)", "guest(?c)", "guest(?d)", "guest(?e)", "guest(?f)", "crowned(?a)"], lasts = "6s play", makes.coin = 1 }
        roles.r = {}
        people = { guests = { count = 15, start = "hall" }, host.start = "hall" }
    )toml";
    Town town(party);
    town.run_for(2 * minute);
    run_beside_a_twin(town, from_text(party), at(7));
    EXPECT_EQ(town.account("coin").made - town.has("host", "coin"), 15 * 14);
    EXPECT_GE(town.has("host", "coin"), 58);
}

TEST(Caps, AWalkerIsTemptedByTheLastOfManyObjects) {
    std::string text = R"(
        items.apple = {}
        places.hut.position = [0, 0]
        places.mill.position = [500, 0]
        activities.go_to_work = { at = "mill", lasts = "10h" }
        activities.pluck = { lasts = "1min", takes.apple = 1 }
        objects.tree = { offers = "pluck", chance = 1 }
        roles.r.activities = ["go_to_work"]
        people.ann.start = "hut"
    )";
    for (int tree = 10; tree < 50; ++tree) {
        text += "places.t" + std::to_string(tree) + " = { kind = 'tree', position = [" + std::to_string(tree * 9) +
                ", 1], items.apple = " + (tree == 49 ? "1" : "0") + " }\n";
    }
    Town town(text);
    town.run_for(3 * hour);
    EXPECT_EQ(town.has("ann", "apple"), 1);
}

TEST(Caps, FamilyIsNeverForgottenForAStranger) {
    Town town(R"(
        memory.people = 1
        places.well.position = [0, 0]
        activities.gossip = { at = "well", stages = [{ pick = "partner", most = 2 }, { do = "talk", lasts = "30min", bonds = 30 }] }
        roles.r = {}
        people = { ann.start = "well", bob = { start = "well", without = "gossip" }, locals = { count = 9, start = "well" } }
    )");
    const populace_person ann = town.find_person("ann");
    require(populace_set_spouse(town.world(), ann, town.find_person("bob")));
    require(populace_set_opinion(town.world(), ann, town.find_person("bob"), 5));
    EXPECT_EQ(populace_set_opinion(town.world(), ann, town.find_person("locals#1"), 100), POPULACE_REFUSED);
    town.run_for(day);
    populace_life life{};
    life.size = sizeof(life);
    require(populace_get_life(town.world(), ann, &life));
    EXPECT_EQ(tools::items_of<populace_tie>(life.ties).front().person.value, town.find_person("bob").value);
}

TEST(Caps, ExplorersKnowOfStocksPastWhatAMemoryCounts) {
    Town town(R"(
        items.ore = {}
        places.camp.position = [0, 0]
        places.pit = { kind = "mine", position = [5, 0], items.ore = 1000 }
        activities.dig = { at = "mine", when = "place.items.ore > 500", lasts = "1h", takes.ore = 100 }
        roles.r.explores = true
        people.ann.start = "camp"
    )");
    town.run_for(12 * hour);
    EXPECT_EQ(town.has("ann", "ore"), 500);
}

// Rules and interrupts.

constexpr const char* vault = R"(
    items.gold = {}
    vars = { alarm = false, lit = { of = "place", start = false }, scared = { of = "person", start = false } }
    places.vault = { position = [0, 0], items.gold = 5 }
    places.yard.position = [2, 0]
    activities.rest = { lasts = "10h" }
    activities.peek = { for_orders = true, at = "vault", lasts = "2s" }
    roles.r = {}
    people.ann = { start = "yard", items.gold = 5 }
    people.folk = { count = 1000, start = "yard", items.gold = 5 }
)";

struct BriefCondition {
    const char* rule;
    const char* begins;
    const char* ends;
    std::size_t subjects;
};

constexpr std::array<BriefCondition, 9> brief_conditions{{
    {"when = 'places.vault.items.gold == 0'", "change_items place=vault item=gold change=-5",
     "change_items place=vault item=gold change=5", 1},
    {"when = 'people.ann.items.gold == 0'", "change_items person=ann item=gold change=-5",
     "change_items person=ann item=gold change=5", 1},
    {"when = 'not people.ann.alive'", "kill person=ann cause=fright", "revive person=ann", 1},
    {"when = 'vars.alarm'", "set_var name=alarm number=1", "set_var name=alarm number=0", 1},
    {"at = 'vault', when = 'place.items.gold == 0'", "change_items place=vault item=gold change=-5",
     "change_items place=vault item=gold change=5", 1},
    {"at = 'vault', when = 'vars.lit'", "set_var place=vault name=lit number=1",
     "set_var place=vault name=lit number=0", 1},
    {"at = 'vault', when = 'vars.alarm and place.items.gold > 0'", "set_var name=alarm number=1",
     "set_var name=alarm number=0", 1},
    {"when = 'items.gold == 0'", "change_items person=ann item=gold change=-5",
     "change_items person=ann item=gold change=5", 1},
    {"when = 'vars.alarm and items.gold > 0'", "set_var name=alarm number=1", "set_var name=alarm number=0", 1001},
}};

TEST(BriefConditions, FireARuleOnceForEachTimeThatTheyHeld) {
    for (const BriefCondition& each : brief_conditions) {
        for (const double lasting : {0.0, 1.0, 8 * minute}) {
            SCOPED_TRACE(std::string(each.rule) + " for " + std::to_string(lasting));
            const std::string text = fmt::format("{}rules.robbed = {{ {} }}", vault, each.rule);
            Town town(text);
            town.run_for(11 * minute);
            for (int time = 0; time < 2; ++time) {
                town.script(std::string("0 ") + each.begins);
                town.run_for(lasting);
                town.script(std::string("0 ") + each.ends);
                town.run_for(lasting);
            }
            run_beside_a_twin(town, from_text(text), at(7));
            EXPECT_EQ(town.all(POPULACE_STORY).size(), 2 * each.subjects);
        }
    }
}

TEST(BriefConditions, OfWhoIsAtAPlaceFireARule) {
    for (const char* rule : {"when = 'places.vault.taken > 0'", "at = 'vault', when = 'place.roles.r > 0'",
                             "when = \"people.ann.activity == 'peek'\""}) {
        Town town(std::string(vault) + "rules.seen = { " + rule + " }");
        town.run_for(minute);
        town.script("0 give_order person=ann kind=do activity=peek");
        town.run_for(hour);
        EXPECT_EQ(town.all(POPULACE_STORY).size(), 1U) << rule;
    }
}

TEST(BriefConditions, OfTheClockFireARuleAndEveryIsKeptBetweenTicks) {
    for (const auto& [rule, count] : {std::pair{"when = 'world.hour > 6.21 and world.hour < 6.22'", 1U},
                                      {"when = 'abs(world.hour - 6.215) < 0.001'", 1U},
                                      {"at = 'vault', when = 'place.open'", 1U},
                                      {"hours = '06:12-06:22', every = '1min'", 10U}}) {
        Town town(std::string(vault) + "rules.chime = { " + rule + " }", {"places.vault.open=06:13-06:15"});
        town.run_for(hour);
        EXPECT_EQ(town.all(POPULACE_STORY).size(), count) << rule;
    }
}

TEST(BriefConditions, AreNotSeenInTheMiddleOfOneDeed) {
    Town town(std::string(vault) + "rules.mint = { at = 'vault', every = '10min', makes.gold = 1, loses.gold = 1 }\n"
                                   "rules.rich = { when = 'places.vault.items.gold > 5' }");
    town.run_for(hour);
    EXPECT_GE(town.account("gold").made, 6);
    EXPECT_EQ(town.all(POPULACE_STORY).size(), 0U);
}

TEST(BriefConditions, AreUsedUpByARuleWhoseOwnDeedsEndThem) {
    Town town(std::string(vault) +
              "rules.prize = { on = 'everyone', when = 'vars.alarm', set.alarm = false, makes.gold = 1 }");
    town.run_for(minute);
    town.set("", "alarm", 1);
    town.run_for(hour);
    EXPECT_EQ(town.account("gold").made, 1);
}

TEST(BriefConditions, SetOffAnInterruptOnce) {
    for (const auto& [when, holder, variable, people] : {std::tuple{"vars.alarm", "", "alarm", 1001U},
                                                         {"vars.alarm and items.gold > 0", "", "alarm", 1001U},
                                                         {"vars.scared", "ann", "scared", 1U}}) {
        for (const double lasting : {0.0, 1.0}) {
            const std::string text = std::string(vault) + "activities.duck = { lasts = '1s', interrupt = { when = '" +
                                     when + "', only = true, again_after = '" + (lasting > 0 ? "5s" : "1s") + "' } }";
            Town town(text);
            town.run_for(11 * minute);
            town.set(holder, variable, 1);
            town.run_for(lasting);
            town.set(holder, variable, 0);
            run_beside_a_twin(town, from_text(text), at(7));
            EXPECT_EQ(town.tally("duck").started, people) << when << " for " << lasting;
        }
    }
}

// Work pays for what was done.

constexpr const char* gold_mine = R"(
    items = { gold = {}, coin = {}, ore = {} }
    vars.storm = false
    places.vein = { position = [0, 0], items = { gold = 1000, ore = 50 } }
    activities.rest = { lasts = "10h" }
    activities.mine = { for_orders = true, at = "vein", lasts = "2h", takes.gold = 12 }
    activities.hide = { priority = 1, lasts = "3h", interrupt = { when = "vars.storm", only = true } }
    roles.r = {}
    people.ann = { start = "vein", items.coin = 100 }
)";

populace_order send_mining(const Town& town) {
    populace_order_def def{};
    def.kind = POPULACE_DO;
    def.activity = town.index(POPULACE_ACTIVITIES, "mine");
    def.interrupts = POPULACE_BY_CONDITIONS;
    return town.order("ann", def);
}

/// Orders the work, and calls it off after that long.
void mine_for(Town& town, double seconds) {
    const populace_order order = send_mining(town);
    town.run_for(seconds);
    populace_release_order(town.world(), order);
    town.run_for(2);
}

TEST(Gathering, PaysForTheTimeThatWasWorked) {
    for (const bool asks : {false, true}) {
        Town town(gold_mine);
        require(populace_set_owned(town.world(), asks ? POPULACE_OWNS_TRANSFERS : 0));
        for (int time = 0; time < 6; ++time) {
            mine_for(town, 30);
        }
        EXPECT_EQ(town.has("ann", "gold"), 0);
        EXPECT_EQ(town.has("vein", "gold"), 1000);
        mine_for(town, 35 * minute);
        EXPECT_EQ(town.has("ann", "gold"), 3);
        mine_for(town, 115 * minute);
        EXPECT_EQ(town.has("ann", "gold"), 3 + 11);
        mine_for(town, 125 * minute);
        EXPECT_EQ(town.has("ann", "gold"), 3 + 11 + 12);
        EXPECT_EQ(town.all(POPULACE_TRANSFERRED).size(), 3U);
        EXPECT_EQ(town.account("gold").set_aside, 0);
        EXPECT_EQ(town.leaks(), "");
    }
}

TEST(Gathering, CountsNoTimeForWhichItWasPaused) {
    Town town(gold_mine);
    const populace_order order = send_mining(town);
    town.run_for(25 * minute);
    town.set("", "storm", 1);
    town.run_for(2 * hour);
    EXPECT_EQ(town.has("vein", "gold"), 988);
    EXPECT_EQ(town.leaks(), "");
    require(populace_release_order(town.world(), order));
    run_beside_a_twin(town, from_text(gold_mine), at(12));
    EXPECT_EQ(town.has("ann", "gold"), 2);
    EXPECT_EQ(town.has("vein", "gold"), 998);
}

TEST(Gathering, InBatchesPaysForEachThatIsDone) {
    for (const bool asks : {false, true}) {
        Town town(gold_mine, {"activities.mine.every=30min"});
        require(populace_set_owned(town.world(), asks ? POPULACE_OWNS_TRANSFERS : 0));
        mine_for(town, 32 * minute);
        EXPECT_EQ(town.has("ann", "gold"), 12);
    }
}

TEST(Gathering, TakesAFeeOnlyForWhatItPays) {
    Town town(gold_mine, {"activities.mine.gives.coin=6"});
    mine_for(town, minute);
    EXPECT_EQ(town.has("ann", "coin"), 100);
    mine_for(town, 65 * minute);
    EXPECT_EQ(town.has("ann", "gold"), 6);
    EXPECT_EQ(town.has("ann", "coin"), 96);
    EXPECT_EQ(town.leaks(), "");
}

TEST(Gathering, FetchesAtOnceOnlyWhatTheWorkUses) {
    Town town(gold_mine, {"activities.mine.takes={ gold = 0, ore = 5 }", "activities.mine.uses.ore=2"});
    for (int time = 0; time < 3; ++time) {
        mine_for(town, minute);
    }
    EXPECT_EQ(town.has("ann", "ore"), 2);
    mine_for(town, 3 * hour);
    EXPECT_EQ(town.has("ann", "ore"), 5);
}

TEST(Gathering, OutlastsAChangeOfContentOrPaysForWhatWasDone) {
    Town town(gold_mine);
    send_mining(town);
    town.run_for(hour);
    for (const auto& [setting, paid] : {std::pair{"items.amber={}", 12}, {"activities.mine.takes.gold=7", 5 + 7}}) {
        tools::Setup setup = from_text(gold_mine, {setting});
        setup.save = tools::File{"save", town.save()};
        Town patched(setup);
        patched.run_for(3 * hour);
        EXPECT_EQ(patched.has("ann", "gold"), paid);
        EXPECT_EQ(patched.has("vein", "gold"), 1000 - paid);
        EXPECT_EQ(patched.leaks(), "");
    }
}

} // namespace
} // namespace populace::testing
