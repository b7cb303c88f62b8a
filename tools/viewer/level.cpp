// Reads a world's polygons, and works out which floor each is on and where its walls are.
#include "viewer/level.hpp"

#include "common/wrapper.hpp"

namespace populace::viewer {
namespace {

/// Metres of height between two floors, at the least.
constexpr float headroom = 1.5F;
/// Metres by which two slabs that meet may seem to differ in height, since each is taken for a plane.
constexpr float ledge = 0.9F;

Slab slab_of(const populace_polygon_info& polygon, float down) {
    const std::vector<populace_point> corners = tools::items_of<populace_point>(polygon.corners);
    std::vector<Vec> points;
    std::ranges::transform(corners, std::back_inserter(points), [down](populace_point corner) {
        return Vec{corner.x, corner.y * down};
    });
    Slab slab{Shape(points), polygon.area};
    const float share = 1 / static_cast<float>(corners.size());
    float twice_area = 0;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const std::size_t next = (i + 1) % corners.size();
        const Vec across = right_of(points[next] - points[i]);
        slab.middle = slab.middle + points[i] * share;
        slab.z += corners[i].z * share;
        slab.slope = slab.slope + across * (((corners[i].z + corners[next].z) / 2) - corners[0].z);
        twice_area += dot(across, points[i] - points[0]);
    }
    slab.slope = std::abs(twice_area) > 1e-3F ? slab.slope * (2 / twice_area) : Vec{};
    slab.low = std::ranges::min(corners, {}, &populace_point::z).z;
    slab.high = std::ranges::max(corners, {}, &populace_point::z).z;
    slab.walkable = polygon.walkable;
    slab.wet = std::string_view(polygon.terrain).find("water") != std::string_view::npos;
    return slab;
}

/// Returns whether `upper` is a floor above `lower` somewhere.
bool lies_over(const Slab& upper, const Slab& lower) {
    const Vec common = upper.shape.box.within(lower.shape.box).middle();
    return upper.height_at(common) > lower.height_at(common) + headroom &&
           overlap(upper.shape.points, lower.shape.points);
}

/// Returns a point just outside the middle of a side.
Vec beyond(const Shape& shape, std::size_t side) {
    return mix(shape.points[side], shape.after(side), 0.5F) -
           right_of(unit(shape.after(side) - shape.points[side])) * 0.05F;
}

} // namespace

Level::Level(const tools::Simulation& simulation, const std::string& area, float down) {
    constexpr float far = 1e9F;
    std::vector<Slab> all;
    for (const populace_polygon_info& polygon :
         tools::require(simulation->get_polygons({-far, -far, 0}, {far, far, 0}))) {
        if (polygon.tile != nullptr) {
            all.push_back(slab_of(polygon, down));
            areas.insert(polygon.area);
        }
    }
    if (!areas.contains(area)) {
        areas.clear();
        return;
    }
    std::ranges::sort(all, {}, [](const Slab& slab) { return std::tuple(slab.z, slab.middle.x, slab.middle.y); });
    lowest = all.front().z;
    highest = all.back().z;
    for (Slab& slab : all) {
        const Box box = slab.shape.box;
        extent.add(box.low);
        extent.add(box.high);
        slabs.add(std::move(slab), box);
    }
    find_floors();
    find_walls();
}

void Level::find_floors() {
    for (Slab& slab : slabs.items) {
        for (const Slab* other : slabs.within(slab.shape.box)) {
            if (other < &slab && other->floor >= slab.floor && lies_over(slab, *other)) {
                // A stair that lies over one floor is part of the next.
                slab.floor = other->floor + (other->floor > 0 && length(other->slope) > 0.3F ? 0 : 1);
            }
        }
        floors = std::max(floors, slab.floor + 1);
    }
    // A storey is one floor, though parts of it lie over a wall, a stair or a cellar. Outdoors that goes only for small
    // slabs, or a bridge would take the whole street with it.
    for (bool has_changed = floors > 1; std::exchange(has_changed, false);) {
        for (Slab& slab : slabs.items) {
            const Vec size = slab.shape.box.size();
            const bool follows =
                slab.high - slab.low < 0.3F && (slab.area != "outdoors" || std::max(size.x, size.y) < 3);
            for (std::size_t side = 0; side < slab.shape.points.size() && follows; ++side) {
                const Slab* next = slab_at(beyond(slab.shape, side), slab.z, 0.3F);
                if (next != nullptr && next->area == slab.area && next->floor > slab.floor) {
                    slab.floor = next->floor;
                    has_changed = true;
                }
            }
        }
    }
}

void Level::find_walls() {
    for (Slab& slab : slabs.items) {
        for (std::size_t side = 0; side < slab.shape.points.size() && slab.walkable; ++side) {
            if (const Vec point = beyond(slab.shape, side);
                slab_at(point, slab.height_at(point), headroom) == nullptr) {
                slab.walls.emplace_back(slab.shape.points[side], slab.shape.after(side));
            }
        }
    }
}

const Slab* Level::slab_at(Vec point, float z, float reach) const {
    const Slab* found = nullptr;
    for (const Slab* slab : slabs.within({point, point})) {
        if (const float off = std::abs(slab->height_at(point) - z);
            off <= reach && slab->walkable && slab->shape.holds(point)) {
            reach = off;
            found = slab;
        }
    }
    return found;
}

int Level::floor_at(Vec point, float z) const {
    const std::vector<const Slab*> near = slabs.within(Box::round(point, 1.5F));
    const auto nearest = std::ranges::min_element(near, {}, [&](const Slab* slab) {
        return std::abs(slab->height_at(point) - z) + (slab->shape.holds(point) ? 0 : ledge);
    });
    return nearest != near.end() ? (*nearest)->floor : 0;
}

float Level::height_near(Vec point) const {
    const std::vector<const Slab*> near = slabs.within(Box::round(point, 10));
    return near.empty() ? (lowest + highest) / 2 : near[near.size() / 2]->z;
}

bool Level::shows(Vec point, float z, int shown, std::string_view area) const {
    const int own = floors > 1 ? floor_at(point, z) : shown;
    // A floor in a building hides all of the one below, even where it has holes for its furniture.
    const float margin = area == "outdoors" ? 0 : 2.5F;
    const auto hides = [&](const Slab* slab) {
        const bool is_on_top = own < shown ? slab->floor > own && slab->floor <= shown && slab->low > z + ledge
                                           : slab->floor < own && slab->high < z - ledge;
        return is_on_top && (slab->shape.holds(point) || (margin > 0 && slab->area == area));
    };
    return own == shown || std::ranges::none_of(slabs.within(Box::round(point, margin)), hides);
}

} // namespace populace::viewer
