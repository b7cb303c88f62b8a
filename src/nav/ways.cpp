// The part of `GroundBuilder` that turns lanes and doors into edges. A lane is a chain of edges, which is cut wherever
// a door is hitched to it. A door is an edge between its two sides, with an approach from each side to its lane. On an
// open floor, the sides of all doors are joined to each other.

#include "core/limits.hpp"
#include "core/text.hpp"
#include "nav/ground_builder.hpp"
#include "nav/surface.hpp"

namespace populace::nav {
namespace {

/// Returns the plan of an edge that is `factor` times as long as the straight line.
EdgePlan plan_edge(const NodeSite& a, const NodeSite& b, Edge::Kind kind, std::size_t owner, double factor = 1) {
    EdgePlan plan{a, b, {}};
    const double straight = distance(a.point(), b.point());
    const double rounded = std::floor((length_between(a.point(), b.point()) * factor) + 0.5);
    plan.edge.length = static_cast<Length>(
        std::min<double>(std::max(rounded, std::ceil(straight * least_length_per_metre)), unreachable));
    plan.edge.kind = kind;
    plan.edge.owner = static_cast<std::uint32_t>(owner);
    return plan;
}

/// Returns the factor by which the lane's own `length` exceeds the line through its points.
double stretch_of(const Lane& lane) {
    double straight = 0;
    for (std::size_t i = 1; i < lane.points.size() && lane.length > 0; ++i) {
        straight += metres(length_between(lane.points[i - 1], lane.points[i]));
    }
    return lane.length > straight && straight > 0 ? lane.length / straight : 1;
}

} // namespace

void GroundBuilder::lay_lane(std::size_t row, GraphChanges& changes) {
    const Lane& lane = map_->lanes[row];
    Ways& ways = lanes_[row];
    const auto count = [&](std::ptrdiff_t change) {
        for (const EdgeId id : ways.edges) {
            const Edge& edge = ground_.graph.edges()[id];
            lane_counts_[edge.area][edge.frontage ? 1 : 0] += change;
        }
    };
    const auto hitch_of = [this](std::size_t side) -> const Hitch& { return doors_[side / 2].hitches[side % 2]; };
    std::ranges::sort(ways.sides, {},
                      [&](std::size_t side) { return std::pair(hitch_of(side).segment, hitch_of(side).share); });
    const double stretch = stretch_of(lane);
    std::vector<EdgePlan> plans;
    auto side = ways.sides.begin();
    for (std::uint32_t segment = 0; segment + 1 < lane.points.size(); ++segment) {
        NodeSite reached = NodeSite::at(lane.points[segment], lane.area);
        const auto lay_to = [&](const NodeSite& site) {
            if (site == reached) {
                return;
            }
            Edge& edge = plans.emplace_back(plan_edge(reached, site, Edge::Kind::lane, row, stretch)).edge;
            edge.segment = segment;
            edge.frontage = lane.frontage;
            edge.quarters = static_cast<std::uint8_t>(std::min(lane.width * 4, 255.0F));
            // The mean wait at a traffic light counts as length, half on the way in and half on the way out, so that
            // routes, choices and unseen trips all allow for it.
            for (const Point end : {std::exchange(reached, site).point(), site.point()}) {
                const std::optional<std::size_t> light = ground_.light_near(end, lane.area);
                edge.length += light ? map_->lights[*light].signal.expected_wait() / 2 : 0;
            }
        };
        for (; side != ways.sides.end() && hitch_of(*side).segment == segment; ++side) {
            lay_to(hitch_of(*side).junction);
        }
        lay_to(NodeSite::at(lane.points[segment + 1], lane.area));
    }
    count(-1);
    ground_.graph.replace(ways.edges, plans, changes);
    count(1);
}

void GroundBuilder::unhitch(std::size_t door, Pending& pending) {
    std::vector<Hitch>& hitches = doors_[door].hitches;
    for (std::size_t side = 0; side < hitches.size(); ++side) {
        const Hitch& own = hitches[side];
        if (own.nav_point.has_lane()) {
            std::erase(lanes_[own.lane].sides, (2 * door) + side);
            pending.lanes.insert(own.lane);
        } else if (own.nav_point.footing == Footing::floor) {
            std::erase(floors_[own.site.area].sides, (2 * door) + side);
            pending.floors.insert(own.site.area);
        }
    }
    hitches.clear();
    pending.doors.insert(door);
}

void GroundBuilder::hitch(std::size_t door, Pending& pending) {
    const Door& own = map_->doors[door];
    std::uint32_t name = 0;
    for (const char c : own.name) {
        name = mix_key(name, static_cast<unsigned char>(c));
    }
    for (std::uint32_t side = 0; side < (own.gone ? 0U : 2U); ++side) {
        const Point point = own.sides.at(side);
        const NavPoint nav_point = Surface(ground_).snap_door(point, own.areas.at(side));
        // A link has no areas of its own, so each end is in that of the ground under it.
        const AreaId area = own.is_link ? nav_point.area : own.areas.at(side);
        Hitch& made =
            doors_[door].hitches.emplace_back(Hitch{NodeSite::at(point, area, mix_key(name, side)), nav_point});
        if (nav_point.has_lane()) {
            const Edge& edge = ground_.graph.edge_of(nav_point);
            const std::vector<Point>& points = map_->lanes[edge.owner].points;
            made.lane = edge.owner;
            made.segment = edge.segment;
            made.share = nearest_share(point, points[edge.segment], points[edge.segment + 1]);
            made.junction = NodeSite::at(blend(points[edge.segment], points[edge.segment + 1], made.share), area);
            lanes_[made.lane].sides.push_back((2 * door) + side);
            pending.lanes.insert(made.lane);
        } else if (nav_point.footing == Footing::floor) {
            floors_[area].sides.push_back((2 * door) + side);
            pending.floors.insert(area);
        }
    }
}

void GroundBuilder::lay_door(std::size_t door, GraphChanges& changes) {
    DoorWays& ways = doors_[door];
    std::vector<EdgePlan> plans;
    if (const Door& own = map_->doors[door]; !own.gone) {
        plans.push_back(plan_edge(ways.hitches[0].site, ways.hitches[1].site, Edge::Kind::doorway, door,
                                  map_->terrains[own.terrain].cost));
        plans.back().edge.one_way = own.one_way;
    }
    for (const Hitch& each : ways.hitches) {
        if (each.nav_point.has_lane()) {
            plans.push_back(plan_edge(each.junction, each.site, Edge::Kind::approach, door));
        }
    }
    ground_.graph.replace(ways.edges, plans, changes);
    ground_.doorways[door] = ways.edges.empty() ? EdgeId{} : ways.edges.front();
}

void GroundBuilder::lay_floor(AreaId area, GroundChanges& changes) {
    Ways& ways = floors_[area];
    if (ways.sides.size() > limits::doors_per_open_area) {
        changes.fault = cat("an area without lanes has at most ", limits::doors_per_open_area, " doors; give ",
                            in_quotes(map_->areas[area].name), " lanes");
        changes.where = map_->doors[ways.sides[limits::doors_per_open_area] / 2].where;
        return;
    }
    std::vector<NodeSite> sites;
    sites.reserve(ways.sides.size());
    for (const std::size_t side : ways.sides) {
        sites.push_back(doors_[side / 2].hitches[side % 2].site);
    }
    std::ranges::sort(sites, {}, &NodeSite::key);
    std::vector<EdgePlan> plans;
    std::vector<NodeId> nodes;
    for (std::size_t i = 0; i < sites.size(); ++i) {
        nodes.push_back(ground_.graph.find_node(sites[i]));
        for (std::size_t j = 0; j < i; ++j) {
            plans.push_back(plan_edge(sites[j], sites[i], Edge::Kind::floor, 0));
        }
    }
    ground_.graph.replace(ways.edges, plans, changes.graph);
    ground_.graph.set_doors_of_floor(area, std::move(nodes));
}

} // namespace populace::nav
