// The people near a point, forecasts and profiles. See docs/queries.md.

#include "common/worlds.hpp"
#include "support.hpp"

#include <cmath>
#include <fmt/format.h>
#include <gmock/gmock.h>
#include <set>

namespace populace::testing {
namespace {

using ::testing::ContainsRegex;
using ::testing::HasSubstr;
using ::testing::Not;
using tools::ask;
using tools::items_of;
using tools::require;

/// The certainties were fitted on seed 1, so the tests use another.
tools::Setup built_in_with(const char* name, std::uint32_t people) { return {tools::find_world(name), {}, 2, people}; }

std::set<std::uint64_t> ids_near(const tools::Simulation& world, populace_point point, float radius) {
    std::set<std::uint64_t> ids;
    for (const populace_person id : ask<populace_person>(populace_get_people_near, world.world(), point, radius)) {
        EXPECT_TRUE(ids.insert(id.value).second);
    }
    return ids;
}

populace_forecast forecast_for(const tools::Simulation& world, populace_person id, double time) {
    return tools::fill<populace_forecast>(populace_get_forecast, world.world(), id, time);
}

populace_profile profile_for(const tools::Simulation& world, populace_person id) {
    return tools::fill<populace_profile>(populace_get_profile, world.world(), id);
}

/// Compares the query with everyone's position, round some of the people. Returns how many were found in all.
std::size_t expect_near_as_positions_say(const tools::Simulation& world) {
    const std::uint64_t hash = world.hash();
    std::vector<std::pair<std::uint64_t, populace_point>> positions;
    for (const populace_person id : everyone_in(world)) {
        positions.emplace_back(id.value, world.position(id));
    }
    std::size_t found = 0;
    for (std::size_t i = 0; i < positions.size(); i += 1 + (positions.size() / 150)) {
        const populace_point centre = positions[i].second;
        for (const float radius : {0.0F, 2.53F, 40.07F}) {
            std::set<std::uint64_t> expected;
            for (const auto& [id, at] : positions) {
                if (std::hypot(double{at.x} - centre.x, double{at.y} - centre.y, double{at.z} - centre.z) <= radius) {
                    expected.insert(id);
                }
            }
            EXPECT_EQ(ids_near(world, centre, radius), expected) << positions[i].first << " within " << radius;
            found += expected.size();
        }
    }
    EXPECT_EQ(world.hash(), hash);
    return found;
}

TEST(PeopleNear, AWalkerIsWhereTheyHaveGotToAndNotAtTheirGoal) {
    for (const float sight : {0.0F, 1.0F, 150.0F}) {
        Town town("places = { a.position = [0, 0], b.position = [200, 0] }\nactivities.go.at = 'b'\nroles.r = {}\n"
                  "people.ann.start = 'a'");
        if (sight > 0) {
            town.observe({100, 20, 0}, sight);
        }
        town.step(60);
        EXPECT_EQ(town.has_body("ann"), sight > 1);
        populace_point at = town.position_of("ann");
        EXPECT_EQ(ids_near(town, at, 10).size(), 1U);
        EXPECT_TRUE(ids_near(town, {200, 0, 0}, 10).empty());
        EXPECT_EQ(ask<populace_person>(populace_get_people_at, town.world(), town.holder("b").place).size(), 1U);
        at.z += 11;
        EXPECT_TRUE(ids_near(town, at, 10).empty());
    }
}

TEST(PeopleNear, AgreesWithEveryonesPositionWithOrWithoutAnObserver) {
    for (const auto& [name, people] : {std::pair{"city", 1500U}, {"village", 0U}, {"pond", 0U}, {"frontier", 0U}}) {
        SCOPED_TRACE(name);
        const tools::Simulation world(built_in_with(name, people));
        require(populace_skip(world.world(), 2 * hour));
        EXPECT_GT(expect_near_as_positions_say(world), 0U);
        const populace_observer_def eye = observer_at(world.position(world.people().front()), 80);
        require(populace_set_observer(world.world(), 0, &eye));
        for (int round = 0; round < 3; ++round) {
            require(populace_skip(world.world(), 2 * hour));
            require(populace_step(world.world(), 20.03));
            EXPECT_GT(expect_near_as_positions_say(world), 0U);
        }
    }
}

constexpr const char* errand_town = R"(
    clock.start = "06:00"
    households = {}
    needs.warmth.start = -0.2
    needs.food.start = 0.5
    influences.cold_wind = { effects.warmth = -0.1 }
    stimuli.horse_theft.remembered = "2d"
    places = { hut.position = [0, 0], old_mill.position = [60, 0], gate.position = [0, 60] }
    [activities]
    sit_about = { at = "home", lasts = "1h", per_day = [0, 99] }
    grind_corn = { at = "old_mill", hours = "never", effects.warmth = -0.3 }
    keep_watch = {}
    [posts.keep_watch]
    at = "gate"
    hours = "20:00-04:00"
    shifts = "00:00"
    staff = ["bob", "cy"]
    rota = true
    [roles.mill_hand]
    activities = ["sit_about"]
    [people]
    ann = { home = "hut", age = 30, sex = "female", schedule = { "10:00-14:00" = "grind_corn" } }
    bob = { home = "hut" }
    cy = { home = "hut" }
)";

TEST(Forecast, FollowsTheStayTheScheduleAndTheRota) {
    Town town(errand_town);
    town.run_to(at(6.2));
    const auto expect = [&](const char* who, double hours, const char* place, const char* reason) {
        const populace_forecast forecast = forecast_for(town, town.find_person(who), at(hours));
        EXPECT_STREQ(town.place(forecast.place).key, place) << who << " at " << hours;
        EXPECT_GT(forecast.certainty, 0.75) << who << " at " << hours;
        EXPECT_THAT(forecast.reason, HasSubstr(reason));
    };
    expect("ann", 6.3, "hut", "still be busy");
    expect("ann", 12, "old_mill", "Their schedule has \"grind corn\" at the old mill then.");
    expect("ann", 16, "hut", "free");
    expect("ann", (400 * 24) + 12, "old_mill", "schedule");
    expect("bob", 22, "gate", "shift");
    expect("cy", 22, "hut", "free");
    expect("cy", 26, "gate", "shift");
    town.run_to(at(22));
    EXPECT_TRUE(town.is_at("bob", "gate"));
    expect("bob", 23, "gate", "shift");
    expect("cy", 26, "gate", "shift");
}

TEST(Forecast, FollowsOrders) {
    Town town(errand_town);
    populace_order_def go{};
    go.kind = POPULACE_GO;
    go.place = town.holder("gate").place;
    go.by = at(11);
    go.until = at(13);
    town.order("ann", go);
    populace_order_def follow{};
    follow.kind = POPULACE_FOLLOW;
    follow.leader = town.find_person("ann");
    town.order("bob", follow);
    EXPECT_THAT(forecast_for(town, town.find_person("ann"), at(12)).reason, HasSubstr("under orders"));
    std::vector<std::tuple<double, const char*, std::uint64_t>> expected;
    for (const double hours : {8.0, 10.5, 12.0, 13.5, 16.0}) {
        for (const char* who : {"ann", "bob"}) {
            expected.emplace_back(hours, who, forecast_for(town, town.find_person(who), at(hours)).place.value);
        }
    }
    for (const auto& [hours, who, place] : expected) {
        town.run_to(at(hours));
        EXPECT_EQ(town.person(town.find_person(who)).place.value, place) << who << " at " << hours;
    }
}

TEST(Forecast, RefusesBadArguments) {
    const Town town(errand_town);
    auto forecast = POPULACE_INIT(populace_forecast);
    for (const double time : {0.0, std::nan(""), 1e300}) {
        EXPECT_EQ(populace_get_forecast(town.world(), {1}, time, &forecast), POPULACE_BAD_ARGUMENT);
    }
    EXPECT_EQ(populace_get_forecast(town.world(), {99}, day, &forecast), POPULACE_NOT_FOUND);
    EXPECT_EQ(populace_get_forecast(town.world(), {1}, day, nullptr), POPULACE_BAD_ARGUMENT);
    EXPECT_EQ(populace_get_forecast(nullptr, {1}, day, &forecast), POPULACE_BAD_ARGUMENT);
    EXPECT_EQ(populace_get_profile(town.world(), {1}, nullptr), POPULACE_BAD_ARGUMENT);
    EXPECT_EQ(forecast_for(town, {1}, town.time()).certainty, 1);
}

/// How a group of forecasts turned out.
struct ForecastScore {
    double count = 0;
    double certainty = 0;
    double places = 0;
    double activities = 0;
    double at_home = 0; ///< How many a guess of "at home" would have got right.

