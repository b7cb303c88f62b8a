// The crossing against DetourCrowd, and walking speeds against measured ones. docs/performance.md gives the method.
#include "common/failure.hpp"
#include "scenes.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <ctime>
#include <fmt/core.h>
#include <recastnavigation/DetourCrowd.h>
#include <recastnavigation/DetourNavMeshBuilder.h>

namespace {

using namespace populace;
using scenes::Judge;
using scenes::Walker;

/// One square polygon, with a rim round the scene.
void make_ground(dtNavMesh& mesh, float side) {
    constexpr float rim = 10;
    const auto far = static_cast<unsigned short>(side + (2 * rim));
    const std::array<unsigned short, 12> corners{0, 0, 0, 0, 0, far, far, 0, far, far, 0, 0};
    const std::array<unsigned short, 8> polygon{0, 1, 2, 3, 0xFFFF, 0xFFFF, 0xFFFF, 0xFFFF};
    const unsigned short flags = 1;
    const unsigned char area = 0;
    dtNavMeshCreateParams params{};
    params.verts = corners.data();
    params.vertCount = params.nvp = 4;
    params.polys = polygon.data();
    params.polyFlags = &flags;
    params.polyAreas = &area;
    params.polyCount = 1;
    params.bmin[0] = params.bmin[2] = -rim;
    params.bmax[0] = params.bmax[2] = static_cast<float>(far) - rim;
    params.bmax[1] = params.cs = params.ch = params.walkableClimb = 1;
    params.walkableHeight = 2;
    unsigned char* data = nullptr;
    int size = 0;
    if (!dtCreateNavMeshData(&params, &data, &size) || dtStatusFailed(mesh.init(data, size, DT_TILE_FREE_DATA))) {
        throw tools::Failure("cannot make the navmesh");
    }
}

/// At low quality and with a short query range, which is its fastest fair setting. Gives the CPU seconds.
double play_detour(const std::vector<Walker>& walkers, float side, Judge& judge) {
    dtNavMesh mesh;
    make_ground(mesh, side);
    dtCrowd crowd;
    if (!crowd.init(static_cast<int>(walkers.size()), 0.25F, &mesh)) {
        throw tools::Failure("cannot make the crowd");
    }
    dtObstacleAvoidanceParams quality = *crowd.getObstacleAvoidanceParams(0);
    quality.velBias = 0.5F;
    quality.adaptiveDivs = 5;
    quality.adaptiveRings = 2;
    quality.adaptiveDepth = 1;
    crowd.setObstacleAvoidanceParams(0, &quality);
    for (const Walker& walker : walkers) {
        dtCrowdAgentParams params{};
        params.radius = 0.25F;
        params.height = 2;
        params.maxAcceleration = 8;
        params.maxSpeed = walker.speed;
        params.collisionQueryRange = 1.5F;
        params.updateFlags = DT_CROWD_OBSTACLE_AVOIDANCE;
        const int agent = crowd.addAgent(std::array{walker.start.x, 0.0F, walker.start.y}.data(), &params);
        crowd.requestMoveTarget(agent, mesh.getPolyRefBase(mesh.getTileAt(0, 0, 0)),
                                std::array{walker.goal.x, 0.0F, walker.goal.y}.data());
    }
    std::clock_t spent = 0;
    while (!judge.is_over()) {
        const std::clock_t before = std::clock();
        crowd.update(0.1F, nullptr);
        spent += std::clock() - before;
        for (int i = 0; i < crowd.getAgentCount(); ++i) {
            const dtCrowdAgent& agent = *crowd.getAgent(i);
            if (agent.active && judge.sees(static_cast<std::size_t>(i), {agent.npos[0], agent.npos[2], 0})) {
                crowd.removeAgent(i);
            }
        }
        judge.end_step();
    }
    return static_cast<double>(spent) / CLOCKS_PER_SEC;
}

double median(std::vector<double> values) {
    std::ranges::sort(values);
    return values[values.size() / 2];
}

void compare(std::size_t count, double density, std::uint64_t pairs) {
    std::array<std::vector<double>, 7> columns;
    for (std::uint64_t seed = 1; seed <= pairs; ++seed) {
        const std::vector<Walker> walkers = scenes::crossing(count, density, seed);
        Judge ours(walkers);
        Judge theirs(walkers);
        const double own = scenes::play(*scenes::stage(walkers), ours);
        const double peer =
            play_detour(walkers, static_cast<float>(std::sqrt(static_cast<double>(count) / density)), theirs);
        const std::array row{own,
                             peer,
                             peer / own,
                             100 * ours.share_in_time(),
                             ours.overlap(),
                             100 * theirs.share_in_time(),
                             theirs.overlap()};
        for (std::size_t i = 0; i < row.size(); ++i) {
            columns.at(i).push_back(row.at(i));
        }
    }
    fmt::print("{:>6} {:>7.1f}", count, density);
    for (const std::vector<double>& column : columns) {
        fmt::print(" {:>9.3f}", median(column));
    }
    fmt::print(" {:>9.3f}\n", std::ranges::min(columns[2]));
}

} // namespace

int main(int argc, char** argv) {
    try {
        for (const double density : {0.5, 0.75, 1.0, 1.25, 1.5, 1.75, 2.0, 2.25, 2.5}) {
            const scenes::Flow flow = scenes::corridor(density);
            fmt::print("corridor at {:.2f} a square metre: {:.2f} m/s\n", flow.density, flow.speed);
        }
        fmt::print("door of 1 m: {:.2f} people a second\n\n", scenes::door_flow());
        fmt::print("agents density   ours, s Detour, s     ratio in time %   overlap  Detour's  Detour's     least\n");
        for (const std::size_t count : {1000U, 10'000U}) {
            for (const double density : {0.3, 1.0}) {
                compare(count, density, argc > 1 ? std::stoull(argv[1]) : 5);
            }
        }
        return 0;
    } catch (const std::exception& error) {
        static_cast<void>(std::fputs(error.what(), stderr));
        return 1;
    }
}
