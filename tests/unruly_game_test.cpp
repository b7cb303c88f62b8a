// A game that does anything at any time, and answers late, twice or never, breaks no promise.
#include "common/worlds.hpp"
#include "random_worlds.hpp"
#include "soundness.hpp"
#include "unruly_game.hpp"

#include <cmath>
#include <fmt/core.h>
#include <gtest/gtest.h>

namespace populace::testing {
namespace {

bool is_detained(const Town& town, populace_person id) {
    return std::string_view(town.explain(id, 0).reason).find("detained") != std::string_view::npos;
}

/// Once the game has gone, every request runs out and everyone goes back to their life.
void expect_life_goes_on(Town& town) {
    for (const std::uint32_t index : {0U, 1U}) {
        tools::require(populace_set_observer(town.world(), index, nullptr));
    }
    for (const populace_person id : tools::ask<populace_person>(populace_get_players, town.world())) {
        tools::require(populace_release_player(town.world(), id));
    }
    const double left = town.time();
    town.sample(hour, std::floor(left) + (8 * hour), [&] { expect_sound(town); });
    EXPECT_TRUE(town.bodies().empty());
    for (const populace_request_info& request : requests_of(town)) {
        EXPECT_GE(request.expires, town.time());
        EXPECT_LT(request.expires, town.time() + day);
    }
    for (const populace_person id : town.people()) {
        const populace_person_info info = town.person(id);
        EXPECT_TRUE(town.explain(id, 0).cause != POPULACE_ORDERED || info.jailed || is_detained(town, id))
            << town.explain(id, 0).reason;
        auto options = POPULACE_INIT(populace_explanation);
        EXPECT_EQ(populace_get_options(town.world(), id, &options),
                  info.died_of == nullptr && !info.away ? POPULACE_OK : POPULACE_REFUSED);
    }
}

/// One run is saved and loaded as it goes, one is looked at, and one has its content changed under it.
void expect_promises_kept(const std::function<std::vector<tools::File>()>& draw, std::uint64_t seed, int turns) {
    Random random(seed, Purpose::choice, 5);
    tools::Setup setup{draw()};
    Town town(setup);
    Town twin(setup);
    Town edited(setup);
    std::array games{UnrulyGame(town, seed), UnrulyGame(twin, seed), UnrulyGame(edited, seed)};
    town.watch_everyone();
    for (int turn = 0; turn < turns && !::testing::Test::HasFailure(); ++turn) {
        SCOPED_TRACE(turn);
        if (turn % 3 == 0) {
            setup.save = {"save", twin.save()};
            twin.reload(setup);
            edited.reload({turn % 20 == 0 ? draw() : setup.files, {fmt::format("name=v{}", turn)}});
            read_everything(town);
            read_everything(edited);
        }
        std::ranges::for_each(games, &UnrulyGame::act);
        const double seconds = random.between(0, random.below(3) == 0 ? 200 : 2);
        for (Town* each : {&town, &twin, &edited}) {
            each->step(seconds);
        }
        expect_sound(town);
        expect_sound(edited);
        ASSERT_EQ(town.hash(), twin.hash());
        ASSERT_EQ(std::exchange(town.log, {}), std::exchange(twin.log, {}));
    }
    expect_life_goes_on(town);
    expect_life_goes_on(edited);
}

TEST(UnrulyGame, LeavesNobodyStuckAndNothingLeakedAndSavesChangeNothing) {
    // Set POPULACE_SEEDS for a longer hunt.
    const char* more = std::getenv("POPULACE_SEEDS"); // NOLINT(concurrency-mt-unsafe)
    for (std::uint64_t seed = 0; seed < (more != nullptr ? std::stoull(more) : 16) && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed, Purpose::choice, 3);
        EXPECT_NO_THROW(expect_promises_kept([&random] { return draw_lively_world(random); }, seed, 200));
    }
}

TEST(UnrulyGame, MayPutAPlaceBackAfterItsRuleHasFallenDue) {
    tools::Setup setup = from_text("items.ore = {}\nplaces.pit = { kind = 'mine', position = [9, 0] }\n"
                                   "rules.seam = { at = 'mine', every = '1h', makes.ore = 1 }\nactivities.idle = {}\n"
                                   "roles.any = {}\npeople.ann = {}");
    Town town(setup);
    town.run_for(minute);
    town.script("0 remove_place place=pit");
    town.run_for(2 * hour);
    town.script("0 put_places key=pit kind=mine position=9,0");
    setup.save = {"save", town.save()};
    Town loaded(setup);
    town.run_for(3 * hour);
    loaded.run_for(3 * hour);
    EXPECT_GE(town.has("pit", "ore"), 3);
    EXPECT_EQ(town.hash(), loaded.hash());
}

TEST(UnrulyGame, MayRemoveThePlaceThatAnActivityNames) {
    Town town("places.well = { kind = 'spring', position = [9, 0] }\nactivities.draw.at = 'well'\nroles.any = "
              "{}\npeople.ann = {}");
    tools::require(populace_remove_place(town.world(), town.holder("well").place));
    town.watch_everyone();
    town.run_for(1);
    EXPECT_EQ(town.ruled_out("ann", "draw"), "well has gone");
}

TEST(UnrulyGame, BreaksNoPromiseAmongHouseholdsWithSmallChildren) {
    std::vector<tools::File> files = manual_example("households", 0).files;
    files.push_back({"school.toml", R"(
        clock.start = "07:50"
        places.academy = { position = [20, -25], indoors = true }
        [activities]
        teach = { at = "work", lasts = "1h" }
        class = { at = "work", lasts = "40min", hours = "08:00-20:00", per_day = [0, 1] }
        take = { priority = 2, stages = [{ go = "childs_school" }] }
        call = { household_joins = "chat", stages = [{ go = "kin" }, { do = "talk", lasts = "20min" }] }
        chat = { at = "home", priority = 1 }
        [people]
        teachers = { role = "adult", count = 4, home = "flats", work = "academy", age = 40, activities = ["teach", "call"] }
        infants = { role = "child", count = 8, home = "flats", work = "academy", age = 6, activities = ["class"] }
    )"});
    const char* more = std::getenv("POPULACE_SEEDS"); // NOLINT(concurrency-mt-unsafe)
    for (std::uint64_t seed = 0; seed < (more != nullptr ? std::stoull(more) : 4) && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        EXPECT_NO_THROW(expect_promises_kept([&files] { return files; }, seed, 150));
    }
}

TEST(UnrulyGame, BreaksNoPromiseAmongVisitorsAndDayPlans) {
    const tools::Setup setup = from_text(R"(
        households = {}
        vars.fair = false
        rules.flip = { every = "25min", set.fair = "not vars.fair" }
        stimuli.shout = { range = 40, remembered = "1h" }
        [places]
        gate.position = [-30, 0]
        inn = { position = [10, 3], indoors = true, slots = 3 }
        green.bounds = [20, -8, 30, 2]
        [activities]
        loaf = { at = ["inn", "green"], lasts = "10min" }
        yell = { lasts = "2min", emits = "shout" }
        chat.stages = [{ go = "green" }, { pick = "partner", wait = "5min" }, { do = "talk", lasts = "9min", tells.news = 1 }]
        scold = { with = "partner.did.shout or partner.spouse", lasts = "3min", settles = "shout" }
        dance = { at = "green", lasts = "5min", forces = { do = "dance", on = "everyone" } }
        [day_plans]
        fair = { when = "vars.fair", schedule."06:00-20:00" = "dance" }
        usual.schedule."06:00-09:00" = [{ do = "loaf", when = "people.sailor.away" }, "chat"]
        [roles.anyone]
        [people]
        ann = { age = 30, family = "reed", home = "inn", day_plans = ["fair", "usual"] }
        sailor = { age = 31, family = "reed", home = "inn", visits = { via = "inn", hours = "6:10-6:50, 7:20-8:00, 9:00-11:00" } }
        trippers = { count = 5, visits = { via = "gate", hours = "6:00-6:30, 6:45-7:30, 7:40-8:40, 9:00-9:20", chance = 0.8 } })");
    const char* more = std::getenv("POPULACE_SEEDS"); // NOLINT(concurrency-mt-unsafe)
    for (std::uint64_t seed = 0; seed < (more != nullptr ? std::stoull(more) : 4) && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        EXPECT_NO_THROW(expect_promises_kept([&setup] { return setup.files; }, seed, 150));
    }
}

TEST(UnrulyGame, BreaksNoPromiseAmongQueuesAndStaffedPlaces) {
    const tools::Setup setup = from_text(R"(
        needs.food = { start = [-0.4, 0.2], drift = -1 }
        lanes.street.points = [[-40, 0], [40, 0]]
        [places]
        house = { position = [-30, 3], indoors = true }
        shop = { position = [10, 3], indoors = true, staffed = true, slots.till = 1, queue.longest = 5 }
        machine = { position = [0, 2], slots = [{ offset = [0, -0.7], facing = 90 }], queue.patience = "12min" }
        terrace = { bounds = [20, -8, 26, -3], slots = 2, queue = true }
        pump = { position = [35, 2], slots = 1 }
        [activities]
        tend = { at = "work", lasts = "20min", serves = true, vote = 5 }
        buy = { stages = [{ go = "shop", slot = "till" }, { do = "pay", lasts = "4min" }] }
        cash = { at = "machine", lasts = "20s play", host = "seen" }
        drink = { at = "pump", lasts = "2min" }
        chat = { stages = [{ go = "terrace" }, { pick = "partner", wait = "5min" }, { do = "talk", lasts = "5min" }] }
        meet = { at = "terrace", lasts = "5min", per_day = [0, 1], forces = { do = "meet", on = "clerks" } }
        snack = { lasts = "1min", priority = 1, effects.food = 30, interrupt = { below.food = -0.5, only = true } }
        [roles.local]
        [people]
        clerks = { count = 2, home = "house", work = "shop" }
        locals = { count = 14, home = "house", without = "tend" })");
    const char* more = std::getenv("POPULACE_SEEDS"); // NOLINT(concurrency-mt-unsafe)
    for (std::uint64_t seed = 0; seed < (more != nullptr ? std::stoull(more) : 4) && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        EXPECT_NO_THROW(expect_promises_kept([&setup] { return setup.files; }, seed, 150));
    }
}

TEST(UnrulyGame, BreaksNoPromiseInTheBuiltInWorlds) {
    for (const char* name : {"village", "pond", "frontier", "harbour"}) {
        SCOPED_TRACE(name);
        EXPECT_NO_THROW(expect_promises_kept([name] { return tools::built_in_world(name); }, 0, 45));
    }
}

} // namespace
} // namespace populace::testing
