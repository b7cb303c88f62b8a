// Whether whole populations live plausible days.
#include "common/worlds.hpp"
#include "support.hpp"

#include <cmath>
#include <gtest/gtest.h>
#include <iostream>
#include <nlohmann/json.hpp>
#include <set>
#include <sstream>

namespace populace::testing {
namespace {

bool is_among(std::string_view name, std::initializer_list<std::string_view> names) {
    return std::ranges::count(names, name) > 0;
}

/// Returns true if the people of that entry of the city work at the weekend, and have that weekday off instead.
bool has_day_off(std::string_view entry, std::string_view weekday) {
    return (is_among(entry, {"waiters", "bar_staff"}) && is_among(weekday, {"monday", "tuesday"})) ||
           (entry == "weekend_openers" && is_among(weekday, {"tuesday", "wednesday"})) ||
           (entry == "relief_bar_staff" && is_among(weekday, {"thursday", "friday"})) ||
           (entry == "sunday_staff" && weekday == "friday");
}

/// Runs the city's people for a day from the present, and checks that it was an ordinary weekday.
void expect_a_working_day(const tools::Simulation& town) {
    tools::require(populace_listen(town.world(), POPULACE_STAGE_STARTED, tools::everyone, false));
    const std::vector<populace_tally> before = town.tallies();
    const std::string weekday = town.environment().weekday;
    tools::require(populace_skip(town.world(), day));

    std::set<std::uint64_t> worked;
    std::set<std::uint64_t> ate;
    std::set<std::uint64_t> slept;
    for (const populace_event& event : town.events()) {
        const std::string_view activity = town.name(POPULACE_ACTIVITIES, event.activity);
        if (is_among(activity, {"morning_work", "lessons", "lectures", "early_shift", "day_shift", "evening_shift",
                                "night_shift", "teach"})) {
            ASSERT_EQ(event.place.value, town.person(event.person).work.value);
            worked.insert(event.person.value);
        } else if (is_among(activity, {"home_lunch", "canteen_lunch", "lunch_out", "dinner", "dine_out"})) {
            ate.insert(event.person.value);
        } else if (activity == "sleep") {
            slept.insert(event.person.value);
        }
    }
    double due = 0;
    for (const populace_person id : town.people()) {
        const populace_person_info person = town.person(id);
        ASSERT_NE(person.home.value, 0U);
        due += person.work.value != 0 && !has_day_off(person.entry, weekday) ? 1 : 0;
    }
    const double people = town.info().people;
    const std::vector<populace_tally> after = town.tallies();
    const auto total = [&](auto populace_tally::*field) {
        double sum = 0;
        for (std::size_t i = 0; i + 1 < after.size(); ++i) {
            sum += static_cast<double>(after[i].*field - before[i].*field);
        }
        return sum;
    };
    const auto expect_within = [](const char* what, double value, double least, double most) {
        std::cout << what << ' ' << value << "; ";
        EXPECT_TRUE(value >= least && value <= most) << what << " is " << value;
    };
    expect_within("at work", static_cast<double>(worked.size()) / due, 0.95, 1);
    expect_within("ate after breakfast", static_cast<double>(ate.size()) / people, 0.95, 1);
    expect_within("slept", static_cast<double>(slept.size()) / people, 0.95, 1);
    expect_within("travel", total(&populace_tally::walking_seconds) / people / day, 0.04, 0.12);
    expect_within("idle", (after.back().seconds - before.back().seconds) / people / day, 0, 0.05);
    expect_within("failed", total(&populace_tally::failed) / total(&populace_tally::started), 0, 0.01);
    expect_within("activities", total(&populace_tally::started) / people, 15, 40);
    expect_within("trips", total(&populace_tally::trips) / people, 4, 15);
    std::cout << '\n';
}

TEST(City, WorksOnWeekdaysAndRestsAtTheWeekend) {
    const tools::Simulation town(tools::Setup{tools::built_in_world("city")});
    for (int weekday = 0; weekday < 5; ++weekday) {
        expect_a_working_day(town);
    }
    tools::require(populace_skip(town.world(), 2 * day));
    std::set<std::string> done;
    for (const populace_event& event : town.events()) {
        done.insert(town.name(POPULACE_ACTIVITIES, event.activity));
    }
    EXPECT_GE(done.size(), 16U);
    EXPECT_FALSE(done.contains("morning_work") || done.contains("lessons"));
}

TEST(City, SpendsItsWeekAsTheTimeUseSurveySays) {
    const std::string table = reference_file("timeuse/atus_a3_2024.csv");
    if (table.empty()) {
        GTEST_SKIP() << "POPULACE_REFERENCE_DATA has no time-use table";
    }
    const Workshop::Result result = Workshop().run("run city --for 7d --json --against '" + table + "'");
    ASSERT_EQ(result.err, "");
    const nlohmann::json against = nlohmann::json::parse(result.out)["against"];
    EXPECT_EQ(against["differences"].size(), 24U);
    EXPECT_LE(against["mean"].get<double>(), 7.2);
    EXPECT_LE(against["worst"].get<double>(), 11.7);
    EXPECT_EQ(against["categories"].size(), 12U);
    for (const auto& [name, minutes] : against["categories"].items()) {
        const double theirs = minutes["survey_minutes"].get<double>();
        EXPECT_NEAR(minutes["minutes"].get<double>(), theirs, std::max(theirs / 4, 10.0)) << name;
    }
}

TEST(City, LogsACategoryWithEachActivity) {
    const Workshop shop;
    ASSERT_EQ(shop.run("run city --people 500 --log log --log-only activity_started,trip_started").status, 0);
    std::map<std::string, std::string> categories;
    std::istringstream log(shop.read("log"));
    for (std::string line; std::getline(log, line);) {
        const nlohmann::json event = nlohmann::json::parse(line);
        categories[event.at("activity")] = event.at("category");
    }
    EXPECT_GE(categories.size(), 30U);
    EXPECT_EQ(categories["sleep"], "personal_care");
    EXPECT_EQ(categories["groceries"], "purchasing");
}

TEST(City, RainEmptiesTheStreets) {
    const auto out_of_doors = [](const char* weather) {
        tools::Setup setup{tools::built_in_world("city")};
        setup.people = 2000;
        Town town(setup);
        tools::require(populace_set_weather(town.world(), weather));
        double seen = 0;
        town.run_to(at(10));
        town.sample(20 * minute, at(16), [&] {
            for (const populace_person id : town.people()) {
                seen += town.person(id).sheltered ? 0 : 1;
            }
        });
        return seen;
    };
    EXPECT_LT(out_of_doors("rain"), out_of_doors("sun") / 2);
}

TEST(City, GrowsWithItsPopulation) {
    tools::Setup setup{tools::built_in_world("city")};
    const double places = tools::Simulation(setup).info().places;
    setup.people = 40'000;
    EXPECT_NEAR(tools::Simulation(setup).info().places / places, 4, 0.1);
    setup.people = 1;
    EXPECT_NO_THROW(Town(setup).run_for(day));
}

void expect_a_living_town(const std::string& map, int people) {
    const std::string path = reference_file("osm/" + map);
    if (path.empty()) {
        GTEST_SKIP() << "POPULACE_REFERENCE_DATA has no " << map;
    }
    const Workshop shop;
    const Workshop::Result result = shop.run("import '" + path + "' -o town --people " + std::to_string(people));
    ASSERT_EQ(result.status, 0) << result.err;
    const tools::Simulation town(tools::Setup{tools::find_world(shop.path("town"))});
    EXPECT_EQ(town.warnings(), std::vector<std::string>{});
    std::vector<double> commutes;
    for (const populace_person id : town.people()) {
        if (const populace_person_info person = town.person(id); person.work.value != 0 && id.value % 3 == 0) {
            const double length =
                town.route(town.place(person.home).position, town.place(person.work).position).value().length;
            commutes.push_back(length / person.speed * town.environment().scale);
        }
    }
    std::ranges::sort(commutes);
    EXPECT_LT(commutes.at(commutes.size() / 2), 30 * minute);
    expect_a_working_day(town);
    expect_a_working_day(town);
}

TEST(RealMaps, Helsinki) { expect_a_living_town("helsinki.osm.pbf", 50'000); }
TEST(RealMaps, Neukoelln) { expect_a_living_town("neukoelln.osm", 3000); }
TEST(RealMaps, Beatty) { expect_a_living_town("beatty.osm", 1000); }
TEST(RealMaps, BeattyOvercrowded) { expect_a_living_town("beatty.osm", 5000); }

using Days = std::map<std::string, double>;

TEST(Village, PeopleSleepWorkAndEatAndNoTwoDaysAreTheSame) {
    Town town(tools::Setup{tools::built_in_world("village")});
    constexpr int days = 28;
    std::map<std::string, Days> lives;
    std::map<std::string, std::vector<std::string>> diaries;
    const double start = town.time();
    town.sample(10 * minute, start + (days * day) - 1, [&] {
        for (const populace_person id : town.people()) {
            const populace_person_info person = town.person(id);
            const std::string activity = town.name(POPULACE_ACTIVITIES, person.activity);
            lives[person.key][activity] += person.walking ? 0 : 1.0 / 6 / days;
            diaries[person.key].resize(days + 1);
            diaries[person.key].at(static_cast<std::size_t>((town.time() - start) / day)) += activity;
        }
    });
    for (auto& [key, life] : lives) {
        // Those whom the dark finds tired every evening sleep for over nine hours.
        EXPECT_NEAR(life["sleep"] + life["turn_in"], 7.75, 1.75) << key;
        EXPECT_NEAR(life["eat"] + life["mess"] + life["fry_fish"] + life["dinner"], 2.5, 1.5) << key;
        EXPECT_LT(life[""], 0.3) << key;
        EXPECT_EQ(std::set(diaries[key].begin(), diaries[key].end()).size(), days + 1U) << key;
    }
    EXPECT_GT(lives["alda"]["blacksmith"], 3.5);
    EXPECT_GT(lives["brand"]["patrol"], 4);
    EXPECT_GT(lives["ulric"]["talk_to_self"], 0.3);
    EXPECT_GT(lives["ulric"]["talk_to_self"], 4 * lives["rosamund"]["talk_to_self"]);
}

TEST(Village, TheRacesLiveDifferentDays) {
    Town town(tools::Setup{tools::built_in_world("village")});
    std::map<std::string, Days> seen;
    town.sample(10 * minute, 112 * day, [&] {
        const populace_environment now = town.environment();
        for (const char* key : {"corin", "sigrun", "issik", "mogra"}) {
            const populace_person_info person = town.person(town.find_person(key));
            // Those who are out for a while, not those on their way in.
            seen[key][now.weather] += !person.sheltered && !person.walking ? 1 : 0;
            seen[key][std::string("asleep by ") + now.phase] += town.doing(key) == "sleep" ? 1 : 0;
        }
    });
    EXPECT_GT(seen["corin"]["sun"], 1000);
    EXPECT_LT(seen["corin"]["rain"] + seen["corin"]["snow"], 10);
    EXPECT_GT(seen["sigrun"]["snow"], 100);
    EXPECT_GT(seen["issik"]["rain"], 30);
    EXPECT_GT(seen["mogra"]["asleep by day"], 5 * seen["mogra"]["asleep by night"]);
    EXPECT_GT(seen["corin"]["asleep by night"], 5 * seen["corin"]["asleep by day"]);
}

TEST(SampleWorlds, TheWatchKeepsItsCountsAndSlotsFor200Days) {
    const std::string path = reference_file("../worlds/watch.toml");
    if (path.empty()) {
        GTEST_SKIP() << "there is no worlds/watch.toml beside POPULACE_REFERENCE_DATA";
    }
    const std::map<std::string, std::pair<int, int>> counts{{"sleep", {1, 1}}, {"patrol", {3, 5}}, {"drink", {0, 3}},
                                                            {"chat", {1, 2}},  {"wander", {1, 3}}, {"dinner", {1, 1}}};
    const std::map<std::string, int> slots{{"gilded_eel", 6}, {"barracks", 12}, {"market", 12}, {"north_wall", 12}};
    for (const std::uint64_t seed : {1U, 2U, 3U}) {
        Town town(tools::Setup{tools::find_world(path), {}, seed});
        town.run_for(201 * day);
        using Key = std::tuple<std::string, std::uint64_t, int>;
        std::map<Key, int> started;
        std::map<Key, int> done;
        std::map<std::pair<std::string, std::uint64_t>, Key> running;
        std::map<std::string, int> taken;
        for (const Happening& event : town.log) {
            if (event.kind == POPULACE_ACTIVITY_STARTED) {
                const Key key{event.activity, event.person, static_cast<int>((event.time - at(4)) / day)};
                running[{event.activity, event.person}] = key;
                ASSERT_LE(++started[key], counts.at(event.activity).second);
            } else if (event.kind == POPULACE_ACTIVITY_ENDED && event.outcome == POPULACE_DONE) {
                ++done[running[{event.activity, event.person}]];
            } else if (event.kind == POPULACE_SLOT_TAKEN || event.kind == POPULACE_SLOT_FREED) {
                ASSERT_LE(taken[event.place] += event.kind == POPULACE_SLOT_TAKEN ? 1 : -1, slots.at(event.place));
            }
        }
        for (const auto& [activity, limits] : counts) {
            int met = 0;
            for (int i = 0; i < 12 * 200; ++i) {
                met += done[{activity, (i % 12) + 1, i / 12}] >= limits.first ? 1 : 0;
            }
            std::cout << activity << ' ' << met << " of 2400; ";
            EXPECT_GE(met, 0.99 * 2400) << activity << ", seed " << seed;
        }
    }
}

TEST(SampleWorlds, TheDoorwayLoadsAndEveryoneGetsThrough) {
    const std::string path = reference_file("../worlds/doorway.toml");
    if (path.empty()) {
        GTEST_SKIP() << "there is no worlds/doorway.toml beside POPULACE_REFERENCE_DATA";
    }
    Town town(tools::Setup{tools::find_world(path)});
    town.sample(0.1, town.time() + 30, [&] {
        for (const populace_person id : town.people()) {
            const populace_point point = town.position(id);
            ASSERT_TRUE(point.x < 12 || point.x > 13 || (point.y > 5 && point.y < 6));
        }
    });
    EXPECT_EQ(town.all(POPULACE_TRIP_ENDED).size(), 40U);
}

} // namespace
} // namespace populace::testing
