// The country that `[wilds]` generates round its tracts.
#include "settling.hpp"

namespace populace::testing {
namespace {

using ::testing::HasSubstr;

tools::Setup country(std::uint64_t seed, std::vector<std::string> settings = {}) {
    tools::Setup setup = manual_example("wilds", 1, std::move(settings));
    setup.seed = seed;
    return setup;
}

TEST(Wilds, HaveACoastRiversAndHillsWhosePlacesCanAllBeWalkedTo) {
    for (std::uint64_t seed = 1; seed <= 8; ++seed) {
        SCOPED_TRACE(seed);
        const Town town(country(seed));
        const std::vector<populace_place_info> camps = places_of_kind(town, "camp");
        ASSERT_EQ(camps.size(), 2U);
        EXPECT_NEAR(apart(camps[0].position, camps[1].position), 140, 12);
        EXPECT_STRNE(camps[0].name, camps[1].name);
        for (const char* kind : {"beach", "bank", "quarry"}) {
            EXPECT_GE(places_of_kind(town, kind).size(), 4U) << kind;
            for (const populace_place_info& place : places_of_kind(town, kind)) {
                EXPECT_TRUE(town.route(camps[0].position, place.position)) << place.key;
            }
        }
    }
}

TEST(Wilds, ARegionsPatchesLieInIt) {
    Town town(country(1, {"rules.high={ at = 'quarry', when = 'place.in.hills' }",
                          "rules.low={ at = 'beach', when = 'not place.in.hills' }"}));
    town.run_for(hour);
    const auto count = [&town](const char* story) {
        return static_cast<std::size_t>(std::ranges::count(town.all(POPULACE_STORY), story, &Happening::name));
    };
    EXPECT_EQ(count("high"), places_of_kind(town, "quarry").size());
    EXPECT_GT(count("low"), 0U);
}

TEST(Wilds, RiversAreCrossedOnlyAtTheirFords) {
    const auto walked = [](const char* fords) {
        const Town town(country(1, {fords}));
        double sum = 0;
        for (const populace_place_info& bank : places_of_kind(town, "bank")) {
            sum += town.route(places_of_kind(town, "camp")[0].position, bank.position).value().length;
        }
        return sum;
    };
    EXPECT_GT(walked("wilds.rivers.fords=1000"), 1.1 * walked("wilds.rivers.fords=16"));
}

TEST(Wilds, SavesAndThreadsChangeNothing) { expect_one_outcome(country(3), 12 * hour, 4 * hour); }

TEST(Wilds, MistakesAreNamed) {
    for (const auto& [text, message] :
         {std::pair{"wilds = { margin = 100, coast = {} }", R"(set "margin" to at least that)"},
          {"wilds.rivers.width = 10", R"(set "between" to at least 22)"},
          {"wilds = { margin = 300, coast.along.pier = 50 }", R"(no entry in [kinds] called "pier")"},
          {"wilds.patches.crag.in = 'hills'", R"(no entry in [wilds.regions] called "hills")"},
          {"wilds = { regions.hills = {}, patches.crag = { in = 'hills', distance = 9 } }",
           R"(remove "in" or "distance")"},
          {"wilds = { size = 140, patches.lake.radius = 80 }", "does not fit into a tract of 140 m"},
          {"wilds = { size = 140, patches.wood.distance = 900 }", "does not fit"},
          {"wilds = { margin = 4000, cell = 1 }", "use fewer people, or a larger cell"}}) {
        EXPECT_THAT(complaints(text), HasSubstr(message));
    }
}

} // namespace
} // namespace populace::testing
