#include "support.hpp"

#include <cmath>
#include <gmock/gmock.h>

namespace populace::testing {
namespace {

using ::testing::HasSubstr;

/// A world in which everyone has just made their first choice.
struct FirstChoice : Town {
    explicit FirstChoice(const std::string& text, std::vector<std::string> settings = {})
        : Town(text, std::move(settings)) {
        watch_everyone();
        run_for(30);
    }
};

constexpr const char* plain = R"(
    clock.start = "12:00"
    needs.food.start = -0.5
    activities = { a = {}, b = {} }
    places = { hut.position = [0, 0], inn = { position = [243, 0], slots = 4 } }
    roles.anyone = {}
    people.ann.home = "hut"
)";

TEST(Voters, TimePeaksAtTheBestHour) {
    const auto vote_for = [](const std::string& best) {
        return FirstChoice(plain, {"activities.a.best=" + best}).vote("ann", "a", "time");
    };
    EXPECT_EQ(vote_for("12:00"), 6);
    EXPECT_EQ(vote_for("13:00"), 0);
    EXPECT_EQ(vote_for("09:00"), 0);
    EXPECT_EQ(vote_for("20:00"), -6);
    EXPECT_EQ(vote_for("['07:00', '12:30']"), 3);
}

TEST(Voters, HabitGivesEachPersonTheirOwnLastingHour) {
    FirstChoice town(plain, {"activities.a.best=12:30", "roles.anyone.habit=30min", "people.ann.count=2"});
    EXPECT_NE(town.vote("ann#1", "a", "time"), town.vote("ann#2", "a", "time"));
    const double first_day = town.vote("ann#1", "a", "time");
    town.run_for(day);
    EXPECT_EQ(town.vote("ann#1", "a", "time"), first_day);
}

TEST(Voters, NeedsDistanceLocationAndExpressionsFollowTheirFormulas) {
    const FirstChoice town(
        plain, {"activities.a={at='inn',effects={food=1}}", "activities.b={at='home',vote='needs.food * 4'}"});
    EXPECT_NEAR(town.vote("ann", "a", "needs"), (1.5 * 1.5) - (0.5 * 0.5), 1e-6);
    EXPECT_NEAR(town.vote("ann", "a", "distance"), -1, 1e-3);
    EXPECT_EQ(town.vote("ann", "a", "location"), 0);
    EXPECT_EQ(town.vote("ann", "b", "location"), 0.25);
    EXPECT_EQ(town.vote("ann", "b", "vote"), -2);
}

TEST(Voters, FlowFallsAsAPublicPlaceFillsAndIsNeutralAtHome) {
    FirstChoice town(plain, {"activities.a.at=inn", "activities.b.at=home", "activities.b.vote=1000",
                             "activities.c={at='inn',lasts='9h'}", "roles.anyone.activities=['a','b']",
                             "roles.drinker={activities=['c']}", "people.ann.role=anyone",
                             "people.drinkers={role='drinker',count=2}"});
    EXPECT_EQ(town.vote("ann", "a", "flow"), 0.25);
    town.run_for(hour);
    EXPECT_EQ(town.vote("ann", "a", "flow"), -0.125);
    EXPECT_EQ(town.vote("ann", "b", "flow"), 0);
}

TEST(Voters, SequenceAvoidsARepeatAndFavoursAFollowUp) {
    FirstChoice town(plain, {"activities.a.vote=1000", "activities.b.follows=a"});
    town.run_for(hour);
    EXPECT_EQ(town.vote("ann", "a", "sequence"), -1);
    EXPECT_EQ(town.vote("ann", "b", "sequence"), 3);
}

TEST(Voters, APersonsWeightsOverrideTheRoles) {
    const FirstChoice town(
        plain, {"roles.anyone.weights={count=4,vote=3}", "people.ann.weights.count=-2", "activities.a.vote=1"});
    EXPECT_EQ(town.vote("ann", "a", "count"), -1);
    EXPECT_EQ(town.vote("ann", "a", "vote"), 3);
    EXPECT_EQ(town.option("ann", "a").total, 2);
}

TEST(Voters, AnAppointmentIsKept) {
    Town town(plain,
              {"activities.a={at='inn',lasts='50min',vote=-3}", "activities.b={at='home',lasts='70min',vary='40min'}",
               "people.ann.appointments=[{at='inn',hours='18:00-19:00'}]"});
    for (int days = 0; days < 30; ++days) {
        town.run_to((days * day) + at(18) + minute);
        EXPECT_EQ(apart(town.position(town.find_person("ann")), {243, 0, 0}), 0) << "day " << days + 1;
    }
    EXPECT_GT(town.tally("b").seconds, 15 * day);
}

TEST(Draw, SharesAreNormalisedAndAreTheOddsReallyUsed) {
    const FirstChoice town(R"(
        activities = { a.vote = 5, b.vote = 2, c.vote = 1.5, d.vote = -1.5, e.vote = -3.5 }
        roles.anyone = {}
        people.crowd.count = 7000
    )");
    for (const auto& [activity, share] : {std::pair{"a", 0.55}, {"b", 0.25}, {"c", 0.2}, {"d", -0.25}, {"e", -0.75}}) {
        const populace_option option = town.option("crowd#1", activity);
        EXPECT_NEAR(option.share, share, 1e-9);
        EXPECT_NEAR(option.chance, std::max(share, 0.0), 1e-9);
        EXPECT_NEAR(static_cast<double>(town.tally(activity).started) / 7000, option.chance, 0.02);
    }
}

TEST(Draw, WithNothingPositiveTakesTheLeastBadAndWithNothingAllowedIdles) {
    const FirstChoice gloomy(plain, {"activities.a.vote=-9", "activities.b.vote=-3"});
    EXPECT_EQ(gloomy.doing("ann"), "b");
    EXPECT_EQ(gloomy.explain(gloomy.find_person("ann"), 0).cause, POPULACE_LEAST_BAD);

    const FirstChoice past(plain, {"activities.b.hours=day 1 06:00-07:00"});
    EXPECT_THAT(past.ruled_out("ann", "b"), ::testing::EndsWith("outside its hours"));

    FirstChoice barred(plain, {"activities.a.when=false", "activities.b.hours=12:17-13:00"});
    EXPECT_EQ(barred.explain(barred.find_person("ann"), 0).cause, POPULACE_NOTHING_ALLOWED);
    EXPECT_THAT(barred.ruled_out("ann", "b"), HasSubstr("outside its hours until 12:17"));
    barred.run_for(hour);
    EXPECT_EQ(barred.all(POPULACE_ACTIVITY_STARTED).at(0).time, at(12) + (17 * minute));
}

TEST(DailyCounts, TheMaximumHoldsUntilTheDayTurns) {
    Town town(plain, {"activities.a={per_day=[0,2],vote=1000}", "clock.day_starts=15:00"});
    town.run_to(at(24 + 14.5));
    std::vector<double> starts;
    for (const Happening& event : town.all(POPULACE_ACTIVITY_STARTED, "a")) {
        starts.push_back(event.time / hour);
    }
    EXPECT_EQ(starts, (std::vector<double>{12, 13, 15, 16}));
}

TEST(DailyCounts, AMinimumGrowsUrgentAndIsMetThoughUnwanted) {
    FirstChoice town(plain, {"activities.a={per_day=[2,2],hours='mon-fri 09:00-20:00',vote=-500}"});
    const double early = town.vote("ann", "a", "count");
    town.run_for(5 * hour);
    EXPECT_GT(town.vote("ann", "a", "count"), early);
    town.run_to(7 * day);
    EXPECT_EQ(town.tally("a").done, 10U);
}

TEST(DailyCounts, AFailedRunDoesNotMeetAMinimum) {
    FirstChoice town(plain, {"activities.a={per_day=[1,9],vote=1000,stages=[{pick='partner',wait='10min'}]}"});
    town.run_for(75 * minute);
    EXPECT_EQ(town.tally("a").failed, 1U);
    EXPECT_GT(town.vote("ann", "a", "count"), 1);
}

constexpr const char* smith = R"(
    clock.start = "09:00"
    periods = { work = "09:00-17:00", sleep = "23:00-06:00" }
    weather = { rain.chance = 0, snow.chance = 0 }
    needs = { food.start = 0.4, mood.start = 0.9 }
    influences.rain = { when = "world.weather == 'rain' and not self.sheltered", effects = { mood = -0.3 } }
    traits.nocturnal.shift = "12h"
    activities.forge = { periods = ["work"], duty = true, lasts = "12h", effects = { food = -0.2 } }
    activities.sleep = { periods = ["sleep"], duty = true, lasts = "12h" }
    activities.picnic = { at = "yard", effects = { food = 1 } }
    activities.dine = { at = "home", effects = { food = 1 } }
    activities.stroll = { at = "yard", effects = { mood = 0.2 } }
    activities.read = { at = "home", effects = { mood = 0.1 } }
    places = { hut = { position = [0, 0], indoors = true }, yard.position = [0, 0] }
    roles.smith.chooser = "lowest_need"
    people.ann.home = "hut"
)";

