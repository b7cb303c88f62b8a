// Reads the outlines of buildings and water and the lines of barriers, and indexes their sides.
#include "import/osm/obstacles.hpp"

#include "import/osm/regions.hpp"

#include <fmt/core.h>
#include <set>

namespace populace::tools::osm {
namespace {

void add_fences(const OsmData& data, const TownPlan& plan, const Box& extent, Obstacles& obstacles) {
    for (const auto& [id, way] : data.ways) {
        const std::optional<Barrier> barrier = barrier_of(way.tags);
        if (!barrier) {
            continue;
        }
        Obstacles::Fence fence{fmt::format("w{}", id), *barrier, {}};
        for (const std::int64_t node : way.nodes) {
            const auto location = data.locations.find(node);
            if (location == data.locations.end() || !extent.holds(plan.project(location->second))) {
                obstacles.add(std::exchange(fence, {fence.key, *barrier, {}}));
                continue;
            }
            fence.line.push_back(plan.project(location->second));
            const auto tags = data.tagged_nodes.find(node);
            if (tags != data.tagged_nodes.end() && !bars_walkers(tags->second) &&
                !(tags->second["barrier"].empty() && tags->second["entrance"].empty())) {
                fence.gaps.push_back(fence.line.back());
            }
        }
        obstacles.add(std::move(fence));
    }
}

Region piers_of(const OsmData& data, const TownPlan& plan) {
    Region piers;
    for (const Shape& shape : shapes_of(data, [](const Tags& tags) { return tags["man_made"] == "pier"; })) {
        std::vector<Line> lines;
        std::ranges::move(region_of(data, plan, shape, &lines), std::back_inserter(piers));
        for (const Line& line : lines) {
            std::ranges::move(thickened(line, std::max(walking_width(*shape.tags), 3.0) + 1),
                              std::back_inserter(piers));
        }
    }
    return piers;
}

/// Returns points that are surely dry: a corner of each building, and the nodes of the roads on the ground.
Line dry_points(const OsmData& data, const TownPlan& plan, const Obstacles& obstacles, const Box& extent) {
    Line land;
    for (const Obstacles::Mass& mass : obstacles.masses) {
        if (!mass.is_water) {
            land.push_back(mass.region.front().front());
        }
    }
    for (const auto& [id, way] : data.ways) {
        if (way.tags["highway"].empty() || layer_of(way.tags) != 0) {
            continue;
        }
        for (const std::int64_t node : way.nodes) {
            if (const auto location = data.locations.find(node); location != data.locations.end()) {
                land.push_back(plan.project(location->second));
            }
        }
    }
    std::erase_if(land, [&extent](Point point) { return !extent.holds(point); });
    return land;
}

} // namespace

std::vector<Shape> shapes_of(const OsmData& data, bool (*passes)(const Tags&)) {
    std::vector<Shape> shapes;
    for (const auto& [id, polygon] : data.multipolygons) {
        if (passes(polygon.tags)) {
            Shape& shape = shapes.emplace_back(Shape{fmt::format("r{}", id), &polygon.tags, polygon.outer});
            shape.ways.insert(shape.ways.end(), polygon.inner.begin(), polygon.inner.end());
        }
    }
    for (const auto& [id, way] : data.ways) {
        if (passes(way.tags)) {
            shapes.push_back({fmt::format("w{}", id), &way.tags, {id}});
        }
    }
    return shapes;
}

Region region_of(const OsmData& data, const TownPlan& plan, const Shape& shape, std::vector<Line>* open, Gaps gaps) {
    std::vector<Ring> rings;
    for (Line& line : rings_of(data, plan, shape.ways, gaps)) {
        if (line.size() > 3 && line.front() == line.back()) {
            rings.push_back(simplified(line, 0.1));
            rings.back().pop_back();
        } else if (open != nullptr && line.size() > 1) {
            open->push_back(std::move(line));
        }
    }
    return region_within(rings);
}

void Obstacles::add(Mass mass) {
    constexpr double vast = 2000;
    mass.parts = plain_parts(mass.region);
    if (mass.parts.empty()) {
        return;
    }
    for (const Ring& ring : mass.region) {
        for (const Segment& side : sides_of(ring)) {
            side_index_.add(side, sides_.size());
            sides_.push_back({side, masses.size(), false});
        }
    }
    for (std::size_t row = 0; row < mass.parts.size(); ++row) {
        const Box box = Box::of(mass.parts[row]);
        if (norm(box.high - box.low) > vast) {
            vast_parts_.push_back(parts_.size());
        } else {
            part_index_.add(box, parts_.size());
        }
        parts_.push_back({box, masses.size(), row});
    }
    masses.push_back(std::move(mass));
}

void Obstacles::add(Fence fence) {
    for (const Segment& side : segments_of(fence.line)) {
        side_index_.add(side, sides_.size());
        sides_.push_back({side, fences.size(), true});
    }
    if (fence.line.size() > 1) {
        fences.push_back(std::move(fence));
    }
}

const Obstacles::Mass* Obstacles::mass_at(Point point) const {
    std::vector<std::size_t> rows = part_index_.within({point, point});
    rows.insert(rows.end(), vast_parts_.begin(), vast_parts_.end());
    const Mass* found = nullptr;
    for (const std::size_t row : rows) {
        const Part& part = parts_[row];
        if ((found == nullptr || found->is_water) && part.box.holds(point) &&
            holds(masses[part.mass].parts[part.row], point)) {
            found = &masses[part.mass];
        }
    }
    return found;
}

std::vector<const Obstacles::Mass*> Obstacles::masses_within(const Box& box) const {
    std::set<const Mass*> found;
    for (const std::size_t row : side_index_.within(box)) {
        if (!sides_[row].is_fence) {
            found.insert(&masses[sides_[row].row]);
        }
    }
    return {found.begin(), found.end()};
}

std::optional<Point> Obstacles::nearest_wall(Point point, double reach) const {
    std::optional<Point> nearest;
    for (const std::size_t row : side_index_.within(Box::round(point, reach))) {
        if (const Point foot = sides_[row].segment.nearest(point);
            !sides_[row].is_fence && norm(foot - point) < reach) {
            reach = norm(foot - point);
            nearest = foot;
        }
    }
    return nearest;
}

std::vector<Obstacles::Meeting> Obstacles::meetings(const Segment& segment) const {
    std::vector<Meeting> found;
    for (const std::size_t row : side_index_.along(segment)) {
        if (const std::optional<double> share = segment.meets(sides_[row].segment)) {
            found.push_back({segment.at(*share), sides_[row].row, sides_[row].is_fence});
        }
    }
    std::ranges::stable_sort(found, {}, [&segment](const Meeting& each) { return norm(each.point - segment.from); });
    return found;
}

void Obstacles::open_fences(const Segment& segment) {
    for (const Meeting& meeting : meetings(segment)) {
        if (meeting.is_fence) {
            fences[meeting.row].gaps.push_back(meeting.point);
        }
    }
}

Obstacles find_obstacles(const OsmData& data, TownPlan& plan, const Box& extent) {
    Obstacles obstacles;
    const auto add = [&](Shape shape, Region region, bool wet) {
        const auto is_inside = [&extent](const Ring& ring) {
            return std::ranges::all_of(ring, [&extent](Point point) { return extent.holds(point); });
        };
        if (!std::ranges::all_of(region, is_inside)) {
            region = common_to(region, {extent.corners()});
        }
        obstacles.add({std::move(shape), std::move(region), {}, wet});
    };
    for (Shape& shape : shapes_of(data, is_solid_building)) {
        std::vector<Line> open;
        Region region = region_of(data, plan, shape, &open);
        if (region.empty() && !open.empty()) {
            // The extract has cut the outline, or the mapper has not closed it.
            region = region_within(open);
            ++plan.supplied["walls for buildings whose outline is not closed"];
        }
        add(std::move(shape), std::move(region), false);
    }
    const Region piers = piers_of(data, plan);
    std::vector<Line> banks;
    for (Shape& shape : shapes_of(data, is_water)) {
        Region region = region_of(data, plan, shape, &banks, Gaps::broken);
        add(std::move(shape), piers.empty() ? std::move(region) : without(region, piers), true);
    }
    const Region sea = water_beyond_banks(data, plan, std::move(banks), dry_points(data, plan, obstacles, extent));
    add({"sea", nullptr, {}}, without(sea, piers), true);
    add_fences(data, plan, extent, obstacles);
    return obstacles;
}

} // namespace populace::tools::osm
