#include "desk.hpp"

#include <gmock/gmock.h>

namespace populace::testing {
namespace {

using ::testing::HasSubstr;

constexpr const char* hamlet = R"(
clock = { start = "12:00", scale = 10 }
needs.thirst = { start = 0 }
lanes.street.points = [[-20, 0], [20, 0]]
roles.any.activities = ["stand", "drink"]
people = { ann.work = "post", bob = { work = "bench", name = "Bob %s ##Baker" }, cat.work = "inn" }
cues.hum = { when = "true", every = "1min", say = ["Hm."] }

[activities]
stand = { at = "work", lasts = "8h", vote = 9, animation = "stand" }
drink = { at = "inn", lasts = "10min", vote = -5, effects.thirst = 1 }
natter = { for_orders = true, lasts = "3s play", user.talk = true }

[places]
post.position = [0, 0]
bench.position = [-8, 0]
inn = { position = [12, 5], indoors = true }
)";

class AtTheDesk : public ::testing::Test {
protected:
    AtTheDesk() {
        desk.wait(20);
        ann = desk.world().find_person("ann");
    }

    std::string written(const std::string& text) const {
        shop.write("world.toml", text);
        return shop.path("");
    }
    populace_point where() const { return desk.world().position(ann); }
    std::string doing(const std::string& who) const {
        return desk.world().name(POPULACE_ACTIVITIES, desk.world().person(desk.world().find_person(who)).activity);
    }
    void take_over_ann() {
        desk.click(desk.on_screen(where()) - viewer::Vec{0, 8});
        desk.press(SDL_SCANCODE_RETURN);
        desk.wait(1);
        ASSERT_EQ(desk.app.player.person().value, ann.value);
    }

