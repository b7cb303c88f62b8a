#include "core/random.hpp"
#include "core/text.hpp"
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

constexpr std::array usual_radii{0.25F};

/// A navigator with its working room.
struct Guide {
    explicit Guide(const Map& map) : navigator(map, usual_radii, true, report), query(navigator.ground()) {}

    NavPoint snap(Point point) const { return navigator.surface().snap(point, outdoors); }
    Length length(const NavPoint& from, const NavPoint& to) { return navigator.length(from, to, query); }
    Route trace(const NavPoint& from, const NavPoint& to, const SearchRules& rules = {.radius = usual_radii[0]}) {
        navigator.router().trace(from, to, rules, query);
        return query.route;
    }

    Report report;
    Navigator navigator;
    Query query;
};

/// Plain Dijkstra over the lanes and doors, as the reference.
Length reference_length(const LaneGraph& graph, const NavPoint& from, const NavPoint& to,
                        const nav::Walker* walker = nullptr) {
    Table<NodeId, Length> lengths(graph.nodes().size(), unreachable);
    std::set<std::pair<Length, NodeId>> open;
    const auto offer = [&](NodeId node, Length way) {
        if (way < lengths[node]) {
            open.emplace(lengths[node] = way, node);
        }
    };
    graph.each_exit(from, offer);
    while (!open.empty()) {
        const NodeId node = open.extract(open.begin()).value().second;
        for (const Link& link : graph.links(node)) {
            const Edge& edge = graph.edges()[link.edge];
            if (walker == nullptr || edge.kind != Edge::Kind::doorway ||
                !walker->is_barred_by(edge.owner, edge.a == node)) {
                offer(link.node, lengths[node] + edge.length);
            }
        }
    }
    Length best = LaneGraph::direct(from, to);
    graph.each_exit(to, [&](NodeId node, Length way) { best = std::min(best, lengths[node] + way); });
    return best;
}

TEST(Lengths, AndRoutesAgreeWithDijkstraOnSmallAndLargeMaps) {
    for (const int side : {12, 70}) {
        Random random(3, Purpose::plots, 0);
        const Map map = random_map(side, random);
        Guide guide(map);
        for (int i = 0; i < 300; ++i) {
            const NavPoint from = guide.navigator.nav_point(PlaceId(random.below(150)));
            const auto near = [&](float value) {
                return value + static_cast<float>(random.between(-2.0 * i, 2.0 * i));
            };
            const NavPoint off = guide.snap({near(from.point.x), near(from.point.y), 0});
            const NavPoint to = i % 4 == 0 ? guide.navigator.surface().onto_ground(off) : off;
            const Length expected = reference_length(guide.navigator.ground().graph, from, to);
            ASSERT_EQ(guide.length(from, to), expected);
            const Route route = guide.trace(from, to);
            ASSERT_EQ(length_of(route), expected);
            for (std::size_t leg = 1; leg < route.size(); ++leg) {
                ASSERT_NEAR(distance(route[leg - 1].point, route[leg].point),
                            metres(route[leg].walked - route[leg - 1].walked), 0.05);
            }
        }
    }
}

TEST(Blockage, BesideAShortWalkDoesNotSendItToTheEndOfTheLane) {
    Map map;
    map.areas.add({"outdoors", false});
    map.lanes.push_back({outdoors, 4, {{0, 0, 0}, {100, 0, 0}}});
    Guide guide(map);
    const auto length_past = [&guide](Point middle) {
        const std::array discs{Disc{middle, 0.5F}};
        return length_of(
            guide.trace(guide.snap({40, 0, 0}), guide.snap({45, 0, 0}), {.radius = usual_radii[0], .blockage = discs}));
    };
    EXPECT_EQ(length_past({42, 1.5F, 0}), 500U);
    EXPECT_EQ(length_past({42, 0, 0}), unreachable);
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
            {cat("door", door), areas, {point, point}, {}, {}, random.below(2) == 0 ? Bolt::locked : Bolt::unlocked});
    }
}

