#include "common/failure.hpp"
#include "common/worlds.hpp"
#include "support.hpp"

#include <cmath>
#include <gmock/gmock.h>

namespace populace::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

tools::Setup starter() { return {tools::built_in_world("starter")}; }

TEST(Api, BadArgumentsGiveAStatusAndChangeNothing) {
    Town town(starter());
    town.run_for(hour);
    const std::uint64_t before = town.hash();
    populace_world* world = town.world();
    populace_array array{};
    populace_person_info sizeless{};
    auto route = POPULACE_INIT(populace_route);

    EXPECT_EQ(populace_step(nullptr, 1), POPULACE_BAD_ARGUMENT);
    EXPECT_EQ(populace_step(world, NAN), POPULACE_BAD_ARGUMENT);
    EXPECT_EQ(populace_skip(world, -1), POPULACE_BAD_ARGUMENT);
    EXPECT_EQ(populace_skip_to(world, 0), POPULACE_BAD_ARGUMENT);
    EXPECT_EQ(populace_skip(world, INFINITY), POPULACE_END_OF_TIME);
    EXPECT_EQ(populace_get_needs(world, {0}, &array), POPULACE_NOT_FOUND);
    EXPECT_EQ(populace_get_needs(world, {999}, &array), POPULACE_NOT_FOUND);
    EXPECT_EQ(populace_get_needs(world, {1}, nullptr), POPULACE_BAD_ARGUMENT);
    EXPECT_EQ(populace_get_person(world, {1}, &sizeless), POPULACE_BAD_ARGUMENT);
    EXPECT_EQ(populace_get_names(world, 99, &array), POPULACE_BAD_ARGUMENT);
    EXPECT_EQ(populace_listen(world, -1, {0}, false), POPULACE_BAD_ARGUMENT);
    EXPECT_EQ(populace_find_route(world, {NAN, 0, 0}, nullptr, {}, nullptr, &route), POPULACE_BAD_ARGUMENT);
    EXPECT_EQ(populace_find_route(world, {}, "cellar", {}, nullptr, &route), POPULACE_BAD_ARGUMENT);
    EXPECT_EQ(town.hash(), before);
}

TEST(Api, AHeaderFromTheFutureIsRefused) {
    auto def = POPULACE_INIT(populace_world_def);
    def.version = POPULACE_VERSION + 100;
    populace_world* world = nullptr;
    EXPECT_EQ(populace_create_world(&def, &world), POPULACE_BAD_VERSION);
}

TEST(Api, AnOlderSmallerStructIsFilledNoFurther) {
    const Town town(starter());
    auto info = POPULACE_INIT(populace_world_info);
    info.size = offsetof(populace_world_info, places);
    info.places = 12'345;
    ASSERT_EQ(populace_get_world(town.world(), &info), POPULACE_OK);
    EXPECT_EQ(info.people, 8U);
    EXPECT_EQ(info.places, 12'345U);
}

TEST(Saves, ACutOrDamagedOneIsRefused) {
    tools::Setup setup = starter();
    const std::string whole = Town(setup).save();
    for (std::size_t at = 0; at < whole.size(); at += 61) {
        setup.save = {"cut", whole.substr(0, at)};
        EXPECT_THROW(const Town town(setup), tools::Failure);
        setup.save = {"flipped", whole};
        setup.save->bytes[at] ^= 4;
        EXPECT_THROW(const Town town(setup), tools::Failure);
    }
}

TEST(Saves, BringTheirSeedAndPopulationAndRefuseAnotherWorld) {
    tools::Setup setup = starter();
    setup.seed = 9;
    setup.people = 20;
    const Town saved(setup);

    tools::Setup again = starter();
    again.save = {"save", saved.save()};
    EXPECT_EQ(Town(again).hash(), saved.hash());
    const auto load = [&again] { const Town town(again); };
    again.seed = 1;
    EXPECT_THAT(load, ThrowsMessage<tools::Failure>(HasSubstr("seed 9")));
    again.settings = {"clock.scale=5"};
    EXPECT_THAT(load, ThrowsMessage<tools::Failure>(HasSubstr("has changed")));
    again.files = tools::built_in_world("village");
    EXPECT_THAT(load, ThrowsMessage<tools::Failure>(HasSubstr("A hamlet")));
}

} // namespace
} // namespace populace::testing
