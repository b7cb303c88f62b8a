#include "common/worlds.hpp"
#include "support.hpp"

#include <cmath>
#include <gmock/gmock.h>
#include <set>

namespace populace::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using tools::ask;
using tools::require;

constexpr const char* lane = R"(
    clock = { start = "12:00", scale = 1 }
    needs.mood = {}
    lanes = { west.points = [[-900, 0], [-800, 0], [0, 0]], east.points = [[0, 0], [40, 0]] }
    places = { hut.position = [0, 0], bar = { position = [40, 0], open = "10:00-14:00, 20:00-02:00" } }
    regions.grove = { position = [5, 6], radius = 7, when = "world.phase == 'night'", effects.mood = 1 }
    scenery = { lake = { look = "water", bounds = [1, 2, 3, 4] }, ground.look = "town" }
    activities.drink = { at = "bar", lasts = "1h" }
    roles.any = {}
    people.ann.start = "hut"
)";

std::vector<populace_stroke> overlay(const Town& town, std::uint32_t layers, float half) {
    auto def = POPULACE_INIT(populace_overlay_def);
    def.layers = layers;
    def.low = {20 - half, -half, 0};
    def.high = {20 + half, half, 0};
    return ask<populace_stroke>(populace_get_overlay, town.world(), &def);
}

TEST(Display, SceneryIsGivenAsWrittenAndAMistakeInItIsNamed) {
    const Town town(lane);
    const auto scenery = ask<populace_scenery>(populace_get_scenery, town.world());
    ASSERT_EQ(scenery.size(), 2U);
    EXPECT_EQ(scenery[0].points.count, 0U);
    EXPECT_STREQ(scenery[1].look, "water");
    EXPECT_EQ(apart(tools::items_of<populace_point>(scenery[1].points).at(2), {3, 4, 0}), 0);
    EXPECT_THAT(complaints(lane, {"scenery.ground.points=[[0, 0], [1, 1]]"}), HasSubstr("at least three points"));
    EXPECT_THAT(complaints(lane, {"scenery.lake.points=[[0, 0], [1, 1], [0, 1]]"}), HasSubstr("one or the other"));
}