TEST(Lengths, PastLocksAgreeWithASearchThatTriesEveryDoor) {
    for (const auto& [rooms, doors] : {std::pair{60U, 60U}, {60U, 70U}, {60U, 150U}}) {
        Random random(9, Purpose::plots, doors);
        Content content;
        content.archetypes.resize(1);
        Map map = random_map(11, random);
        add_random_rooms(map, random, rooms, doors);
        map.has_locks = true;
        Guide guide(map);
        State state;
        state.people.resize(1);
        state.people[PersonId(0)].archetype = ArchetypeId(0);
        const nav::Walker walker{content, map, state, PersonId(0), {}};
        const Router& router = guide.navigator.router();
        std::size_t barred = 0;
        for (int i = 0; i < 2000; ++i) {
            const NavPoint from = guide.navigator.nav_point(PlaceId(120 + random.below(30 + rooms)));
            const NavPoint to = guide.navigator.nav_point(PlaceId(120 + random.below(30 + rooms)));
            const Length open = guide.length(from, to);
            const Length expected = reference_length(guide.navigator.ground().graph, from, to, &walker);
            ASSERT_EQ(router.length_for(from, to, open, walker, guide.query), expected) << doors << " " << i;
            barred += expected != open ? 1U : 0U;
            router.trace_for(from, to, &walker, guide.query);
            ASSERT_EQ(!guide.query.route.empty() && !is_barred(guide.navigator.ground(), walker, guide.query.route),
                      expected < unreachable);
        }
        EXPECT_GT(barred, 200U);
    }
}

/// Returns the length in cells of the shortest walk in eight directions to each cell, cutting no corner.
std::vector<double> octile_lengths(const Grid& grid, std::size_t from) {
    std::vector<double> lengths(grid.blocked.size(), HUGE_VAL);
    std::set<std::pair<double, std::size_t>> open{{lengths[from] = 0, from}};
    const auto side = static_cast<int>(grid.columns);
    const auto is_free = [&](int x, int y) {
        return x >= 0 && y >= 0 && x < side && y < side &&
               !grid.bars(static_cast<std::size_t>((std::ptrdiff_t{y} * side) + x));
    };
    while (!open.empty()) {
        const std::size_t cell = open.extract(open.begin()).value().second;
        const auto [y, x] = std::div(static_cast<int>(cell), side);
        for (int step = 0; step < 9; ++step) {
            const int to_x = x + (step % 3) - 1;
            const int to_y = y + (step / 3) - 1;
            const auto to = static_cast<std::size_t>((std::ptrdiff_t{to_y} * side) + to_x);
            const double way = lengths[cell] + std::hypot(to_x - x, to_y - y);
            if (is_free(to_x, to_y) && is_free(x, to_y) && is_free(to_x, y) && way < lengths[to]) {
                open.emplace(lengths[to] = way, to);
            }
        }
    }
    return lengths;
}

Map random_grid(std::size_t side, float cell, float origin, Random& random) {
    Map map;
    map.areas.add({"outdoors", false});
    map.grid = {cell, {origin, origin}, side, std::vector<bool>(side * side), {}, {}};
    std::generate(map.grid.blocked.begin(), map.grid.blocked.end(), [&] { return random.unit() < 0.27; });
    return map;
}

Point middle_of(const Grid& grid, std::size_t cell) {
    const Bounds square = grid.square_of(cell);
    return {(square.x0 + square.x1) / 2, (square.y0 + square.y1) / 2};
}