    void print(const std::string& label) const {
        fmt::print("{:18} {:6} forecasts, certainty {:.2f}, place {:.2f}, activity {:.2f}, at home {:.2f}\n", label,
                   count, certainty / count, places / count, activities / count, at_home / count);
    }
};

/// Makes `each_hour` forecasts every hour for a week, 1 to 24 hours ahead, and expects each fifth of the range of
/// certainty to come true about as often as it says.
void expect_honest_forecasts(const tools::Setup& setup, std::size_t each_hour, double least_hits,
                             double leeway = 0.12) {
    const tools::Simulation world(setup);
    const double start = world.time() + day + (17 * minute);
    constexpr std::size_t hours = 7 * 24UL;
    std::vector<std::vector<std::tuple<populace_person, populace_forecast, std::size_t>>> due(hours + 25);
    std::array<ForecastScore, 5> bands;
    std::array<ForecastScore, 25> leads;
    ForecastScore all;
    std::uint64_t draw = 1;
    for (std::size_t now = 0; now < due.size(); ++now) {
        require(populace_skip_to(world.world(), start + (static_cast<double>(now) * hour)));
        for (const auto& [id, forecast, lead] : due[now]) {
            // Someone who has been removed since is nowhere.
            auto info = POPULACE_INIT(populace_person_info);
            const bool is_present = populace_get_person(world.world(), id, &info) == POPULACE_OK;
            const std::size_t band = std::min<std::size_t>(static_cast<std::size_t>(forecast.certainty * 5), 4);
            for (ForecastScore* score : {&bands.at(band), &leads.at(lead), &all}) {
                score->count += 1;
                score->certainty += forecast.certainty;
                score->places += static_cast<double>(is_present && info.place.value == forecast.place.value);
                score->activities += static_cast<double>(is_present && info.activity == forecast.activity);
                score->at_home += static_cast<double>(is_present && info.place.value == info.home.value);
            }
        }
        const std::vector<populace_person> people = world.people();
        for (std::size_t i = 0; now < hours && i < each_hour; ++i) {
            draw = (draw * 6364136223846793005U) + 1442695040888963407U;
            const populace_person id = people[(draw >> 33U) % people.size()];
            const std::size_t lead = 1 + ((i + now) % 24);
            due[now + lead].emplace_back(id, forecast_for(world, id, world.time() + (static_cast<double>(lead) * hour)),
                                         lead);
        }
    }
    for (std::size_t band = 0; band < bands.size(); ++band) {
        const ForecastScore& score = bands.at(band);
        if (score.count >= 100) {
            score.print(fmt::format("certainty {}-{}%", 20 * band, 20 * (band + 1)));
            EXPECT_NEAR(score.places / score.count, score.certainty / score.count, leeway) << "in band " << band;
        }
    }
    for (const std::size_t lead : {1U, 6U, 24U}) {
        leads.at(lead).print(fmt::format("{} h ahead", lead));
    }
    all.print("all");
    EXPECT_GT(all.places / all.count, least_hits);
}

TEST(Forecast, IsRightAsOftenAsItSaysInTheVillage) { expect_honest_forecasts(built_in_with("village", 0), 48, 0.75); }

TEST(Forecast, IsRightAsOftenAsItSaysInTheCity) { expect_honest_forecasts(built_in_with("city", 3000), 48, 0.8); }

TEST(Forecast, IsRightAsOftenAsItSaysOnTheFrontier) {
    expect_honest_forecasts(built_in_with("frontier", 0), 24, 0.35, 0.2);
}

TEST(Profile, TellsWhoHowTheyFeelWhomTheyKnowAndTheirDay) {
    Town town(errand_town);
    const populace_person ann = town.find_person("ann");
    town.run_to(at(8.5));
    require(populace_set_opinion(town.world(), ann, town.find_person("bob"), 45));
    require(populace_set_opinion(town.world(), ann, town.find_person("cy"), -80));
    require(populace_set_news(town.world(), ann, "horse_theft", town.find_person("cy"), true));
    populace_profile profile = profile_for(town, ann);
    EXPECT_EQ(profile.age, 30);
    EXPECT_EQ(profile.need, town.index(POPULACE_NEEDS, "warmth"));
    EXPECT_EQ(profile.level, town.need("ann", "warmth").level);
    EXPECT_STREQ(profile.lowered_by, "cold_wind");
    EXPECT_FALSE(profile.lowered_by_activity);
    const auto ties = items_of<populace_profile_tie>(profile.ties);
    ASSERT_EQ(ties.size(), 2U);
    EXPECT_STREQ(ties[0].relation, "enemy");
    EXPECT_STREQ(ties[1].name, "bob");
    EXPECT_EQ(profile.news.count, 1U);
    const auto done = items_of<populace_daily_count>(profile.done_today);
    ASSERT_EQ(done.size(), 1U);
    EXPECT_EQ(done[0].times, 2U);
    EXPECT_EQ(profile.due_time, at(10));
    EXPECT_STREQ(profile.text,
                 "Ann is a mill hand of 30. She is at home, busy with \"sit about\". She is low on "
                 "warmth, and \"cold wind\" is making it worse. She cannot stand Cy. She has witnessed the "
                 "horse theft by Cy. She is due at the old mill for \"grind corn\" at 10:00.");
    town.run_to(at(11));
    profile = profile_for(town, ann);
    EXPECT_STREQ(profile.lowered_by, "grind_corn");
    EXPECT_TRUE(profile.lowered_by_activity);
    EXPECT_EQ(profile.due_time, at(34));
}

TEST(Profile, AndForecastsAnswerInEveryWorldInPlainWordsAndChangeNothing) {
    for (const auto& [name, people] :
         {std::pair{"city", 300U}, {"village", 0U}, {"pond", 0U}, {"frontier", 0U}, {"starter", 0U}}) {
        SCOPED_TRACE(name);
        const tools::Simulation asked(built_in_with(name, people));
        const tools::Simulation left_alone(built_in_with(name, people));
        for (const tools::Simulation* world : {&asked, &left_alone}) {
            const populace_observer_def eye = observer_at(world->position(world->people().front()), 60);
            require(populace_set_observer(world->world(), 0, &eye));
        }
        for (int round = 0; round < 4; ++round) {
            for (const populace_person id : everyone_in(asked)) {
                const populace_profile profile = profile_for(asked, id);
                const populace_forecast forecast = forecast_for(asked, id, asked.time() + (2 * hour));
                EXPECT_EQ(profile.age, asked.person(id).age);
                EXPECT_THAT(fmt::format("{} {}", profile.text, forecast.reason), Not(ContainsRegex("[_#]|  | [.,]")));
                EXPECT_TRUE(forecast.certainty >= 0 && forecast.certainty <= 1);
            }
            ids_near(asked, asked.position(asked.people().front()), 100);
            require(populace_skip(asked.world(), 5 * hour));
            require(populace_skip(left_alone.world(), 5 * hour));
            ASSERT_EQ(asked.hash(), left_alone.hash());
        }
    }
}

} // namespace
} // namespace populace::testing
