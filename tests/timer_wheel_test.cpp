#include "core/random.hpp"
#include "core/timer_wheel.hpp"

#include <gmock/gmock.h>
#include <map>
#include <set>

namespace populace::testing {
namespace {

std::vector<std::uint32_t> take_sorted(TimerWheel& wheel, std::uint32_t tick) {
    Array<std::uint32_t> taken;
    wheel.take(tick, taken);
    std::ranges::sort(taken);
    return {taken.begin(), taken.end()};
}

TEST(TimerWheel, GivesEachNumberOnceAtItsTick) {
    TimerWheel wheel(10);
    EXPECT_EQ(wheel.next(0), UINT32_MAX);
    wheel.add(70, 1);
    wheel.add(5, 2);
    wheel.add(70, 3);
    EXPECT_EQ(wheel.next(0), 5U);
    EXPECT_EQ(wheel.next(6), 70U);
    EXPECT_THAT(take_sorted(wheel, 69), ::testing::IsEmpty());
    EXPECT_THAT(take_sorted(wheel, 70), ::testing::ElementsAre(1, 3));
    EXPECT_THAT(take_sorted(wheel, 70), ::testing::IsEmpty());
    EXPECT_THAT(take_sorted(wheel, 5), ::testing::ElementsAre(2));
    EXPECT_EQ(wheel.next(0), UINT32_MAX);
}

TEST(TimerWheel, GivesATimerThatIsAWholeTurnAwayEarly) {
    TimerWheel wheel(10);
    std::uint32_t turn = 1;
    while (!wheel.same_bucket(0, turn)) {
        turn *= 2;
    }
    wheel.add(turn + 3, 9);
    EXPECT_EQ(wheel.next(0), 3U);
    EXPECT_EQ(wheel.next(4), turn + 3);
    EXPECT_THAT(take_sorted(wheel, 3), ::testing::ElementsAre(9));
}

TEST(TimerWheel, AgreesWithASortedMapThroughManyTurnsAndMoreTimersThanItWasMadeFor) {
    TimerWheel wheel(4);
    Random random(1, Purpose::choice, 0);
    std::map<std::uint32_t, std::vector<std::uint32_t>> due;
    std::uint32_t numbers = 0;
    for (std::uint32_t now = 0; now < 300'000;) {
        const auto tick = static_cast<std::uint32_t>(now + 1 + random.below(200));
        for (std::size_t count = 1 + random.below(40); count > 0; --count) {
            wheel.add(tick, numbers);
            due[tick].push_back(numbers++);
        }
        if (due.size() > 5) {
            now = wheel.next(now + 1);
            ASSERT_EQ(now, due.begin()->first);
            ASSERT_EQ(take_sorted(wheel, now), due.begin()->second);
            due.erase(due.begin());
        }
    }
}

TEST(SortDistinct, AgreesWithASetForShortAndLongLists) {
    Random random(2, Purpose::choice, 0);
    Array<std::uint32_t> spare;
    for (const std::size_t length : {0U, 1U, 7U, 300U, 20'000U}) {
        for (const std::uint32_t range : {50U, 1'000'000U, UINT32_MAX}) {
            Array<std::uint32_t> numbers(length);
            std::ranges::generate(numbers, [&] { return static_cast<std::uint32_t>(random.below(range)); });
            const std::set<std::uint32_t> expected(numbers.begin(), numbers.end());
            sort_distinct(numbers, spare);
            ASSERT_TRUE(std::ranges::equal(numbers, expected)) << length << " below " << range;
        }
    }
}

} // namespace
} // namespace populace::testing
