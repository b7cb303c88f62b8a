// The recipes of docs/cookbook.md, as they stand there.
#include "support.hpp"

#include <cmath>
#include <gtest/gtest.h>
#include <set>

namespace populace::testing {
namespace {

/// The last example under a heading.
tools::Setup recipe(const std::string& heading, std::vector<std::string> settings = {}) {
    const std::string page = source_file("docs/cookbook.md");
    const std::size_t start = page.find("## " + heading);
    tools::Setup setup = examples_in(page.substr(start, page.find("\n## ", start) - start)).back();
    setup.settings = std::move(settings);
    return setup;
}

double clock_hours(double time) { return std::fmod(time, day) / hour; }

TEST(Cookbook, EachRecipeFitsAScreenAndLoadsWithoutWarnings) {
    const std::vector<tools::Setup> all = examples_in(source_file("docs/cookbook.md"));
    EXPECT_EQ(all.size(), 9U);
    for (const tools::Setup& setup : all) {
        EXPECT_LE(std::ranges::count(setup.files.front().bytes, '\n'), 40);
        EXPECT_EQ(Town(setup).warnings(), std::vector<std::string>{});
    }
}

TEST(Cookbook, ARumourReachesTheReeveOnAnySeedAndJackDoesPenance) {
    for (int seed = 1; seed <= 10; ++seed) {
        Town town(recipe("A rumour", {"seed=" + std::to_string(seed)}));
        town.run_to((3 * day) + at(10));
        EXPECT_EQ(town.doing("jack"), "sweep") << seed;
        EXPECT_EQ(town.value("reeve", "disgraced"), 0) << seed;
    }
}

TEST(Cookbook, NobodyPassesOnARumourInTheCulpritsCompany) {
    const auto told_with = [](const std::string& opinion) {
        Town town(R"(
            clock.start = "08:00"
            places.stall.position = [0, 0]
            stimuli.theft = { range = 8, remembered = "7d", noticed_by = "witness" }
            activities.pilfer = { lasts = "1min", emits = "theft" }
            activities.loaf = { at = "stall", lasts = "10h" }
            activities.gossip = { at = "stall", stages = [{ pick = "partner", most = 3 }, { do = "talk", lasts = "30min", tells.news = 2 }] }
            roles.local.activities = ["loaf"]
            people.jack = { start = "stall", schedule = { "day 1 08:10" = "pilfer", "day 1 09:00" = "gossip" } }
            people.witness = { start = "stall", schedule."day 1 09:00" = "gossip" }
            people.friend = { start = "stall", schedule."day 1 09:05" = "gossip" }
        )",
                  {"stimuli.theft.opinion=" + opinion});
        town.run_to(at(10));
        EXPECT_EQ(town.all(POPULACE_SCENE_JOINED).size(), 3U);
        return town.all(POPULACE_LEARNED).size() - 1;
    };
    EXPECT_EQ(told_with("30"), 1U);
    EXPECT_EQ(told_with("-30"), 0U);
}

TEST(Cookbook, TheBakerComesDownstairsAndOpensAtDawnAllYear) {
    Town town(recipe("A baker", {"rules.falls_ill.chance=0", "clock.tick=1min"}));
    std::set<int> opening_hours;
    town.sample(10 * minute, 112 * day, [&] {
        const std::string_view phase = town.environment().phase;
        const bool in_hours = phase != "night" && clock_hours(town.time()) < 14;
        ASSERT_EQ(town.is_open("bakery"), in_hours) << town.time();
        ASSERT_TRUE(!in_hours || apart(town.position(town.find_person("baker")), {14, 0, 0}) == 0);
        ASSERT_TRUE(town.person(town.find_person("baker")).sheltered);
        ASSERT_EQ(town.doing("apprentice"), "stay_in");
        ASSERT_TRUE(!town.is_at("baker", "upstairs") || town.position(town.find_person("baker")).z == 3);
    });
    for (const Happening& event : town.all(POPULACE_POST_TAKEN)) {
        opening_hours.insert(static_cast<int>(clock_hours(event.time)));
    }
    EXPECT_GE(opening_hours.size(), 4U);
    EXPECT_EQ(town.account("bread").sold, 400);
}

TEST(Cookbook, TheApprenticeCoversForHerAndWithoutEitherTheShopStaysShut) {
    Town town(recipe("A baker", {"rules.falls_ill.chance=0"}));
    town.watch_everyone();
    town.run_to(at(9));
    town.set("baker", "ill", 1);
    town.run_to(at(9.02));
    EXPECT_EQ(town.doing("baker"), "stay_in");
    EXPECT_FALSE(town.is_open("bakery"));
    town.run_to(at(9.25));
    EXPECT_TRUE(town.is_at("apprentice", "bakery") && town.is_open("bakery"));
    town.run_to(day + at(6));
    EXPECT_TRUE(town.is_at("apprentice", "bakery") && town.is_at("baker", "upstairs"));

    town.run_to(day + at(20));
    town.set("apprentice", "ill", 1);
    const std::int64_t sold = town.account("bread").sold;
    town.sample(10 * minute, (2 * day) + at(10), [&] { ASSERT_FALSE(town.is_open("bakery")); });
    EXPECT_EQ(town.account("bread").sold, sold);
    EXPECT_EQ(town.ruled_out("neighbours#1", "buy_bread"), "bakery is shut, as nobody is at its post");

    town.set("apprentice", "ill", 0);
    town.run_for(30 * minute);
    EXPECT_TRUE(town.is_open("bakery"));
    town.set("baker", "ill", 0);
    town.sample(minute, town.time() + (30 * minute), [&] { ASSERT_TRUE(town.is_open("bakery")); });
    EXPECT_EQ(town.doing("baker"), "bake");
    EXPECT_EQ(town.doing("apprentice"), "stay_in");
}

TEST(Cookbook, TheGateIsNeverShortOfGuardsAndTheShiftsGoRound) {
    Town town(recipe("A gate"));
    town.sample(7 * minute, 70 * day, [&] { ASSERT_EQ(town.leaks(), ""); });
    int present = 0;
    std::map<std::uint64_t, double> since;
    std::map<std::uint64_t, std::set<long>> shifts;
    for (const Happening& event : town.log) {
        if (event.kind == POPULACE_POST_TAKEN) {
            ++present;
            since[event.person] = event.time;
            shifts[event.person].insert(std::lround(clock_hours(event.time)));
        } else if (event.kind == POPULACE_POST_LEFT) {
            ASSERT_GE(--present, 2) << event.time;
            ASSERT_NEAR(event.time - since[event.person], 8 * hour, 16 * minute);
        }
    }
    EXPECT_EQ(shifts.size(), 7U);
    for (const auto& [guard, hours] : shifts) {
        EXPECT_EQ(hours, (std::set<long>{6, 14, 22}));
    }
    std::set<float> sides;
    for (const populace_person id : town.people()) {
        if (town.doing(town.person(id).key) == "stand_guard") {
            sides.insert(town.position(id).y);
        }
    }
    EXPECT_EQ(sides, (std::set<float>{-2, 2}));
}

TEST(Cookbook, TheMarketTradesOnSundaysOnlyAndTheFarmerGetsTheMoney) {
    Town town(recipe("A Sunday market"));
    town.run_to(28 * day);
    const std::vector<Happening> trades = town.all(POPULACE_TRADED);
    EXPECT_EQ(trades.size(), 4U * 8);
    for (const Happening& trade : trades) {
        EXPECT_EQ(static_cast<int>(trade.time / day) % 7, 6);
        EXPECT_TRUE(clock_hours(trade.time) >= 8 && clock_hours(trade.time) < 14);
    }
    EXPECT_EQ(town.has("farmer", "coin"), 4 * 8 * 6 * 2);
    EXPECT_EQ(town.leaks(), "");
}

TEST(Cookbook, TheFamilySitsDownWithinTenMinutesOfEachOther) {
    for (const char* seed : {"seed=1", "seed=2", "seed=3"}) {
        Town town(recipe("A family dinner", {seed}));
        town.run_to(100 * day);
        std::map<int, std::vector<double>> sittings;
        for (const Happening& event : town.all(POPULACE_STAGE_STARTED, "dinner")) {
            if (event.name == "dinner") {
                sittings[static_cast<int>(event.time / day)].push_back(event.time);
            }
        }
        EXPECT_EQ(sittings.size(), 100U);
        for (const auto& [date, times] : sittings) {
            ASSERT_EQ(times.size(), 4U) << "day " << date + 1;
            ASSERT_LE(times.back() - times.front(), 10 * minute) << "day " << date + 1;
        }
    }
}

TEST(Cookbook, TheQuestGiverIsAtTheInnAtSixEveryDayUnderEitherChooser) {
    for (const char* chooser : {"roles.local.chooser=voters", "roles.local.chooser=lowest_need"}) {
        Town town(recipe("A quest-giver", {chooser}));
        int full = 0;
        for (int days = 0; days < 224; ++days) {
            town.run_to((days * day) + at(18));
            ASSERT_EQ(apart(town.position(town.find_person("ranger")), {93, 1, 0}), 0) << "day " << days + 1;
            full += town.taken("inn") == 2 ? 1 : 0;
            town.run_to((days * day) + at(19.99));
            ASSERT_EQ(town.doing("ranger"), "tell_tales");
        }
        EXPECT_GT(full, 0);
        EXPECT_GT(town.tally("shelter").started, 10U);
    }
}

TEST(Cookbook, TheModShortensSleepAndAddsPrayerToTheBaseRole) {
    tools::Setup setup = recipe("A mod");
    Town modded(setup);
    setup.packs.clear();
    Town unmodded(setup);
    for (Town* town : {&modded, &unmodded}) {
        town->run_to((10 * day) + at(12));
    }
    EXPECT_EQ(unmodded.tally("sleep").seconds, 5 * 10 * 8 * hour);
    EXPECT_EQ(modded.tally("sleep").seconds, 5 * 10 * 6 * hour);
    EXPECT_GE(modded.tally("pray").done, 5U * 10);
}

TEST(Cookbook, TheFullMoonPartsTwoFriendsAndOffersOneQuest) {
    Town town(recipe("A quest from"));
    town.run_to(20 * day);
    const std::vector<Happening> stories = town.all(POPULACE_STORY);
    ASSERT_EQ(stories.size(), 1U);
    EXPECT_EQ(stories[0].name, "offer_reconciliation_quest");
    EXPECT_NEAR(stories[0].time, at(6 + (0.8 / 0.04)), 5 * minute);
    EXPECT_EQ(stories[0].person + stories[0].partner, 3U);
    EXPECT_LT(town.all(POPULACE_SCENE_JOINED).back().time, stories[0].time + 1);
    EXPECT_FALSE(town.all(POPULACE_CUE).empty());
}

} // namespace
} // namespace populace::testing
