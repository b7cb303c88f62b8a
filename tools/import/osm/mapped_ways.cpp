// Reads the ways of a map, and lays those that people walk along as they are drawn.
#include "import/osm/streets.hpp"

#include <fmt/core.h>

namespace populace::tools::osm {
namespace {

const Tags& tags_in(const OsmData& data, std::int64_t node) {
    static const Tags none;
    const auto found = data.tagged_nodes.find(node);
    return found == data.tagged_nodes.end() ? none : found->second;
}

/// Appends each part of the way whose nodes are all in the file.
void add_parts(const OsmData& data, Way way, TownPlan& plan, std::vector<Way>& ways) {
    const auto known = [&data](std::int64_t node) { return data.locations.contains(node); };
    std::vector<std::int64_t> nodes = std::move(way.nodes);
    if (way.is_open && !std::ranges::all_of(nodes, known)) {
        plan.skip("ways, in part or whole, for nodes that the file lacks", way.key);
    }
    if (way.is_square) {
        std::erase_if(nodes, std::not_fn(known));
    }
    for (auto first = nodes.begin(); first != nodes.end();) {
        const auto last = std::find_if_not(first, nodes.end(), known);
        if (last - first >= 2) {
            ways.emplace_back(way).nodes = {first, last};
        }
        first = std::find_if(last, nodes.end(), known);
    }
}

void add_way(const OsmData& data, Way way, TownPlan& plan, std::vector<Way>& ways) {
    const Tags& tags = *way.tags;
    way.type = class_of(tags);
    way.layer = layer_of(tags);
    if (way.type == WayClass::none && !way.is_square) {
        if (tags["route"] == "ferry") {
            plan.skip("ferry routes", way.key);
        }
        return;
    }
    const std::string barred = why_barred(tags);
    way.is_open = barred.empty();
    if (const std::string note = way.is_open ? std::string(what_is_ignored(tags)) : barred; !note.empty()) {
        plan.skip(note, way.key);
    }
    if (way.is_square) {
        way.type = WayClass::footway;
    } else if (way.type != WayClass::footway) {
        way.road = road_tags(tags);
    }
    if (way.is_open || way.type != WayClass::footway) {
        add_parts(data, std::move(way), plan, ways);
    }
}

void find_networks(const OsmData& data, std::vector<Way>& ways) {
    Groups groups;
    std::unordered_map<std::int64_t, std::size_t> first_ways;
    for (std::size_t row = 0; row < ways.size(); ++row) {
        for (const std::int64_t node : ways[row].nodes) {
            if (ways[row].is_open && !bars_walkers(tags_in(data, node))) {
                groups.join(row, first_ways.try_emplace(node, row).first->second);
            }
        }
    }
    for (std::size_t row = 0; row < ways.size(); ++row) {
        ways[row].network = groups.root(row);
    }
}

/// Returns the point moved clear of a wall that it has been drawn on, or a little behind.
Point clear_of_walls(const Obstacles& obstacles, Point point, Point inward) {
    constexpr double clearance = 0.45;
    const bool is_inside = obstacles.mass_at(point) != nullptr;
    const std::optional<Point> wall = obstacles.nearest_wall(point, is_inside ? 1.2 : clearance);
    if (!wall) {
        return point;
    }
    const Point out = norm(point - *wall) > 0.12 ? unit(point - *wall) * (is_inside ? -1 : 1) : left_of(inward);
    for (const Point way : {out, out * -1, inward}) {
        const Point moved = *wall + (way * clearance);
        if (obstacles.mass_at(moved) == nullptr && !obstacles.nearest_wall(moved, clearance / 2)) {
            return moved;
        }
    }
    return point;
}

/// Returns the node of `walks` for a node of the way. At a barrier that bars walkers, each side stops short.
std::size_t walk_node(Streets& streets, const Way& way, std::int64_t id, std::int64_t neighbour) {
    const Point point = streets.point_of(id);
    const Point onward = streets.point_of(neighbour) - point;
    if (bars_walkers(streets.tags_of(id))) {
        return streets.walks.add_node(point + (unit(onward) * std::min(norm(onward) / 3, 1.0)));
    }
    const auto [known, is_new] = streets.walk_nodes.try_emplace(id, streets.walks.nodes.size());
    if (is_new) {
        const bool may_move = way.layer == 0 && !is_passage(*way.tags);
        streets.walks.add_node(may_move ? clear_of_walls(streets.obstacles, point, unit(onward)) : point);
    }
    return known->second;
}

Style style_for(const Way& way, std::size_t row) {
    const Tags& tags = *way.tags;
    Style style{row, way.type == WayClass::shared ? Kind::shared : Kind::footway, way.layer,
                way.type == WayClass::shared ? way.road.width : walking_width(tags)};
    if (way.type == WayClass::footway && crossing_of(tags) > Crossing::forbidden) {
        style.kind = Kind::crossing;
    }
    return style;
}

std::size_t road_node(Streets& streets, std::int64_t id) {
    const auto [known, is_new] = streets.road_nodes.try_emplace(id, streets.roads.nodes.size());
    return is_new ? streets.roads.add_node(streets.point_of(id)) : known->second;
}

void lay_way(Streets& streets, std::size_t row) {
    const Way& way = streets.ways[row];
    for (std::size_t i = 1; i < way.nodes.size(); ++i) {
        const std::int64_t from = way.nodes[i - 1];
        const std::int64_t to = way.nodes[i];
        if (way.type != WayClass::footway) {
            const std::size_t first = road_node(streets, from);
            streets.roads.add_edge(first, road_node(streets, to),
                                   {row, way.type == WayClass::road ? Kind::road : Kind::shared, way.layer});
        }
        if (way.is_open && way.type != WayClass::road) {
            const std::size_t first = walk_node(streets, way, from, to);
            streets.walks.add_edge(first, walk_node(streets, way, to, from), style_for(way, row));
        }
    }
}

} // namespace

const Tags& Streets::tags_of(std::int64_t node) const { return tags_in(*data, node); }

Line Streets::line_of(const Way& way) const {
    Line line;
    for (const std::int64_t node : way.nodes) {
        line.push_back(point_of(node));
    }
    return line;
}

std::vector<Way> read_ways(const OsmData& data, TownPlan& plan) {
    std::vector<Way> ways;
    for (const auto& [id, way] : data.ways) {
        Way own{fmt::format("w{}", id), &way.tags, way.nodes};
        own.is_square = way.nodes.size() > 3 && way.nodes.front() == way.nodes.back() && is_square(way.tags);
        add_way(data, std::move(own), plan, ways);
    }
    for (const auto& [id, polygon] : data.multipolygons) {
        Way own{fmt::format("r{}", id), &polygon.tags, {}};
        own.is_square = is_square(polygon.tags);
        for (const std::int64_t member : polygon.outer) {
            if (const auto way = data.ways.find(member); way != data.ways.end()) {
                own.nodes.insert(own.nodes.end(), way->second.nodes.begin(), way->second.nodes.end());
            }
        }
        if (own.is_square) {
            add_way(data, std::move(own), plan, ways);
        }
    }
    find_networks(data, ways);
    for (const auto& [id, tags] : data.tagged_nodes) {
        if (bars_walkers(tags)) {
            plan.skip("gates and other barriers that are shut to walkers", fmt::format("n{}", id));
        }
    }
    return ways;
}

void lay_mapped_ways(Streets& streets) {
    for (const Shape& shape : shapes_of(*streets.data, [](const Tags& tags) {
             return class_of(tags) != WayClass::none && is_passage(tags) && layer_of(tags) == 0;
         })) {
        std::ranges::move(rings_of(*streets.data, *streets.plan, shape.ways, Gaps::broken),
                          std::back_inserter(streets.passages));
    }
    for (std::size_t row = 0; row < streets.ways.size(); ++row) {
        Way& way = streets.ways[row];
        if (way.is_square) {
            continue;
        }
        const Line line = streets.line_of(way);
        // A passage through a building is often tagged as a tunnel.
        const Obstacles::Mass* over = streets.obstacles.mass_at(station_at(line, length_of(line) / 2).point);
        if (way.layer < 0 && (*way.tags)["layer"].empty() && (*way.tags)["level"].empty() && over != nullptr &&
            !over->is_water) {
            way.layer = 0;
        }
        if (way.type == WayClass::road) {
            share_if_narrow(streets, way);
        }
        lay_way(streets, row);
    }
}

} // namespace populace::tools::osm
