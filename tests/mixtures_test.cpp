// Features combined at random, in ways that no designer would choose, still keep the promises.
#include "random_worlds.hpp"
#include "soundness.hpp"

#include <cmath>
#include <fmt/core.h>
#include <gtest/gtest.h>

namespace populace::testing {
namespace {

/// One run is heard by nobody and skips. The other is stepped, looked at, and saved and loaded as it goes.
void expect_promises_kept(const std::string& text, Random& random) {
    const double end = at(6) + (3 * day);
    const tools::Simulation unbroken(from_text(text));
    tools::require(populace_skip_to(unbroken.world(), end));

    tools::Setup setup = from_text(text);
    for (double time = 0; time < end;) {
        Town town(setup);
        const double stop = std::min(town.time() + random.between(1, 12 * hour), end);
        town.watch_everyone();
        town.sample(std::floor(random.between(minute, 20 * minute)), std::floor(stop), [&] { expect_sound(town); });
        town.run_to(time = stop);
        // The shortest activity that takes any time lasts a minute.
        ASSERT_LT(town.all(POPULACE_ACTIVITY_STARTED).size(), 2U * 9 * 12 * 60);
        ASSERT_TRUE(time < end || town.hash() == unbroken.hash());
        setup.save = {"save", town.save()};
    }
}

TEST(Mixtures, NothingLeaksNobodyIsStuckAndSavesChangeNothing) {
    for (std::uint64_t seed = 0; seed < 150 && !HasFailure(); ++seed) {
        Random random(seed, Purpose::choice, 0);
        const std::string text = draw_world(random);
        SCOPED_TRACE(text);
        EXPECT_NO_THROW(expect_promises_kept(text, random)) << complaints(text);
    }
}

/// Gives or releases an order at random, in the same way to both.
void meddle(const Town& town, const Town& twin, Random& random) {
    auto def = POPULACE_INIT(populace_order_def);
    def.kind = static_cast<populace_order_kind>(random.below(4));
    def.person = {1 + random.below(4)};
    def.place = {def.kind == POPULACE_GO || (def.kind == POPULACE_DO && random.below(2) == 0) ? 1 + random.below(4)
                                                                                              : 0};
    def.leader = {def.kind == POPULACE_FOLLOW ? 5 + random.below(4) : 0};
    def.activity = static_cast<std::int32_t>(random.below(5));
    def.priority = static_cast<std::int32_t>(random.below(2));
    def.interrupts = static_cast<std::uint32_t>(random.below(4));
    def.by = random.below(3) == 0 ? town.time() + random.between(0, hour) : 0;
    def.until = town.time() + random.between(0, 5 * hour);
    const std::uint64_t back = random.below(12);
    for (const Town* each : {&town, &twin}) {
        populace_order order{};
        tools::require(populace_give_order(each->world(), &def, &order));
        populace_release_order(each->world(), {order.value - back});
    }
}

TEST(Mixtures, TakeOrdersAtAnyInstantAndGoBackToTheirLives) {
    for (std::uint64_t seed = 0; seed < 40 && !HasFailure(); ++seed) {
        Random random(seed, Purpose::choice, 2);
        tools::Setup setup = from_text(draw_world(random));
        SCOPED_TRACE(seed);
        Town town(setup);
        Town twin(setup);
        Town edited(setup);
        for (int turn = 0; turn < 100 && !HasFailure(); ++turn) {
            meddle(town, twin, random);
            meddle(edited, edited, random);
            setup.save = {"save", twin.save()};
            twin.reload(setup);
            edited.reload(from_text(turn % 20 == 19 ? draw_world(random) : setup.files[0].bytes,
                                    {fmt::format("name=v{}", turn)}));
            edited.run_for(10 * minute);
            expect_sound(edited);
            town.run_for(std::floor(random.between(0, 30 * minute)));
            twin.run_to(town.time());
            expect_sound(town);
        }
        EXPECT_EQ(town.hash(), twin.hash());
        for (Town* each : {&town, &edited}) {
            each->sample(hour, each->time() + (6 * hour), [&] { expect_sound(*each); });
            for (const populace_person id : each->people()) {
                EXPECT_NE(each->explain(id, 0).cause, POPULACE_ORDERED);
            }
            EXPECT_LE(each->account("ore").set_aside, 2 * 9);
        }
    }
}

TEST(Mixtures, CanBeReloadedIntoEachOtherAtAnyInstant) {
    for (std::uint64_t seed = 0; seed < 60 && !HasFailure(); ++seed) {
        Random random(seed, Purpose::choice, 1);
        std::string text = draw_world(random);
        Town town(text);
        town.watch_everyone();
        for (int reloads = 0; reloads < 12 && !HasFailure(); ++reloads) {
            SCOPED_TRACE(fmt::format("seed {}, reload {}", seed, reloads));
            town.sample(11 * minute, std::floor(town.time() + random.between(0, 9 * hour)),
                        [&] { expect_sound(town); });
            tools::require(populace_set_scale(town.world(), random.between(1, 20)));
            town.step(random.between(0.9, 2));
            text = random.below(2) == 0 ? text : draw_world(random);
            town.reload(from_text(text, {fmt::format("people.miners.count={}", 1 + random.below(5))}));
            expect_sound(town);
        }
    }
}

} // namespace
} // namespace populace::testing