    Workshop shop;
    Desk desk{written(hamlet), shop.path("quick.save")};
    populace_person ann{};
};

TEST_F(AtTheDesk, AClickSelectsAPersonAPlaceOrNothingAndNobodyIsInventedBehindAMereDoor) {
    desk.click(desk.on_screen(where()) - viewer::Vec{0, 8});
    EXPECT_EQ(desk.selected().person.value, ann.value);
    desk.click({400, 600});
    EXPECT_EQ(desk.selected().person.value + desk.selected().place.value, 0U);
    const populace_person cat = desk.world().find_person("cat");
    desk.click(desk.on_screen({8.3F, 5.3F, 0}));
    EXPECT_STREQ(desk.world().place(desk.selected().place).key, "inn");
    desk.wait(1);
    EXPECT_EQ(desk.app.scene().figure_of(cat), nullptr);
    EXPECT_TRUE(desk.app.scene().roofs().all().empty());
}

TEST_F(AtTheDesk, TypingPartOfANameFindsThemAndWorksNoKeys) {
    desk.press(SDL_SCANCODE_SLASH);
    desk.wait(0.2);
    desk.press(SDL_SCANCODE_SPACE);
    desk.type("bAKer");
    desk.press(SDL_SCANCODE_RETURN);
    EXPECT_EQ(desk.selected().person.value, desk.world().find_person("bob").value);
    EXPECT_FALSE(desk.app.session.paused);
    EXPECT_EQ(desk.app.tool, viewer::Tool::none);
    EXPECT_EQ(desk.app.player.person().value, 0U);
    desk.wait(2);
    EXPECT_NEAR(desk.app.camera.centre().x, -8, 0.5);
}

TEST_F(AtTheDesk, SomeoneTakenOverWalksByTheKeysAndGoesBackToTheirLifeWhenLetGo) {
    take_over_ann();
    const populace_point start = where();
    desk.press(SDL_SCANCODE_D, 3);
    desk.press(SDL_SCANCODE_S, 1);
    EXPECT_NEAR(where().x - start.x, 6, 1);
    EXPECT_NEAR(where().y - start.y, -2, 0.5);
    const populace_point stopped = where();
    desk.wait(3);
    EXPECT_LT(apart(where(), stopped), 0.01);
    desk.press(SDL_SCANCODE_ESCAPE);
    desk.wait(10);
    EXPECT_EQ(doing("ann"), "stand");
    EXPECT_LT(apart(where(), start), 1);
    EXPECT_EQ(leaks_in(desk.world()), "");
}

TEST_F(AtTheDesk, ThePlayerIsStoppedByAWallUsesThePlaceAndStepsOutAgain) {
    take_over_ann();
    desk.press(SDL_SCANCODE_D, 6);
    desk.press(SDL_SCANCODE_W, 5);
    EXPECT_THAT(where().y, ::testing::AllOf(::testing::Gt(4), ::testing::Lt(5)));
    desk.press(SDL_SCANCODE_E);
    desk.wait(15);
    EXPECT_EQ(doing("ann"), "drink");
    EXPECT_TRUE(desk.world().person(ann).sheltered);
    EXPECT_GT(desk.world().needs(ann).at(0).level, 0);
    desk.press(SDL_SCANCODE_S, 2);
    EXPECT_FALSE(desk.world().person(ann).sheltered);
    EXPECT_LT(where().y, 2);
    EXPECT_EQ(leaks_in(desk.world()), "");
}

TEST_F(AtTheDesk, ThePlayerCannotWalkBackIntoABuildingThatIsOnlyADoor) {
    desk.app.show({desk.world().find_person("cat"), {}});
    desk.press(SDL_SCANCODE_RETURN);
    desk.press(SDL_SCANCODE_W, 2);
    EXPECT_THAT(desk.world().position(desk.app.player.person()).y,
                ::testing::AllOf(::testing::Gt(4), ::testing::Lt(5)));
}

TEST(Player, StaysWithinRoomsAndDryInThemAndUsesTheirDoors) {
    const Workshop shop;
    shop.write("world.toml", R"(
        areas.cellar = {}
        doors.trapdoor = { to = "cellar", position = [0, 14], other_side = [0, 14] }
        places.hall = { bounds = [-4, 5, 4, 15], indoors = true }
        activities.stay = { at = "hall", lasts = "9h" }
        roles.any = {}
        people.ann.start = "hall"
    )");
    Desk desk(shop.path(""));
    const auto where = [&desk] { return desk.world().position({1}); };
    const auto walk_to_the_middle = [&] {
        while (std::abs(where().x) > 0.2) {
            desk.press(where().x > 0 ? SDL_SCANCODE_A : SDL_SCANCODE_D);
        }
    };
    desk.app.show({{1}, {}});
    desk.press(SDL_SCANCODE_RETURN);
    desk.press(SDL_SCANCODE_W, 8);
    EXPECT_NEAR(where().y, 14.6, 0.4);
    EXPECT_TRUE(desk.world().person({1}).sheltered);
    walk_to_the_middle();
    desk.press(SDL_SCANCODE_E);
    EXPECT_EQ(desk.app.scene().chart().area, "cellar");
    desk.press(SDL_SCANCODE_D, 4);
    EXPECT_NEAR(where().x, 2.5, 0.5);
    walk_to_the_middle();
    desk.press(SDL_SCANCODE_E);
    EXPECT_EQ(desk.app.scene().chart().area, "outdoors");
    desk.press(SDL_SCANCODE_S, 8);
    EXPECT_LT(where().y, 3);
}

TEST_F(AtTheDesk, ThePlayerTalksOnlyToSomeoneNearWhoThenGoesOn) {
    take_over_ann();
    desk.press(SDL_SCANCODE_T);
    EXPECT_THAT(desk.app.session.notice, HasSubstr("Nobody is near"));
    desk.press(SDL_SCANCODE_A, 3);
    desk.press(SDL_SCANCODE_T);
    desk.wait(0.5);
    EXPECT_EQ(doing("ann"), "natter");
    EXPECT_EQ(doing("bob"), "natter");
    EXPECT_THAT(desk.app.player.conversation.prompt(), HasSubstr("Baker is"));
    desk.wait(5);
    EXPECT_EQ(doing("ann"), "");
    EXPECT_EQ(doing("bob"), "stand");
}

TEST_F(AtTheDesk, SomeoneWhomASaveLeftHeldAndMovedByTheGameCanBeTakenOverAndLetGo) {
    shop.write("held.inputs",
               "0 give_order kind=hold person=ann priority=1000\n0 set_mover person=ann mover=game_moves");
    ASSERT_EQ(shop.run("run . --inputs held.inputs --for 1h --save quick.save").status, 0);
    desk.press(SDL_SCANCODE_F9);
    desk.wait(1);
    take_over_ann();
    const populace_point start = where();
    desk.press(SDL_SCANCODE_D, 2);
    EXPECT_GT(apart(where(), start), 3);
    desk.press(SDL_SCANCODE_ESCAPE);
    desk.wait(10);
    EXPECT_EQ(doing("ann"), "stand");
    EXPECT_LT(apart(where(), start), 1);
}

TEST_F(AtTheDesk, EnterWithNobodySelectedOnlyGivesAHintInAWorldWithNoPlayerEntry) {
    desk.press(SDL_SCANCODE_RETURN);
    EXPECT_EQ(desk.app.player.person().value, 0U);
    EXPECT_THAT(desk.app.session.notice, HasSubstr("Select a living person"));
}

TEST_F(AtTheDesk, ABrokenFileIsReportedWhileTheWorldRunsOnAndAMendedOneIsTakenIn) {
    take_over_ann();
    written(std::string(hamlet) + "well = { position = [3, 3], slotz = 1 }\n");
    const double before = desk.world().time();
    desk.wait(1);
    EXPECT_THAT(desk.app.session.error, ::testing::ContainsRegex("world.toml:18:[0-9]+: .*slotz"));
    EXPECT_NEAR(desk.world().time(), before + 10, 0.01);
    EXPECT_EQ(desk.world().info().places, 3U);

    written(std::string(hamlet) + "well = { position = [3, 3], slots = 10 }\n");
    desk.wait(1);
    EXPECT_EQ(desk.app.session.error, "");
    EXPECT_NEAR(desk.world().time(), before + 20, 0.01);
    desk.click(desk.on_screen({3, 3, 0}));
    EXPECT_STREQ(desk.world().place(desk.selected().place).key, "well");
    desk.press(SDL_SCANCODE_A, 1);
    EXPECT_LT(where().x, -1.5);
}

TEST_F(AtTheDesk, AQuickSaveBringsBackTheMomentAndThePlayer) {
    desk.press(SDL_SCANCODE_F9);
    EXPECT_THAT(desk.app.session.error, HasSubstr("quick.save: cannot read it"));
    take_over_ann();
    desk.press(SDL_SCANCODE_D, 1);
    desk.wait(3);
    desk.press(SDL_SCANCODE_SPACE);
    desk.press(SDL_SCANCODE_F5);
    const auto moment = [this] { return std::tuple(desk.world().time(), where().x, desk.app.player.person().value); };
    const auto saved = moment();
    desk.press(SDL_SCANCODE_SPACE);
    desk.press(SDL_SCANCODE_D, 2);
    desk.press(SDL_SCANCODE_ESCAPE);
    desk.press(SDL_SCANCODE_SPACE);
    EXPECT_NE(moment(), saved);
    desk.press(SDL_SCANCODE_F9);
    EXPECT_EQ(moment(), saved);
    EXPECT_EQ(desk.app.session.error, "");
    EXPECT_EQ(shop.run("run . --load quick.save --for 1h").status, 0);
}

TEST_F(AtTheDesk, TheClockPausesStepsAndSkipsAndCuesBecomeBubbles) {
    EXPECT_THAT(desk.app.session.bubbles, ::testing::Contains(::testing::Field(&viewer::Bubble::text, "Hm.")));
    desk.press(SDL_SCANCODE_SPACE);
    const double before = desk.world().time();
    desk.wait(1);
    desk.press(SDL_SCANCODE_PERIOD);
    EXPECT_NEAR(desk.world().time(), before + 1, 1e-6);
    desk.press(SDL_SCANCODE_N);
    while (desk.app.session.skip_goal()) {
        desk.wait(0);
    }
    EXPECT_EQ(desk.world().time(), at(13));
    desk.wait(0);
    EXPECT_NE(desk.app.scene().figure_of(ann), nullptr);
}

TEST_F(AtTheDesk, TheGroundStaysUnderThePointerThroughADragAndAZoom) {
    const viewer::Vec ground = desk.app.camera.to_chart({300, 300});
    desk.drag({300, 300}, {500, 400});
    const float scale = desk.app.camera.scale();
    desk.scroll({500, 400}, -3);
    EXPECT_LT(desk.app.camera.scale(), scale / 2);
    EXPECT_LT(length(desk.app.camera.to_chart({500, 400}) - ground), 0.05);
}

std::uint64_t hash_after_a_while(const char* world, bool inspected) {
    Desk desk(world, "", std::string_view(world) == "city" ? 12'000 : 0);
    desk.app.run_to(at(8));
    desk.app.panels = inspected;
    desk.app.options = {inspected, inspected, inspected ? 31U : 0U};
    const std::vector<populace_place> places = desk.world().places();
    for (std::uint64_t turn = 0; turn < 60; ++turn) {
        if (inspected) {
            desk.app.session.inspector.select(turn % 3 == 0 ? populace_holder{{}, places.at(turn / 2)}
                                                            : populace_holder{{turn}, {}});
            desk.app.tool = static_cast<viewer::Tool>(turn % 6);
        }
        desk.wait(0.15);
    }
    return desk.world().hash();
}

TEST(Inspector, AndEachOverlayLeaveTheHashAsItIs) {
    for (const char* world : {"village", "city"}) {
        EXPECT_EQ(hash_after_a_while(world, true), hash_after_a_while(world, false)) << world;
    }
}

TEST(Picture, HasAboutAsManyTrianglesForTenTimesThePeople) {
    const auto triangles = [](std::uint32_t people, viewer::Zoom zoom) {
        Desk desk("city", "", people);
        desk.app.zoom_to(zoom);
        desk.app.run_to(desk.world().time() + (2 * hour));
        desk.wait(0);
        const viewer::Picture& picture = desk.app.picture();
        return static_cast<double>(picture.scene.indices.size() + picture.over.indices.size()) / 3;
    };
    EXPECT_LT(triangles(200'000, viewer::Zoom::village), 2 * triangles(20'000, viewer::Zoom::village));
    EXPECT_LT(triangles(200'000, viewer::Zoom::world), 3 * triangles(20'000, viewer::Zoom::world));
}

TEST(Shape, ThatIsConcaveIsFilledExactlyWhicheverWayItRuns) {
    std::vector<viewer::Vec> points{{0, 0}, {2, 0}, {4, 0}, {4, 4}, {3, 4}, {3, 1}, {1, 1}, {1, 4}, {0, 4}};
    for (int way = 0; way < 2; ++way, std::ranges::reverse(points)) {
        const viewer::Shape shape(points);
        float area = 0;
        for (std::size_t i = 0; i < shape.triangles.size(); i += 3) {
            const auto corner = [&](std::size_t k) {
                return shape.points.at(static_cast<std::size_t>(shape.triangles[i + k]));
            };
            area += std::abs(dot(right_of(corner(1) - corner(0)), corner(2) - corner(0))) / 2;
        }
        EXPECT_EQ(area, 10);
        EXPECT_FALSE(shape.holds({2, 2}));
        EXPECT_TRUE(shape.holds({0.5, 2}));
    }
}

} // namespace
} // namespace populace::testing
