#include "common/failure.hpp"
#include "desk.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

namespace populace::testing {
namespace {

using ::testing::HasSubstr;

class Duck : public ::testing::Test {
protected:
    void SetUp() override { ASSERT_TRUE(desk.app.play_own_part()); }

    populace_point position() const { return desk.world().position(duck); }
    std::int32_t has(const char* item) const {
        return desk.world().items({duck, {}}).at(position_among(desk.world().names(POPULACE_ITEMS), item));
    }
    void put_by_it(const char* item) const {
        auto def = POPULACE_INIT(populace_drop_def);
        def.item = static_cast<std::int32_t>(position_among(desk.world().names(POPULACE_ITEMS), item));
        def.position = position();
        tools::require(populace_drop(desk.world().world(), &def, nullptr));
    }
    void starve() const {
        const auto food = static_cast<std::int32_t>(position_among(desk.world().names(POPULACE_NEEDS), "food"));
        tools::require(populace_set_need(desk.world().world(), duck, food, -0.55));
    }

    Workshop shop;
    Desk desk{"pond", "", 0, shop.path("play.inputs")};
    populace_person duck = desk.world().find_person("duck");
};

TEST_F(Duck, WaddlesQuacksThrowsEatsAndStarvesAndThePlayReplaysAtOtherFrameRates) {
    const populace_point start = position();
    desk.press(SDL_SCANCODE_S, 2);
    EXPECT_GT(apart(start, position()), 2);
    desk.press(SDL_SCANCODE_Q);
    EXPECT_GT(desk.world().var({}, "chaos").value().number, 0.04);

    desk.press(SDL_SCANCODE_X);
    put_by_it("stone");
    desk.press(SDL_SCANCODE_E);
    EXPECT_EQ(has("stone"), 1);
    desk.press(SDL_SCANCODE_X);
    EXPECT_EQ(has("stone"), 0);
    put_by_it("sandwich");
    desk.press(SDL_SCANCODE_E);
    EXPECT_EQ(has("sandwich"), 1);
    desk.press(SDL_SCANCODE_E);
    EXPECT_EQ(has("sandwich"), 0);

    starve();
    desk.wait(0.5);
    EXPECT_TRUE(desk.app.player.is_wilful());
    for (int seconds = 0; seconds < 120 && desk.app.player.is_wilful(); ++seconds) {
        desk.wait(1);
    }
    const populace_point fed = position();
    desk.press(SDL_SCANCODE_A, 1);
    EXPECT_LT(position().x, fed.x - 0.5);

    desk.app.session.end_recording();
    for (const char* fps : {"", "--fps 30", "--fps 144 --threads 2"}) {
        const Workshop::Result replay = shop.run(fmt::format("run pond --inputs play.inputs --json {}", fps));
        EXPECT_EQ(replay.err, "");
        EXPECT_THAT(replay.out, HasSubstr(fmt::format("{:016x}", desk.world().hash()))) << fps;
    }
}

TEST_F(Duck, IsToldInPlainWordsWhyAKeyDoesNothing) {
    desk.press(SDL_SCANCODE_X);
    EXPECT_EQ(desk.app.session.notice, "Your beak is empty.");
    desk.press(SDL_SCANCODE_E);
    EXPECT_EQ(desk.app.session.notice, "There is nothing within reach.");
}

TEST_F(Duck, TicksOffTheListAndSeesTheEnding) {
    const std::vector<viewer::Task> todo = viewer::played_style(desk.world()).todo;
    ASSERT_EQ(todo.size(), 7U);
    put_by_it("sandwich");
    desk.press(SDL_SCANCODE_E);
    desk.press(SDL_SCANCODE_E);
    EXPECT_THAT(desk.app.session.notices.all(),
                ::testing::Contains(::testing::Field(&viewer::Notice::text, "Done: Eat a sandwich from the picnic")));
    for (const viewer::Task& task : todo) {
        EXPECT_EQ(desk.app.session.notices.ending, "");
        tools::require(populace_set_var(desk.world().world(), {}, task.var.c_str(), 1, nullptr));
        desk.wait(1);
    }
    EXPECT_THAT(desk.app.session.notices.ending, HasSubstr("The pond is yours"));
    desk.press(SDL_SCANCODE_ESCAPE);
    EXPECT_EQ(desk.app.session.notices.ending, "");
    EXPECT_EQ(desk.app.player.person().value, duck.value);
    EXPECT_THAT(desk.app.session.remarks, ::testing::IsEmpty());
}

} // namespace
} // namespace populace::testing
