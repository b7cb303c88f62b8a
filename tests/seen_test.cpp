// The seam between seen and unseen life.
#include "common/failure.hpp"
#include "common/worlds.hpp"
#include "core/random.hpp"
#include "indoors/judge.hpp"
#include "settlement.hpp"
#include "support.hpp"

#include <cmath>
#include <gmock/gmock.h>

namespace populace::testing {
namespace {

using tools::require;

tools::Setup small(const std::string& world, std::uint64_t seed = 1) {
    tools::Setup setup{tools::built_in_world(world)};
    setup.people = world == "city" ? 400 : 0;
    // The promise is for thin crowds.
    setup.settings.assign(world == "city" ? 1 : 0, "spawning.most=300");
    setup.seed = seed;
    return setup;
}

void watch_all(const tools::Simulation& world) {
    auto eye = POPULACE_INIT(populace_observer_def);
    eye.everyone = true;
    require(populace_set_observer(world.world(), 0, &eye));
}

void look(const tools::Simulation& world, populace_point from, std::uint32_t index = 0) {
    populace_observer_def eye = observer_at(from, 50);
    eye.view = 40;
    eye.near_radius = 15;
    eye.middle_radius = 30;
    require(populace_set_observer(world.world(), index, &eye));
}

/// Sums over runs.
struct Life {
    std::map<std::string, double> seconds;
    double all_seconds = 0;
    double done = 0;
    double made = 0;