TEST(LowestNeed, DoesTheDutyUntilANeedFallsUnderTheThresholdThenRaisesIt) {
    FirstChoice town(smith);
    EXPECT_EQ(town.doing("ann"), "forge");
    EXPECT_THAT(town.ruled_out("ann", "dine"), HasSubstr("duty"));
    town.run_to(at(12.1));
    EXPECT_NEAR(town.all(POPULACE_ACTIVITY_ENDED, "forge").at(0).time, at(12), 1);
    EXPECT_EQ(town.option("ann", "dine").chance, 0.5);
    EXPECT_THAT(town.ruled_out("ann", "read"), HasSubstr("would not raise food"));
    EXPECT_THAT(town.ruled_out("ann", "sleep"), HasSubstr("periods"));
    town.run_to(at(17.5));
    EXPECT_EQ(town.all(POPULACE_ACTIVITY_ENDED, "forge").at(1).time, at(17));
}

TEST(LowestNeed, RainRulesOutWhatNoLongerHelpsAndFavoursIndoors) {
    const std::vector<std::string> rainy{"weather.rain.chance=1", "weather.sun.chance=0", "clock.start=18:00"};
    const FirstChoice hungry(smith, rainy);
    EXPECT_NEAR(hungry.option("ann", "dine").chance, 0.8, 1e-6);

    std::vector<std::string> settings = rainy;
    settings.emplace_back("needs.mood.start=-0.5");
    const FirstChoice sad(smith, settings);
    EXPECT_THAT(sad.ruled_out("ann", "stroll"), HasSubstr("would not raise mood"));
    EXPECT_EQ(sad.doing("ann"), "read");
}

