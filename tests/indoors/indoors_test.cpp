// People in buildings: where they are, how they get there, and what the game hears of it.
#include "api/handle.hpp"
#include "common/worlds.hpp"
#include "indoors/judge.hpp"

#include <cmath>
#include <gmock/gmock.h>
#include <numbers>

namespace populace::testing {
namespace {

using ::testing::IsSupersetOf;
using tools::require;

tools::Setup one_cottage(std::vector<std::string> settings = {}) {
    return manual_example("buildings", 0, std::move(settings));
}

populace_body body_named(const Town& town, const std::string& who) {
    const std::vector<populace_body> bodies = town.bodies();
    const auto found = std::ranges::find(bodies, town.find_person(who).value,
                                         [](const populace_body& body) { return body.person.value; });
    return bodies.at(static_cast<std::size_t>(found - bodies.begin()));
}

TEST(Indoors, ASleeperWalksInOpensTheDoorsAndLiesDown) {
    Town town(one_cottage({"clock.start='21:00'", "people={ann={home='cottage',start='garden'},cottagers.count=0}",
                           "activities.sleep.vote=99"}));
    town.observe({}, 60);
    require(populace_fill_scene(town.world()));
    std::vector<populace_phase> phases;
    ASSERT_TRUE(town.step_until([&] {
        const populace_body body = body_named(town, "ann");
        if (phases.empty() || phases.back() != body.phase) {
            phases.push_back(body.phase);
        }
        EXPECT_EQ(body.animation != nullptr && body.animation == std::string("sleep"), body.phase == POPULACE_USING);
        return body.phase == POPULACE_USING;
    }));
    EXPECT_EQ(phases, (std::vector{+POPULACE_NO_PHASE, +POPULACE_APPROACHING, +POPULACE_ENTERING, +POPULACE_USING}));
    town.step(3);
    const populace_body body = body_named(town, "ann");
    const populace_spot spot = floor_of(town, body.place, 0).spots.at(static_cast<std::size_t>(body.slot));
    EXPECT_EQ(std::tuple(std::string(body.area), std::string(body.anchor), std::string(body.pose)),
              std::tuple("cottage", "bed", "lie"));
    EXPECT_EQ(spot.holder.value, body.person.value);
    EXPECT_EQ(apart(spot.position, body.position), 0);
    EXPECT_NEAR(std::remainder(body.facing - spot.facing, 360), 0, 0.1);
    EXPECT_EQ(town.all(POPULACE_DOOR_OPENED).size(), 2U);
    EXPECT_EQ(town.all(POPULACE_DOOR_SHUT).size(), 2U);
    EXPECT_EQ(town.all(POPULACE_DOOR_OPENED).front().place, "cottage");

    require(populace_set_observer(town.world(), 0, nullptr));
    EXPECT_EQ(apart(town.position_of("ann"), spot.position), 0);
}

TEST(Indoors, OnlyBuildingsWithinTheIndoorRadiusHaveBodies) {
    Town town(one_cottage({"activities.weed.hours='never'"}));
    town.observe({0, -50, 0}, 200);
    town.step(2);
    EXPECT_EQ(town.bodies().size(), 0U);
    town.observe({0, -30, 0}, 200);
    town.step(1);
    EXPECT_EQ(town.bodies().size(), 3U);
    populace_observer_def def = observer_at({0, -30, 0}, 200, "cottage");
    def.indoor_radius = 10;
    require(populace_set_observer(town.world(), 0, &def));
    town.step(4);
    EXPECT_EQ(town.bodies().size(), 0U);
}

TEST(Indoors, AWalkOutTakesAsLongSeenAsUnseen) {
    const auto arrival = [](bool seen) {
        Town town(one_cottage({"plans.cottage.upstairs='bedroom'", "clock.start='07:30'", "activities.weed.vote=99",
                               "activities.rest.lasts='31min'", "activities.cook.hours='never'"}));
        if (seen) {
            town.observe({}, 80);
        }
        town.run_to(at(8.4));
        return town.all(POPULACE_TRIP_ENDED).at(0).time - town.all(POPULACE_TRIP_STARTED).at(0).time;
    };
    EXPECT_NEAR(arrival(true), arrival(false), 50);
}

TEST(Indoors, AGameThatMovesBodiesIsAskedForWalksFromDoorToDoor) {
    Town town(one_cottage({"clock.start='08:00'", "people={ann.home='cottage',cottagers.count=0}",
                           "activities.weed={at='garden',per_day=1,vote=99,lasts='5min'}"}));
    require(populace_set_owned(town.world(), POPULACE_OWNS_MOVEMENT));
    auto eye = POPULACE_INIT(populace_observer_def);
    eye.radius = 60;
    eye.indoor_radius = 40;
    require(populace_set_observer(town.world(), 0, &eye));
    require(populace_fill_scene(town.world()));
    const auto is_asked = [&town] { return !tools::requests_of(town).empty(); };
    for (const char* goal : {"garden", "cottage"}) {
        ASSERT_TRUE(town.step_until(is_asked));
        EXPECT_EQ(body_named(town, "ann").mover, POPULACE_GAME_MOVES);
        EXPECT_EQ(town.request().place.value, town.holder(goal).place.value);
        town.report("ann", town.request().position);
        town.answer(POPULACE_DONE);
    }
    EXPECT_TRUE(town.step_until([&] { return body_named(town, "ann").phase == POPULACE_USING; }));
    EXPECT_EQ(body_named(town, "ann").mover, POPULACE_LIBRARY_MOVES);
}

TEST(Indoors, AGameThatMovesBodiesGetsNoneIndoorsUnlessItAsks) {
    Town town(one_cottage({"clock.start='08:00'", "people={ann.home='cottage',cottagers.count=0}",
                           "activities.weed={at='garden',per_day=1,vote=99,lasts='5min'}"}));
    require(populace_set_owned(town.world(), POPULACE_OWNS_MOVEMENT));
    town.observe({}, 60);
    require(populace_fill_scene(town.world()));
    for (int walk = 0; walk < 2; ++walk) {
        ASSERT_TRUE(town.step_until([&town] {
            for (const populace_body& body : town.bodies()) {
                EXPECT_EQ(body.mover, POPULACE_GAME_MOVES);
            }
            return !tools::requests_of(town).empty();
        }));
        town.report("ann", town.request().position);
        town.answer(POPULACE_DONE);
    }
    town.step(2);
    EXPECT_TRUE(town.is_at("ann", "cottage"));
    EXPECT_TRUE(town.bodies().empty());
}

TEST(Indoors, SomeoneWhoIsPutInARoomLeavesByTheDoor) {
    Town town(one_cottage({"clock.start='08:00'", "activities.weed.vote=99"}));
    town.observe({}, 60);
    town.run_to(at(8.3));
    require(populace_teleport(town.world(), town.find_person("cottagers#1"), {3, 9.5, 0}, "cottage"));
    IndoorJudge judge(town);
    judge.watch_until(at(8.5));
    EXPECT_EQ(judge.first_faults, "");
    EXPECT_GT(judge.indoor_steps, 30U);
    EXPECT_TRUE(town.is_at("cottagers#1", "garden"));
}

TEST(Indoors, SomeoneWhoIsHeldInARoomStaysThere) {
    Town town(one_cottage());
    town.observe({}, 60);
    const populace_point room = floor_of(town, town.holder("cottage").place, 0).spots.back().approach;
    populace_order_def order{};
    order.kind = POPULACE_HOLD;
    town.order("cottagers#1", order);
    require(populace_teleport(town.world(), town.find_person("cottagers#1"), room, nullptr));
    town.step(20);
    EXPECT_LT(apart(town.position_of("cottagers#1"), room), 0.01);
    EXPECT_STREQ(body_named(town, "cottagers#1").area, "cottage");
}

TEST(Indoors, WallsKeepOutTheStreetAndTheNextRoom) {
    for (const bool seen : {false, true}) {
        Town town(one_cottage({"clock.start='21:00'", "activities.sleep.vote=99", "roles.cottager.senses={angle=360}",
                               "stimuli.flash={sense='sight',range=30}",
                               "activities.blink={reacts.to='flash',lasts='1s play',priority=9}"}));
        if (seen) {
            town.observe({}, 60);
        }
        const auto blinks_at = [&town](populace_point position) {
            town.run_for(10 * minute);
            const std::size_t before = town.all(POPULACE_ACTIVITY_STARTED, "blink").size();
            auto flash = POPULACE_INIT(populace_stimulus_def);
            flash.kind = "flash";
            flash.position = position;
            require(populace_raise_stimulus(town.world(), &flash));
            town.step(1);
            return town.all(POPULACE_ACTIVITY_STARTED, "blink").size() - before;
        };
        EXPECT_EQ(blinks_at({0, 3, 0}), 0U);
        const FloorCopy floor = floor_of(town, town.holder("cottage").place, 0);
        const auto stove =
            std::ranges::find_if(floor.furniture, [](const auto& each) { return each.name == std::string("stove"); });
        EXPECT_LT(blinks_at(stove->shape.centre), 2U);
        EXPECT_GE(blinks_at(town.position_of("cottagers#1")), 1U);
    }
}

TEST(Indoors, ANewcomerGetsTheBedOfSomeoneWhoHasGone) {
    Town town(one_cottage());
    town.run_to(at(26));
    const populace_point bed = town.position_of("cottagers#2");
    require(populace_remove_person(town.world(), town.find_person("cottagers#2")));
    town.script("0 add_person entry=cottagers\n");
    town.run_to(at(50));
    EXPECT_EQ(apart(town.position_of("cottagers#4"), bed), 0);
}

TEST(Indoors, BodiesStayInTheirRoomsThroughAReload) {
    Town town(one_cottage({"clock.start='21:00'", "activities.sleep.vote=99"}));
    town.observe({}, 60);
    town.run_to(at(23));
    const populace_point bed = town.position_of("cottagers#1");
    town.reload(one_cottage({"clock.start='21:00'", "activities.sleep.vote=99", "activities.weed.lasts='2h'"}));
    IndoorJudge judge(town);
    judge.watch_until(at(23.1));
    EXPECT_EQ(judge.first_faults, "");
    EXPECT_EQ(apart(town.position_of("cottagers#1"), bed), 0);
    EXPECT_EQ(body_named(town, "cottagers#1").phase, POPULACE_USING);
}

TEST(Indoors, ThoseWhoBeginInBedAreNotSeenToGoThere) {
    tools::Setup setup{tools::built_in_world("city")};
    setup.people = 3000;
    Town city(setup);
    show_everyone(city);
    const std::vector<populace_body> at_first = city.bodies();
    city.step(2);
    std::size_t sleepers = 0;
    for (const populace_body& body : city.bodies()) {
        if (body.activity == city.index(POPULACE_ACTIVITIES, "lie_in")) {
            ++sleepers;
            EXPECT_EQ(apart(body.position, at_first.at(body.person.value - 1).position), 0);
            EXPECT_STREQ(body.animation, "sleep") << city.person(body.person).key;
        }
    }
    EXPECT_GT(sleepers, 2000U);
}

TEST(Indoors, ABakerComesToTheCounterForACustomer) {
    Town village({tools::built_in_world("village")});
    show_everyone(village);
    const auto is_at_counter = [&village](const populace_body& body, const char* activity) {
        return body.activity == village.index(POPULACE_ACTIVITIES, activity) && body.phase == POPULACE_USING &&
               body.anchor != nullptr && body.anchor == std::string("counter");
    };
    int buying = 0;
    int served = 0;
    village.sample(minute, day + at(19), [&] {
        const std::vector<populace_body> bodies = village.bodies();
        if (std::ranges::any_of(bodies, [&](const populace_body& body) { return is_at_counter(body, "buy_bread"); })) {
            ++buying;
            served +=
                std::ranges::any_of(bodies, [&](const populace_body& body) { return is_at_counter(body, "baker"); });
        }
    });
    EXPECT_GT(buying, 5);
    EXPECT_GT(served, 0.8 * buying);
}

TEST(Doors, OfAnAreaOpenBeforeABodyPassesAndShutAfter) {
    Town town(R"(
        areas.inn = {}
        doors.d = { to = "inn", position = [10, 0] }
        places = { a.position = [0, 0], bar = { area = "inn", position = [13, 0] } }
        activities.go.at = "bar"
        roles.r = {}
        people.ann.start = "a"
    )");
    town.observe({8, 1, 0}, 60);
    town.step(15);
    std::vector<populace_event_kind> kinds;
    for (const Happening& event : town.log) {
        if (event.name == "d") {
            kinds.push_back(event.kind);
        }
    }
    EXPECT_EQ(kinds, (std::vector{+POPULACE_DOOR_OPENED, +POPULACE_DOOR_PASSED, +POPULACE_DOOR_SHUT}));
}

/// Everyone has a body, and nobody passes through anything, from then to then.
IndoorJudge judged(const tools::Simulation& world, double from, double until) {
    require(populace_skip_to(world.world(), from));
    show_everyone(world);
    IndoorJudge judge(world);
    judge.watch_until(until);
    EXPECT_EQ(judge.first_faults, "");
    EXPECT_EQ(std::ranges::count_if(world.bodies(), [](const populace_body& body) { return !body.extra; }),
              std::ssize(world.people()));
    EXPECT_GT(judge.steps_on_stairs, 0U);
    return judge;
}

TEST(Indoors, TheVillageLivesADayAmongItsFurniture) {
    Town village({tools::built_in_world("village")});
    EXPECT_THAT(judged(village, at(6), at(30)).used,
                IsSupersetOf({"sleep at bed", "sleep at double_bed", "dinner at table", "blacksmith at anvil",
                              "blacksmith at forge", "lessons at school_desk", "serve at bar"}));
    EXPECT_EQ(share_in_the_same_bed(village, at(50), at(74)), 1);
}

/// The way to one end of the millpond runs a hand's breadth from the wall of the outlaws' hut.
TEST(Indoors, NobodyCutsThroughAWallThatTheirWayRunsAlong) {
    for (std::uint64_t seed = 1; seed <= 12; ++seed) {
        tools::Setup setup{tools::built_in_world("village")};
        setup.seed = seed;
        const Town village(setup);
        judged(village, at(6), at(13));
        for (const Happening& end : village.all(POPULACE_ACTIVITY_ENDED, "poach")) {
            EXPECT_NE(end.outcome, POPULACE_FAILED) << seed;
        }
    }
}

TEST(Indoors, TheCityLivesADayAmongItsFurniture) {
    tools::Setup setup{tools::built_in_world("city")};
    setup.people = 400;
    Town city(setup);
    EXPECT_THAT(judged(city, at(6), at(30)).used,
                IsSupersetOf({"sleep at bed", "sleep at double_bed", "dinner at table", "cook at stove",
                              "morning_work at desk", "lessons at school_desk", "television at sofa"}));
    EXPECT_EQ(share_in_the_same_bed(city, at(51), at(75)), 1);
}

/// This town has shops at corners, where doors, street furniture and crowds come near to side walls.
TEST(Indoors, NobodyInTheStreetsOfTheCityIsPushedThroughAWall) {
    tools::Setup setup{tools::built_in_world("city")};
    setup.people = 2000;
    judged(tools::Simulation(setup), at(6.5), at(8.5));
}

/// Returns whether any leg of the route passes through one of the buildings.
bool passes_through(const populace_route& route, const std::vector<populace_building>& buildings) {
    const auto points = tools::items_of<populace_point>(route.points);
    for (std::size_t leg = 1; leg < points.size(); ++leg) {
        const auto [from, to] = std::pair(points[leg - 1], points[leg]);
        for (int step = 0; step <= 40; ++step) {
            const float share = static_cast<float>(step) / 40;
            const populace_point point{std::lerp(from.x, to.x, share), std::lerp(from.y, to.y, share), 0};
            if (std::ranges::any_of(buildings,
                                    [&](const auto& each) { return depth_within(each.ground, point) > 0; })) {
                return true;
            }
        }
    }
    return false;
}

/// Checks that walks to each building end at its door, and that the way from there to the street passes no wall.
void expect_open_ways_to_all_doors(const tools::Simulation& town) {
    const world::World& in = *town.world()->world;
    const Buildings& buildings = in.map.buildings;
    ASSERT_GT(buildings.rows.size(), 50U);
    for (const Tenant& tenant : buildings.tenants) {
        const NavPoint end = in.navigator.nav_point(tenant.place);
        const std::string& name = in.map.places[tenant.place].name;
        EXPECT_LT(distance(end.point, buildings.rows[tenant.building].door), 1) << name;
        EXPECT_FALSE(buildings.is_wall_between(end.point, in.navigator.surface().onto_ground(end).point)) << name;
    }
}

TEST(Indoors, EachDoorOfARealTownIsReachedOverOpenGround) {
    for (const char* name : {"osm/helsinki.osm.pbf", "osm/neukoelln.osm", "osm/beatty.osm"}) {
        SCOPED_TRACE(name);
        const std::string map = reference_file(name);
        if (map.empty()) {
            GTEST_SKIP() << "the reference data has no " << name;
        }
        const Workshop shop;
        ASSERT_EQ(shop.run("import '" + map + "' -o town --people 500").status, 0);
        expect_open_ways_to_all_doors(tools::Simulation({tools::read_folder(shop.path("town"))}));
    }
}

TEST(Indoors, TheWayToAPointBehindABuildingOfTheCityGoesRoundIt) {
    tools::Setup setup{tools::built_in_world("city")};
    setup.people = 2000;
    const Town city(setup);
    const std::vector<populace_building> buildings = buildings_of(city);
    std::size_t tried = 0;
    for (const populace_building& building : buildings) {
        // A metre behind the middle of the back wall.
        const populace_point door = building.door;
        const populace_point centre = building.ground.centre;
        const float angle = building.ground.facing * std::numbers::pi_v<float> / 180;
        const float back = (building.ground.depth / 2) + 1;
        const populace_point point{centre.x - (back * std::cos(angle)), centre.y - (back * std::sin(angle)), 0};
        if (std::ranges::none_of(buildings,
                                 [&](const auto& each) { return depth_within(each.ground, point) > -0.3; })) {
            ++tried;
            auto route = POPULACE_INIT(populace_route);
            require(populace_find_route(city.world(), door, nullptr, point, nullptr, &route));
            EXPECT_FALSE(passes_through(route, buildings)) << point.x << ", " << point.y;
        }
    }
    EXPECT_GT(tried, 20U);
}

TEST(Indoors, NobodyWalksThroughAWallToAPlaceThatTheGamePutsInOrBehindABuilding) {
    tools::Setup setup{tools::built_in_world("city")};
    setup.people = 400;
    Town city(setup);
    const std::vector<populace_building> buildings = buildings_of(city);
    const populace_person walker = city.people().front();
    for (const populace_building& building : buildings) {
        for (const float share : {1.0F, 2.1F}) {
            const auto [door, centre] = std::pair(building.door, building.ground.centre);
            auto def = POPULACE_INIT(populace_place_def);
            def.key = "stall";
            def.kind = "park";
            def.position = {std::lerp(door.x, centre.x, share), std::lerp(door.y, centre.y, share), 0};
            auto order = POPULACE_INIT(populace_order_def);
            order.kind = POPULACE_GO;
            order.person = walker;
            require(populace_put_places(city.world(), &def, 1, &order.place));
            require(populace_teleport(city.world(), walker, door, nullptr));
            populace_order given{};
            require(populace_give_order(city.world(), &order, &given));
            city.step(0.1);
            if (city.person(walker).walking) {
                auto route = POPULACE_INIT(populace_route);
                require(populace_get_walk(city.world(), walker, &route));
                EXPECT_FALSE(passes_through(route, buildings)) << def.position.x << ", " << def.position.y;
            }
        }
    }
    EXPECT_GT(city.all(POPULACE_TRIP_STARTED).size(), buildings.size());
}

TEST(Indoors, ChildrenWhoAreAddedToASaveGetBeds) {
    tools::Setup setup{tools::built_in_world("city")};
    setup.people = 400;
    setup.save = {"save", Town(setup).save()};
    setup.people = 0;
    setup.settings = {"population=400",
                      "people.more_children={extends='citizen', role='child', count=400, age=[8, 14]}"};
    Town city(setup);
    EXPECT_EQ(share_in_the_same_bed(city, at(27), at(51)), 1);
}

TEST(Indoors, HelsinkiHasABedForEveryoneAndSolidWalls) {
    const std::string map = reference_file("osm/helsinki.osm.pbf");
    if (map.empty()) {
        GTEST_SKIP() << "the reference data has no osm/helsinki.osm.pbf";
    }
    const Workshop shop;
    ASSERT_EQ(shop.run("import '" + map + "' -o town").status, 0);
    tools::Setup setup{tools::read_folder(shop.path("town"))};
    {
        Town town(setup);
        EXPECT_GT(share_in_the_same_bed(town, at(27), at(51)), 0.99);
    }
    setup.people = 3000;
    judged(tools::Simulation(setup), at(8.5), at(9.75));
}

} // namespace
} // namespace populace::testing
