#include "common/worlds.hpp"
#include "core/random.hpp"
#include "space/space.hpp"
#include "support.hpp"

#include <gtest/gtest.h>

namespace populace::testing {
namespace {

constexpr const char* river = R"(
    lanes.west.points = [[0, 0], [0, 100]]
    lanes.bridge = { points = [[0, 100], [20, 100]], frontage = false }
    lanes.east.points = [[20, 100], [20, 0]]
    lanes.island.points = [[500, 0], [520, 0]]
)";

double off_the_line(populace_point point, populace_point a, populace_point b) {
    return apart(a, point) + apart(point, b) - apart(a, b);
}

TEST(Routes, FollowTheLanesOrCrossAnOpenPlane) {
    const Town town(river);
    const populace_route route = town.route({-3, 10, 0}, {24, 10, 0}).value();
    EXPECT_EQ(route.length, 3 + 90 + 20 + 90 + 4);
    EXPECT_EQ(route.points.count, 6U);
    EXPECT_EQ(town.route({-1, 10, 0}, {-1, 30, 0}).value().length, 22);
    EXPECT_EQ(town.route({5, 5, 0}, {5, 5, 0}).value().length, 0);
    EXPECT_FALSE(town.route({0, 0, 0}, {510, 0, 0}));
    EXPECT_EQ(Town("format = 1").route({0, 0, 0}, {30, 40, 0}).value().length, 50);
}

TEST(Routes, DoNotBeginOnALaneWithoutFrontage) {
    EXPECT_EQ(Town(river).route({8, 99, 0}, {0, 0, 0}).value().length, 8 + 99);
}

TEST(Routes, AreStraightenedOnAGridWhichMayLieAnywhere) {
    const Town town(R"(map = { origin = [-10, 5], rows = ["......", "......", "......"] })");
    const populace_route route = town.route({-9.5, 5.5, 0}, {-5.5, 7.5, 0}).value();
    EXPECT_EQ(route.points.count, 2U);
    EXPECT_NEAR(route.length, std::sqrt(20), 1e-6);
}

TEST(Routes, GoRoundTheWallsOfAGridWithoutCuttingCorners) {
    const Town town(R"(map = { cell = 2, rows = [".#.", ".#.", "..."] })");
    EXPECT_EQ(town.route({1, 1, 0}, {5, 1, 0}).value().length, 12);
    EXPECT_FALSE(town.route({1, 1, 0}, {3, 1, 0}));
    EXPECT_FALSE(town.route({-9, 1, 0}, {1, 1, 0}));
}

TEST(Routes, LeadThroughDoorsAndUpStairs) {
    Town town(R"(
        lanes.street.points = [[0, 0], [100, 0]]
        areas = { hall = {}, attic = {} }
        doors.front = { to = "hall", position = [50, 5] }
        doors.stairs = { from = "hall", to = "attic", position = [50, 15], other_side = [54, 15, 3] }
        places = { gate.position = [0, 0], bed = { area = "attic", position = [54, 9, 3] } }
        activities.sleep = { at = "bed", lasts = "9h" }
        roles.anyone = {}
        people.ann.start = "gate"
    )");
    std::vector<std::string> areas;
    town.sample(5, at(7), [&] {
        populace_point point{};
        const char* area = nullptr;
        tools::require(populace_get_position(town.world(), town.find_person("ann"), &point, &area));
        if (areas.empty() || areas.back() != area) {
            areas.emplace_back(area);
        }
    });
    EXPECT_EQ(town.all(POPULACE_TRIP_STARTED).at(0).length, 50 + 5 + 10 + 5 + 6);
    EXPECT_EQ(areas, (std::vector<std::string>{"outdoors", "hall", "attic"}));
    EXPECT_TRUE(town.person(town.find_person("ann")).sheltered);
}

TEST(Travel, GoesToTheNearestByRouteAndTakesItsWalkingTime) {
    Town town(std::string(river) + R"(
        places.hut.position = [0, 0]
        places.across = { kind = "well", position = [20, 0] }
        places.upstream = { kind = "well", position = [0, 80] }
        activities.fetch.at = "well"
        roles.anyone.speed = 2
        people.ann.home = "hut"
    )");
    town.step(10.025);
    EXPECT_NEAR(town.position(town.find_person("ann")).y, 20.05, 1e-3);
    town.run_for(hour);
    EXPECT_EQ(town.all(POPULACE_TRIP_ENDED).at(0).place, "upstream");
    EXPECT_EQ(town.all(POPULACE_TRIP_ENDED).at(0).time, at(6) + 400);
}

TEST(Travel, InTheCityEachWalkerIsOnTheirRouteAndEachLengthIsTheRoutes) {
    tools::Setup setup{
        tools::built_in_world("city"),
        {"weather.storm.chance=0", "weather.rain.chance=0", "activities.snack.when=false", "town.whole_blocks=[]"}};
    for (const char* object : {"bench", "atm", "shop_window", "terrace", "pitch"}) {
        setup.settings.push_back(std::string("kinds.") + object + ".beside.share=0");
    }
    setup.people = 600;
    Town town(setup);
    std::map<std::uint64_t, populace_place> origins;
    std::map<std::uint64_t, populace_place> goals;
    for (const populace_person id : town.people()) {
        goals[id.value] = town.person(id).home;
    }
    std::size_t checked = 0;
    town.sample(97.3, at(20), [&] {
        for (const populace_event& event : town.events()) {
            if (event.kind == POPULACE_TRIP_STARTED) {
                origins[event.person.value] = std::exchange(goals[event.person.value], event.place);
                ASSERT_EQ(event.length,
                          town.route(town.place(origins[event.person.value]).position, town.place(event.place).position)
                              ->length);
            }
        }
        for (const populace_person id : town.people()) {
            if (town.person(id).walking) {
                const populace_point point = town.position(id);
                const auto points = tools::items_of<populace_point>(
                    town.route(town.place(origins[id.value]).position, town.place(goals[id.value]).position)->points);
                ASSERT_NE(std::ranges::adjacent_find(
                              points, [point](auto a, auto b) { return off_the_line(point, a, b) < 1e-3; }),
                          points.end());
                ++checked;
            }
        }
    });
    EXPECT_GT(checked, 10'000U);
}

/// A jittered grid with gaps, whose lanes have extra points, and places strewn over it.
Map random_map(int side, Random& random) {
    Map map;
    map.areas.add({"outdoors", false});
    map.kinds.resize(2);
    map.kinds.back().sought = true;
    const auto corner = [](int x, int y) {
        Random jitter(7, Purpose::streets, static_cast<std::uint64_t>(x), static_cast<std::uint64_t>(y));
        return Point{static_cast<float>((x * 30) + jitter.between(-9, 9)),
                     static_cast<float>((y * 30) + jitter.between(-9, 9)), 0};
    };
    for (int i = 0; i < side * side * 2; ++i) {
        const int x = i / 2 % side;
        const int y = i / 2 / side;
        if (random.unit() < 0.7) {
            map.lanes.push_back({outdoors, 2, {corner(x, y), corner(x + (i % 2), y + 1 - (i % 2))}});
        }
    }
    for (int i = 0; i < 150; ++i) {
        Place place;
        place.position = {static_cast<float>(random.between(-50, side * 31)),
                          static_cast<float>(random.between(-50, side * 31)), 0};
        map.add_place(place, {}, {KindId(i % 5 == 0 ? 1 : 0)});
    }
    return map;
}

/// Plain Dijkstra, as the reference.
Length reference_length(const LaneGraph& graph, const Spot& from, const Spot& to, Search& search) {
    search.reset();
    graph.each_exit(from, [&](NodeId node, Length way) { search.offer(node, way); });
    while (const NodeId node = search.next()) {
        for (const Link& link : graph.links(node)) {
            if (!graph.edges()[link.edge].closed) {
                search.offer(link.node, search.length(node) + link.length);
            }
        }
    }
    Length best = LaneGraph::direct(from, to);
    graph.each_exit(to, [&](NodeId node, Length way) { best = std::min(best, search.length(node) + way); });
    return best;
}

TEST(Lengths, LabelsAndSearchAgreeWithDijkstraOnSmallAndLargeMaps) {
    for (const int side : {12, 125}) {
        Random random(3, Purpose::plots, 0);
        const Map map = random_map(side, random);
        Report report;
        const Space space(map, true, report);
        Search search(space.graph());
        for (int i = 0; i < 300; ++i) {
            const Spot from = space.spot(PlaceId(random.below(150)));
            const auto near = [&](float value) {
                return value + static_cast<float>(random.between(-2.0 * i, 2.0 * i));
            };
            const Spot to = space.graph().attach({near(from.point.x), near(from.point.y), 0}, outdoors);
            const Length expected = reference_length(space.graph(), from, to, search);
            ASSERT_EQ(space.length(from, to, search), expected);
            ASSERT_EQ(search_length(space.graph(), from, to, search), expected);
        }
    }
}

/// The legs join up, come to that length, and give the same spots as a cursor does in any order.
void expect_sound_route(const Space& space, const Spot& from, const Spot& to, Length length, Search& search,
                        Random& random) {
    search.forget_lengths();
    space.trace(from, to, search);
    const std::optional<Route> route = space.route(from, to, search);
    ASSERT_EQ(route.has_value(), length < unreachable);
    if (!route || search.legs.empty()) {
        return;
    }
    Point reached = from.point;
    Length walked = 0;
    for (const Leg& leg : search.legs) {
        ASSERT_LT(distance(std::exchange(reached, leg.to.point), leg.from.point), 0.02);
        walked += leg.length;
    }
    ASSERT_EQ(walked, length);
    RouteCursor cursor(space.graph(), *route);
    for (const double share : {random.unit(), 1.0, random.unit(), 0.0, random.unit(), random.unit()}) {
        ASSERT_EQ(cursor.spot_at(space.graph(), *route, share), spot_along(search.legs, share)) << share;
    }
}

TEST(Routes, FromLabelsOrSearchAreShortestAndACursorFollowsThemToTheBit) {
    for (const int side : {12, 190}) {
        Random random(8, Purpose::plots, 0);
        const Map map = random_map(side, random);
        Report report;
        const Space space(map, true, report);
        Search search(space.graph());
        std::size_t searched = 0;
        for (int i = 0; i < 300; ++i) {
            const Spot from = space.spot(PlaceId(random.below(150)));
            const auto near = [&](float value) {
                return value + static_cast<float>(random.between(-3.0 * i, 3.0 * i));
            };
            const Spot off = space.graph().attach({near(from.point.x), near(from.point.y), 0}, outdoors);
            // Some goals are a node itself, and so have no last leg.
            const Spot to = i % 4 == 0 ? on_lane(space.graph(), {{}, off.edge, 0, 0, outdoors}) : off;
            const Length length = search_length(space.graph(), from, to, search);
            searched += length < unreachable && space.needs_search(length) ? 1U : 0U;
            expect_sound_route(space, from, to, length, search, random);
        }
        EXPECT_EQ(searched > 0, side > 12);
    }
}

/// Rooms with one or several doors, to the street and to each other, of which half are locked.
void add_random_rooms(Map& map, Random& random, std::size_t rooms, std::size_t doors) {
    std::vector<Point> middles(1);
    for (std::size_t room = 0; room < rooms; ++room) {
        map.areas.add({"room", true});
        middles.push_back({static_cast<float>(random.between(0, 300)), static_cast<float>(random.between(0, 300)), 0});
        Place place;
        place.area = AreaId(room + 1);
        place.position = middles.back();
        map.add_place(place, {}, {KindId(0)});
    }
    for (std::size_t door = 0; door < doors; ++door) {
        const std::size_t room = door < rooms ? door + 1 : 1 + random.below(rooms);
        std::array areas{AreaId(random.below(2) == 0 ? 0 : random.below(room)), AreaId(room)};
        if (random.below(5) == 0) {
            std::swap(areas[0], areas[1]);
        }
        const Point point = middles[room] + toward_degrees(random.between(0, 360)) * 25;
        map.doors.push_back(
            {"door", areas, {point, point}, {}, {}, random.below(2) == 0 ? Bolt::locked : Bolt::unlocked});
    }
}

TEST(Lengths, PastLocksAgreeWithASearchThatTriesEveryDoor) {
    for (const auto& [rooms, doors] : {std::pair{60U, 60U}, {60U, 70U}, {60U, 150U}}) {
        Random random(9, Purpose::plots, doors);
        Definitions definitions;
        Map& map = definitions.map = random_map(11, random);
        add_random_rooms(map, random, rooms, doors);
        Report report;
        const Space space(map, true, report);
        Search search(space.graph());
        const State state;
        const Walker walker{definitions, state, {}, {}};
        std::size_t barred = 0;
        for (int i = 0; i < 2000; ++i) {
            const Spot from = space.spot(PlaceId(120 + random.below(30 + rooms)));
            const Spot to = space.spot(PlaceId(120 + random.below(30 + rooms)));
            const Length open = space.length(from, to, search);
            const Length expected = search_length(space.graph(), from, to, search, &walker);
            ASSERT_EQ(space.length_past_locks(from, to, open, walker, search), expected) << doors << " " << i;
            barred += expected != open ? 1U : 0U;
            const std::optional<Route> route = space.route(from, to, search, &walker);
            ASSERT_EQ(route && !is_barred(space.graph(), walker, *route), expected < unreachable);
        }
        EXPECT_GT(barred, 200U);
    }
}

TEST(Lengths, AgreeWithDijkstraOnGridsOfAnyCellAmongWallsAndBuildings) {
    for (const auto& [cell, origin] : {std::pair{2.0F, 0.0F}, {0.7F, -31.3F}, {0.125F, 9e4F}}) {
        constexpr std::size_t side = 40;
        Random random(5, Purpose::plots, 0);
        Map map;
        map.areas.add({"outdoors", false});
        map.kinds.resize(1);
        map.kinds.back().footprint = {1, 1};
        map.grid.columns = side;
        map.grid.cell = cell;
        map.grid.origin = {origin, origin};
        map.grid.blocked.resize(side * side);
        std::generate(map.grid.blocked.begin(), map.grid.blocked.end(), [&] { return random.unit() < 0.15; });
        Report report;
        LaneGraph graph(map, report);
        EXPECT_EQ(graph.is_even_grid(), origin < 1);
        const auto along = [&random, size = cell, start = origin](double cells) {
            return start + (size * static_cast<float>(cells < 0 ? random.between(0, side) : cells));
        };
        graph.close_off({along(10), along(10), along(25), along(14)}, true);
        Search search(graph);
        for (int i = 0; i < 400; ++i) {
            const Spot from = graph.attach({along(-1), along(-1)}, outdoors);
            const Spot to = graph.attach({along(-1), along(-1)}, outdoors);
            if (!graph.edges()[from.edge].closed) {
                ASSERT_EQ(search_length(graph, from, to, search), reference_length(graph, from, to, search)) << cell;
            }
        }
    }
}

TEST(Lengths, TheNearestLaneAndTheNearestPlacesAreTheTrueOnes) {
    Random random(4, Purpose::plots, 0);
    const Map map = random_map(9, random);
    Report report;
    const Space space(map, true, report);
    const LaneGraph& graph = space.graph();
    Search search(graph);
    for (const PlaceId from : map.places.ids()) {
        for (const Edge& edge : graph.edges()) {
            for (const double share : {0.0, 0.25, 0.5, 0.75, 1.0}) {
                const Point point = blend(graph.nodes()[edge.a].point, graph.nodes()[edge.b].point, share);
                ASSERT_LE(space.spot(from).spur, length_between(map.places[from].position, point) + 1);
            }
        }
        std::vector<Length> lengths;
        for (const PlaceId to : map.kinds.back().places) {
            lengths.push_back(reference_length(graph, space.spot(from), space.spot(to), search));
        }
        std::ranges::sort(lengths);
        for (std::size_t position = 0; position < Nearby::count; ++position) {
            ASSERT_EQ(space.nearby().nearest(from, KindId(1), position).way, lengths[position]);
        }
    }
}

} // namespace
} // namespace populace::testing