TEST(Lengths, OnGridsAreNoLongerThanDijkstrasAndKeepToFreeCells) {
    for (const auto& [cell, origin] : {std::pair{2.0F, 0.0F}, {0.7F, -31.3F}, {1.0F, 9e5F}}) {
        Random random(5, Purpose::plots, 0);
        Map map = random_grid(90, cell, origin, random);
        constexpr std::size_t start = (45 * 90) + 45;
        map.grid.blocked[start] = map.grid.blocked[start + 1] = map.grid.blocked[start + 90] = false;
        Guide guide(map);
        const std::vector<double> lengths = octile_lengths(map.grid, start);
        std::size_t reached = 0;
        for (std::size_t goal = 0; goal < lengths.size(); goal += 7) {
            if (map.grid.blocked[goal]) {
                continue;
            }
            const Route route =
                guide.trace(guide.snap(middle_of(map.grid, start)), guide.snap(middle_of(map.grid, goal)));
            ASSERT_EQ(route.empty(), std::isinf(lengths[goal])) << cell << " " << goal;
            for (int share = 0; share <= 200 && !route.empty(); ++share) {
                ASSERT_FALSE(map.grid.bars(map.grid.cell_at(point_along(route, share / 200.0)).value()));
            }
            ASSERT_LE(route.empty() ? 0 : metres(length_of(route)),
                      (lengths[goal] * cell) + (0.005 * static_cast<double>(route.size())));
            reached += route.empty() ? 0U : 1U;
        }
        EXPECT_GT(reached, 500U);
    }
}

/// A tile of squares of 4 m with gaps, to the right of the first 60 m of the map.
TileShape random_tile(std::size_t row, Random& random) {
    TileShape shape{{}, {}, {}, {}, {}, {"outdoors"}, {"plain"}};
    for (std::uint32_t i = 0; i < 25; ++i) {
        const std::size_t x = (row % 3 * 5) + (i % 5);
        const std::size_t y = (row / 3 * 5) + (i / 5);
        const Point corner = Point{60} + Vector{static_cast<float>(x), static_cast<float>(y)} * 4;
        for (const Vector side : {Vector{0, 0}, Vector{4, 0}, Vector{4, 4}, Vector{0, 4}}) {
            shape.vertices.push_back(corner + side);
        }
        if (random.unit() < 0.8) {
            shape.polygons.push_back({4});
            shape.corners.insert(shape.corners.end(), {4 * i, (4 * i) + 1, (4 * i) + 2, (4 * i) + 3});
        }
    }
    return shape;
}

Point random_point(Random& random) {
    return {static_cast<float>(random.below(13) * 10), static_cast<float>(random.below(10) * 10)};
}

/// Changes one lane, link, tile or cell of the map, and returns the edit.
GroundEdit random_edit(Map& map, Random& random) {
    const std::size_t row = random.below(9);
    switch (random.below(map.grid.columns > 0 ? 5 : 3)) {
    case 0:
    case 1: {
        const std::size_t lane = random.below(map.lanes.size());
        const Point from = random_point(random);
        map.lanes[lane].points = {from, from + Vector{random.below(2) == 0 ? 10.0F : 0.0F, 10}, from + Vector{20, 10}};
        map.lanes[lane].points.resize(random.below(4) == 0 ? 0 : 3);
        return {{lane}};
    }
    case 2:
        map.doors[row].sides = {random_point(random) + Vector{1.3F, 0.4F}, random_point(random) + Vector{0.2F, 2.1F}};
        map.doors[row].gone = random.below(4) == 0;
        return {{}, {row}};
    case 3:
        map.tiles[row].shape = random.below(4) == 0 ? TileShape{} : random_tile(row, random);
        return {{}, {}, {row}};
    default:
        const std::size_t cell = random.below(map.grid.blocked.size());
        map.grid.blocked[cell].flip();
        return {{}, {}, {}, {{map.grid.square_of(cell)}}};
    }
}

