#include "support.hpp"

#include <cmath>
#include <gtest/gtest.h>

namespace populace::testing {
namespace {

constexpr double winter = 84 * day;

TEST(Clock, TellsTheDateAndRunsAtItsScale) {
    Town town(R"(clock = { start = "day 114 6:30 pm", scale = 60 })");
    town.step(90);
    const populace_environment now = town.environment();
    EXPECT_EQ(now.time, (113 * day) + at(20));
    EXPECT_EQ(now.play_time, 90);
    EXPECT_EQ(now.year, 2U);
    EXPECT_EQ(now.day_of_season, 2U);
    EXPECT_STREQ(now.season, "spring");
    EXPECT_STREQ(now.weekday, "tuesday");
}

TEST(Clock, TakesAWorldsOwnCalendar) {
    Town town(R"(
        calendar = { weekdays = ["sunsday", "moonsday", "restday"], seasons = ["wet", "dry"] }
        seasons.wet.days = 4
        places.hall = { position = [0, 0], open = "rest" }
    )");
    town.run_to((5 * day) + hour);
    EXPECT_STREQ(town.environment().season, "dry");
    EXPECT_STREQ(town.environment().weekday, "restday");
    EXPECT_TRUE(town.place(town.places().front()).open);
}

TEST(Sun, PassesThroughFourPhasesAndStaysUpLongerInSummer) {
    for (const auto& [middle, hours] : {std::pair{42, 16.0}, {98, 9.0}}) {
        Town town("clock.start = 'day " + std::to_string(middle) + "'");
        std::vector<std::string> phases;
        double up = 0;
        town.sample(10 * minute, town.time() + day, [&] {
            const populace_environment now = town.environment();
            up += now.sun_angle > 0 ? 1.0 / 6 : 0;
            ASSERT_EQ(now.sun_angle > 0, now.light > 0.5);
            if (phases.empty() || phases.back() != now.phase) {
                phases.emplace_back(now.phase);
            }
        });
        EXPECT_NEAR(up, hours, 0.3);
        EXPECT_EQ(phases, (std::vector<std::string>{"night", "dawn", "day", "dusk", "night"}));
    }
}

TEST(Temperature, IsDrawnFromTheBandOfThePhaseAndMovesSmoothly) {
    Town town("temperature.bands = { day = [0, 0, 0, 1], night = [1, 0, 0, 0] }");
    town.run_to(winter + day);
    double last = town.environment().temperature;
    town.sample(10 * minute, winter + (26 * day), [&] {
        const double now = town.environment().temperature;
        const double clock = std::fmod(town.time(), day);
        ASSERT_TRUE(clock != at(12) || (now >= 1.25 && now <= 5)) << now;
        ASSERT_TRUE(clock != 0 || (now >= -10 && now <= -6.25)) << now;
        ASSERT_LT(std::abs(now - std::exchange(last, now)), 1.3);
    });
}

TEST(Weather, FollowsTheSeasonAndNeverSnowsInTheWarm) {
    Town town("format = 1");
    std::map<std::string, double> samples;
    town.sample(10 * minute, 336 * day, [&] {
        const populace_environment now = town.environment();
        ASSERT_FALSE(std::string(now.weather) == "snow" && now.temperature >= 2);
        ++samples[std::string(now.season) + " " + now.weather];
    });
    EXPECT_EQ(samples["summer snow"], 0);
    EXPECT_GT(samples["winter snow"], 3 * samples["winter rain"]);
    EXPECT_GT(samples["autumn rain"], 1.5 * samples["summer rain"]);
}

TEST(Weather, TakesAWorldsOwnKinds) {
    Town town("weather.fog = { chance = 1000, when = \"world.phase == 'night'\", lasts = '1h' }");
    town.run_to(at(27));
    EXPECT_STREQ(town.environment().weather, "fog");
    town.run_to(at(33));
    EXPECT_STRNE(town.environment().weather, "fog");
}

TEST(Moon, KeepsThePeriodOfEachSeason) {
    Town town("moon.period = '4d'\nseasons.summer.moon = '14d'");
    std::map<std::string, int> full_moons;
    bool was_full = false;
    town.sample(hour, 56 * day, [&] {
        const bool full = std::string(town.environment().moon) == "full";
        full_moons[town.environment().season] += full && !was_full ? 1 : 0;
        was_full = full;
    });
    EXPECT_EQ(full_moons["spring"], 7);
    EXPECT_EQ(full_moons["summer"], 2);
}

TEST(Cycles, AWorldAddsItsOwn) {
    Town town(R"x(
        clock.start = "00:00"
        cycles.plague = { period = "1d", value = "cycle.random < 0.25" }
        cycles.tide = { period = "12h", offset = "1h", value = "wave(cycle.progress)" }
    )x");
    const auto value = [&town](std::size_t i) { return tools::items_of<double>(town.environment().cycles).at(i); };
    town.run_to(at(4));
    EXPECT_NEAR(value(1), 1, 1e-5);
    town.run_to(at(9));
    EXPECT_NEAR(value(1), -0.866025, 1e-5);
    double plague_days = 0;
    town.sample(day, 400 * day, [&] { plague_days += value(0); });
    EXPECT_NEAR(plague_days, 100, 30);
}

constexpr const char* sleeper = R"(
    clock.start = "12:00"
    needs.energy = { start = 0, drift = -0.05 }
    activities.rest = { at = "home", lasts = "400h", effects = { energy = 0.15 } }
    places.bed.position = [0, 0]
    roles.anyone = {}
    people.ann.home = "bed"
)";

TEST(Needs, ChangeByDriftAndActivityAndStopAtTheEnds) {
    Town town(sleeper);
    town.run_for(4.5 * hour);
    EXPECT_DOUBLE_EQ(town.need("ann", "energy").level, 0.45);
    EXPECT_DOUBLE_EQ(town.need("ann", "energy").rate, 0.1);
    town.run_for(day);
    EXPECT_EQ(town.need("ann", "energy").level, 1);
}

TEST(Needs, GainNothingFromAnActivityOnTheWayThere) {
    Town town(sleeper, {"places.far={position=[486,0]}", "people.ann.start=far"});
    town.run_for(hour);
    EXPECT_NEAR(town.need("ann", "energy").level, -0.05, 1e-3);
}

TEST(Needs, OfALongSleeperMatchTickingThroughEveryChange) {
    Town town(sleeper, {"needs.energy.drift=(world.light - 0.6) * 0.7",
                        "activities.rest.effects.energy=if(world.weather == 'rain', 0.3, 0.02)"});
    town.run_for(0);
    double ticked = 0;
    bool touched_an_end = false;
    for (int tick = 0; tick < 6 * 300; ++tick) {
        const populace_environment now = town.environment();
        const double rate = ((now.light - 0.6) * 0.7) + (std::string(now.weather) == "rain" ? 0.3 : 0.02);
        ticked = std::clamp(ticked + (rate / 6), -1.0, 1.0);
        touched_an_end = touched_an_end || std::abs(ticked) == 1;
        town.run_for(10 * minute);
        ASSERT_NEAR(town.need("ann", "energy").level, ticked, 1e-4) << tick;
    }
    EXPECT_TRUE(touched_an_end);
}

TEST(Needs, CrossAThresholdOnTimeThoughTheEnvironmentWorsensMeanwhile) {
    Town town(sleeper, {"cycles.frost={value='world.hour >= 14'}", "needs.energy.drift=-0.15 - cycles.frost",
                        "activities.shiver={interrupt={only=true,below={energy=-0.55}}}"});
    town.run_for(5 * hour);
    EXPECT_NEAR(town.all(POPULACE_ACTIVITY_STARTED, "shiver").at(0).time, at(14.55), 1);
}

constexpr const char* rainy_night = R"(
    clock.start = "00:00"
    weather = { sun.chance = 0, snow.chance = 0 }
    seasons.spring.temperature = 4
    moon.start = 0.5
    needs = { mood = {}, energy = {}, sanity = {}, warmth = {} }
    influences.rain = { when = "world.weather == 'rain' and not self.sheltered", effects = { mood = -0.3 } }
    influences.darkness.effects.energy = "-(1 - world.light) / 20"
    influences.cold.effects.warmth = "-max(10 - world.temperature, 0) / 100"
    influences.moon = { when = "world.moon == 'full'", effects = { sanity = -0.2 } }
    regions.forest = { position = [100, 0], radius = 40, when = "world.moon == 'full'", effects = { mood = 0.8 } }
    traits = { amphibious.scales.rain = 0, cold_blooded.scales.cold = 2, lycanthrope.enables = ["moon"] }
    activities.stay = { at = "home", lasts = "20d" }
    places = { yard.position = [0, 0], hut = { position = [1, 0], indoors = true }, edge = { position = [70, 0], indoors = true } }
    roles.anyone = {}
    people.plain.home = "yard"
    people.inside.home = "hut"
    people.hermit.home = "edge"
    people.lizard = { home = "yard", traits = ["amphibious", "cold_blooded"] }
    people.wolf = { home = "yard", traits = ["lycanthrope"] }
)";

