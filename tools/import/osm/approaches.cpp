// Searches for a clear line to the walkways, and failing that for a short way round the buildings or through their
// passages.
#include "import/osm/approaches.hpp"

namespace populace::tools::osm {
namespace {

// Metres that a new gap in a fence counts as.
constexpr double cost_of_a_gap = 12;
constexpr double cost_beside_a_gate = 90;

/// Returns the cost of a straight walk, or nothing if a building, water, a railway or a road is in the way.
std::optional<double> cost_of_walk(const Streets& streets, const Segment& walk) {
    double cost = walk.length();
    for (const Obstacles::Meeting& meeting : streets.obstacles.meetings(walk)) {
        const Obstacles::Fence* fence = meeting.is_fence ? &streets.obstacles.fences[meeting.row] : nullptr;
        if (fence == nullptr || !fence->barrier.may_open) {
            return std::nullopt;
        }
        cost += fence->gaps.empty() ? cost_of_a_gap : cost_beside_a_gate;
    }
    return streets.roads_across(walk, 0).empty() ? std::optional(cost) : std::nullopt;
}

/// A corner to go round, or a passage or a gate to go through from its first point to its last.
struct Stop {
    Line line;
    double cost = HUGE_VAL;
    Line path{};
};

std::vector<Stop> stops_near(const Streets& streets, Point point, double reach) {
    std::vector<Stop> stops;
    for (Line line : streets.passages) {
        if (line.size() < 2 || norm(line.front() - point) > reach) {
            continue;
        }
        line.front() = line.front() + (unit(line[0] - line[1]) * 0.8);
        line.back() = line.back() + (unit(line.back() - line[line.size() - 2]) * 0.8);
        if (streets.obstacles.mass_at(line.front()) == nullptr && streets.obstacles.mass_at(line.back()) == nullptr) {
            stops.push_back({line});
            stops.push_back({{line.rbegin(), line.rend()}});
        }
    }
    for (const Obstacles::Fence& fence : streets.obstacles.fences) {
        for (const Point gate : fence.gaps) {
            if (norm(gate - point) < reach) {
                const auto away = [gate](const Segment& side) { return side.distance(gate); };
                const Point through = left_of(std::ranges::min(segments_of(fence.line), {}, away).direction()) * 0.7;
                stops.push_back({{gate - through, gate + through}});
                stops.push_back({{gate + through, gate - through}});
            }
        }
    }
    for (const Obstacles::Mass* mass : streets.obstacles.masses_within(Box::round(point, reach))) {
        for (const Ring& ring : mass->region) {
            const std::vector<Segment> sides = sides_of(ring);
            for (std::size_t i = 0; i < sides.size(); ++i) {
                const Point in = sides[i].direction();
                const Point out = sides[(i + 1) % sides.size()].direction();
                const Point corner = sides[i].to + (unit(in - out) * 1.3);
                if (cross(in, out) > 0.2 && norm(corner - point) < reach && is_open_ground(streets, corner, 0.5)) {
                    stops.push_back({{corner}});
                }
            }
        }
    }
    return stops;
}

} // namespace

bool is_open_ground(const Streets& streets, Point point, double margin) {
    return streets.obstacles.mass_at(point) == nullptr && !streets.obstacles.nearest_wall(point, margin) &&
           !streets.kerb_near(point, 0, margin);
}

std::optional<Network::Hit> nearest_frontage(const Streets& streets, Point point) {
    constexpr double furthest = 1000;
    return streets.walks.nearest(point, furthest,
                                 [&streets](const Network::Hit& hit) { return streets.style_of(hit).frontage; });
}

std::optional<Approach> straight_approach(const Streets& streets, Point point) {
    const std::optional<Network::Hit> nearest = nearest_frontage(streets, point);
    if (!nearest) {
        return std::nullopt;
    }
    std::optional<Approach> best;
    bool is_first_in_sight = true;
    streets.walks.nearest(point, (1.5 * nearest->distance) + 15, [&](const Network::Hit& hit) {
        if (best && hit.distance >= best->cost) {
            return true;
        }
        if (!streets.style_of(hit).frontage) {
            return false;
        }
        const bool is_in_sight = streets.obstacles.is_clear({point, hit.point});
        if (const std::optional<double> cost = cost_of_walk(streets, {point, hit.point});
            cost && (!best || *cost < best->cost)) {
            best = {hit, *cost, is_in_sight && is_first_in_sight ? Line{} : Line{point}};
        }
        is_first_in_sight = is_first_in_sight && !is_in_sight;
        return false;
    });
    return best;
}

std::optional<Approach> winding_approach(const Streets& streets, Point point) {
    constexpr double longest = 110;
    std::optional<Approach> best = straight_approach(streets, point);
    if (best && best->path.empty()) {
        return best;
    }
    // This is Dijkstra's search over the stops, each of which holds the best path to it so far.
    std::vector<Stop> open = stops_near(streets, point, longest * 0.6);
    for (Stop reached{{point}, 0, {point}}; reached.cost < (best ? best->cost : longest);) {
        const Point here = reached.path.back();
        if (const std::optional<Approach> rest = straight_approach(streets, here);
            rest && (!best || reached.cost + rest->cost < best->cost)) {
            best = {rest->hit, reached.cost + rest->cost, reached.path};
        }
        for (Stop& other : open) {
            const double cost = reached.cost + length_of(other.line);
            if (const std::optional<double> walk = cost_of_walk(streets, {here, other.line.front()});
                walk && cost + *walk < other.cost) {
                other.cost = cost + *walk;
                other.path = reached.path;
                other.path.insert(other.path.end(), other.line.begin(), other.line.end());
            }
        }
        const auto next = std::ranges::min_element(open, {}, &Stop::cost);
        if (next == open.end()) {
            break;
        }
        reached = std::move(*next);
        open.erase(next);
    }
    return best;
}

std::optional<Approach> shortest_approach(const Streets& streets, Point point) {
    std::optional<Approach> straight = straight_approach(streets, point);
    const bool passes_a_gate = straight && straight->cost >= straight->hit.distance + cost_beside_a_gate - 1;
    return passes_a_gate ? winding_approach(streets, point) : straight;
}

std::optional<Network::Hit> lane_in_sight(const Streets& streets, Point point) {
    constexpr double furthest = 100;
    const std::optional<Network::Hit> hit = streets.walks.nearest(point, furthest, [&](const Network::Hit& each) {
        return streets.style_of(each).frontage && streets.obstacles.is_clear({point, each.point});
    });
    return hit && streets.roads_across({point, hit->point}, 0).empty() ? hit : std::nullopt;
}

void lay_approach(Streets& streets, const Approach& approach) {
    if (approach.path.empty()) {
        return;
    }
    Style style{streets.style_of(approach.hit).way, Kind::footway, 0, 1.2};
    std::size_t node = streets.walks.cut(approach.hit.edge, approach.hit.point);
    for (const Point point : Line(approach.path.rbegin(), approach.path.rend())) {
        const std::size_t next = streets.walks.add_node(point);
        style.frontage = streets.obstacles.mass_at((point + streets.walks.nodes[node].point) * 0.5) == nullptr;
        streets.walks.add_edge(std::exchange(node, next), next, style);
    }
    ++streets.plan->supplied["paths to doors and places that no way leads to"];
}

} // namespace populace::tools::osm
