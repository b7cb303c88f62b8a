// What the viewer shows of buildings that have plans, and how the player walks in them.
#include "desk.hpp"

#include <gmock/gmock.h>

namespace populace::testing {
namespace {

using ::testing::HasSubstr;

/// Ann sleeps upstairs, Bob sits downstairs, and Cat stands in the street.
constexpr const char* terrace = R"(
clock = { start = "12:00", scale = 10 }
lanes.street.points = [[-20, 0], [20, 0]]
furniture.bed = { size = [1, 2], pose = "lie" }
furniture.throne = { size = [1, 1], use = "on", pose = "sit" }
rooms.parlour = { area = 20, furniture = "throne" }
rooms.bedroom = { area = 20, beds = true }
plans.house = { size = [8, 7], rooms = "parlour", upstairs = "bedroom", bed = "bed" }
places.house = { position = [0, 4], indoors = true, plan = "house" }
places.post.position = [0, 0]
roles.any.activities = []
people.ann = { home = "house", activities = ["sleep"] }
people.bob = { home = "house", activities = ["sit"] }
people.cat = { start = "post", activities = ["stand"] }

[activities]
sleep = { at = "home", lasts = "9h", furniture = "bed" }
sit = { at = "home", lasts = "9h", furniture = "throne" }
stand = { at = "post", lasts = "9h" }
)";

class IndoorView : public ::testing::Test {
protected:
    IndoorView() {
        desk.app.zoom_to(viewer::Zoom::street);
        desk.wait(30);
    }

    std::string written() const {
        shop.write("world.toml", terrace);
        return shop.path("");
    }
    const viewer::Figure* figure(const std::string& who) const {
        return desk.app.scene().figure_of(desk.world().find_person(who));
    }
    populace_point where(const std::string& who) const { return desk.world().position(desk.world().find_person(who)); }
    void take_over(const std::string& who) {
        desk.app.show({desk.world().find_person(who), {}});
        desk.press(SDL_SCANCODE_RETURN);
        desk.wait(1);
    }

    Workshop shop;
    Desk desk{written()};
};

TEST_F(IndoorView, TheSelectedPersonsFloorIsShownWithEveryoneWhereTheirBodyIs) {
    for (const auto& [who, other, pose] : {std::tuple{"ann", "bob", "lie"}, {"bob", "ann", "sit"}}) {
        desk.app.show({desk.world().find_person(who), {}});
        desk.wait(1);
        ASSERT_NE(figure(who), nullptr) << who;
        EXPECT_EQ(figure(other), nullptr);
        EXPECT_EQ(figure(who)->pose, pose);
        EXPECT_EQ(figure(who)->settled, 1);
        EXPECT_LT(length(figure(who)->at - desk.app.scene().chart().from_world(where(who))), 0.01);
    }
}

TEST_F(IndoorView, APlaceThatTheGameRemovesIsNoLongerDrawn) {
    desk.app.show({desk.world().find_person("ann"), {}});
    desk.wait(1);
    const populace_place home = desk.world().person(desk.world().find_person("ann")).home;
    ASSERT_NE(desk.app.scene().chart().site_of(home), nullptr);
    tools::require(populace_remove_place(desk.world().world(), home));
    desk.wait(2);
    EXPECT_EQ(desk.app.scene().chart().site_of(home), nullptr);
}

TEST_F(IndoorView, KeysChangeTheFloorAndPutTheRoofBack) {
    desk.app.show({desk.world().find_person("bob"), {}});
    desk.wait(1);
    desk.press(SDL_SCANCODE_PAGEUP);
    desk.press(SDL_SCANCODE_PAGEUP);
    EXPECT_EQ(desk.app.options.storey, 1);
    EXPECT_NE(figure("ann"), nullptr);
    desk.press(SDL_SCANCODE_HOME);
    EXPECT_NE(figure("bob"), nullptr);
    desk.press(SDL_SCANCODE_ESCAPE);
    desk.press(SDL_SCANCODE_R);
    desk.wait(1);
    EXPECT_EQ(figure("bob"), nullptr);
    EXPECT_NE(figure("cat"), nullptr);
}

TEST_F(IndoorView, ThePlayerIsStoppedByTheWallBesideTheDoor) {
    take_over("cat");
    desk.press(SDL_SCANCODE_D, 1);
    desk.press(SDL_SCANCODE_W, 5);
    EXPECT_THAT(where("cat").y, ::testing::AllOf(::testing::Gt(4), ::testing::Lt(4.5)));
}

TEST_F(IndoorView, ThePlayerGoesInAtTheFrontDoorAndUpTheStairs) {
    take_over("cat");
    const auto walk_to_x = [this](float x) {
        for (int i = 0; i < 100 && std::abs(where("cat").x - x) > 0.12; ++i) {
            desk.press(where("cat").x > x ? SDL_SCANCODE_A : SDL_SCANCODE_D);
        }
    };
    walk_to_x(0);
    desk.press(SDL_SCANCODE_W, 2.5);
    EXPECT_GT(where("cat").y, 4.7);
    walk_to_x(-0.5F);
    desk.press(SDL_SCANCODE_W, 3);
    EXPECT_NEAR(where("cat").z, 1.5, 0.01);
    walk_to_x(0.5F);
    desk.press(SDL_SCANCODE_S, 4);
    EXPECT_NEAR(where("cat").z, 3, 0.01);
    EXPECT_GT(where("cat").y, 4.5);
    EXPECT_NE(figure("cat"), nullptr);
    EXPECT_NE(figure("ann"), nullptr);
    desk.press(SDL_SCANCODE_ESCAPE);
    desk.wait(30);
    EXPECT_LT(apart(where("cat"), {0, 0, 0}), 1);
}

TEST(Opening, IsAsTheGroundSaysUnlessAnOptionDoes) {
    const Workshop shop;
    shop.write("plain.toml", terrace);
    shop.write("staged.toml", std::string(terrace) + R"(
        [scenery.ground]
        look = "country"
        user = { opens_at = "15:00", opens_on = "house", opens_across = 30 })");
    const auto picture = [&shop](const std::string& arguments) {
        EXPECT_EQ(shop.run("play " + arguments + " --size 320x200 --screenshot a.png").status, 0);
        return shop.read("a.png");
    };
    EXPECT_TRUE(picture("staged.toml") == picture("plain.toml --at 15:00 --centre 0,4 --zoom 30"));
    EXPECT_TRUE(picture("staged.toml --at 13:00") == picture("plain.toml --at 13:00"));
    const std::string told = shop.run("play staged.toml --set scenery.ground.user.opens_on=moon "
                                      "--set scenery.ground.user.opens_at=soon --screenshot a.png")
                                 .err;
    EXPECT_THAT(told, HasSubstr("no place has the key \"moon\""));
    EXPECT_THAT(told, HasSubstr("opens_at"));
}

} // namespace
} // namespace populace::testing
