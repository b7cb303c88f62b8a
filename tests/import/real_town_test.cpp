// The promises, and the work that watching takes, in a town that is imported from a real map.
#include "indoors/judge.hpp"
#include "staffing_watch.hpp"
#include "work.hpp"

#include <gtest/gtest.h>

namespace populace::testing {
namespace {

using tools::require;

class RealTown : public ::testing::Test {
protected:
    void SetUp() override {
        const std::string map = reference_file("osm/helsinki.osm.pbf");
        if (map.empty()) {
            GTEST_SKIP() << "POPULACE_REFERENCE_DATA has no map of Helsinki";
        }
        static const tools::Setup imported = at_the_rush(map);
        rush = imported;
    }

    static tools::Setup at_the_rush(const std::string& map) {
        const Workshop shop;
        EXPECT_EQ(shop.run("import '" + map + "' -o town").status, 0);
        tools::Setup setup{tools::read_folder(shop.path("town"))};
        const tools::Simulation town(setup);
        require(populace_skip_to(town.world(), at(8.25)));
        setup.save = {"save", town.save()};
        return setup;
    }

    /// Residents who are out of doors within the distance, and have no body.
    static std::size_t missing_near(const tools::Simulation& town, populace_point eye, double distance) {
        return static_cast<std::size_t>(std::ranges::count_if(town.people(), [&](populace_person id) {
            const populace_person_info person = town.person(id);
            return person.walking && !person.has_body && apart(town.position(id), eye) < distance &&
                   is_outdoors(town, id);
        }));
    }

    tools::Setup rush;
};

TEST_F(RealTown, FewPeopleOpenAFewBusinessesAndTheirCustomersFindStaff) {
    const tools::Simulation town(tools::Setup{rush.files, {}, {}, 500});
    const Custom custom = watch_custom(town, 7, city_visits);
    custom.expect_staff_present();
    EXPECT_GT(custom.sales.all, 250 * 7);
    EXPECT_GE(custom.days_with_sales.size(), 8U);
    EXPECT_LE(custom.days_with_sales.size(), 40U);
}

TEST_F(RealTown, SalesDrinksAndLessonsHaveTheirStaff) {
    const tools::Simulation town(tools::Setup{rush.files, {}, {}, 5000});
    watch_custom(town, 2, city_visits).expect_staff_present();
}

TEST_F(RealTown, FramesThreadsInspectionAndColdCachesLeaveOneHash) {
    const tools::Simulation unbroken(rush);
    const tools::Tour tour(unbroken);
    const double start = unbroken.time();
    // Each jump of the observer leaves more walkers to route than a tick allows, and the loads fall amid those.
    const auto act = [&tour](const tools::Simulation& town, int turn) {
        const int jumps = turn / 3;
        const populace_point eye = tour.at(turn, 0.21 * jumps);
        tools::place_observer(town, 0, eye);
        auto bang = POPULACE_INIT(populace_stimulus_def);
        bang.kind = "gunshot";
        bang.position = {eye.x + 150, eye.y, 0};
        require(turn == 4 ? populace_raise_stimulus(town.world(), &bang) : POPULACE_OK);
        require(turn == 8 ? populace_fill_scene(town.world()) : POPULACE_OK);
    };
    tools::Setup setup = rush;
    setup.threads = 3;
    for (int turn = 0; turn < 12; ++turn) {
        const double end = start + ((turn + 1) * 4.3);
        act(unbroken, turn);
        require(populace_skip_to(unbroken.world(), end));

        const tools::Simulation cold(setup);
        act(cold, turn);
        const std::vector<populace_person> people = cold.people();
        for (std::size_t frame = 0; cold.time() < end - 0.2; ++frame) {
            require(populace_step(cold.world(), 1.0 / 53));
            cold.position(people[frame * 37]);
        }
        require(populace_skip_to(cold.world(), end));
        ASSERT_EQ(cold.hash(), unbroken.hash()) << turn;
        setup.save = {"save", cold.save()};
    }
    EXPECT_GT(unbroken.bodies().size(), 50U);
    EXPECT_EQ(leaks_in(unbroken), "");
}

TEST_F(RealTown, NoWalkerIsSearchedForAndEachIsRoutedOnceATrip) {
    rush.settings = {"spawning.most=0"};
    const tools::Simulation town(rush);
    const world::World& world = *town.world()->world;
    // It is too short-sighted to give anyone a body, so each route is one that a look has asked for.
    const populace_observer_def eye = observer_at(tools::Tour(town).at(0), 0.01F);
    require(populace_set_observer(town.world(), 0, &eye));
    const nav::Query::Work before = work_of(town);
    require(populace_fill_scene(town.world()));
    const std::uint64_t routes = work_of(town).routes - before.routes;
    EXPECT_GT(routes, 50U);
    EXPECT_LE(routes, world.view().query.kept.size());
    for (int look = 0; look < 5; ++look) {
        require(populace_fill_scene(town.world()));
    }
    EXPECT_EQ(work_of(town).routes - before.routes, routes);

    const auto trips = [&town] {
        std::uint64_t count = 0;
        for (const populace_tally& tally : town.tallies()) {
            count += tally.trips;
        }
        return count;
    };
    const std::uint64_t trips_before = trips();
    require(populace_step(town.world(), 30));
    // The benches and shop windows along a walk ask for its route too.
    EXPECT_LT(work_of(town).routes - before.routes - routes, 4 * (trips() - trips_before));
    EXPECT_EQ(work_of(town).nodes, before.nodes);
}

TEST_F(RealTown, ATickRoutesOnlySoManyWalkersAndTheRestFollow) {
    rush.settings = {"spawning.most=0", "bodies.most=5000"};
    const tools::Simulation town(rush);
    const nav::KeptRoutes& kept = town.world()->world->query().kept;
    const populace_point middle = tools::Tour(town).at(0, 0.5);
    const populace_observer_def eye = observer_at(middle, 250);
    require(populace_set_observer(town.world(), 0, &eye));
    std::size_t routed = 0;
    std::size_t busiest = 0;
    for (int tick = 0; tick < 60; ++tick) {
        require(populace_step(town.world(), 0.1));
        // Those who stand or sit get their bodies without a route.
        const auto walking = std::ranges::count_if(
            town.bodies(), [&town](const populace_body& body) { return town.person(body.person).walking; });
        const std::size_t before = std::exchange(routed, kept.size() + static_cast<std::size_t>(walking));
        busiest = std::max(busiest, routed - std::min(routed, before));
    }
    EXPECT_GT(routed, 600U);
    EXPECT_LT(busiest, routed / 3);
    EXPECT_EQ(missing_near(town, middle, 240), 0U);
}

TEST_F(RealTown, AFastTravelLeavesNobodyInSightWithoutABody) {
    const tools::Simulation town(rush);
    const tools::Tour tour(town);
    for (const double share : {0.1, 0.4, 0.7}) {
        tools::place_observer(town, 0, tour.at(0, share));
        require(populace_fill_scene(town.world()));
        EXPECT_GT(town.bodies().size(), 10U);
        EXPECT_EQ(missing_near(town, tour.at(0, share), 69.9), 0U);
        require(populace_step(town.world(), 2));
    }
}

} // namespace
} // namespace populace::testing
