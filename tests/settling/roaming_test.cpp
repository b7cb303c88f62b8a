// Exploring far from home, and hunting.
#include "settling.hpp"

namespace populace::testing {
namespace {

using ::testing::IsEmpty;

/// A person's first sheet of fog reaches 160 m to each side.
constexpr const char* distant_orchard = R"(
    items.plums = {}
    places.tent.position = [0, 0]
    places.north = { kind = "orchard", position = [30, -420], items.plums = 50 }
    activities.pluck = { at = "orchard", takes.plums = 1, vote = 9 }
    activities.scout.stages = [{ go = "unknown" }, { do = "look", lasts = "1min" }]
    roles.scout = { explores = true, senses.sight = 40 }
    people.ida.start = "tent"
)";

std::size_t cells_seen(const Town& town) {
    const auto memory = tools::fill<populace_memory>(populace_get_memory, town.world(), town.find_person("ida"));
    EXPECT_EQ(memory.seen.count, std::size_t{memory.columns} * memory.columns);
    return static_cast<std::size_t>(std::ranges::count(tools::items_of<std::uint8_t>(memory.seen), 1));
}

TEST(Exploring, FindsWhatLiesFarBeyondTheFirstSheetOfFog) {
    Town town(distant_orchard);
    town.run_for(10 * day);
    EXPECT_GT(town.has("ida", "plums"), 0);
    EXPECT_GT(cells_seen(town), 32U * 32U);
}

TEST(Exploring, WithADistanceHeadsThatFarFromHomeAtOnce) {
    Town town(distant_orchard, {"activities.scout.stages=[{ go = 'unknown', distance = 350 }]"});
    town.run_for(minute);
    EXPECT_NEAR(town.all(POPULACE_TRIP_STARTED).at(0).length, 350, 45);
}

TEST(Exploring, WhatWasSeenOutlivesSavesAndAnotherSizeOfCell) {
    expect_one_outcome(from_text(distant_orchard, {"people.ida.count=3"}), 2 * day, 5 * hour);
    Town town(distant_orchard);
    town.run_for(2 * day);
    const auto before = static_cast<double>(cells_seen(town));
    town.reload(from_text(distant_orchard, {"activities.pluck.vote=8"}));
    EXPECT_EQ(static_cast<double>(cells_seen(town)), before);
    town.reload(from_text(distant_orchard, {"memory.cell=20"}));
    EXPECT_NEAR(static_cast<double>(cells_seen(town)), before / 4, before / 16);
}

tools::Setup fox_and_hare(std::vector<std::string> settings = {}) {
    settings.emplace_back("activities.hunt.vote=99");
    return manual_example("pursuit", 0, std::move(settings));
}

TEST(Hunting, AFoxStalksToItsDistanceAndThenRunsTheHareDown) {
    Town town(fox_and_hare());
    ASSERT_TRUE(town.step_until([&town] { return !town.all(POPULACE_STAGE_STARTED, "hunt").empty(); }));
    EXPECT_NEAR(apart(town.position_of("reynard"), town.position_of("puss")), 12.5, 2.5);
    ASSERT_TRUE(town.step_until([&town] { return !town.all(POPULACE_STORY).empty(); }));
    EXPECT_EQ(town.all(POPULACE_ACTIVITY_STARTED, "bolt").size(), 1U);
    EXPECT_GT(town.position_of("reynard").x, 85);
    expect_one_outcome(fox_and_hare(), 30 * minute, 50);
}

TEST(Hunting, AChaseThatIsLostFailsOnlyWithoutMayLose) {
    for (const bool may_lose : {true, false}) {
        Town town(
            fox_and_hare({"roles.hare.speed=5", "activities.bolt.stages=[{ go = 'away', distance = 400, pace = 2 }]",
                          may_lose ? "activities.hunt.may_lose=true" : "activities.hunt.may_lose=false"}));
        town.run_for(2 * hour);
        EXPECT_THAT(town.all(POPULACE_STORY), IsEmpty());
        EXPECT_EQ(town.all(POPULACE_ACTIVITY_ENDED, "hunt").at(0).outcome, may_lose ? POPULACE_DONE : POPULACE_FAILED);
    }
}

TEST(Hunting, AContestThatMayBeLostSkipsTheLaterStages) {
    Town town(R"(
        activities.wrestle.may_lose = true
        activities.wrestle.stages = [{ contest = "bear", lasts = "1h", strength = 0 }, { do = "boast", raise = "won" }]
        roles.any = {}
        people.ann = {})");
    town.run_for(5 * hour);
    EXPECT_GT(town.tally("wrestle").done, 0U);
    EXPECT_EQ(town.tally("wrestle").failed, 0U);
    EXPECT_THAT(town.all(POPULACE_STORY), IsEmpty());
}

} // namespace
} // namespace populace::testing
