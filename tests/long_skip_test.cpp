// A long skip runs unseen, and fills the scene as it ends.
#include "common/worlds.hpp"
#include "support.hpp"

#include <cstring>
#include <gmock/gmock.h>

namespace populace::testing {
namespace {

using tools::require;

class LongSkip : public ::testing::Test {
protected:
    static tools::Setup setup() { return {tools::built_in_world("city"), {"clock.start=08:00"}, {}, 2000}; }

    static void look(const tools::Simulation& city) { tools::place_observer(city, 0, {100, 80, 0}); }
    static void begin(const tools::Simulation& city) {
        look(city);
        require(populace_fill_scene(city.world()));
        require(populace_step(city.world(), 20));
    }
    /// Tells if it has got there.
    static bool skip_a_little(const tools::Simulation& city, double goal = noon) {
        bool reached = false;
        require(populace_skip_toward(city.world(), goal, 3000, &reached));
        return reached;
    }

    LongSkip() {
        begin(whole);
        require(populace_skip_to(whole.world(), noon));
    }

    static constexpr double noon = at(12);
    tools::Simulation whole{setup()};
};

TEST_F(LongSkip, IsWhatAGameGetsThatRemovesItsObserverAndFillsTheSceneAfterwards) {
    const tools::Simulation by_hand(setup());
    begin(by_hand);
    require(populace_set_observer(by_hand.world(), 0, nullptr));
    require(populace_skip_to(by_hand.world(), noon));
    look(by_hand);
    require(populace_fill_scene(by_hand.world()));
    EXPECT_GT(whole.bodies().size(), 50U);
    EXPECT_EQ(by_hand.hash(), whole.hash());
}

TEST_F(LongSkip, TellsOfEachBodyThatGoesAsItBeginsAndComesAsItEnds) {
    const std::size_t before = whole.bodies().size();
    require(populace_listen(whole.world(), POPULACE_APPEARED, tools::everyone, false));
    require(populace_listen(whole.world(), POPULACE_VANISHED, tools::everyone, false));
    require(populace_skip(whole.world(), hour));
    std::map<std::pair<populace_event_kind, double>, std::size_t> counts;
    for (const populace_event& event : whole.events()) {
        ++counts[{event.kind, event.time}];
    }
    EXPECT_THAT(counts, ::testing::UnorderedElementsAre(
                            std::pair(std::pair(+POPULACE_VANISHED, noon), before),
                            std::pair(std::pair(+POPULACE_APPEARED, noon + hour), whole.bodies().size())));
}

TEST_F(LongSkip, IsOneOfMoreThanTenMinutes) {
    const tools::Simulation stepped({setup().files, setup().settings, {}, 2000, 1, tools::File{"save", whole.save()}});
    require(populace_skip(whole.world(), 10 * minute));
    require(populace_step(stepped.world(), 60));
    EXPECT_EQ(whole.hash(), stepped.hash());
    require(populace_skip(whole.world(), (10 * minute) + 10));
    require(populace_step(stepped.world(), 61));
    EXPECT_NE(whole.hash(), stepped.hash());
}

TEST_F(LongSkip, InPartsWithALoadAfterEachIsTheSame) {
    tools::Setup next = setup();
    int parts = 0;
    for (bool reached = false; !reached; ++parts) {
        const tools::Simulation city(next);
        if (!next.save) {
            begin(city);
        }
        // A game sets its observer in every frame.
        look(city);
        reached = skip_a_little(city);
        EXPECT_EQ(city.bodies().empty(), !reached);
        next.save = {"save", city.save()};
    }
    EXPECT_GT(parts, 3);
    EXPECT_TRUE(next.save->bytes == whole.save());
}

TEST_F(LongSkip, ThatIsGivenUpEndsWithTheNextStep) {
    ASSERT_FALSE(skip_a_little(whole, at(18)));
    require(populace_step(whole.world(), 0));
    EXPECT_TRUE(whole.bodies().empty());
    require(populace_step(whole.world(), 0.01));
    EXPECT_GT(whole.bodies().size(), 50U);
}

TEST_F(LongSkip, IsRecordedAndReplaysByFramesOrInOneSkip) {
    const tools::Simulation played(setup());
    require(populace_record_inputs(played.world(), true));
    begin(played);
    require(populace_skip(played.world(), hour));
    // Bodies walk for longer than a skip would let them.
    require(populace_step(played.world(), 100));
    ASSERT_FALSE(skip_a_little(played, at(18)));
    require(populace_step(played.world(), 3));
    const char* script = nullptr;
    require(populace_get_inputs(played.world(), &script));
    for (const bool by_frames : {false, true}) {
        const tools::Simulation replay(setup());
        require(populace_play_inputs(replay.world(), script, std::strlen(script), nullptr, nullptr));
        while (by_frames && replay.time() < played.time() - 10) {
            require(populace_step(replay.world(), 0.37));
        }
        require(populace_skip_to(replay.world(), played.time()));
        EXPECT_EQ(replay.hash(), played.hash()) << by_frames;
    }
}

TEST_F(LongSkip, ThatIsRefusedLeavesTheBodies) {
    const std::uint64_t hash = whole.hash();
    EXPECT_EQ(populace_skip(whole.world(), 36'500 * day), POPULACE_END_OF_TIME);
    EXPECT_EQ(whole.hash(), hash);
}

TEST_F(LongSkip, IsNotWhatTheProgramDoesWithASaveThatWasWatched) {
    const Workshop shop;
    shop.write("save", whole.save());
    const std::string command = "run city --set clock.start=08:00 --load save --for 30min --save ";
    ASSERT_EQ(shop.run(command + "skipped").status, 0);
    ASSERT_EQ(shop.run(command + "framed --fps 5").status, 0);
    EXPECT_TRUE(shop.read("skipped") == shop.read("framed"));
}

} // namespace
} // namespace populace::testing