    void add(const tools::Simulation& world) {
        for (const populace_tally& tally : world.tallies()) {
            seconds[world.name(POPULACE_ACTIVITIES, tally.activity)] += tally.seconds;
            seconds["(walking)"] += tally.walking_seconds;
            all_seconds += tally.seconds + tally.walking_seconds;
            done += static_cast<double>(tally.done);
        }
        for (const populace_account& account : accounts_of(world)) {
            made += static_cast<double>(account.made);
        }
    }
    void expect_like(const Life& unseen) const {
        EXPECT_NEAR(done, unseen.done, 0.05 * unseen.done);
        EXPECT_NEAR(made, unseen.made, 0.05 * unseen.made);
        for (const auto& [name, own] : seconds) {
            EXPECT_NEAR(own / all_seconds, unseen.seconds.at(name) / unseen.all_seconds, 0.01) << name;
        }
    }
};

class Seen : public ::testing::TestWithParam<std::string> {};

TEST_P(Seen, LifeIsTheSameLife) {
    std::array<Life, 3> lives;
    for (std::uint64_t seed = 1; seed <= 8; ++seed) {
        for (std::size_t watching = 0; watching < lives.size(); ++watching) {
            const tools::Simulation world(small(GetParam(), seed));
            if (watching == 1) {
                watch_all(world);
            } else if (watching == 2) {
                // Many a walk crosses the edge of sight of someone who stands still.
                const populace_observer_def eye = observer_at({}, 70);
                require(populace_set_observer(world.world(), 0, &eye));
            }
            tools::watch_until(world, world.time() + ((GetParam() == "city" || GetParam() == "pond" ? 1 : 4) * day));
            lives.at(watching).add(world);
        }
    }
    lives[1].expect_like(lives[0]);
    lives[2].expect_like(lives[0]);
}

TEST_P(Seen, BodiesLeaveOneHashAtAnyFrameRateAndAcrossSaves) {
    const tools::Simulation unbroken(small(GetParam()));
    tools::Setup setup = small(GetParam());
    setup.threads = 2;
    Town town(setup);
    Random jitter(1, Purpose::choice, 0);
    std::size_t bodies = 0;
    const double start = town.time();
    // The frontier's camps lie far from the corner of its map.
    const populace_point from = GetParam() == "frontier" ? town.position(town.people().front()) : populace_point{};
    for (int turn = 0; turn < 60; ++turn) {
        const populace_point eye{from.x + static_cast<float>(turn), from.y + 10, 0};
        const double end = start + ((turn + 1) * 313);
        look(unbroken, eye);
        look(town, eye);
        require(populace_skip_to(unbroken.world(), end));
        while (town.time() < end - 10) {
            town.step(jitter.between(0.001, 0.1));
            bodies += town.bodies().size();
        }
        setup.save = {"save", town.save()};
        town.reload(setup);
        town.run_to(end);
        ASSERT_EQ(town.hash(), unbroken.hash()) << turn;
    }
    EXPECT_GT(bodies, 10'000U);
}

INSTANTIATE_TEST_SUITE_P(BuiltIn, Seen, ::testing::ValuesIn(tools::built_in_names()),
                         [](const ::testing::TestParamInfo<std::string>& world) { return world.param; });

/// Never watched, always watched, or by someone who roams.
void live_a_month(std::uint64_t seed, std::size_t watching, Life& life) {
    const tools::Simulation village(small("village", seed));
    if (watching == 1) {
        watch_all(village);
    }
    const std::size_t food = position_among(village.names(POPULACE_NEEDS), "satedness");
    std::map<std::uint64_t, int> hungry;
    for (int turn = 1; turn <= 30 * 24 * 12; ++turn) {
        if (watching == 2) {
            look(village,
                 {static_cast<float>(60 * std::sin(turn * 0.3)), static_cast<float>(40 * std::cos(turn * 0.11)), 0});
        }
        require(populace_skip(village.world(), 5 * minute));
        for (const populace_person id : turn % 12 == 0 ? village.people() : std::vector<populace_person>{}) {
            hungry[id.value] = village.needs(id).at(food).level <= -1 ? hungry[id.value] + 1 : 0;
            ASSERT_LT(hungry[id.value], 12) << village.person(id).key << " starves";
        }
    }
    EXPECT_EQ(leaks_in(village), "");
    life.add(village);
}

TEST(Village, SustainsItselfAlikeWhoeverWatches) {
    std::array<Life, 3> lives;
    for (std::uint64_t seed = 1; seed <= 2; ++seed) {
        for (std::size_t watching = 0; watching < lives.size(); ++watching) {
            live_a_month(seed, watching, lives.at(watching));
        }
    }
    lives[1].expect_like(lives[0]);
    lives[2].expect_like(lives[0]);
}

TEST(Settlement, SustainsItselfAlikeWhoeverWatches) {
    std::array<Life, 3> lives;
    for (std::uint64_t seed = 1; seed <= 3; ++seed) {
        for (std::size_t watching = 0; watching < lives.size(); ++watching) {
            workloads::Settlement world(workloads::frontier(seed, "priorities"));
            if (watching == 1) {
                watch_all(world);
            }
            const populace_point camp = world.position(world.people().front());
            for (int turn = 1; turn <= 30 * 24 * 4; ++turn) {
                if (watching == 2) {
                    look(world, {static_cast<float>(camp.x + (70 * std::sin(turn * 0.3))),
                                 static_cast<float>(camp.y + (70 * std::cos(turn * 0.11))), 0});
                }
                world.run_for(15 * minute);
            }
            EXPECT_EQ(world.deaths["hunger"] + world.deaths["thirst"], 0U);
            EXPECT_EQ(leaks_in(world), "");
            lives.at(watching).add(world);
        }
    }
    for (const Life& seen : {lives[1], lives[2]}) {
        EXPECT_NEAR(seen.made, lives[0].made, 0.05 * lives[0].made);
    }
}

/// Standing, sprinting, and hovering back and forth by less than the margin.
populace_point eye_at(int manner, int step) {
    const std::array<float, 3> along{0, static_cast<float>(step) * 0.9F, step % 20 < 10 ? 0.0F : 4.0F};
    return {60 + along.at(static_cast<std::size_t>(manner)) - (manner == 1 ? 60.0F : 0.0F), 70, 0};
}

class Seam : public ::testing::TestWithParam<std::tuple<int, bool>> {
protected:
    static tools::Setup rush() {
        tools::Setup setup{tools::built_in_world("city"),
                           {"bodies.most=150", "bodies.most_near=8", "town.whole_blocks=[]"}};
        setup.people = 6000;
        return setup;
    }

    void expect_unnoticed(const populace_event& event, std::span<const populace_point> eyes) const {
        const auto sees = [&event](populace_point eye) { return apart(eye, event.position) < 40; };
        const auto is_door = [&](populace_place id) {
            return town.place(id).only_a_door && apart(town.place(id).position, event.position) < 0.6;
        };
        populace_array near{};
        require(populace_get_buildings(town.world(), {event.position.x - 2, event.position.y - 2, 0},
                                       {event.position.x + 2, event.position.y + 2, 0}, &near));
        const auto hides = [&event](const populace_building& each) {
            return std::max(depth_within(each.ground, event.position), depth_within(each.upper, event.position)) > 0 ||
                   apart(each.door, event.position) < 0.6;
        };
        EXPECT_TRUE(std::ranges::none_of(eyes, sees) || std::ranges::any_of(town.places(), is_door) ||
                    std::ranges::any_of(tools::items_of<populace_building>(near), hides))
            << populace_event_name(event.kind) << " " << holder_key(town, {event.person, {}}) << " at " << town.time();
    }

    tools::Simulation town{rush()};
};

TEST_P(Seam, NobodyAppearsVanishesOrJumpsInViewNothingFlapsAndCapsHold) {
    const auto [manner, two] = GetParam();
    require(populace_skip_to(town.world(), at(8)));
    std::vector<populace_point> eyes{eye_at(manner, 0), {170, 110, 0}};
    eyes.resize(two ? 2 : 1);
    look(town, eyes.back(), 1);
    look(town, eyes.front());
    require(populace_fill_scene(town.world()));
    EXPECT_GT(town.bodies().size(), 10U);
    require(populace_listen(town.world(), POPULACE_APPEARED, tools::everyone, false));
    require(populace_listen(town.world(), POPULACE_VANISHED, tools::everyone, false));
    std::map<std::uint64_t, populace_body> last;
    std::map<std::uint64_t, int> changes;
    for (int step = 0; step < 300; ++step) {
        eyes.front() = eye_at(manner, step);
        look(town, eyes.front());
        look(town, eyes.back(), 1);
        require(populace_step(town.world(), 0.1));
        for (const populace_event& event : town.events()) {
            expect_unnoticed(event, eyes);
            last.erase(event.person.value);
            ++changes[event.person.value];
        }
        const std::vector<populace_body> bodies = town.bodies();
        ASSERT_LE(bodies.size(), 150U);
        ASSERT_LE(std::ranges::count(bodies, POPULACE_NEAR, &populace_body::tier), 8);
        for (const populace_body& body : bodies) {
            populace_body& before = last.emplace(body.person.value, body).first->second;
            ASSERT_LT(apart(before.position, body.position), 0.4);
            changes[body.person.value] += std::exchange(before, body).tier != body.tier ? 1 : 0;
        }
    }
    for (const auto& [person, count] : changes) {
        EXPECT_LE(count, 7) << person;
    }
}

INSTANTIATE_TEST_SUITE_P(Observers, Seam, ::testing::Combine(::testing::Values(0, 1, 2), ::testing::Bool()));

constexpr const char* pair = R"(
    clock.scale = 1
    activities.go = { at = "work", lasts = "9h" }
    places = { west.position = [-10, 0], east.position = [10, 0] }
    roles.any.speed = 1
    people = { ann = { start = "west", work = "east" }, bob = { start = "east", work = "west" } }
)";

TEST(Tiers, DecideWhoAvoidsWhom) {
    // The observer looks along +y from below, or away.
    for (const auto& [y, facing, avoids] :
         {std::tuple{-12.0F, 270.0F, true}, {-25.0F, 90.0F, true}, {-25.0F, 270.0F, false}, {-45.0F, 90.0F, false}}) {
        Town town(pair);
        populace_observer_def eye = observer_at({0, y, 0}, 60);
        eye.view = 55;
        eye.near_radius = 15;
        eye.middle_radius = 30;
        eye.facing = facing;
        eye.field_of_view = 90;
        require(populace_set_observer(town.world(), 0, &eye));
        require(populace_fill_scene(town.world()));
        double nearest = 99;
        town.sample(0.1, at(6) + 25,
                    [&] { nearest = std::min(nearest, apart(town.position({1}), town.position({2}))); });
        EXPECT_EQ(nearest > 0.49, avoids) << y << " " << facing;
        EXPECT_EQ(town.all(POPULACE_TRIP_ENDED).size(), 2U);
    }
}

TEST(Tiers, TheGameMaySayWhomItSees) {
    for (const std::size_t seen : {0U, 2U}) {
        Town town(pair);
        populace_observer_def eye = observer_at({0, -25, 0}, 60);
        eye.near_radius = 5;
        eye.reports_seen = true;
        require(populace_set_observer(town.world(), 0, &eye));
        double nearest = 99;
        town.sample(0.1, at(6) + 25, [&] {
            require(populace_report_seen(town.world(), town.people().data(), seen));
            nearest = std::min(nearest, apart(town.position({1}), town.position({2})));
        });
        EXPECT_EQ(nearest > 0.49, seen > 0);
    }
}

TEST(Movers, AnAdvisedBodyGoesWhereTheGameTakesItAndOthersWalkRoundOneThatTheGameMoves) {
    Town town(pair);
    require(populace_set_mover(town.world(), {1}, POPULACE_LIBRARY_ADVISES));
    require(populace_set_mover(town.world(), {2}, POPULACE_GAME_MOVES));
    town.observe({0, 0, 0}, 60);
    town.step(2);
    EXPECT_NEAR(town.position({1}).x, -10, 0.1);
    EXPECT_EQ(town.request().person.value, 2U);
    town.report("bob", {0, 0, 0});
    for (int step = 0; step < 300 && town.person({1}).walking; ++step) {
        const populace_body body = town.bodies().at(0);
        town.report("ann", {body.position.x + (body.velocity.x / 10), body.position.y + (body.velocity.y / 10), 0});
        town.step(0.1);
        ASSERT_GT(apart(town.position({1}), {0, 0, 0}), 0.49);
    }
    EXPECT_TRUE(town.is_at("ann", "east"));
    require(populace_set_mover(town.world(), {2}, POPULACE_AS_OWNED));
    EXPECT_TRUE(requests_of(town).empty());
    town.step(12);
    EXPECT_TRUE(town.is_at("bob", "west"));
}

constexpr const char* crossing = R"(
    clock.scale = 1
    lanes.street = { width = 4, points = [[-27, 0], [0, 0], [27, 0]] }
    lights.cross = { position = [0, 0], red = "30s play", green = "10s play" }
    activities.go = { at = "far", lasts = "9h" }
    places = { near.position = [-27, 0], far.position = [27, 0] }
    roles.any = {}
    people.walkers = { count = 12, start = "near" }
)";

TEST(Lights, HoldBodiesBackSpreadOutUntilGreen) {
    Town town(crossing);
    watch_all(town);
    town.step(29);
    populace_array lights{};
    require(populace_get_lights(town.world(), &lights));
    EXPECT_TRUE(POPULACE_AT(populace_light_info, lights, 0).red);
    for (const populace_body& body : town.bodies()) {
        EXPECT_THAT(apart(body.position, {}), ::testing::AllOf(::testing::Gt(3), ::testing::Lt(8)));
        EXPECT_LT(body.position.x, 0);
        EXPECT_LT(apart(body.velocity, {}), 0.3);
    }
    town.step(40);
    EXPECT_EQ(town.all(POPULACE_TRIP_ENDED).size(), 12U);
    EXPECT_NEAR(town.route({-27, 0, 0}, {27, 0, 0})->length, 54, 0.02);
}

TEST(Lights, HoldALargeCrowdOnItsOwnSideAndThenLetAllOfItAcross) {
    Town town(crossing, {"people.walkers.count=100", "lights.cross.red=60s play", "lights.cross.green=40s play",
                         "places.near.bounds=[-30, -2, -12, 2]", "places.far.bounds=[15, -6, 30, 6]"});
    watch_all(town);
    town.step(59);
    for (const populace_body& body : town.bodies()) {
        EXPECT_LT(body.position.x, -2.5);
    }
    town.step(150);
    EXPECT_EQ(town.all(POPULACE_TRIP_ENDED).size(), 100U);
}

TEST(Lights, CostAnUnseenTripTheWaitThatBodiesHaveOnAverage) {
    const auto walk = [](int offset, bool watched) {
        Town town(crossing, {"people.walkers.count=1", "lights.cross.offset=" + std::to_string(offset) + "s"});
        if (watched) {
            watch_all(town);
        }
        town.step(100);
        return town.all(POPULACE_TRIP_ENDED).at(0).time - at(6);
    };
    double mean = 0;
    for (int offset = 0; offset < 40; ++offset) {
        mean += walk(offset, true) / 40;
    }
    EXPECT_NEAR(walk(0, false), 40 + (30.0 * 30 / 80), 1);
    EXPECT_NEAR(mean, walk(0, false), 1.5);
}

TEST(Lights, ThatAreLongRedAreWalkedRoundAndOneOffTheLanesIsReported) {
    const Town town(crossing, {"lights.cross.red=5min", "lanes.round={ points = [[-27, 0], [0, 20], [27, 0]] }"});
    EXPECT_GT(town.route({-27, 0, 0}, {27, 0, 0})->length, 60);
    EXPECT_THAT(complaints(crossing, {"lights.cross.position=[9, 0]"}), ::testing::HasSubstr("stops nobody"));
}

TEST(Walker, WhoLeavesSightBetweenTheLaneAndTheirGoalDoesNotTurnBack) {
    const auto arrival = [](bool watched) {
        Town town(R"(
            clock.scale = 1
            lanes.street.points = [[0, 0], [0, -46], [10, -66], [4, -78]]
            activities.go = { at = "far", lasts = "9h" }
            places = { near.position = [0, 0], far.position = [26, -77] }
            roles.any = {}
            people.ann.start = "near"
        )");
        if (watched) {
            town.observe({0, 0, 0}, 70);
        }
        town.step(200);
        EXPECT_EQ(town.all(POPULACE_APPEARED).size(), watched ? 1U : 0U);
        return town.all(POPULACE_TRIP_ENDED).at(0).time;
    };
    EXPECT_NEAR(arrival(true), arrival(false), 2);
}

TEST(Walker, GoesRoundACartOfSeveralDiscsWhereverTheyMeetIt) {
    for (const float offset : {0.0F, 0.3F, 0.6F, -0.9F}) {
        for (const std::uint32_t discs : {2U, 3U, 6U}) {
            Town town(crossing, {"people.walkers.count=1", "lights.cross.red=0s", "lanes.street.width=8"});
            watch_all(town);
            for (std::uint32_t key = 0; key < discs; ++key) {
                auto disc = POPULACE_INIT(populace_obstacle_def);
                disc.position = {-12, offset + static_cast<float>(key) - (static_cast<float>(discs - 1) / 2), 0};
                disc.radius = 0.6F;
                require(populace_set_obstacle(town.world(), key, &disc));
            }
            town.step(50);
            EXPECT_EQ(town.all(POPULACE_TRIP_ENDED).size(), 1U) << discs << " discs at " << offset;
        }
    }
}

TEST(Walker, WhomTheGameHasLedAcrossAGreenWalksStraightBack) {
    Town town(R"(
        clock.scale = 1
        lanes.ring.points = [[-50, 0], [50, 0], [50, 21], [-50, 21]]
        activities.rest = { at = "green", lasts = "9h" }
        places.green.position = [0, 10]
        roles.any = {}
        people.ann.start = "green"
    )");
    watch_all(town);
    require(populace_set_mover(town.world(), {1}, POPULACE_GAME_MOVES));
    town.step(2);
    const populace_order hold = town.order("ann", {});
    for (const float y : {10.0F, 13.0F, 13.5F}) {
        town.step(2);
        town.report("ann", {0, y, 0});
    }
    require(populace_set_mover(town.world(), {1}, POPULACE_AS_OWNED));
    require(populace_release_order(town.world(), hold));
    town.step(6);
    EXPECT_TRUE(town.is_at("ann", "green"));
}

TEST(Walkers, WhoStartOnOneSpotPartAtAWalk) {
    Town town(crossing, {"people.walkers.count=60"});
    watch_all(town);
    town.sample(0.1, town.time() + 5, [&town] {
        for (const populace_body& body : town.bodies()) {
            ASSERT_LT(apart(body.velocity, {}), 2.3);
        }
    });
}

TEST(Observer, OrObstacleThatIsRefusedSaysWhy) {
    const Town town(crossing);
    populace_observer_def eye = observer_at({}, 10, "outdors");
    EXPECT_EQ(populace_set_observer(town.world(), 0, &eye), POPULACE_NOT_FOUND);
    EXPECT_THAT(populace_get_problem(town.world()), ::testing::HasSubstr("did you mean"));
    eye.view = 11;
    EXPECT_EQ(populace_set_observer(town.world(), 0, &eye), POPULACE_BAD_ARGUMENT);
    EXPECT_THAT(populace_get_problem(town.world()), ::testing::HasSubstr("view"));
    auto disc = POPULACE_INIT(populace_obstacle_def);
    disc.radius = 1;
    EXPECT_EQ(populace_set_obstacle(town.world(), 0, &disc), POPULACE_BAD_ARGUMENT);
    EXPECT_THAT(populace_get_problem(town.world()), ::testing::HasSubstr("0.75"));
}

TEST(Cells, ThatAreBlockedAtRunTimeAreWalkedRoundSeenOrNotAndAreSaved) {
    tools::Setup setup = from_text(R"(
        clock.scale = 1
        map.rows = [".....#.....", "...........", ".....#.....", ".....#.....", "..........."]
        activities.go = { at = "far", lasts = "9h" }
        places = { near.position = [0.5, 1.5], far.position = [10.5, 1.5] }
        roles.any = {}
        people.ann.start = "near"
    )");
    for (const bool watched : {false, true}) {
        setup.save.reset();
        Town town(setup);
        if (watched) {
            watch_all(town);
        }
        town.step(2);
        const std::array<populace_point, 2> cells{{{5.5, 1.5, 0}, {50, 0, 0}}};
        EXPECT_EQ(populace_set_cells(town.world(), cells.data(), 2, true), POPULACE_NOT_FOUND);
        require(populace_set_cells(town.world(), cells.data(), 1, true));
        setup.save = {"save", town.save()};
        Town loaded(setup);
        town.sample(0.1, at(6) + 15,
                    [&] { ASSERT_TRUE(std::floor(town.position({1}).x) != 5 || town.position({1}).y > 4); });
        loaded.run_to(town.time());
        EXPECT_TRUE(town.is_at("ann", "far"));
        EXPECT_EQ(loaded.hash(), town.hash());
    }
}

TEST(Storm, ThatSendsTwoThousandHomeOverAClosedBridgeIsSpreadOutAndWaitsForItToOpen) {
    Town town(R"(
        vars.storm = false
        lanes = { south.points = [[0, 0], [90, 0]], bridge.points = [[0, 0], [0, 30]], north.points = [[0, 30], [90, 30]] }
        places = { fair.bounds = [10, -40, 90, -2], flats = { position = [50, 35], indoors = true } }
        activities.stroll = { at = "fair", lasts = "9h" }
        activities.flee = { at = "home", lasts = "9h", interrupt = { when = "vars.storm", only = true } }
        roles.any = {}
        people.crowd = { count = 2000, home = "flats", start = "fair" }
    )");
    watch_all(town);
    town.run_for(minute);
    require(populace_remove_lane(town.world(), "bridge"));
    town.set("", "storm", 1);
    town.run_for(minute);
    EXPECT_TRUE(town.all(POPULACE_TRIP_STARTED).empty());

    const std::array<populace_point, 2> ends{{{0, 0, 0}, {0, 30, 0}}};
    const populace_lane_def bridge{sizeof(bridge), "bridge", nullptr, ends.data(), 2, 6, 0};
    require(populace_put_lanes(town.world(), &bridge, 1));
    town.run_for(5 * minute);
    std::map<double, int> by_tick;
    for (const Happening& event : town.all(POPULACE_TRIP_STARTED)) {
        ASSERT_LE(++by_tick[event.time], 512);
    }
    EXPECT_EQ(town.tally("flee").started, 2000U);
}

TEST(Program, TracesBodiesTheSameAtAnyFrameRate) {
    const Workshop shop;
    const std::string run = "run village --for 2h --observer tour --observer -20,5 --json --trace ";
    EXPECT_THAT(shop.run(run + "a.csv").out, ::testing::HasSubstr("bodies_mean"));
    shop.run(run + "b.csv --fps 47");
    EXPECT_THAT(shop.read("a.csv"), ::testing::StartsWith("t,person,x,y,z,area"));
    EXPECT_GT(shop.read("a.csv").size(), 100'000U);
    EXPECT_TRUE(shop.read("a.csv") == shop.read("b.csv"));
    EXPECT_EQ(shop.run("run --trace c.csv").status, 2);
    EXPECT_EQ(shop.run("run --bodies some").status, 2);
}

} // namespace
} // namespace populace::testing
