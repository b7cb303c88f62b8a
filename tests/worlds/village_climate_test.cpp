// What cold and darkness do to the village's people, and that their errands succeed.

#include "common/worlds.hpp"
#include "support.hpp"

#include <fmt/core.h>
#include <gtest/gtest.h>
#include <iostream>

namespace populace::testing {
namespace {

tools::Setup dry_village(std::vector<std::string> settings) {
    settings.insert(settings.end(), {"weather.rain.chance=0", "weather.snow.chance=0"});
    return {tools::built_in_world("village"), std::move(settings)};
}

/// Returns the hours a day for which a person of each race stays in the open, at one temperature. The watch, whose
/// duty it is to stay out, counts as a race.
std::map<std::string, double> hours_in_the_open(int degrees) {
    constexpr int days = 7;
    Town town(dry_village({fmt::format("seasons.spring.temperature=[{}, {}]", degrees - 1, degrees + 1)}));
    std::map<std::string, double> hours;
    std::map<std::string, double> looks;
    town.sample(10 * minute, town.time() + (days * day), [&] {
        for (const populace_person id : town.people()) {
            const populace_person_info person = town.person(id);
            const std::string family = person.family != nullptr ? person.family : "";
            std::string race = family == "frostvik" || family == "sseth" ? family : "others";
            if (person.role == town.index(POPULACE_ROLES, "guard")) {
                race = "watch";
            }
            hours[race] += !person.sheltered && !person.walking ? 24 : 0;
            ++looks[race];
        }
    });
    for (auto& [race, sum] : hours) {
        sum /= looks[race];
        std::cout << degrees << " degrees, " << race << ": " << sum << " h\n";
    }
    return hours;
}

TEST(VillageClimate, BitterColdSendsAllButTheNordsAndTheWatchIndoorsAndFrostIsEnoughForLizards) {
    const std::map<std::string, double> mild = hours_in_the_open(16);
    const std::map<std::string, double> frost = hours_in_the_open(-3);
    const std::map<std::string, double> bitter = hours_in_the_open(-8);
    EXPECT_GT(mild.at("others"), 2);
    EXPECT_LT(frost.at("others"), mild.at("others"));
    EXPECT_GT(frost.at("others"), 1);
    EXPECT_LT(bitter.at("others"), 0.1);
    EXPECT_GT(mild.at("sseth"), 2);
    EXPECT_LT(frost.at("sseth"), 0.1);
    EXPECT_GT(bitter.at("frostvik"), 2);
    EXPECT_GT(bitter.at("watch"), 4);
}

/// Returns the share of those who keep ordinary hours that is asleep just before 21:00, over two weeks.
double asleep_before_bedtime(std::vector<std::string> settings) {
    Town town(dry_village(std::move(settings)));
    double asleep = 0;
    double people = 0;
    for (int night = 0; night < 14; ++night) {
        town.run_to((night * day) + at(20.9));
        for (const populace_person id : town.people()) {
            const populace_person_info person = town.person(id);
            const std::string_view role = town.name(POPULACE_ROLES, person.role);
            if (role != "guard" && role != "innkeeper" && role != "outlaw" &&
                std::string_view(person.family) != "gorrak") {
                asleep += town.doing(person.key) == "sleep" ? 1 : 0;
                ++people;
            }
        }
    }
    std::cout << "asleep: " << asleep / people << '\n';
    return asleep / people;
}

TEST(VillageClimate, DarknessBringsOnSleep) {
    const auto with_daylight = [](const char* hours) {
        return std::vector{fmt::format("seasons.winter.daylight={}", hours),
                           fmt::format("seasons.spring.daylight={}", hours)};
    };
    EXPECT_EQ(asleep_before_bedtime(with_daylight("20h")), 0);
    std::vector<std::string> dark = with_daylight("9h");
    const double tired = asleep_before_bedtime(dark);
    EXPECT_GT(tired, 0.15);
    dark.emplace_back("influences.darkness.when=false");
    EXPECT_LT(asleep_before_bedtime(dark), tired / 2);
}

TEST(VillageErrands, NobodyFailsToFetchToolsInAYear) {
    for (std::uint64_t seed = 1; seed <= 4; ++seed) {
        const tools::Simulation town(tools::Setup{tools::built_in_world("village"), {}, seed});
        tools::require(populace_skip(town.world(), 112 * day));
        const populace_tally errands =
            town.tallies().at(position_among(town.names(POPULACE_ACTIVITIES), "fetch_tools"));
        EXPECT_GT(errands.done, 150U) << "seed " << seed;
        EXPECT_EQ(errands.failed, 0U) << "seed " << seed;
    }
}

} // namespace
} // namespace populace::testing
