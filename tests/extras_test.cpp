#include "common/failure.hpp"
#include "support.hpp"

#include <cmath>
#include <gmock/gmock.h>

namespace populace::testing {
namespace {

using ::testing::HasSubstr;
using tools::require;

/// About 900 m square, with residents who stay at home unless a test sends them out.
constexpr const char* quarter = R"(
    clock = { start = "12:00", scale = 1 }
    vars.busy = 12
    town = { people_per_block = 1, people_per_place = { house = 1, shop = 2, park = 4 } }
    kinds = { house = { indoors = true, visitors = 0 }, shop.indoors = true, park = {} }
    bodies.most = 2000
    activities = { rest = { at = "home", lasts = "9h" }, lounge = { at = "park", lasts = "9h" } }
    roles = { resident.activities = ["rest"], stranger.activities = [] }
    people.residents = { role = "resident", count = 340, home = "house" }
    people.strangers = { role = "stranger", count = 0 }
    extras.crowd = { entry = "strangers", becomes = "residents", per_tile = "vars.busy", from = "shop", names = ["Sam"] }
    extras.police = { entry = "strangers", most = 2 }
)";

void look(const tools::Simulation& world, populace_point from) {
    populace_observer_def eye = observer_at(from, 70);
    eye.view = 60;
    require(populace_set_observer(world.world(), 0, &eye));
}

std::vector<populace_person> extras_in(const tools::Simulation& world) {
    populace_array extras{};
    require(populace_get_extras(world.world(), &extras));
    return tools::items_of<populace_person>(extras);
}

class Quarter : public ::testing::Test {
protected:
    void SetUp() override {
        look(town, {450, 450, 0});
        require(populace_fill_scene(town.world()));
    }

