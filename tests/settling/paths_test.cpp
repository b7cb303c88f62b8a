// Ground that wears where people walk.
#include "settling.hpp"

namespace populace::testing {
namespace {

using ::testing::IsEmpty;

tools::Setup water_carrier(std::vector<std::string> settings = {}) {
    return manual_example("settling", 2, std::move(settings));
}

std::vector<populace_worn_cell> worn_cells(const Town& town, float least, float radius = 200) {
    return tools::ask<populace_worn_cell>(populace_get_paths, town.world(), populace_point{50, 1, 0}, radius, least);
}

TEST(Paths, WearAlongTheRouteAndQuickenTheWalk) {
    Town town(water_carrier());
    EXPECT_THAT(worn_cells(town, 0), IsEmpty());
    town.run_for(12 * hour);
    EXPECT_NEAR(static_cast<double>(worn_cells(town, 1).size()), 50, 1);
    EXPECT_EQ(worn_cells(town, 1, 10).size(), 10U);
    for (const populace_worn_cell& cell : worn_cells(town, 0)) {
        EXPECT_EQ(cell.middle.y, 1);
    }
    const std::vector<Happening> starts = town.all(POPULACE_TRIP_STARTED);
    const std::vector<Happening> ends = town.all(POPULACE_TRIP_ENDED);
    const std::size_t last = ends.size() - 1;
    EXPECT_NEAR((ends[0].time - starts[0].time) / (ends[last].time - starts[last].time), 1.5, 0.03);
}

TEST(Paths, GatherTheRoutesThatRunBesideThem) {
    Town town(water_carrier(
        {"places.spring={ position = [100, 5] }",
         "activities.fetch_more={ stages = [{ go = 'spring' }, { do = 'draw', lasts = '20min' }, { go = 'hut' }] }"}));
    town.run_for(2 * day);
    // Each route by itself would wear 50 cells, of which they would share 12.
    EXPECT_THAT(worn_cells(town, 1).size(), ::testing::AllOf(::testing::Ge(50U), ::testing::Lt(72U)));
}

TEST(Paths, GrowOverOnceNobodyWalksThem) {
    Town town(water_carrier({"activities.fetch_water.hours=day 1 06:00-18:00", "paths.fades=0.5"}));
    town.run_for(14 * hour);
    EXPECT_FALSE(worn_cells(town, 1).empty());
    town.run_for(2 * day);
    EXPECT_THAT(worn_cells(town, 0.5), IsEmpty());
    EXPECT_FALSE(worn_cells(town, 0).empty());
    town.run_for(8 * day);
    EXPECT_THAT(worn_cells(town, 0), IsEmpty());
}

TEST(Paths, AreWornOnlyByThoseListed) {
    Town town(water_carrier({"people.bob={ count = 0 }", "paths.by=bob"}));
    town.run_for(day);
    EXPECT_GT(town.all(POPULACE_TRIP_ENDED).size(), 20U);
    EXPECT_THAT(worn_cells(town, 0), IsEmpty());
}

TEST(Paths, SurviveSavesThreadsAndAChangeOfContent) {
    expect_one_outcome(water_carrier({"people.ann.count=4"}), 30 * hour, 47 * minute);
    Town town(water_carrier());
    town.run_for(12 * hour);
    const std::size_t before = worn_cells(town, 1).size();
    town.reload(water_carrier({"paths.pace=2"}));
    EXPECT_EQ(worn_cells(town, 1).size(), before);
}

} // namespace
} // namespace populace::testing