TEST(Edits, LeaveTheSameAnswersAsAFreshBuildOnLanesCellsAndPolygons) {
    for (const bool has_surface : {false, true}) {
        Random random(6, Purpose::plots, 0);
        Map map = random_grid(40, 1.5F, 0, random);
        map.kinds.resize(1);
        map.kinds.back().sought = true;
        map.lanes.resize(60, {outdoors, 2, {}});
        map.lanes[0].points = {{0, 0}, {10, 0}};
        map.tiles.resize(9);
        for (std::size_t row = 0; row < 9; ++row) {
            map.doors.push_back({cat("link", row), {outdoors, outdoors}, {Point{1, 1}, Point{2, 2}}, {}});
            map.doors.back().is_link = true;
        }
        for (int i = 0; i < 25; ++i) {
            Place place;
            place.position = random_point(random) + toward_degrees(i * 50) * 3;
            map.add_place(place, {}, {KindId(0)});
        }
        if (!has_surface) {
            map.grid = {};
        }
        Guide edited(map);
        for (int turn = 0; turn < 300; ++turn) {
            edited.navigator.edit_ground(random_edit(map, random));
            edited.query.renew(edited.navigator.ground());
            while (turn % 3 == 0 && edited.navigator.needs_tending()) {
                edited.navigator.tend(edited.query);
            }
            Guide fresh(map);
            const PlaceId from(random.below(25));
            for (const PlaceId to : map.places.ids()) {
                ASSERT_EQ(edited.length(edited.navigator.nav_point(from), edited.navigator.nav_point(to)),
                          fresh.length(fresh.navigator.nav_point(from), fresh.navigator.nav_point(to)))
                    << has_surface << " " << turn;
            }
            for (std::size_t position = 0; position < Nearby::count; ++position) {
                ASSERT_EQ(edited.navigator.nearest(from, KindId(0), position, edited.query).place,
                          fresh.navigator.nearest(from, KindId(0), position, fresh.query).place)
                    << has_surface << " " << turn;
            }
        }
    }
}

TEST(Lengths, TheNearestLaneAndTheNearestPlacesAreTheTrueOnes) {
    Random random(4, Purpose::plots, 0);
    const Map map = random_map(9, random);
    Guide guide(map);
    const Navigator& navigator = guide.navigator;
    const LaneGraph& graph = navigator.ground().graph;
    for (const PlaceId from : map.places.ids()) {
        for (const Edge& edge : graph.edges()) {
            for (const double share : {0.0, 0.25, 0.5, 0.75, 1.0}) {
                const Point point = blend(graph.nodes()[edge.a].point, graph.nodes()[edge.b].point, share);
                ASSERT_LE(navigator.nav_point(from).spur, length_between(map.places[from].position, point) + 1);
            }
        }
        std::vector<Length> lengths;
        for (const PlaceId to : map.kinds.back().places) {
            lengths.push_back(reference_length(graph, navigator.nav_point(from), navigator.nav_point(to)));
        }
        std::ranges::sort(lengths);
        for (std::size_t position = 0; position < Nearby::count; ++position) {
            ASSERT_EQ(navigator.nearest(from, KindId(1), position, guide.query).way, lengths[position]);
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
    const Guide guide(map);
    const Surface surface = guide.navigator.surface();
    const NavPoint beside = surface.snap({30, 4, 0}, outdoors);
    EXPECT_EQ(beside.point, (Point{30, 4, 0}));
    EXPECT_EQ(metres(beside.spur), 4);
    EXPECT_LT(distance(surface.onto_ground(beside).point, {30, 0, 0}), 1e-3);
    EXPECT_FALSE(surface.is_past_lane_end(beside));
    EXPECT_TRUE(surface.is_past_lane_end(surface.snap({120, 4, 0}, outdoors)));
    EXPECT_TRUE(surface.are_connected(beside, surface.snap({90, -8, 0}, outdoors)));
    EXPECT_FALSE(surface.are_connected(beside, surface.snap({30, 490, 0}, outdoors)));
}

TEST(Navigator, GivesThePointPartWayAlongATripWhetherOrNotItKeepsTheRoute) {
    const Map map = two_lanes();
    Guide guide(map);
    const Navigator& navigator = guide.navigator;
    Query& query = guide.query;
    const auto snap = [&navigator](float x, float y) { return navigator.surface().snap({x, y, 0}, outdoors); };
    EXPECT_EQ(metres(navigator.length(snap(10, 10), snap(90, -10), query)), 100);
    for (const bool keep : {false, true, true}) {
        const NavPoint halfway =
            navigator.point_on_trip(PersonId(0), {snap(10, 10), snap(90, -10)}, 0.5, keep, query, nullptr);
        EXPECT_LT(distance(halfway.point, {50, 0, 0}), 1e-3);
    }
    EXPECT_EQ(navigator.length(snap(10, 10), snap(10, 490), query), unreachable);
    EXPECT_TRUE(guide.trace(snap(10, 10), snap(10, 490)).empty());
}

} // namespace
} // namespace populace::testing
