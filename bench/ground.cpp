// Days on levels, routes beside Detour's, and a large grid.
#include "common/failure.hpp"
#include "common/wrapper.hpp"
#include "levels.hpp"
#include "measuring.hpp"

#include <fmt/core.h>
#include <fstream>
#include <random>
#include <recastnavigation/DetourNavMeshBuilder.h>
#include <recastnavigation/DetourNavMeshQuery.h>
#include <recastnavigation/Recast.h>

namespace populace::bench {
namespace {

using namespace tools;

template <class Thing> using Owned = std::unique_ptr<Thing, void (*)(Thing*)>;
using Floats = std::array<float, 3>;

Floats y_up(populace_point point) { return {point.x, point.z, -point.y}; }

/// One navmesh of a box of the level, baked for the same agent and with the same cells as the importer's.
class Detour {
public:
    Detour(const workloads::Triangles& level, populace_point low, populace_point high) {
        rcContext context(false);
        const Owned<rcCompactHeightfield> open =
            voxelise(context, level, y_up({low.x, high.y, low.z}), y_up({high.x, low.y, high.z}));
        const Owned<rcContourSet> contours(rcAllocContourSet(), rcFreeContourSet);
        const Owned<rcPolyMesh> polygons(rcAllocPolyMesh(), rcFreePolyMesh);
        const Owned<rcPolyMeshDetail> detail(rcAllocPolyMeshDetail(), rcFreePolyMeshDetail);
        check(rcBuildDistanceField(&context, *open) && rcBuildRegions(&context, *open, 0, 64, 2000) &&
              rcBuildContours(&context, *open, 1.1F, 120, *contours) &&
              rcBuildPolyMesh(&context, *contours, DT_VERTS_PER_POLYGON, *polygons) &&
              rcBuildPolyMeshDetail(&context, *polygons, *open, 0.6F, 0.1F, *detail));
        std::fill_n(polygons->flags, polygons->npolys, 1);
        dtNavMeshCreateParams params{polygons->verts,
                                     polygons->nverts,
                                     polygons->polys,
                                     polygons->flags,
                                     polygons->areas,
                                     polygons->npolys,
                                     polygons->nvp,
                                     detail->meshes,
                                     detail->verts,
                                     detail->nverts,
                                     detail->tris,
                                     detail->ntris,
                                     nullptr,
                                     nullptr,
                                     nullptr,
                                     nullptr,
                                     nullptr,
                                     nullptr,
                                     0,
                                     0,
                                     0,
                                     0,
                                     0,
                                     {},
                                     {},
                                     1.8F,
                                     0.25F,
                                     0.4F,
                                     polygons->cs,
                                     polygons->ch,
                                     true};
        rcVcopy(params.bmin, polygons->bmin);
        rcVcopy(params.bmax, polygons->bmax);
        unsigned char* data = nullptr;
        int size = 0;
        check(dtCreateNavMeshData(&params, &data, &size) &&
              dtStatusSucceed(mesh_.init(data, size, DT_TILE_FREE_DATA)) && dtStatusSucceed(query_.init(&mesh_, 8192)));
    }

    /// Returns the length of the walk as seen from above, or 0 if there is none.
    double length(populace_point from, populace_point to) {
        const Floats reach{0.5F, 1, 0.5F};
        std::array<Floats, 2> ends{};
        std::array<dtPolyRef, 2> polygons{};
        query_.findNearestPoly(y_up(from).data(), reach.data(), &filter_, polygons.data(), ends[0].data());
        query_.findNearestPoly(y_up(to).data(), reach.data(), &filter_, &polygons[1], ends[1].data());
        int count = 0;
        if (query_.findPath(polygons[0], polygons[1], ends[0].data(), ends[1].data(), &filter_, path_.data(), &count,
                            most) != DT_SUCCESS) {
            return 0;
        }
        query_.findStraightPath(ends[0].data(), ends[1].data(), path_.data(), count, corners_.data(), nullptr, nullptr,
                                &count, most);
        double metres = 0;
        for (std::size_t i = 3; i < 3 * static_cast<std::size_t>(count); i += 3) {
            metres += std::hypot(corners_[i] - corners_[i - 3], corners_[i + 2] - corners_[i - 1]);
        }
        return metres;
    }

private:
    static constexpr int most = 1024;

    static void check(bool done) {
        if (!done) {
            throw Failure("Recast or Detour failed");
        }
    }