TEST(Display, TheGridShowsTheGamesChanges) {
    const Town town(R"(map = { cell = 2, origin = [10, 20], rows = ["..#", "..."] })");
    const populace_point point{11, 23, 0};
    require(populace_set_cells(town.world(), &point, 1, true));
    const auto grid = tools::fill<populace_grid>(populace_get_grid, town.world());
    EXPECT_EQ(std::tuple(grid.columns, grid.rows, grid.cell, grid.origin.y), std::tuple(3U, 2U, 2.0F, 20.0F));
    EXPECT_THAT(tools::items_of<std::uint8_t>(grid.blocked), ElementsAre(0, 0, 1, 1, 0, 0));
    EXPECT_EQ(tools::fill<populace_grid>(populace_get_grid, Town(lane).world()).columns, 0U);
}

TEST(Display, ARegionIsActiveWhileItsConditionHolds) {
    Town town(lane);
    town.run_to(at(12.5));
    EXPECT_FALSE(ask<populace_region>(populace_get_regions, town.world()).at(0).active);
    town.run_to(at(23));
    EXPECT_TRUE(ask<populace_region>(populace_get_regions, town.world()).at(0).active);
}

TEST(Display, HoursAreCutToTheTimesAskedFor) {
    const Town town(lane);
    std::vector<std::pair<double, double>> hours;
    for (const auto& each :
         ask<populace_opening>(populace_get_hours, town.world(), town.holder("bar").place, day, 2 * day)) {
        hours.emplace_back((each.opens / hour) - 24, (each.closes / hour) - 24);
    }
    EXPECT_THAT(hours, ElementsAre(std::pair(0, 2), std::pair(10, 14), std::pair(20, 24)));
    populace_array none{};
    EXPECT_EQ(populace_get_hours(town.world(), town.holder("bar").place, NAN, 1, &none), POPULACE_BAD_ARGUMENT);
    EXPECT_EQ(populace_get_hours(town.world(), {99}, 0, 1, &none), POPULACE_NOT_FOUND);
}

TEST(Display, ThoseAtAPlaceAreAllWhoHoldItWithOrWithoutAnObserver) {
    const tools::Simulation city(tools::Setup{tools::find_world("city"), {}, {}, 2000});
    require(populace_skip_to(city.world(), at(12.5)));
    const auto near = [&city](populace_place place) {
        std::set<std::uint64_t> ids;
        for (const auto id : ask<populace_person>(populace_get_people_at, city.world(), place)) {
            ids.insert(id.value);
        }
        return ids;
    };
    std::map<std::uint64_t, std::set<std::uint64_t>> unobserved;
    for (const populace_place place : city.places()) {
        unobserved[place.value] = near(place);
    }
    const populace_observer_def eye = observer_at({-5000, 0, 0}, 1);
    require(populace_set_observer(city.world(), 0, &eye));
    for (const populace_place place : city.places()) {
        EXPECT_EQ(near(place), unobserved[place.value]);
    }
    for (const populace_person id : city.people()) {
        if (const populace_place place = city.person(id).place; city.place(place).only_a_door) {
            ASSERT_TRUE(unobserved[place.value].contains(id.value));
        }
    }
}

TEST(Display, AnOverlayHasWhatIsInViewAndChangesNothing) {
    Town town(lane);
    town.observe({0, 0, 0}, 30);
    town.step(10);
    const std::uint64_t hash = town.hash();
    EXPECT_EQ(overlay(town, POPULACE_DRAW_LANES, 15).size(), 1U);
    EXPECT_EQ(overlay(town, POPULACE_DRAW_LANES, 1e30F).size(), 3U);
    const std::vector<populace_stroke> motion = overlay(town, POPULACE_DRAW_VELOCITIES, 15);
    ASSERT_EQ(motion.size(), 1U);
    EXPECT_EQ(apart(motion[0].from, town.position_of("ann")), 0);
    EXPECT_NEAR(motion[0].to.x - motion[0].from.x, town.person({1}).speed, 0.1);
    EXPECT_THAT(overlay(town, POPULACE_DRAW_TIERS, 15),
                ::testing::Contains(::testing::Field(&populace_stroke::radius, 30)));
    EXPECT_TRUE(overlay(town, 0, 15).empty());
    EXPECT_EQ(town.hash(), hash);
    EXPECT_THROW(overlay(town, POPULACE_DRAW_LANES, NAN), std::runtime_error);
}

TEST(Display, TheProfilerIsToldOfEachPhaseAndOutlastsAReload) {
    Town town(lane);
    std::vector<std::string> phases;
    const auto keep = [](void* list, const char* phase) {
        static_cast<std::vector<std::string>*>(list)->emplace_back(phase != nullptr ? phase : "");
    };
    require(populace_set_profiler(town.world(), keep, &phases));
    town.reload(from_text(lane, {"name=other"}));
    town.step(1);
    EXPECT_THAT(phases, ::testing::Contains("choosing"));
    EXPECT_EQ(phases.back(), "");
}

TEST(GeneratedTown, GivesEachParkABlockOfItsOwn) {
    const tools::Simulation city(tools::Setup{tools::find_world("city")});
    std::size_t parks = 0;
    for (const populace_place id : city.places()) {
        const populace_place_info park = city.place(id);
        if (std::string_view(park.kind) != "park") {
            continue;
        }
        ++parks;
        EXPECT_GT((park.high.x - park.low.x) * (park.high.y - park.low.y), 500);
        for (const populace_place other : city.places()) {
            const populace_point door = city.place(other).position;
            EXPECT_TRUE(other.value == id.value || door.x < park.low.x || door.x > park.high.x || door.y < park.low.y ||
                        door.y > park.high.y);
        }
    }
    EXPECT_EQ(parks, 17U);
}

} // namespace
} // namespace populace::testing
