// The village's races can be told apart on the screen.

#include "desk.hpp"

#include <fmt/core.h>
#include <gtest/gtest.h>

namespace populace::testing {
namespace {

TEST(VillageRaces, EachIsDrawnWithItsOwnSkinFeatureAndHeight) {
    Desk desk("village");
    const std::array who{"corin", "sigrun", "issik", "mogra"};
    std::string script;
    for (std::size_t i = 0; i < who.size(); ++i) {
        script +=
            fmt::format("0 give_order kind=hold person={0}\n0 teleport person={0} position={1},2\n", who.at(i), i);
    }
    tools::require(populace_play_inputs(desk.world().world(), script.data(), script.size(), nullptr, nullptr));
    desk.wait(2);
    const auto figure = [&desk](const char* key) {
        const viewer::Figure* found = desk.app.scene().figure_of(desk.world().find_person(key));
        EXPECT_NE(found, nullptr) << key;
        return found != nullptr ? *found : viewer::Figure{};
    };
    const viewer::Figure human = figure("corin");
    const viewer::Figure nord = figure("sigrun");
    const viewer::Figure lizard = figure("issik");
    const viewer::Figure orc = figure("mogra");
    EXPECT_EQ(human.feature, viewer::Feature::none);
    EXPECT_EQ(nord.feature, viewer::Feature::horns);
    EXPECT_EQ(lizard.feature, viewer::Feature::tail);
    EXPECT_EQ(orc.feature, viewer::Feature::tusks);
    EXPECT_FALSE(human.skin.has_value());
    EXPECT_EQ(nord.hair.value().r, viewer::rgb(0xF0DC90).r);
    EXPECT_EQ(lizard.skin.value().b, viewer::rgb(0x38B8A0).b);
    EXPECT_EQ(orc.skin.value().g, viewer::rgb(0x7C9C38).g);
    EXPECT_GT(orc.size, 1.1F * human.size);
    EXPECT_GT(nord.size, lizard.size);
}

} // namespace
} // namespace populace::testing
