#include "common/worlds.hpp"
#include "core/assert.hpp"
#include "core/random.hpp"
#include "levels.hpp"
#include "support.hpp"

#include <gtest/gtest.h>

namespace populace::testing {
namespace {

using tools::require;

/// Runs on every built-in world, and on an imported level. The city is large enough here to overrun the budget of a
/// tick.
class Promise : public ::testing::TestWithParam<std::string> {
protected:
    static tools::Setup setup(std::uint32_t threads = 1) {
        if (GetParam() == "level") {
            static const tools::Setup level =
                workloads::imported(tools::File{"town.obj", workloads::hilly_town(2, true)}, 30);
            return {level.files, {}, {}, 0, threads};
        }
        const bool plans = GetParam() == "frontier_planned";
        tools::Setup result{tools::built_in_world(plans ? "frontier" : GetParam())};
        result.settings.assign(plans ? 1 : 0, "roles.settler.chooser=planner");
        result.people = GetParam() == "city" ? 1200 : 0;
        result.threads = threads;
        return result;
    }
};

void inspect(const Town& town, populace_person id) {
    require(populace_watch(town.world(), id, true));
    town.position(id);
    town.needs(id);
    influences_on(town, id);
    town.explain(id, 0);
    town.route({0, 0, 0}, {40, 30, 0});
    town.tallies();
}

TEST_P(Promise, FrameRateThreadsAndInspectionLeaveOneHash) {
    const double end = at(19);
    const tools::Simulation unheard(setup());
    require(populace_skip_to(unheard.world(), end));

    for (const double fps : {30.0, 144.0, 0.0}) {
        Town town(setup(fps == 144 ? 8 : 1));
        const std::vector<populace_person> people = town.people();
        Random jitter(1, Purpose::choice, 0);
        for (std::size_t frame = 0; town.time() < end - 10; ++frame) {
            town.step(fps > 0 ? 1 / fps : jitter.between(0.001, 0.2));
            if (fps == 0) {
                inspect(town, people[frame % people.size()]);
            }
        }
        town.run_to(end);
        EXPECT_EQ(town.hash(), unheard.hash()) << fps << " frames a second";
    }
}

TEST_P(Promise, AnotherSeedGivesAnotherDay) {
    tools::Setup other = setup();
    other.seed = 2;
    Town first(setup());
    Town second(other);
    first.run_for(day);
    second.run_for(day);
    EXPECT_NE(first.log, second.log);
}

TEST_P(Promise, OneLongSkipEqualsManyShortOnesAtAnyScale) {
    for (const char* scale : {"clock.scale=10", "clock.scale=7.3"}) {
        tools::Setup scaled = setup();
        scaled.settings.emplace_back(scale);
        Town once(scaled);
        Town often(scaled);
        once.run_for(8 * hour);
        often.sample(minute, once.time(), [] {});
        EXPECT_EQ(once.save(), often.save());
        EXPECT_EQ(once.log, often.log);
    }
}

TEST_P(Promise, SavedAtAnyInstantItCarriesOnTheSame) {
    Town unbroken(setup());
    const double end = unbroken.time() + (2 * day);
    unbroken.run_to(end);

    // A chain of loads: before the first tick, amid the first choices, and then at random.
    tools::Setup next = setup();
    std::vector<Happening> log;
    next.save = {"save", Town(next).save()};
    Random random(2, Purpose::choice, 0);
    for (int link = 0;; ++link) {
        Town town(next);
        town.run_to(std::min(town.time() + (link < 3 ? 1.37 : random.between(1, 2 * hour)), end));
        log.insert(log.end(), town.log.begin(), town.log.end());
        if (town.time() >= end) {
            EXPECT_EQ(town.hash(), unbroken.hash());
            break;
        }
        next.save->bytes = town.save();
    }
    EXPECT_EQ(log, unbroken.log);
}

TEST_P(Promise, EachClaimBelongsToALiveActivityAndNobodyIsStuck) {
    Town town(setup());
    town.sample(17 * minute, at(24 * 8), [&] { ASSERT_EQ(town.leaks(), ""); });

    std::map<std::uint64_t, double> last_start;
    std::map<std::uint64_t, std::string> held;
    for (const Happening& event : town.log) {
        if (event.kind == POPULACE_SLOT_TAKEN) {
            ASSERT_EQ(std::exchange(held[event.person], event.place), "");
        } else if (event.kind == POPULACE_SLOT_FREED) {
            // The log has no key for a place that was cleared before the event was read.
            const std::string key = std::exchange(held[event.person], "");
            populace_place place{};
            ASSERT_TRUE(key == event.place ||
                        (event.place.empty() && populace_find_place(town.world(), key.c_str(), &place) != POPULACE_OK))
                << key << " was taken, and " << event.place << " freed";
        } else if (event.kind == POPULACE_ACTIVITY_STARTED) {
            last_start[event.person] = event.time;
        }
    }
    for (const populace_person id : town.people()) {
        EXPECT_TRUE(last_start[id.value] > town.time() - (12 * hour) || town.person(id).died_of != nullptr ||
                    town.person(id).away)
            << town.person(id).key;
    }
}

TEST_P(Promise, OnceWarmAStepDoesNotAllocate) {
    if (has_asserts) {
        GTEST_SKIP() << "The audit after a step allocates.";
    }
    const tools::Simulation town(setup());
    require(populace_watch(town.world(), town.people().front(), true));
    require(populace_skip(town.world(), hour));
    for (const populace_event_kind kind : {POPULACE_STAKED, POPULACE_CLEARED}) {
        require(populace_listen(town.world(), kind, tools::everyone, false));
    }
    for (int frame = 0; frame < 8 * 8640; ++frame) {
        const std::size_t before = allocations();
        require(populace_step(town.world(), 1));
        const std::size_t made = allocations() - before;
        // A step in which a deed adds or removes a place is an edit of the map, which may allocate.
        EXPECT_TRUE(made == 0 || !town.events().empty()) << made << " allocations at " << town.time();
    }
}

TEST_P(Promise, EveryActivityOnEveryStackIsExplained) {
    Town town(setup());
    town.watch_everyone();
    const std::uint64_t last_founder = town.people().back().value;
    town.sample(53 * minute, at(24 * 3), [&] {
        town.watch_everyone();
        for (const populace_person id : town.people()) {
            const std::vector<populace_frame> stack = town.stack(id);
            for (std::size_t frame = 0; frame < stack.size(); ++frame) {
                const populace_explanation why = town.explain(id, frame);
                ASSERT_EQ(why.cause == POPULACE_INVITED, stack[frame].guest);
                // A newborn makes their first choice before anyone can watch them.
                if (stack[frame].guest || (why.cause == POPULACE_UNRECORDED && id.value > last_founder)) {
                    continue;
                }
                const std::vector<populace_option> options = tools::items_of<populace_option>(why.options);
                ASSERT_GE(why.chosen, 0);
                ASSERT_EQ(options[static_cast<std::size_t>(why.chosen)].activity, stack[frame].activity);
                double below = 0;
                for (std::int32_t i = 0; i < std::ssize(options); ++i) {
                    const populace_option& option = options[static_cast<std::size_t>(i)];
                    ASSERT_TRUE(option.ruled_out == nullptr || (*option.ruled_out != 0 && option.chance == 0));
                    ASSERT_EQ(i == why.chosen, why.roll >= below && why.roll < below + option.chance);
                    below += option.chance;
                }
                ASSERT_NEAR(below, 1, 1e-9);
            }
        }
    });
}

TEST_P(Promise, ItLoadsWithoutWarnings) { EXPECT_EQ(Town(setup()).warnings(), std::vector<std::string>{}); }

INSTANTIATE_TEST_SUITE_P(BuiltIn, Promise, ::testing::ValuesIn(tools::built_in_names()),
                         [](const ::testing::TestParamInfo<std::string>& world) { return world.param; });
INSTANTIATE_TEST_SUITE_P(Imported, Promise, ::testing::Values("level"));
INSTANTIATE_TEST_SUITE_P(Planner, Promise, ::testing::Values("frontier_planned"));

constexpr const char* crowded_square = R"(
    clock.start = "12:00"
    cycles.alarm.value = "world.hour >= 13"
    activities.stand = { at = "square", lasts = "5h" }
    activities.hide = { at = "shelter", lasts = "1h", interrupt = { when = "cycles.alarm > 0 and not self.sheltered", only = true } }
    places.square.position = [0, 0]
    places.hall = { position = [14, 0], indoors = true }
    roles.anyone = {}
    people.crowd = { count = 60000, start = "square" }
)";

TEST(MassReaction, IsSpreadOverTicksAndDoneWithinFiveMinutes) {
    Town town(crowded_square);
    town.run_to(at(14.5));
    const std::vector<Happening> hid = town.all(POPULACE_ACTIVITY_STARTED, "hide");
    ASSERT_EQ(hid.size(), 60'000U);
    EXPECT_EQ(hid.front().time, at(13));
    EXPECT_LT(hid.back().time, at(13) + (5 * minute));
    std::map<double, int> by_tick;
    for (const Happening& event : town.all(POPULACE_ACTIVITY_STARTED)) {
        ASSERT_LE(++by_tick[event.time], 301);
    }
}

TEST(MassReaction, DeferredWorkIsSaved) {
    // Everyone is put out at closing time, which is far more than one tick's budget.
    tools::Setup setup = from_text(crowded_square, {"people.crowd.count=3000", "places.square.open=12:00-13:00"});
    Town unbroken(setup);
    unbroken.run_to(at(13) + 3);
    EXPECT_LT(unbroken.all(POPULACE_ACTIVITY_ENDED).size(), 3000U);
    setup.save = {"save", unbroken.save()};
    Town loaded(setup);
    unbroken.run_to(at(13) + minute);
    loaded.run_to(at(13) + minute);
    EXPECT_EQ(unbroken.all(POPULACE_ACTIVITY_ENDED).size(), 3000U);
    EXPECT_EQ(loaded.hash(), unbroken.hash());
}

} // namespace
} // namespace populace::testing
