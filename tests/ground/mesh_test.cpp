// Steps across the seams between the polygons of the mesh.
#include "core/random.hpp"
#include "nav/tile_plans.hpp"

#include <gtest/gtest.h>

namespace populace::testing {
namespace {

/// Returns a map of houses that stand apart at odd angles. Some have a corner twice, as surveyed outlines do.
Map strewn_houses(Random& random) {
    Map map;
    map.areas.add({"outdoors", false});
    for (int house = 0; house < 100; ++house) {
        const int row = house / 10;
        const Point middle{static_cast<float>((house % 10 * 20) - 400), static_cast<float>((row * 20) + 40), 0};
        Vector arm{static_cast<float>(random.between(2, 5)), static_cast<float>(random.between(-5, 5))};
        Solid& solid = map.solids.emplace_back();
        solid.area = outdoors;
        for (int corner = 0; corner < 4; ++corner, arm = right_of(arm)) {
            solid.points.push_back(middle + arm);
        }
        if (house % 3 == 0) {
            solid.points.push_back(solid.points.back() + Vector{0, 1e-5F});
        }
    }
    return map;
}

TEST(Seams, NeverStopAStepOnOpenGround) {
    Random random(7, Purpose::streets, 0, 0);
    const Map map = strewn_houses(random);
    nav::Mesh mesh;
    nav::MeshChanges changes;
    mesh.replace(nav::Mesh::solids_tile, nav::TilePlanner(map).plan_solids(std::array{outdoors}), changes);
    const auto is_open = [&map](Point point) {
        return std::ranges::all_of(
            map.solids, [point](const Solid& solid) { return gap_to(bounds_of(solid.points), point) > 0.5; });
    };
    const auto within = [&random](double metres) {
        return Vector{static_cast<float>(random.between(-metres, metres)),
                      static_cast<float>(random.between(-metres, metres))};
    };
    int steps = 0;
    int stopped = 0;
    for (std::size_t row = 0; row < mesh.rows(); ++row) {
        // Each step passes within a centimetre or two of a point where polygons meet.
        for (const Point corner : mesh[nav::PolygonId(row)].corners) {
            for (int tries = 0; tries < 20 && is_open(corner) && norm(corner - Point{}) < 1000; ++tries) {
                const Vector step = within(0.2);
                const Point from = corner + (within(0.02) + step * -0.5F);
                ++steps;
                stopped += mesh.cast(mesh.nearest(from, outdoors, 1).polygon, from, {}, step).share < 1 ? 1 : 0;
            }
        }
    }
    EXPECT_GT(steps, 10'000);
    EXPECT_EQ(stopped, 0);
}

TEST(Seams, AreNotBarredByTheLineOfATinySide) {
    // The short side bends the wrong way, as rounding can leave it, so its line runs within the lower polygon.
    nav::TilePlan plan;
    for (const Outline& corners : {Outline{{0, -3, 0}, {4, -3, 0}, {4, 0.0002F, 0}, {3.997F, 0, 0}, {0, 0, 0}},
                                   Outline{{0, 0, 0}, {3.997F, 0, 0}, {3.997F, 3, 0}, {0, 3, 0}}}) {
        nav::Polygon& polygon = plan.polygons.emplace_back();
        polygon.area = outdoors;
        polygon.is_filler = true;
        polygon.key = static_cast<std::uint32_t>(plan.polygons.size());
        polygon.corners = corners;
        std::ranges::for_each(corners, [&polygon](Point corner) { polygon.box.add(corner); });
    }
    nav::Mesh mesh;
    nav::MeshChanges changes;
    mesh.replace(nav::Mesh::solids_tile, std::move(plan), changes);
    const nav::PolygonId lower = mesh.nearest({1, -1, 0}, outdoors, 1).polygon;
    EXPECT_EQ(mesh.cast(lower, {1, -1, 0}, {}, {0, 2}).share, 1);
    EXPECT_LT(norm(mesh[lower].nearest_point({1, -0.05F, 0}) - Point{1, -0.05F, 0}), 0.1);
    EXPECT_LT(mesh.cast(lower, {3.999F, -1, 0}, {}, {0, 2}).share, 0.51);
}

} // namespace
} // namespace populace::testing