    static Owned<rcCompactHeightfield> voxelise(rcContext& context, const workloads::Triangles& level, Floats low,
                                                Floats high) {
        int width = 0;
        int depth = 0;
        rcCalcGridSize(low.data(), high.data(), 0.1F, &width, &depth);
        const Owned<rcHeightfield> solid(rcAllocHeightfield(), rcFreeHeightField);
        Owned<rcCompactHeightfield> open(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
        check(rcCreateHeightfield(&context, *solid, width, depth, low.data(), high.data(), 0.1F, 0.05F));
        for (const level::Triangle& triangle : level.all()) {
            std::vector<float> corners;
            for (const level::Vec corner : triangle.corners) {
                corners.insert(corners.end(), {static_cast<float>(corner.x), static_cast<float>(corner.z),
                                               static_cast<float>(-corner.y)});
            }
            unsigned char area = RC_NULL_AREA;
            rcMarkWalkableTriangles(&context, 46, corners.data(), 3, std::array{0, 1, 2}.data(), 1, &area);
            check(rcRasterizeTriangles(&context, corners.data(), &area, 1, *solid, 2));
        }
        rcFilterLowHangingWalkableObstacles(&context, 8, *solid);
        rcFilterLedgeSpans(&context, 36, 8, *solid);
        rcFilterWalkableLowHeightSpans(&context, 36, *solid);
        check(rcBuildCompactHeightfield(&context, 36, 8, *solid, *open) && rcErodeWalkableArea(&context, 2, *open));
        return open;
    }

    dtNavMesh mesh_;
    dtNavMeshQuery query_;
    dtQueryFilter filter_;
    std::vector<dtPolyRef> path_ = std::vector<dtPolyRef>(most);
    std::vector<float> corners_ = std::vector<float>(std::size_t{3} * most);
};

double flat_length(const Simulation& town, populace_point from, populace_point to) {
    const Result<populace_route> route = town->find_route(from, nullptr, to, nullptr);
    double metres = 0;
    for (std::size_t i = 1; route && i < route->points.count; ++i) {
        const populace_point a = POPULACE_AT(populace_point, route->points, i - 1);
        const populace_point b = POPULACE_AT(populace_point, route->points, i);
        metres += std::hypot(a.x - b.x, a.y - b.y);
    }
    return metres;
}

/// The walks are between the middles of polygons, drawn at random from those round the places.
void compare_routes(Rounds& figures, const std::string& name, const Setup& setup,
                    const workloads::Triangles& triangles) {
    const Simulation town(setup);
    const populace_point home = town.place(town.places().front()).position;
    populace_point low = home;
    populace_point high = home;
    for (const populace_place place : town.places()) {
        const populace_point at = town.place(place).position;
        low = {std::min(low.x, at.x - 30), std::min(low.y, at.y - 30), std::min(low.z, at.z - 40)};
        high = {std::max(high.x, at.x + 30), std::max(high.y, at.y + 30), std::max(high.z, at.z + 40)};
    }
    Detour detour(triangles, low, high);
    std::vector<populace_point> points;
    for (const populace_polygon_info& polygon : require(town->get_polygons(low, high))) {
        const float share = 1 / static_cast<float>(polygon.corners.count);
        populace_point& middle = points.emplace_back();
        for (const populace_point corner : items_of<populace_point>(polygon.corners)) {
            middle = {middle.x + (corner.x * share), middle.y + (corner.y * share), middle.z + (corner.z * share)};
        }
    }
    std::erase_if(points, [&](populace_point point) { return detour.length(home, point) == 0; });
    std::mt19937 random(static_cast<unsigned>(points.size()));
    std::array<double, 2> metres{};
    std::array<double, 2> seconds{};
    double missed = 0;
    constexpr int batches = 20;
    constexpr std::size_t batch = 200;
    for (int turn = 0; turn < batches; ++turn) {
        std::vector<populace_point> ends(2 * batch);
        std::ranges::generate(ends, [&] { return points[random() % points.size()]; });
        std::array<std::array<double, batch>, 2> lengths{};
        for (std::size_t side = 0; side < 2; ++side) {
            const double began = cpu_seconds();
            for (std::size_t i = 0; i < batch; ++i) {
                lengths.at(side).at(i) = side == 0 ? flat_length(town, ends[2 * i], ends[(2 * i) + 1])
                                                   : detour.length(ends[2 * i], ends[(2 * i) + 1]);
            }
            seconds.at(side) += cpu_seconds() - began;
        }
        for (std::size_t i = 0; i < batch; ++i) {
            const bool both = lengths[0].at(i) > 0 && lengths[1].at(i) > 0;
            metres = {metres[0] + (both ? lengths[0].at(i) : 0), metres[1] + (both ? lengths[1].at(i) : 0)};
            missed += lengths[0].at(i) == 0 && lengths[1].at(i) > 0.5 ? 1 : 0;
        }
    }
    figures.add(name + ": a route, us", seconds[0] / (batches * batch) * 1e6);
    figures.add(name + ": time / Detour's", seconds[0] / seconds[1]);
    figures.add(name + ": length / Detour's", metres[0] / metres[1]);
    figures.add(name + ": share that only Detour finds", missed / (batches * batch));
}

void each_level(const std::function<void(const std::string&, const File&)>& visit) {
    visit("town", {"town.obj", workloads::hilly_town(10, true)});
    visit("town, unnamed", {"town.obj", workloads::hilly_town(10, false)});
    for (const std::string file : workloads::reference_levels) {
        if (const std::string path = reference_path("levels/" + file); !path.empty()) {
            visit(file.substr(0, file.find_first_of("./")), {path, read_file(path, 64, "")});
        }
    }
}

} // namespace

void measure_levels(Rounds& figures) {
    each_level([&figures](const std::string& name, const File& level) {
        const workloads::Verdict verdict =
            workloads::live_on(workloads::imported(level, 300), workloads::Triangles(level), day);
        figures.add(name + ": bodies, mean", verdict.bodies);
        figures.add(name + ": steps", verdict.steps);
        figures.add(name + ": steps through a wall", verdict.through_walls);
        figures.add(name + ": off the floor, %", 100 * verdict.off_the_floor / verdict.positions);
        figures.add(name + ": witnesses", verdict.witnesses);
        figures.add(name + ": witnesses without sight", verdict.blind_witnesses);
        figures.add(name + ": activities failed, %", 100 * verdict.failed / verdict.activities);
        fmt::print("{}", verdict.first_fault.empty() ? "" : fmt::format("  {}: {}\n", name, verdict.first_fault));
    });
}

void measure_level_routes(Rounds& figures) {
    each_level([&figures](const std::string& name, const File& level) {
        compare_routes(figures, name, workloads::imported(level, 1), workloads::Triangles(level));
    });
}

Setup sydney() {
    std::ifstream map(reference_path("movingai/Sydney_0_1024.map"));
    std::string text;
    for (std::string row; map >> row;) {
        std::ranges::replace_if(
            row, [](char cell) { return cell != '.'; }, '#');
        text += row.size() == 1024 ? fmt::format("\"{}\",\n", row) : "";
    }
    return text.empty() ? Setup{} : Setup{{{"sydney.toml", fmt::format("map.rows = [\n{}]\n", text)}}};
}

void measure_grid(Rounds& figures) {
    const Setup setup = sydney();
    if (setup.files.empty()) {
        return;
    }
    const std::vector<double> results = apart([&setup] {
        const double began = cpu_seconds();
        const Simulation town(setup);
        std::vector<double> own{cpu_seconds() - began, 0, 0, 0};
        std::ifstream scenarios(reference_path("movingai/Sydney_0_1024.map.scen"));
        std::string word;
        scenarios >> word >> word;
        populace_point from{};
        populace_point to{};
        for (double optimum = 0;
             scenarios >> word >> word >> word >> word >> from.x >> from.y >> to.x >> to.y >> optimum;) {
            const double asked = cpu_seconds();
            const std::optional<populace_route> route =
                town.route({from.x + 0.5F, from.y + 0.5F, 0}, {to.x + 0.5F, to.y + 0.5F, 0});
            own[1] += cpu_seconds() - asked;
            own[2] += 1;
            own[3] += route && route->length <= optimum + 1e-3 ? 0 : 1;
        }
        return own;
    });
    const double update = detour_update();
    figures.add("load / a DetourCrowd update", results[0] / update);
    figures.add("peak memory, MB", results[4] / 1e6);
    figures.add("routes", results[2]);
    figures.add("mean route / that update", results[1] / results[2] / update);
    figures.add("routes longer than their optimum", results[3]);
}

} // namespace populace::bench
