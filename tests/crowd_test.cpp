#include "common/failure.hpp"
#include "common/worlds.hpp"
#include "features/bodies/crowd.hpp"
#include "scenes.hpp"
#include "support.hpp"

#include <cmath>
#include <fmt/format.h>
#include <gmock/gmock.h>
#include <numbers>
#include <sstream>

namespace populace::testing {
namespace {

using tools::require;
using workloads::Judge;
using workloads::Walker;

void place_obstacle(const tools::Simulation& world, populace_point position, float radius) {
    const populace_obstacle_def def{sizeof(def), position, nullptr, radius, {}};
    require(populace_set_obstacle(world.world(), 7, &def));
}

TEST(Tasks, WhicheverShareComesFirstCanTakeEveryItemAndNoneIsTakenTwice) {
    const auto backward = [](void* /*context*/, Tasks::Task task, void* work, std::uint32_t count) {
        while (count-- > 0) {
            task(work, count);
        }
    };
    for (const std::uint32_t workers : {1U, 2U, 7U, 64U}) {
        for (const std::size_t items : {0U, 5U, 6U, 100U, 1001U}) {
            std::vector<std::vector<std::size_t>> takers(items);
            Tasks{backward, nullptr, workers}.balance(items, 3,
                                                      [&](std::uint32_t share, std::size_t first, std::size_t end) {
                                                          for (std::size_t item = first; item < end; ++item) {
                                                              takers[item].push_back(share);
                                                          }
                                                      });
            const std::size_t last = std::clamp<std::size_t>(items / 3, 1, workers) - 1;
            EXPECT_THAT(takers, ::testing::Each(::testing::ElementsAre(last))) << workers << " for " << items;
        }
    }
}

TEST(Kernel, GivesTheSameBitsOnEachInstructionSet) {
    std::vector<bodies::Crowd::Agent> start;
    for (const Walker& walker : workloads::crossing(700, 2)) {
        const Point from{walker.start.x, walker.start.y};
        const std::size_t i = start.size();
        start.push_back({from,
                         {},
                         unit(Point{walker.goal.x, walker.goal.y} - from) * (i % 7 == 0 ? 0 : walker.speed),
                         i % 5 == 0 ? 0.3F : 0.2F,
                         i % 11 == 0 ? 1U : 0U,
                         i % 14 != 0,
                         i % 7 != 0});
    }
    std::vector<std::vector<Point>> results;
    for (const bodies::CrowdKernel& kernel : bodies::kernels()) {
        if (kernel.name == nullptr) {
            continue;
        }
        bodies::Crowd crowd(kernel);
        std::vector<bodies::Crowd::Agent> agents = start;
        for (int step = 0; step < 200; ++step) {
            crowd.step(agents, 3, nullptr, {});
            for (std::size_t i = 0; i < agents.size(); ++i) {
                const bodies::Crowd::Motion motion = crowd.motion_of(i, agents[i]);
                agents[i].position = Point{} + motion.position;
                agents[i].velocity = motion.velocity;
            }
        }
        std::ranges::transform(agents, std::back_inserter(results.emplace_back()), &bodies::Crowd::Agent::position);
        EXPECT_TRUE(results.back() == results.front()) << kernel.name;
    }
    EXPECT_GT(distance(results.at(0).at(1), start[1].position), 3);
}

TEST(Crossing, TenThousandAtOneASquareMetreGetThroughWithoutWalkingThroughEachOther) {
    const std::vector<Walker> walkers = workloads::crossing(10'000, 1);
    Judge judge(walkers);
    workloads::play(*workloads::stage(walkers), judge);
    EXPECT_GE(judge.share_in_time(), 0.99);
    EXPECT_LE(judge.overlap(), 0.2);
}

TEST(Crossing, IsTheSameOnAnyNumberOfThreadsAndOnceWarmDoesNotAllocate) {
    const std::vector<Walker> walkers = workloads::crossing(3000, 1);
    const auto one = workloads::stage(walkers);
    const auto three = workloads::stage(walkers, {}, 3);
    require(populace_step(one->world(), 2));
    const std::size_t before = allocations();
    require(populace_step(one->world(), 8));
    EXPECT_EQ(allocations(), before);
    require(populace_step(three->world(), 10));
    EXPECT_EQ(one->hash(), three->hash());
}

TEST(Avoidance, HeadOnPairsAndSymmetricCirclesArriveWithinTwiceTheFreeTime) {
    for (int count = 2; count <= 30; ++count) {
        std::vector<Walker> walkers;
        for (int i = 0; i < count; ++i) {
            const double angle = 2 * std::numbers::pi * i / count;
            const populace_point start{static_cast<float>(5 * std::cos(angle)), static_cast<float>(5 * std::sin(angle)),
                                       0};
            walkers.push_back({start, {-start.x, -start.y, 0}, 1.3F});
        }
        Judge judge(walkers);
        workloads::play(*workloads::stage(walkers), judge);
        EXPECT_EQ(judge.share_in_time(), 1) << count;
        EXPECT_LT(judge.worst_delay(), 2) << count;
    }
}

TEST(Avoidance, APillarDeadAheadIsPassedWithinTheLimitsOnSpeedingUpAndTurning) {
    for (const float radius : {0.25F, 0.4F, 0.75F}) {
        const auto world = workloads::stage({{{-5, 0, 0}, {5, 0, 0}, 1.3F}});
        place_obstacle(*world, {0, 0, 0}, radius);
        require(populace_step(world->world(), 0.1));
        populace_body last = world->bodies().at(0);
        int steps = 0;
        for (; !world->bodies().empty(); ++steps) {
            const populace_body body = world->bodies().at(0);
            ASSERT_GT(apart(body.position, {0, 0, 0}), radius + 0.24);
            // They brush past the widest, and contact does not wait for their legs.
            ASSERT_TRUE(radius > 0.5 || apart(body.velocity, last.velocity) < 0.301);
            ASSERT_LE(std::abs(body.facing - last.facing), 36.01);
            last = body;
            require(populace_step(world->world(), 0.1));
        }
        EXPECT_LT(steps, 90);
    }
}

/// The span of the measured set-ups in the half-open band of density that holds each value, widened by 0.15 m/s.
TEST(RealWalkers, SlowDownInACorridorAsMeasuredOnesDo) {
    const std::string path = reference_file("pedestrians/corridor_speed_density_binned.csv");
    if (path.empty()) {
        GTEST_SKIP() << "there is no pedestrians/ in POPULACE_REFERENCE_DATA";
    }
    std::map<int, std::vector<double>> measured;
    std::string text = tools::read_file(path, 2, "");
    std::ranges::replace(text, ',', ' ');
    std::istringstream lines(text.substr(text.find('\n')));
    std::array<double, 8> row{};
    for (std::string setup; lines >> setup;) {
        std::ranges::for_each(row, [&lines](double& value) { lines >> value; });
        measured[static_cast<int>(row[0] * 2)].push_back(row[4]);
    }
    double faster = 9;
    for (const double density : {0.55, 0.75, 0.95, 1.05, 1.25, 1.45, 1.55, 1.75, 1.95, 2.05, 2.25, 2.45}) {
        const workloads::Flow flow = workloads::corridor(density);
        const std::vector<double>& band = measured.at(static_cast<int>(density * 2));
        EXPECT_NEAR(flow.density, density, 0.1);
        EXPECT_GE(flow.speed, std::ranges::min(band) - 0.15) << density;
        EXPECT_LE(flow.speed, std::ranges::max(band) + 0.15) << density;
        EXPECT_LT(flow.speed, std::exchange(faster, flow.speed) + 0.01) << density;
    }
}

TEST(RealWalkers, PassADoorOneMetreWideAtAMeasuredRate) {
    EXPECT_THAT(workloads::door_flow(), ::testing::AllOf(::testing::Ge(1.2), ::testing::Le(2.8)));
}

class Doorway : public ::testing::Test {
protected:
    void SetUp() override {
        const std::string path = reference_file("../worlds/doorway.toml");
        if (path.empty()) {
            GTEST_SKIP() << "there is no worlds/doorway.toml beside POPULACE_REFERENCE_DATA";
        }
        town.emplace(tools::Setup{tools::find_world(path)});
        auto eye = POPULACE_INIT(populace_observer_def);
        eye.everyone = true;
        require(populace_set_observer(town->world(), 0, &eye));
    }

    void run_for(double seconds) {
        town->sample(0.1, town->time() + seconds, [this] {
            for (const populace_body& body : town->bodies()) {
                const auto [x, y, z] = body.position;
                ASSERT_TRUE(x > 1.2 && x < 23.8 && y > 1.2 && y < 9.8);
                ASSERT_TRUE(x < 12 || x > 13 || (y > 5.2 && y < 5.8 && body.walking));
            }
        });
    }

    std::optional<Town> town;
};

TEST_F(Doorway, TwentyEachWayAllPassAndNobodyIdlesInItOrEntersAWall) {
    run_for(70);
    EXPECT_EQ(town->all(POPULACE_TRIP_ENDED).size(), 40U);
    for (const populace_body& body : town->bodies()) {
        EXPECT_EQ(body.position.x > 16,
                  std::string_view(town->place(town->person(body.person).place).key) == "east_room");
    }
}

TEST_F(Doorway, ThatThePlayerBlocksMakesThemFailAndTryAgainLater) {
    place_obstacle(*town, {12.5, 5.5, 0}, 0.4F);
    town->step(300);
    for (const populace_body& body : town->bodies()) {
        // The doorway is the cell from 12,5 to 13,6. Those who gave up later may have pushed someone to beside it.
        EXPECT_GT(std::abs(body.position.x - 12.5), 0.7);
        EXPECT_FALSE(body.walking);
    }
    EXPECT_EQ(town->tally("go_east").failed + town->tally("go_west").failed, 40U);
    require(populace_set_obstacle(town->world(), 7, nullptr));
    town->step(20 * minute);
    EXPECT_EQ(town->all(POPULACE_TRIP_ENDED).size(), 40U);
}

TEST(Obstacles, AFenceOfAnyNumberIsPassedByItsNearerEnd) {
    Town town(R"(
        places = { gate.position = [0, 0], well.position = [20, 0] }
        lanes.green = { points = [[0, 0], [20, 0]], width = 30 }
        activities.draw = { at = "well", lasts = "9h" }
        roles.anyone = {}
        people.ann.start = "gate"
    )");
    // It reaches 9 m to her left and 11 m to her right.
    for (std::uint32_t post = 0; post <= 50; ++post) {
        const populace_obstacle_def def{sizeof(def), {10, 9 - (0.4F * static_cast<float>(post)), 0}, nullptr, 0.2F, {}};
        require(populace_set_obstacle(town.world(), post, &def));
    }
    town.observe({10, 0, 0}, 50);
    require(populace_fill_scene(town.world()));
    ASSERT_TRUE(town.step_until([&town] { return town.position_of("ann").x > 10; }));
    EXPECT_GT(town.position_of("ann").y, 9);
    EXPECT_EQ(town.tally("draw").failed, 0U);
}

class GridBenchmark : public ::testing::TestWithParam<const char*> {};

TEST_P(GridBenchmark, EachProblemIsSolvedWithinItsOptimumThroughNoWall) {
    const std::string path = reference_file(fmt::format("movingai/{}.map", GetParam()));
    if (path.empty()) {
        GTEST_SKIP() << "there is no movingai/ in POPULACE_REFERENCE_DATA";
    }
    const std::string map = tools::read_file(path, 2, "");
    std::istringstream cells(map.substr(map.find("map") + 3));
    std::vector<std::string> rows;
    for (std::string row; cells >> row;) {
        std::ranges::replace_if(
            row, [](char c) { return c != '.'; }, '#');
        rows.push_back(row);
    }
    const tools::Simulation world(from_text(fmt::format("map.rows = ['{}']", fmt::join(rows, "', '"))));
    const std::string scenario = tools::read_file(path + ".scen", 1, "");
    std::istringstream problems(scenario.substr(scenario.find('\n')));
    std::string word;
    std::size_t solved = 0;
    double optimum = 0;
    for (populace_point a{}, b{}; problems >> word >> word >> word >> word >> a.x >> a.y >> b.x >> b.y >> optimum;
         ++solved) {
        const populace_route route = world.route({a.x + 0.5F, a.y + 0.5F, 0}, {b.x + 0.5F, b.y + 0.5F, 0}).value();
        const std::vector<populace_point> points = tools::items_of<populace_point>(route.points);
        double length = 0;
        for (std::size_t i = 1; i < points.size(); ++i) {
            const double leg = apart(points[i - 1], points[i]);
            length += leg;
            for (int part = 0; part < leg * 8; ++part) {
                const auto share = static_cast<float>(part / (leg * 8));
                ASSERT_EQ(rows.at(static_cast<std::size_t>(std::lerp(points[i - 1].y, points[i].y, share)))
                              .at(static_cast<std::size_t>(std::lerp(points[i - 1].x, points[i].x, share))),
                          '.');
            }
        }
        ASSERT_NEAR(route.length, length, 0.001);
        ASSERT_LE(length, optimum + 0.01) << solved;
    }
    EXPECT_TRUE(problems.eof());
    EXPECT_GE(solved, 160U);
}

INSTANTIATE_TEST_SUITE_P(MovingAi, GridBenchmark,
                         ::testing::Values("arena", "den312d", "brc202d", "Paris_1_512", "Sydney_0_1024"),
                         [](const ::testing::TestParamInfo<const char*>& map) { return map.param; });

} // namespace
} // namespace populace::testing
