#include "core/random.hpp"
#include "model/content.hpp"
#include "model/state.hpp"
#include "nav/navigator.hpp"

#include <gtest/gtest.h>

namespace populace::testing {
namespace {

using namespace nav;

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
Length reference_length(const LaneGraph& graph, const NavPoint& from, const NavPoint& to, Query& query) {
    query.reset();
    graph.each_exit(from, [&](NodeId node, Length way) { query.offer(node, way); });
    while (const NodeId node = query.next()) {
        for (const Link& link : graph.links(node)) {
            if (!graph.edges()[link.edge].closed) {
                query.offer(link.node, query.length(node) + link.length);
            }
        }
    }
    Length best = LaneGraph::direct(from, to);
    graph.each_exit(to, [&](NodeId node, Length way) { best = std::min(best, query.length(node) + way); });
    return best;
}

TEST(Lengths, LabelsAndSearchAgreeWithDijkstraOnSmallAndLargeMaps) {
    for (const int side : {12, 125}) {
        Random random(3, Purpose::plots, 0);
        const Map map = random_map(side, random);
        Report report;
        const Navigator navigator(map, true, report);
        const LaneGraph graph(map, report);
        Query query(graph);
        for (int i = 0; i < 300; ++i) {
            const NavPoint from = navigator.nav_point(PlaceId(random.below(150)));
            const auto near = [&](float value) {
                return value + static_cast<float>(random.between(-2.0 * i, 2.0 * i));
            };
            const NavPoint to = graph.attach({near(from.point.x), near(from.point.y), 0}, outdoors);
            const Length expected = reference_length(graph, from, to, query);
            ASSERT_EQ(navigator.length(from, to, query), expected);
            ASSERT_EQ(search_length(graph, from, to, query), expected);
        }
    }
}

/// The legs join up, come to that length, and give the same points as a cursor does in any order.
void expect_sound_route(const Navigator& navigator, const LaneGraph& graph, const NavPoint& from, const NavPoint& to,
                        Length length, Query& query, Random& random) {
    query.forget_lengths();
    navigator.trace(from, to, query);
    const std::optional<Route> route = navigator.route(from, to, query);
    ASSERT_EQ(route.has_value(), length < unreachable);
    if (!route || query.legs.empty()) {
        return;
    }
    Point reached = from.point;
    Length walked = 0;
    for (const Leg& leg : query.legs) {
        ASSERT_LT(distance(std::exchange(reached, leg.to.point), leg.from.point), 0.02);
        walked += leg.length;
    }
    ASSERT_EQ(walked, length);
    RouteCursor cursor(graph, *route);
    for (const double share : {random.unit(), 1.0, random.unit(), 0.0, random.unit(), random.unit()}) {
        ASSERT_EQ(cursor.nav_point_at(graph, *route, share), nav_point_along(query.legs, share)) << share;
    }
}

TEST(Routes, FromLabelsOrSearchAreShortestAndACursorFollowsThemToTheBit) {
    for (const int side : {12, 190}) {
        Random random(8, Purpose::plots, 0);
        const Map map = random_map(side, random);
        Report report;
        const Navigator navigator(map, true, report);
        const LaneGraph graph(map, report);
        Query query(graph);
        std::size_t searched = 0;
        for (int i = 0; i < 300; ++i) {
            const NavPoint from = navigator.nav_point(PlaceId(random.below(150)));
            const auto near = [&](float value) {
                return value + static_cast<float>(random.between(-3.0 * i, 3.0 * i));
            };
            const NavPoint off = graph.attach({near(from.point.x), near(from.point.y), 0}, outdoors);
            // Some goals are a node itself, and so have no last leg.
            const NavPoint to = i % 4 == 0 ? on_lane(graph, {{}, off.edge, 0, 0, outdoors}) : off;
            const Length length = search_length(graph, from, to, query);
            searched += length < unreachable && navigator.needs_search(length) ? 1U : 0U;
            expect_sound_route(navigator, graph, from, to, length, query, random);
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
        const Content content;
        Map map = random_map(11, random);
        add_random_rooms(map, random, rooms, doors);
        Report report;
        const Navigator navigator(map, true, report);
        const LaneGraph graph(map, report);
        Query query(graph);
        const State state;
        const nav::Walker walker{content, map, state, {}, {}};
        std::size_t barred = 0;
        for (int i = 0; i < 2000; ++i) {
            const NavPoint from = navigator.nav_point(PlaceId(120 + random.below(30 + rooms)));
            const NavPoint to = navigator.nav_point(PlaceId(120 + random.below(30 + rooms)));
            const Length open = navigator.length(from, to, query);
            const Length expected = search_length(graph, from, to, query, &walker);
            ASSERT_EQ(navigator.length_past_locks(from, to, open, walker, query), expected) << doors << " " << i;
            barred += expected != open ? 1U : 0U;
            const std::optional<Route> route = navigator.route(from, to, query, &walker);
            ASSERT_EQ(route && !is_barred(graph, walker, *route), expected < unreachable);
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
        Query query(graph);
        for (int i = 0; i < 400; ++i) {
            const NavPoint from = graph.attach({along(-1), along(-1)}, outdoors);
            const NavPoint to = graph.attach({along(-1), along(-1)}, outdoors);
            if (!graph.edges()[from.edge].closed) {
                ASSERT_EQ(search_length(graph, from, to, query), reference_length(graph, from, to, query)) << cell;
            }
        }
    }
}

TEST(Lengths, TheNearestLaneAndTheNearestPlacesAreTheTrueOnes) {
    Random random(4, Purpose::plots, 0);
    const Map map = random_map(9, random);
    Report report;
    const Navigator navigator(map, true, report);
    const LaneGraph graph(map, report);
    Query query(graph);
    for (const PlaceId from : map.places.ids()) {
        for (const Edge& edge : graph.edges()) {
            for (const double share : {0.0, 0.25, 0.5, 0.75, 1.0}) {
                const Point point = blend(graph.nodes()[edge.a].point, graph.nodes()[edge.b].point, share);
                ASSERT_LE(navigator.nav_point(from).spur, length_between(map.places[from].position, point) + 1);
            }
        }
        std::vector<Length> lengths;
        for (const PlaceId to : map.kinds.back().places) {
            lengths.push_back(reference_length(graph, navigator.nav_point(from), navigator.nav_point(to), query));
        }
        std::ranges::sort(lengths);
        for (std::size_t position = 0; position < Nearby::count; ++position) {
            ASSERT_EQ(navigator.nearby().nearest(from, KindId(1), position).way, lengths[position]);
        }
    }
}

/// One lane along the x axis, from 0 to 100, and another that does not meet it.
Map two_lanes() {
    Map map;
    map.areas.add({"outdoors", false});
    map.lanes.push_back({outdoors, 2, {{0, 0, 0}, {100, 0, 0}}});
    map.lanes.push_back({outdoors, 2, {{0, 500, 0}, {100, 500, 0}}});
    return map;
}

TEST(Surface, SnapsAPointToTheNearestLaneWithoutMovingIt) {
    const Map map = two_lanes();
    Report report;
    const Surface surface(map, report);
    const NavPoint beside = surface.snap({30, 4, 0}, outdoors);
    EXPECT_EQ(beside.point, (Point{30, 4, 0}));
    EXPECT_EQ(metres(beside.spur), 4);
    EXPECT_LT(distance(surface.onto_lane(beside).point, {30, 0, 0}), 1e-3);
    EXPECT_FALSE(surface.is_past_lane_end(beside));
    EXPECT_TRUE(surface.is_past_lane_end(surface.snap({120, 4, 0}, outdoors)));
    EXPECT_TRUE(surface.are_connected(beside, surface.snap({90, -8, 0}, outdoors)));
    EXPECT_FALSE(surface.are_connected(beside, surface.snap({30, 490, 0}, outdoors)));
}

TEST(Navigator, GivesThePointPartWayAlongATripWhetherOrNotItKeepsTheRoute) {
    const Map map = two_lanes();
    Report report;
    const Navigator navigator(map, true, report);
    Query query = navigator.make_query();
    const auto snap = [&navigator](float x, float y) { return navigator.surface().snap({x, y, 0}, outdoors); };
    EXPECT_EQ(metres(navigator.length(snap(10, 10), snap(90, -10), query)), 100);
    for (const bool keep : {false, true, true}) {
        const NavPoint halfway =
            navigator.point_on_trip(PersonId(0), {snap(10, 10), snap(90, -10)}, 0.5, keep, query, nullptr);
        EXPECT_LT(distance(halfway.point, {50, 0, 0}), 1e-3);
    }
    EXPECT_EQ(navigator.length(snap(10, 10), snap(10, 490), query), unreachable);
    EXPECT_FALSE(navigator.route(snap(10, 10), snap(10, 490), query));
}

} // namespace
} // namespace populace::testing
