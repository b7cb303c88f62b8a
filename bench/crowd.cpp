// The crossing against DetourCrowd, and walking speeds against measured ones.
#include "common/failure.hpp"
#include "measuring.hpp"
#include "scenes.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <ctime>
#include <fmt/core.h>
#include <recastnavigation/DetourCrowd.h>
#include <recastnavigation/DetourNavMeshBuilder.h>

namespace populace::bench {
namespace {

using workloads::Judge;
using workloads::Walker;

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
double play_detour(const std::vector<Walker>& walkers, double density, Judge& judge, int most_steps = INT32_MAX) {
    dtNavMesh mesh;
    make_ground(mesh, static_cast<float>(std::sqrt(static_cast<double>(walkers.size()) / density)));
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
    for (int step = 0; step < most_steps && !judge.is_over(); ++step) {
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

} // namespace

double detour_update() {
    // Nobody arrives as soon as this.
    constexpr int steps = 150;
    const std::vector<Walker> walkers = workloads::crossing(1000, 0.3);
    Judge judge(walkers);
    return play_detour(walkers, 0.3, judge, steps) / steps;
}

void measure_crossings(Rounds& figures, std::uint64_t seed) {
    for (const std::size_t count : {1000U, 10'000U}) {
        for (const double density : {0.3, 1.0}) {
            const std::vector<Walker> walkers = workloads::crossing(count, density, seed);
            Judge ours(walkers);
            Judge theirs(walkers);
            const double own = workloads::play(*workloads::stage(walkers), ours).cpu;
            const double peer = play_detour(walkers, density, theirs);
            const std::string scene = fmt::format("{} at {:.1f}: ", count, density);
            figures.add(scene + "ours, s", own);
            figures.add(scene + "DetourCrowd / ours", peer / own);
            figures.add(scene + "in time, %", 100 * ours.share_in_time());
            figures.add(scene + "overlap", ours.overlap());
            figures.add(scene + "DetourCrowd's overlap", theirs.overlap());
        }
    }
}

void measure_crowd_threads(Rounds& figures, std::uint64_t seed) {
    for (const double density : {0.3, 1.0}) {
        const std::vector<Walker> walkers = workloads::crossing(10'000, density, seed);
        const auto cross = [&walkers](std::uint32_t threads) {
            const std::unique_ptr<tools::Simulation> world = workloads::stage(walkers, {}, threads);
            Judge judge(walkers);
            const double seconds = workloads::play(*world, judge).wall;
            return std::pair(seconds, world->hash());
        };
        const auto [one, hash] = cross(1);
        const auto [two, other_hash] = cross(2);
        if (hash != other_hash) {
            throw tools::Failure("two threads gave another crossing");
        }
        figures.add(fmt::format("10000 at {:.1f}: one thread, s", density), one);
        figures.add(fmt::format("10000 at {:.1f}: one thread / two, by the clock", density), one / two);
        figures.add(fmt::format("10000 at {:.1f}: the gain from two separate worlds at once", density),
                    gain_of_a_second_core(one, [&cross] { return cross(1).first; }));
    }
}

void measure_flows(Rounds& figures) {
    for (const double density : {0.5, 0.75, 1.0, 1.25, 1.5, 1.75, 2.0, 2.25, 2.5}) {
        const workloads::Flow flow = workloads::corridor(density);
        figures.add(fmt::format("speed in a corridor at {:.2f} a square metre", flow.density), flow.speed);
    }
    figures.add("people a second through a door of 1 m", workloads::door_flow());
}

} // namespace populace::bench
