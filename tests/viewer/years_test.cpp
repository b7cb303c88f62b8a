#include "common/failure.hpp"
#include "common/wrapper.hpp"
#include "desk.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

namespace populace::testing {
namespace {

/// A year is four days. Ann stakes a hut on day 1, which is cleared on day 3. Each night has a frost.
constexpr const char* clearing_with_a_hut = R"(
seasons = { spring.days = 1, summer.days = 1, autumn.days = 1, winter.days = 1 }
vars.burning = { of = "place", start = false, user.shows = "fire" }
kinds.hut = { indoors = true }
sites.hut.distance = [10, 15]
places.camp = { name = "Elmstead", position = [0, 0] }
roles.settler = {}
people.ann = { name = "Ann", role = "settler", start = "camp" }

[activities]
rest = { at = "camp", lasts = "1h" }
settle = { at = "camp", when = "world.day == 1", hours = "09:00-12:00", per_day = [0, 1], lasts = "10min", stakes = "hut", vote = 9 }

[rules]
frost = { when = "world.hour >= 2 and world.hour < 4" }
hut_falls = { at = "hut", when = "world.day == 3 and world.hour >= 12", clears = true, raise = "collapse" }

[user.chronicle]
staked.hut = "{person} stakes out {place}."
story.frost = "A frost."
story.collapse = "{person} is crushed."
)";

class Years : public ::testing::Test {
protected:
    std::string written() const {
        shop.write("clearing.toml", clearing_with_a_hut);
        return shop.path("clearing.toml");
    }

    void skip_to(double time) {
        desk.app.session.skip_to(time);
        while (desk.app.session.skip_goal()) {
            desk.wait(0);
        }
        desk.wait(0);
    }

    std::vector<std::string> chronicle() const {
        std::vector<std::string> lines;
        std::ranges::transform(desk.app.session.chronicle.entries(), std::back_inserter(lines), [](const auto& entry) {
            return fmt::format("{}: {} x{}", entry.year, entry.text, entry.times);
        });
        return lines;
    }

    Workshop shop;
    Desk desk{written()};
};

TEST_F(Years, APlaceIsDrawnFromWhenItIsStakedUntilItIsCleared) {
    const auto sites = [this] { return desk.app.scene().chart().sites.items.size(); };
    EXPECT_EQ(sites(), 1);
    skip_to(at(13));
    ASSERT_EQ(sites(), 2);
    EXPECT_EQ(desk.app.scene().chart().buildings.items.size(), 1);
    skip_to(at(48 + 14));
    EXPECT_EQ(sites(), 1);
    EXPECT_TRUE(desk.app.scene().chart().buildings.items.empty());
    skip_to(at(24));
    EXPECT_EQ(sites(), 2);
}

TEST_F(Years, APlaceHasFlamesWhileTheVariableThatShowsFireIsTrue) {
    desk.app.session.paused = true;
    const auto glowing = [this](bool burning) {
        tools::require(populace_set_var(desk.world().world(), {{}, desk.world().places().front()}, "burning",
                                        burning ? 1 : 0, nullptr));
        desk.wait(0);
        return desk.app.picture().over.vertices.size();
    };
    const std::size_t unlit = glowing(false);
    EXPECT_GT(glowing(true), unlit);
    EXPECT_EQ(glowing(false), unlit);
}

TEST_F(Years, TheChronicleListsEventsByYearWithNamesAndCountsRepeats) {
    EXPECT_EQ(desk.app.tool, viewer::Tool::chronicle);
    skip_to(at(96 + 12));
    // The collapse is nobody's deed, so the sentence that names a person is left out.
    EXPECT_THAT(chronicle(),
                ::testing::ElementsAre("1: Ann stakes out the hut. x1", "1: A frost. x3", "2: A frost. x1"));
}

TEST_F(Years, AReplayAddsNothingToTheChronicleAndANewFutureCutsItShort) {
    skip_to(at(96 + 12));
    const std::vector<std::string> whole = chronicle();
    skip_to(at(8));
    skip_to(at(36));
    EXPECT_EQ(chronicle(), whole);
    desk.app.session.start_new_future();
    EXPECT_THAT(chronicle(), ::testing::ElementsAre(whole.at(0), whole.at(1)));
}

TEST_F(Years, TheTopSpeedRunsThroughDaysInASteadyLightAndBodiesComeBackOnAPause) {
    for (int presses = 0; presses < 5; ++presses) {
        desk.press(SDL_SCANCODE_EQUALS);
    }
    ASSERT_TRUE(desk.app.session.is_lapsing());
    for (int frames = 0; frames < 1000 && desk.world().environment().year < 4; ++frames) {
        desk.wait(0);
        EXPECT_EQ(desk.app.picture().ambient.b, 1);
        EXPECT_EQ(desk.app.scene().figures().size(), 1);
    }
    EXPECT_EQ(desk.world().environment().year, 4);
    desk.press(SDL_SCANCODE_SPACE);
    EXPECT_TRUE(desk.world().person(desk.world().find_person("ann")).has_body);
}

TEST(WideLand, TheViewerKnowsEveryLookOfTheFrontier) {
    const Desk desk("frontier");
    EXPECT_THAT(desk.app.session.remarks, ::testing::IsEmpty());
    EXPECT_TRUE(desk.app.session.chronicle.is_kept());
}

} // namespace
} // namespace populace::testing