TEST(LowestNeed, APastimeGivesWayToADutyThatIsNotThenBegunAtTheLastMinute) {
    Town early(smith, {"clock.start=08:40"});
    early.run_for(hour);
    EXPECT_EQ(early.all(POPULACE_ACTIVITY_STARTED, "forge").at(0).time, at(9));
    EXPECT_THAT(FirstChoice(smith, {"clock.start=16:50"}).ruled_out("ann", "forge"), HasSubstr("nearly over"));
    EXPECT_THAT(FirstChoice(smith, {"needs.food.start=-0.15"}).ruled_out("ann", "forge"),
                HasSubstr("food is under its threshold of -0.2"));
}

TEST(LowestNeed, ATraitShiftsThePeriods) {
    Town town(smith, {"people.ann.traits=['nocturnal']"});
    town.run_to(at(14));
    EXPECT_EQ(town.doing("ann"), "sleep");
    town.run_to(at(22.5));
    EXPECT_EQ(town.doing("ann"), "forge");
}

TEST(Voters, FlowIsNeutralAtAPlaceWithOnlyNamedSlots) {
    Town town(R"(
        activities.serve = { at = "inn", slot = "bar" }
        places.inn = { position = [0, 0], slots = { any = 0, bar = 1 } }
        roles.any = {}
        people.ann = {}
    )");
    town.watch_everyone();
    town.run_for(minute);
    EXPECT_EQ(town.vote("ann", "serve", "flow"), 0);
}

} // namespace
} // namespace populace::testing
