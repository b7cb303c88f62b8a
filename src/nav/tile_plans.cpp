// Cuts tiles into convex polygons, and cuts the solids out of them. An area that has solids but no ground of its own
// gets a flat floor of "fillers" round them, so that one mesh serves for the walls of both.

#include "nav/tile_plans.hpp"

namespace populace::nav {
namespace {

/// Metres by which the floor reaches past the outermost solids. Whatever lies further out is reached in a straight
/// line.
constexpr float floor_margin = 2000;

/// Appends the triangles of a convex outline.
void add_fan(const Outline& outline, std::vector<Triangle>& triangles) {
    for (std::size_t i = 2; i < outline.size(); ++i) {
        triangles.push_back({outline[0], outline[i - 1], outline[i]});
    }
}

void drop_upright(std::vector<Triangle>& triangles) {
    std::erase_if(triangles, [](const Triangle& each) { return std::abs(leftness(each[0], each[1], each[2])) < 1e-8; });
}

std::vector<Triangle> triangles_of(const TileShape& shape, std::span<const std::uint32_t> corners) {
    std::vector<Triangle> triangles;
    for (std::size_t i = 0; i < corners.size(); i += 3) {
        triangles.push_back(
            {shape.vertices[corners[i]], shape.vertices[corners[i + 1]], shape.vertices[corners[i + 2]]});
    }
    return triangles;
}

/// Returns the box that the area's floor covers.
Bounds extent_of(const Map& map, AreaId area) {
    Bounds box = no_bounds;
    for (const Solid& solid : map.solids) {
        box = solid.area == area ? joined(box, bounds_of(solid.points)) : box;
    }
    return widened(box, floor_margin);
}

} // namespace

TilePlanner::TilePlanner(const Map& map) : map_(&map) {
    std::vector<BoxTree::Item> items;
    for (const Solid& solid : map.solids) {
        areas_.push_back(solid.area);
        for (Outline& part : convex_parts(solid.points)) {
            items.push_back({{bounds_of(part), 0, 0}, static_cast<std::uint32_t>(holes_.size())});
            holes_.push_back({std::move(part), &solid});
        }
    }
    tree_ = BoxTree(std::move(items));
    std::ranges::sort(areas_);
    areas_.erase(std::unique(areas_.begin(), areas_.end()), areas_.end());
}

std::vector<std::uint32_t> TilePlanner::holes_in(const Bounds& box, const auto& stands_there) const {
    std::vector<std::uint32_t> rows;
    tree_.each_within(box, [&](std::uint32_t row) {
        if (stands_there(*holes_[row].solid)) {
            rows.push_back(row);
        }
    });
    std::ranges::sort(rows);
    return rows;
}

void TilePlanner::add_parts(const Outline& outline, std::span<const std::uint32_t> holes, const Polygon& like,
                            TilePlan& plan) const {
    std::vector<Outline> parts{outline};
    // The ground under a solid stays in a tile, since sight may pass over a low one.
    std::vector<Outline> covered;
    for (const std::uint32_t hole : holes) {
        for (const Outline& part : std::exchange(parts, {})) {
            if (Outline inside = subtract(part, holes_[hole].outline, parts); !inside.empty() && !like.is_filler) {
                covered.push_back(std::move(inside));
            }
        }
    }
    const std::size_t open = parts.size();
    std::ranges::move(covered, std::back_inserter(parts));
    for (std::size_t row = 0; row < parts.size(); ++row) {
        Polygon& polygon = plan.polygons.emplace_back(like);
        polygon.walkable = like.walkable && row < open;
        if (polygon.heights.empty()) {
            add_fan(outline, polygon.heights);
            drop_upright(polygon.heights);
        }
        polygon.corners = std::move(parts[row]);
        polygon.key = mix_key(polygon.area.index, polygon.terrain.index);
        for (const Point corner : polygon.corners) {
            polygon.key = mix_key(polygon.key, corner);
            polygon.box.add(corner);
        }
        for (const Triangle& triangle : polygon.heights) {
            polygon.box.low = std::min({polygon.box.low, triangle[0].z, triangle[1].z, triangle[2].z});
            polygon.box.high = std::max({polygon.box.high, triangle[0].z, triangle[1].z, triangle[2].z});
        }
    }
}

TilePlan TilePlanner::plan(const TileShape& shape) const {
    TilePlan plan{{}, triangles_of(shape, shape.occluders)};
    if (shape.is_streamed()) {
        plan.streamed = {shape.bounds[0], shape.bounds[1], shape.bounds[2], shape.bounds[3]};
    }
    std::vector<AreaId> areas;
    std::vector<TerrainId> terrains;
    std::ranges::transform(shape.areas, std::back_inserter(areas),
                           [this](const std::string& name) { return map_->find_area(name); });
    std::ranges::transform(shape.terrains, std::back_inserter(terrains),
                           [this](const std::string& name) { return map_->find_terrain(name); });
    std::span<const std::uint32_t> corners = shape.corners;
    std::span<const std::uint32_t> heights = shape.heights;
    for (const TileShape::Polygon& source : shape.polygons) {
        Polygon like;
        like.area = areas[source.area];
        like.terrain = terrains[source.terrain];
        like.cost = map_->terrains[like.terrain].cost;
        like.walkable = map_->terrains[like.terrain].walkable;
        like.clearance = shape.clearance;
        like.heights = triangles_of(shape, heights.first(3 * std::size_t{source.heights}));
        drop_upright(like.heights);
        Outline outline;
        Box box;
        for (const std::uint32_t corner : corners.first(source.corners)) {
            box.add(outline.emplace_back(shape.vertices[corner]));
        }
        corners = corners.subspan(source.corners);
        heights = heights.subspan(3 * std::size_t{source.heights});
        // A solid stands on the ground that is from a metre under its foot to just under its top.
        const std::vector<std::uint32_t> holes = holes_in(box.bounds, [&](const Solid& solid) {
            const float foot = solid.points.front().z;
            return solid.area == like.area && box.high >= foot - 1 &&
                   box.low < foot + std::max(solid.height - 0.1F, 0.5F);
        });
        for (const Outline& part : convex_parts(std::move(outline))) {
            add_parts(part, holes, like, plan);
        }
    }
    return plan;
}

void TilePlanner::fill(const Bounds& box, const Polygon& like, TilePlan& plan) const {
    constexpr std::size_t few_holes = 4;
    constexpr float smallest = 4;
    const std::vector<std::uint32_t> holes =
        holes_in(box, [&like](const Solid& solid) { return solid.area == like.area; });
    const float width = box.x1 - box.x0;
    const float depth = box.y1 - box.y0;
    if (holes.size() <= few_holes || std::max(width, depth) < smallest) {
        const float z = like.box.low;
        add_parts({{box.x0, box.y0, z}, {box.x1, box.y0, z}, {box.x1, box.y1, z}, {box.x0, box.y1, z}}, holes, like,
                  plan);
        return;
    }
    Bounds first = box;
    Bounds second = box;
    if (width > depth) {
        first.x1 = second.x0 = box.x0 + (width / 2);
    } else {
        first.y1 = second.y0 = box.y0 + (depth / 2);
    }
    fill(first, like, plan);
    fill(second, like, plan);
}

TilePlan TilePlanner::plan_solids(std::span<const AreaId> floors) const {
    TilePlan plan;
    for (const Solid& solid : map_->solids) {
        // The walls reach a metre into the ground, which may slope.
        const auto at_height = [](Point point, float height) { return Point{point.x, point.y, point.z + height}; };
        Point previous = solid.points.back();
        for (const Point point : solid.points) {
            add_fan({at_height(previous, -1), at_height(point, -1), at_height(point, solid.height),
                     at_height(previous, solid.height)},
                    plan.occluders);
            previous = point;
        }
    }
    for (const Hole& hole : holes_) {
        Outline roof = hole.outline;
        std::ranges::for_each(roof, [&hole](Point& point) { point.z += hole.solid->height; });
        add_fan(roof, plan.occluders);
    }
    for (const AreaId area : floors) {
        Polygon like;
        like.area = area;
        like.is_filler = true;
        like.box.low = like.box.high = map_->areas[area].z;
        fill(extent_of(*map_, area), like, plan);
    }
    return plan;
}

} // namespace populace::nav