TEST(Influences, RainActsOnlyOnThoseInTheOpenAndDarknessOnAll) {
    Town town(rainy_night);
    town.run_for(hour);
    EXPECT_DOUBLE_EQ(town.need("plain", "mood").level, 0.2);
    EXPECT_DOUBLE_EQ(town.need("inside", "mood").level, 0.5);
    EXPECT_DOUBLE_EQ(town.need("inside", "energy").rate, -0.05);
    town.run_to(at(12));
    EXPECT_EQ(town.need("inside", "energy").rate, 0);
}

TEST(Influences, TraitsCancelScaleAndEnableThem) {
    Town town(rainy_night);
    town.run_for(hour);
    EXPECT_EQ(town.need("lizard", "mood").rate, 0);
    EXPECT_DOUBLE_EQ(town.need("plain", "warmth").rate, -0.06);
    EXPECT_DOUBLE_EQ(town.need("lizard", "warmth").rate, -0.12);
    EXPECT_EQ(town.need("plain", "sanity").rate, 0);
    EXPECT_DOUBLE_EQ(town.need("wolf", "sanity").rate, -0.2);
}

TEST(Influences, ARegionFadesWithDistanceAndActsOnlyWhileItsConditionHolds) {
    Town town(rainy_night);
    town.run_for(hour);
    EXPECT_NEAR(town.need("hermit", "mood").rate, 0.8 * 0.25, 1e-4);
    EXPECT_EQ(town.need("inside", "mood").rate, 0);
    town.run_for(2 * day);
    EXPECT_EQ(town.need("hermit", "mood").rate, 0);
}

TEST(Influences, ARegionActsOnThoseWhoWalkThroughIt) {
    Town town(rainy_night, {"places.beyond={position=[200,0]}", "people.lizard.start=beyond"});
    town.run_for(minute);
    EXPECT_NEAR(town.need("lizard", "mood").rate, 0.8 * 40 / 200, 0.01);
}

TEST(Influences, ThoseListedAddUpToTheRate) {
    Town town(rainy_night, {"activities.stay.effects={mood=0.1,energy='world.temperature / 8'}"});
    town.run_for(hour);
    for (const populace_person id : town.people()) {
        std::vector<double> sums(4);
        for (const populace_influence& influence : influences_on(town, id)) {
            sums.at(static_cast<std::size_t>(influence.need)) += influence.rate;
        }
        for (std::size_t need = 0; need < sums.size(); ++need) {
            EXPECT_NEAR(sums[need], town.needs(id)[need].rate, 1e-4);
        }
    }
}

} // namespace
} // namespace populace::testing
