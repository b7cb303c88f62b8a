// The stories of the built-in harbour. See docs/harbour.md.

#include "common/worlds.hpp"
#include "common/wrapper.hpp"
#include "support.hpp"

#include <gmock/gmock.h>
#include <set>

namespace populace::testing {
namespace {

using ::testing::Each;
using ::testing::ElementsAre;
using ::testing::IsEmpty;
using ::testing::SizeIs;
using ::testing::UnorderedElementsAre;

tools::Setup gullhaven(std::vector<std::string> settings = {}) {
    return {tools::built_in_world("harbour"), std::move(settings)};
}

/// Returns the keys of those who are at the place, in that activity.
std::vector<std::string> those_at(const Town& town, const std::string& place, const std::string& activity) {
    std::vector<std::string> keys;
    for (const populace_person id : town.people()) {
        const std::string who = town.person(id).key;
        if (town.is_at(who, place) && town.doing(who) == activity) {
            keys.push_back(who);
        }
    }
    return keys;
}

TEST(Harbour, TheWholeTownDancesAtTheFestivalAndOnNoOtherDay) {
    Town town(gullhaven({R"(clock.start="summer 12 06:00")"}));
    town.run_to(*town->parse_date("summer 13 10:05"));
    EXPECT_THAT(those_at(town, "square", "festival"), SizeIs(31));
    town.run_to(*town->parse_date("summer 15"));
    for (const Happening& event : town.all(POPULACE_ACTIVITY_STARTED, "festival")) {
        EXPECT_EQ(static_cast<int>(event.time / day), 28 + 12);
    }
}

TEST(Harbour, AHouseholdKeepsABirthday) {
    Town town(gullhaven());
    town.run_to(day + at(20));
    EXPECT_THAT(those_at(town, "marrow_house", "party"), IsEmpty());
    town.run_to((2 * day) + at(20));
    EXPECT_THAT(those_at(town, "marrow_house", "party"), UnorderedElementsAre("tom", "lena", "pip"));
    EXPECT_EQ(town.person(town.find_person("tom")).age, 45);
}

TEST(Harbour, TheAffairIsSeenTalkedOfAndEnded) {
    Town town(gullhaven());
    town.run_to(28 * day);
    const std::vector<Happening> rows = town.all(POPULACE_ACTIVITY_ENDED, "confront");
    ASSERT_FALSE(rows.empty());
    EXPECT_THAT(rows.back().person, ::testing::AnyOf(town.find_person("odile").value, town.find_person("tom").value));
    EXPECT_EQ(town.value("", "exposed"), 1);
    std::vector<std::uint64_t> knowers;
    for (const Happening& event : town.all(POPULACE_LEARNED)) {
        if (event.name == "kiss") {
            knowers.push_back(event.person);
        }
    }
    EXPECT_EQ(knowers.at(0), town.find_person("elliot").value);
    EXPECT_GT(knowers.size(), 4U);
    EXPECT_LT(town.all(POPULACE_ACTIVITY_STARTED, "tryst").back().time, rows.back().time);
}

TEST(Harbour, TheBurglarRobsTheShutStoreAndIsCaughtInTheEnd) {
    Town town(gullhaven());
    town.run_to((3 * day) + at(1));
    const std::int32_t till = town.has("store", "coin");
    town.run_to((3 * day) + at(1.6));
    EXPECT_TRUE(town.is_at("sly", "store"));
    EXPECT_FALSE(town.is_open("store"));
    EXPECT_EQ(town.has("store", "coin"), till - 20);
    while (town.all(POPULACE_JAILED).empty() && town.time() < 56 * day) {
        town.run_for(3 * hour);
    }
    town.run_for(hour);
    EXPECT_TRUE(town.is_at("sly", "watch_house"));
    EXPECT_EQ(town.tally("patrol").failed, 0U);
}

TEST(Harbour, TrippersComeAndGoByTheFerryUntilWinter) {
    Town town(gullhaven({R"(clock.start="autumn 27 06:00")"}));
    const double first = std::floor(town.time() / day) * day;
    EXPECT_EQ(town.info().people, 31U);
    town.run_to(first + at(13));
    EXPECT_GT(town.info().people, 33U);
    town.run_to(first + (4 * day));
    EXPECT_EQ(town.info().people, 31U);
    const std::vector<Happening> departures = town.all(POPULACE_VISIT_ENDED);
    EXPECT_EQ(departures.size(), town.all(POPULACE_VISIT_BEGAN).size());
    std::set<double> sailings;
    for (const Happening& event : departures) {
        sailings.insert(event.time - first);
    }
    EXPECT_THAT(departures, Each(::testing::Field(&Happening::place, "ferry")));
    EXPECT_THAT(sailings, ElementsAre(at(17), day + at(17)));
}

TEST(Harbour, AnyoneWhoDiesHasAFuneral) {
    Town town(gullhaven());
    town.run_to((3 * day) + at(11.7));
    EXPECT_GE(those_at(town, "graveyard", "mourn").size(), 28U);
    town.run_to((4 * day) + at(13));
    town->kill(town.find_person("clint"), "fell");
    town.run_to(8 * day);
    const std::vector<Happening> burials = town.all(POPULACE_BURIED);
    ASSERT_THAT(burials, SizeIs(2));
    EXPECT_EQ(burials[0].person, town.find_person("george").value);
    EXPECT_THAT(burials, Each(::testing::Field(&Happening::place, "graveyard")));
    EXPECT_GE(town.tally("mourn").started, 2U * 26);
}

TEST(Harbour, AbbyWaitsOnTheJettyOnceThePlayerHasWonHerOver) {
    for (const int gifts : {0, 6}) {
        Town town(gullhaven());
        town->set_weather("sun");
        town.set("abby", "hearts", gifts);
        town.run_to((4 * day) + at(14));
        EXPECT_TRUE(town.is_at("abby", gifts > 0 ? "jetty" : "graveyard"));
    }
}

TEST(Harbour, NobodyWearsOutALine) {
    Town town(gullhaven());
    show_everyone(town);
    town.run_to(3 * day);
    std::map<std::pair<std::uint64_t, std::string>, int> counts;
    for (const Happening& event : town.all(POPULACE_SAID)) {
        EXPECT_LE(++counts[std::pair(event.person, event.name)], 3) << event.text;
    }
    EXPECT_GT(counts.size(), 3U);
}

} // namespace
} // namespace populace::testing
