#include "common/worlds.hpp"
#include "support.hpp"

#include <gtest/gtest.h>
#include <iostream>
#include <utility>

namespace populace::testing {
namespace {

using tools::require;

/// The village, looked at every few hours.
struct Census {
    const tools::Simulation& town;
    std::size_t coin;
    std::size_t satedness;

    /// By holder and item, from the events alone.
    std::map<std::pair<std::uint64_t, std::uint64_t>, std::vector<std::int32_t>> books{};
    std::map<std::uint64_t, double> last_start{};
    std::map<std::uint64_t, double> last_meal{};
    std::map<std::string, int> stories{};
    double longest_activity = 0;
    double longest_fast = 0;
    double richest_person = 0;
    double richest_place = 0;
    double famished = 0;
    double looks = 0;

    void each_holder(const auto& visit) const {
        for (const populace_person id : town.people()) {
            visit(populace_holder{id, {}});
        }
        for (const populace_place id : town.places()) {
            visit(populace_holder{{}, id});
        }
    }

    void book(populace_holder holder, std::size_t item, double count) {
        if (holder.person.value != 0 || holder.place.value != 0) {
            books[{holder.person.value, holder.place.value}][item] += static_cast<std::int32_t>(count);
        }
    }

    void read(const populace_event& event, const std::vector<const char*>& items) {
        if (event.kind == POPULACE_ACTIVITY_STARTED) {
            const double before = std::exchange(last_start[event.person.value], event.time);
            longest_activity = std::max(longest_activity, before > 0 ? event.time - before : 0);
        } else if (event.kind == POPULACE_STORY) {
            ++stories[event.name];
        } else {
            const std::string_view name = event.name;
            const auto item = static_cast<std::size_t>(std::ranges::find(items, name) - items.begin());
            book(event.from, item, -event.amount);
            book(event.to, item, event.amount);
            book(event.to, coin, -event.paid);
            book(event.from, coin, event.paid);
            if (event.kind == POPULACE_USED && (name == "bread" || name == "fish")) {
                longest_fast =
                    std::max(longest_fast, event.time - std::exchange(last_meal[event.person.value], event.time));
            }
        }
    }

    void look() {
        const auto money = static_cast<double>(accounts_of(town)[coin].start);
        each_holder([&](populace_holder holder) {
            double& richest = holder.person.value != 0 ? richest_person : richest_place;
            richest = std::max(richest, town.items(holder)[coin] / money);
        });
        for (const populace_person id : town.people()) {
            famished += town.needs(id)[satedness].level < -0.99 && town.stack(id).size() == 1 &&
                                std::string_view(town.stack(id).back().stage_name) != "sleep"
                            ? 1
                            : 0;
            ++looks;
            longest_activity = std::max(longest_activity, town.time() - last_start[id.value]);
            longest_fast = std::max(longest_fast, town.time() - last_meal[id.value]);
        }
    }
};

class VillageEconomy : public ::testing::TestWithParam<std::uint64_t> {};

TEST_P(VillageEconomy, BalancesAndFeedsEveryoneForFiveYears) {
    const tools::Simulation town(tools::Setup{tools::built_in_world("village"), {}, GetParam()});
    const std::vector<const char*> items = town.names(POPULACE_ITEMS);
    Census census{town, position_among(items, "coin"), position_among(town.names(POPULACE_NEEDS), "satedness")};
    census.each_holder([&](populace_holder holder) {
        census.books[{holder.person.value, holder.place.value}] = town.items(holder);
    });
    for (const populace_event_kind kind : {POPULACE_ACTIVITY_STARTED, POPULACE_STORY, POPULACE_MADE, POPULACE_USED,
                                           POPULACE_LOST, POPULACE_TRADED, POPULACE_TRANSFERRED}) {
        require(populace_listen(town.world(), kind, tools::everyone, false));
    }
    while (town.environment().year <= 5) {
        require(populace_skip(town.world(), 7 * hour));
        for (const populace_event& event : town.events()) {
            census.read(event, items);
        }
        census.look();
        ASSERT_EQ(leaks_in(town), "");
    }

    // What is set aside has left its holder, but is logged only once it is used.
    std::vector<std::int64_t> unlogged(items.size());
    census.each_holder([&](populace_holder holder) {
        for (std::size_t item = 0; item < items.size(); ++item) {
            const std::int32_t gap =
                census.books[{holder.person.value, holder.place.value}][item] - town.items(holder)[item];
            EXPECT_GE(gap, 0);
            unlogged[item] += gap;
        }
    });
    for (std::size_t item = 0; item < items.size(); ++item) {
        const populace_account account = accounts_of(town)[item];
        EXPECT_EQ(unlogged[item], account.set_aside) << items[item];
        EXPECT_TRUE(account.money ? account.made + account.used + account.lost == 0 : account.sold > 100)
            << items[item];
    }
    const int raids = census.stories["farm_plundered"] + census.stories["raid_repelled"];
    std::cout << "longest activity " << census.longest_activity / hour << " h; longest fast "
              << census.longest_fast / hour << " h; famished " << census.famished / census.looks << "; richest person "
              << census.richest_person << "; richest place " << census.richest_place << "; raids " << raids
              << ", of which repelled " << census.stories["raid_repelled"] << '\n';
    EXPECT_LT(census.longest_activity, 12 * hour);
    EXPECT_LT(census.longest_fast, 30 * hour);
    EXPECT_LT(census.famished / census.looks, 0.01);
    EXPECT_LT(census.richest_person, 0.25);
    EXPECT_LT(census.richest_place, 0.4);
    EXPECT_TRUE(raids >= 10 && raids <= 40);
}

INSTANTIATE_TEST_SUITE_P(Seeds, VillageEconomy, ::testing::Range<std::uint64_t>(1, 11));

} // namespace
} // namespace populace::testing
