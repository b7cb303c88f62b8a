// The viewer on a level with two floors.
#include "common/wrapper.hpp"
#include "desk.hpp"

#include <gtest/gtest.h>

namespace populace::testing {
namespace {

/// A hall, with a ramp along its side that leads to a loft above it.
constexpr const char* barn = R"(
    clock.start = "12:00"
    [tiles.barn]
    vertices = [[0, 0, 0], [10, 0, 0], [10, 6, 0], [0, 6, 0], [0, 8, 0], [2, 8, 0], [2, 6, 0], [8, 6, 3], [8, 8, 3],
                [10, 8, 3], [10, 6, 3], [10, 0, 3], [0, 0, 3], [0, 6, 3]]
    polygons = [[0, 1, 2, 3], [3, 6, 5, 4], [6, 7, 8, 5], [7, 10, 9, 8], [12, 11, 10, 13]]
    [places]
    hall.position = [1, 7, 0]
    stall.position = [5, 2, 0]
    loft.position = [5, 3, 3]
    [activities]
    milk = { at = "stall", lasts = "9h" }
    doze = { at = "loft", lasts = "9h" }
    wait = { at = "hall", lasts = "9h" }
    [roles.hand]
    activities = []
    [people]
    below = { start = "stall", activities = ["milk"] }
    above = { start = "loft", activities = ["doze"] }
    climber = { start = "hall", activities = ["wait"] })";

TEST(ViewerOnALevel, ShowsOneFloorAtATimeAndLetsThePlayerClimbButNotFall) {
    const Workshop shop;
    shop.write("barn.toml", barn);
    Desk desk(shop.path("barn.toml"));
    const auto is_shown = [&desk](const char* name) {
        return desk.app.scene().figure_of(desk.world().find_person(name)) != nullptr;
    };
    desk.wait(1);
    EXPECT_EQ(desk.app.scene().chart().level.floors, 2);
    EXPECT_TRUE(is_shown("below") && !is_shown("above"));
    desk.press(SDL_SCANCODE_PAGEUP);
    EXPECT_TRUE(!is_shown("below") && is_shown("above"));
    desk.press(SDL_SCANCODE_PAGEDOWN);

    const populace_person climber = desk.world().find_person("climber");
    desk.app.show({climber, {}});
    desk.press(SDL_SCANCODE_RETURN);
    desk.wait(1);
    desk.press(SDL_SCANCODE_D, 7);
    desk.press(SDL_SCANCODE_S, 6);
    const populace_point at = desk.world().position(climber);
    EXPECT_NEAR(at.x, 10, 0.2);
    EXPECT_NEAR(at.y, 0, 0.2);
    EXPECT_NEAR(at.z, 3, 0.01);
    EXPECT_EQ(desk.app.options.floor, 1);
}

} // namespace
} // namespace populace::testing