    Town town{quarter};
};

TEST_F(Quarter, ExtrasFillNineTilesToTheDensityOfTheHourAndAreNoPartOfThePopulation) {
    const std::vector<populace_person> extras = extras_in(town);
    EXPECT_EQ(extras.size(), 9U * 12);
    for (const float x : {350.0F, 450.0F, 550.0F}) {
        for (const float y : {350.0F, 450.0F, 550.0F}) {
            // A street may run along a tile's edge, and a body keeps to one side of it.
            const auto walks_there = [&](populace_person id) {
                return town.person(id).walking && std::abs(town.position(id).x - x) < 54 &&
                       std::abs(town.position(id).y - y) < 54;
            };
            EXPECT_GE(std::ranges::count_if(extras, walks_there), 12) << x << ", " << y;
        }
    }
    town.step(300);
    EXPECT_THAT(extras_in(town).size(), ::testing::AllOf(::testing::Ge(100U), ::testing::Le(160U)));
    EXPECT_EQ(town.info().people, 340U);
    EXPECT_EQ(town.people().size(), 340U);
    EXPECT_EQ(town.tallies().back().trips, 0U);
    town.set("", "busy", 0);
    town.step(900);
    EXPECT_LT(extras_in(town).size(), 5U);
}

TEST_F(Quarter, ResidentsWhoAreOutCountTowardTheDensityAndThePoolIsACap) {
    Town lively(quarter, {"roles.resident.activities=lounge", "people.residents.start=park", "vars.busy=1"});
    Town capped(quarter, {"spawning.most=20"});
    for (const Town* each : {&lively, &capped}) {
        look(*each, {450, 450, 0});
        require(populace_fill_scene(each->world()));
    }
    EXPECT_LT(extras_in(lively).size(), 6U);
    EXPECT_EQ(extras_in(capped).size(), 20U);
}

TEST_F(Quarter, ASprintingObserverSeesNobodyAppearAndLeavesNobodyBehindAndASaveChangesNothing) {
    town.step(0.1);
    tools::Setup setup = from_text(quarter);
    Town twin(setup);
    double bodies = 0;
    for (int step = 0; step < 500; ++step) {
        const populace_point eye{450 - (static_cast<float>(step) * 0.7F), 450, 0};
        if (step % 97 == 0) {
            setup.save = {"save", town.save()};
            twin.reload(setup);
        }
        for (Town* each : {&town, &twin}) {
            look(*each, eye);
            each->step(0.1);
        }
        ASSERT_EQ(twin.hash(), town.hash());
        bodies += static_cast<double>(town.bodies().size()) / 500;
        for (const populace_event& event : town.events()) {
            const auto is_door = [&](populace_place id) {
                return apart(town.place(id).position, event.position) < 0.6;
            };
            if ((event.kind == POPULACE_APPEARED || event.kind == POPULACE_VANISHED) &&
                apart(event.position, eye) < 60) {
                ASSERT_TRUE(std::ranges::any_of(town.places(), is_door));
            }
        }
    }
    EXPECT_GT(bodies, 10);
    town.step(3);
    for (const populace_person id : extras_in(town)) {
        EXPECT_LT(town.position(id).x, 305);
    }
    require(populace_set_observer(town.world(), 0, nullptr));
    town.step(3);
    EXPECT_TRUE(extras_in(town).empty());
    EXPECT_EQ(town.leaks(), "");
}

TEST_F(Quarter, ThoseWhoAreCalledComeFromOutOfViewUpToTheirCap) {
    std::array<populace_person, 3> police{};
    for (std::size_t i = 0; i < police.size(); ++i) {
        EXPECT_EQ(populace_call_extra(town.world(), "police", {450, 450, 0}, &police.at(i)),
                  i < 2 ? POPULACE_OK : POPULACE_REFUSED);
    }
    EXPECT_THAT(apart(town.position(police[0]), {450, 450, 0}),
                ::testing::AllOf(::testing::Ge(60), ::testing::Lt(110)));
    auto order = POPULACE_INIT(populace_order_def);
    order.kind = POPULACE_GO;
    order.person = police[0];
    order.place = town.holder("park#1").place;
    require(populace_give_order(town.world(), &order, nullptr));
    town.step(900);
    EXPECT_EQ(town.all(POPULACE_ORDER_ARRIVED).size(), 1U);
    EXPECT_EQ(populace_call_extra(town.world(), "polise", {}, police.data()), POPULACE_NOT_FOUND);
    EXPECT_THAT(populace_get_problem(town.world()), HasSubstr("did you mean"));
}

TEST_F(Quarter, OneWhomTheGameKeepsGainsANameAHomeAndALifeThatOutlastsTheObserverAndAReload) {
    const populace_person id = town.bodies().at(0).person;
    const auto def = POPULACE_INIT(populace_person_def);
    require(populace_change_person(town.world(), id, &def));
    require(populace_set_observer(town.world(), 0, nullptr));
    town.reload(from_text(quarter, {"name=other"}));
    town.run_for(hour);
    const populace_person_info info = town.person(id);
    EXPECT_STREQ(info.name, "Sam");
    EXPECT_EQ(info.place.value, info.home.value);
    EXPECT_EQ(town.doing("Sam"), "rest");
    EXPECT_EQ(town.info().people, 341U);
    EXPECT_EQ(town.tally("rest").people, 341U);
}

TEST_F(Quarter, NoTwoComeOutOnOneSpotEvenAtTheEdgeOfTown) {
    look(town, {0, 0, 0});
    require(populace_fill_scene(town.world()));
    const std::vector<populace_person> extras = extras_in(town);
    ASSERT_GT(extras.size(), 20U);
    for (const populace_person id : extras) {
        const auto is_there = [&](populace_person other) {
            return apart(town.position(id), town.position(other)) < 0.005;
        };
        EXPECT_EQ(std::ranges::count_if(extras, is_there), 1);
    }
}

TEST(Spawning, ACellNoLargerThanTheViewIsRefused) {
    EXPECT_THAT(complaints(quarter, {"spawning.cell=60"}), HasSubstr("make the cell larger"));
}

} // namespace
} // namespace populace::testing
