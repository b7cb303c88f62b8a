// The buildings that plans give to places, as `Map` holds them. A building is a rectangle behind a front door. Routes
// end at that door, and the buildings feature lays out what lies behind it, on a grid of half-metre cells.

#pragma once

#include "core/ids.hpp"
#include "core/maths.hpp"

#include <array>
#include <optional>
#include <span>

namespace populace::inline map {

constexpr float indoor_cell = 0.5F;   ///< The side of a cell, in metres.
constexpr int most_indoor_cells = 64; ///< Along each side of a floor.
constexpr float floor_height = 3;

using BuildingId = Id<struct BuildingTag, std::uint32_t>;
using TenantId = Id<struct TenantTag, std::uint32_t>;
using PlanId = Id<struct PlanTag, std::uint16_t>;

/// A rectangle behind a front door, in cells from the middle of that door, as seen by someone who comes in.
struct Extent {
    int left = 0;
    int right = 0;
    int depth = 0;

    int width() const { return left + right; }
    int area() const { return width() * depth; }
};

/// Every building has at least this much ground, which is what a stair hall with a lift takes.
constexpr Extent least_extent{2, 4, 8};

struct Building {
    Point door;    ///< The position of its places, outside the front wall.
    Point origin;  ///< The middle of the front doorway.
    Vector inward; ///< A unit vector from the front wall toward the back.
    Extent ground{};
    Extent upper{}; ///< Of the other floors. It contains `ground`.
    TenantId first_tenant{};
    std::uint16_t tenants = 0;
    bool in_solid = false; ///< It is fitted within a solid of the world files.
    bool is_plot = false;  ///< It stands only once it has been built, and then blocks cells of the grid.

    const Extent& extent_of(int floor) const { return floor == 0 ? ground : upper; }
    /// Returns the point in cells, with x from the left wall of `upper` and y from the front wall.
    Vector to_cells(Point point) const {
        const Vector off = (point - origin) * (1 / indoor_cell);
        return {dot(off, right_of(inward)) + static_cast<float>(upper.left), dot(off, inward)};
    }
    Vector turned_to_world(Vector way) const { return right_of(inward) * way.x + inward * way.y; }
    /// The inverse of `to_cells`. `floors` is the height, and may lie between two.
    Point to_world(Vector cells, float floors = 0) const {
        const Point point = origin + turned_to_world({cells.x - static_cast<float>(upper.left), cells.y}) * indoor_cell;
        return {point.x, point.y, point.z + (floors * floor_height)};
    }
    /// Returns the extent as a box in cells.
    Bounds box_of(const Extent& extent) const {
        return {static_cast<float>(upper.left - extent.left), 0, static_cast<float>(upper.left + extent.right),
                static_cast<float>(extent.depth)};
    }
    /// Returns the corners, anticlockwise from the front left.
    std::array<Point, 4> corners_of(const Extent& extent) const {
        const auto [x0, y0, x1, y1] = box_of(extent);
        return {to_world({x0, y0}), to_world({x1, y0}), to_world({x1, y1}), to_world({x0, y1})};
    }
    /// Returns the metres to the nearest outer wall as seen from above, or 0 for a point within them.
    float gap_to(Point point) const { return core::gap_to(box_of(upper), Point{} + to_cells(point)) * indoor_cell; }
    /// Returns the floor that someone with their feet or their head at that point is on.
    int floor_at(Point point) const { return static_cast<int>(std::floor((point.z - origin.z + 0.5F) / floor_height)); }
    bool contains(Point point) const;
};

/// A place under one plan. A place whose kinds have two plans is two tenants, on different floors.
struct Tenant {
    PlaceId place;
    PlanId plan;
    BuildingId building;
};

/// Returns the box round the part of the segment that lies within `box`, or nothing if none does.
std::optional<Bounds> clipped(Vector from, Vector to, const Bounds& box);

struct Buildings {
    Table<BuildingId, Building>
        rows;                      ///< Those of the world files, by `order_of` their origins, and then the added ones.
    std::vector<BuildingId> added; ///< Those of the places that were added in play, by `order_of` their origins.
    Table<TenantId, Tenant> tenants; ///< By building, from the bottom up.
    /// The building of each place, or none. It is empty in a world without plans.
    Table<PlaceId, BuildingId> of_place;
    float reach = 0; ///< The most metres from any building's origin to its corners.

    static constexpr float band_width = 32;
    static std::pair<std::int32_t, float> order_of(Point point) {
        return {static_cast<std::int32_t>(std::floor(point.y / band_width)), point.x};
    }

    std::span<const Tenant> tenants_of(BuildingId id) const {
        return std::span(tenants).subspan(rows[id].first_tenant.index, rows[id].tenants);
    }
    /// Calls `visit(id)`, in order, for each building that may reach into the box.
    void each_near(const Bounds& box, const auto& visit) const {
        const Bounds wide = widened(box, reach);
        each_within(
            wide, rows.size() - added.size(), [](std::size_t i) { return BuildingId(i); }, visit);
        each_within(
            wide, added.size(), [this](std::size_t i) { return added[i]; }, visit);
    }

    /// Returns the building that has the point within its walls, or none. Plots do not count.
    BuildingId at(Point point) const;
    /// Returns whether the segment passes through the outer wall of a ground floor. Plots do not count.
    bool is_wall_between(Point from, Point to) const;

private:
    /// Visits those of a sorted list whose origins are in the box. `id_at` gives the list's entries.
    void each_within(const Bounds& box, std::size_t count, const auto& id_at, const auto& visit) const {
        const auto order = [&](std::size_t i) { return order_of(rows[id_at(i)].origin); };
        const auto first_from = [&](std::size_t low, std::pair<std::int32_t, float> key) {
            for (std::size_t high = count; low < high;) {
                const std::size_t middle = (low + high) / 2;
                if (order(middle) < key) {
                    low = middle + 1;
                } else {
                    high = middle;
                }
            }
            return low;
        };
        const std::int32_t last = order_of({0, box.y1}).first;
        for (std::size_t i = first_from(0, order_of({box.x0, box.y0})); i < count && order(i).first <= last;) {
            if (const auto [band, x] = order(i); x < box.x0 || x > box.x1) {
                i = first_from(i, {x < box.x0 ? band : band + 1, box.x0});
            } else {
                visit(id_at(i++));
            }
        }
    }
};

} // namespace populace::inline map
