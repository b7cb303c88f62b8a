#include "common/failure.hpp"
#include "common/worlds.hpp"
#include "support.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>
#include <numeric>
#include <set>

namespace populace::testing {
namespace {

using tools::require;

/// Its leader first. Empty for someone alone.
std::vector<populace_member> party_of(const tools::Simulation& world, populace_person id) {
    auto group = POPULACE_INIT(populace_scene);
    return populace_get_group(world.world(), id, &group) == POPULACE_OK
               ? tools::items_of<populace_member>(group.members)
               : std::vector<populace_member>{};
}

/// They finish a meal together, and walk home along a street that narrows at x = 50.
constexpr const char* diners = R"(
    clock.start = "12:00"
    lanes = { wide = { points = [[0, 0], [50, 0]], width = 6 }, narrow = { points = [[50, 0], [100, 0]], width = 0.8 } }
    places = { table.position = [0, 0], house.position = [100, 0] }
    activities.dine = { at = "table", lasts = "5min", vary = "1min", hours = "12:00-12:01", vote = 100 }
    activities.rest = { at = "home", lasts = "9h" }
    scenes.table.parts.diner.group = true
    roles.friend = {}
    people.friends = { count = 3, home = "house", start = "table" }
)";

class Party : public ::testing::Test {
protected:
    void walk_to(float x) {
        ASSERT_TRUE(town.step_until([&] { return town.position(leader()).x >= x; }));
    }
    populace_person leader() const {
        const std::vector<populace_member> party = party_of(town, town.people().front());
        return party.empty() ? town.people().front() : party.front().person;
    }
    float width() const {
        const std::vector<populace_body> bodies = town.bodies();
        const auto [low, high] = std::ranges::minmax(bodies, {}, [](const auto& body) { return body.position.y; });
        return high.position.y - low.position.y;
    }

    Town town{diners};
};

TEST_F(Party, WalksAbreastClosesUpInANarrowLaneAndTakesTurnsToTalk) {
    town.script("0 set_observer everyone=true");
    walk_to(25);
    ASSERT_EQ(party_of(town, leader()).size(), 3U);
    EXPECT_GT(width(), 1.2);
    std::set<std::uint64_t> talkers;
    while (town.position(leader()).x < 85) {
        town.step(0.5);
        int talking = 0;
        for (const populace_body& body : town.bodies()) {
            ASSERT_LT(apart(body.position, town.position(leader())), 2.5);
            ASSERT_EQ(body.leader.value, leader().value);
            ASSERT_NE(body.gesture, nullptr);
            if (std::string_view(body.gesture) == "talk") {
                ++talking;
                talkers.insert(body.person.value);
            }
        }
        ASSERT_EQ(talking, 1);
    }
    EXPECT_EQ(talkers.size(), 3U);
    EXPECT_LT(width(), 0.8);
    town.step(60);
    for (const populace_person id : town.people()) {
        EXPECT_TRUE(party_of(town, id).empty());
        EXPECT_EQ(town.doing(town.person(id).key), "rest");
    }
}

TEST(PartyOnARamp, ClimbsItAbreastAndComesDownAgain) {
    Town town(from_text(diners, {"lanes.wide.points=[[0, 0, 0], [20, 0, 0], [50, 0, 6]]", "lanes.narrow.width=6",
                                 "lanes.narrow.points=[[50, 0, 6], [60, 0, 6], [90, 0, 0], [100, 0, 0]]"}));
    town.script("0 set_observer everyone=true");
    const populace_person first = town.people().front();
    ASSERT_TRUE(town.step_until([&] { return town.position(first).x >= 10; }));
    ASSERT_EQ(party_of(town, first).size(), 3U);
    for (int step = 0; step < 200 && town.position(first).x < 94; ++step) {
        town.step(0.5);
        for (const populace_body& body : town.bodies()) {
            const double x = body.position.x;
            ASSERT_NEAR(body.position.z, std::clamp(std::min(x - 20, 90 - x) / 5, 0.0, 6.0), 0.4) << x;
            ASSERT_LT(apart(body.position, town.position(first)), 2.5) << x;
        }
    }
    EXPECT_GE(town.position(first).x, 94);
}

TEST_F(Party, ThatLosesItsLeaderOnTheEdgeOfATierHasAnotherOrBreaksUpWithinASecond) {
    for (const float edge : {10.0F, 20.0F, 30.0F}) {
        Town own(diners);
        own.script("0 set_observer position=0,0 radius=30 near_radius=10 middle_radius=20\n0 fill_scene");
        const auto is_past = [&](populace_person id) { return own.position(id).x >= edge + 4.5F; };
        ASSERT_TRUE(own.step_until([&] { return std::ranges::any_of(own.people(), is_past); }));
        for (const std::size_t left : {2U, 0U}) {
            const populace_person gone = party_of(own, own.people().front()).at(0).person;
            require(populace_remove_person(own.world(), gone));
            own.step(1);
            for (const populace_person id : own.people()) {
                EXPECT_EQ(party_of(own, id).size(), left) << edge;
            }
            for (const populace_body& body : own.bodies()) {
                EXPECT_NE(body.toward.value, gone.value);
                EXPECT_TRUE(left > 0 || body.gesture == nullptr);
            }
        }
        own.step(200);
        EXPECT_TRUE(own.is_at(own.person(own.people().front()).key, "house"));
        EXPECT_EQ(own.leaks(), "");
    }
}

TEST_F(Party, LetsGoOfWhoeverIsOrderedAwayAndSurvivesASave) {
    walk_to(20);
    tools::Setup setup = from_text(diners);
    setup.save = {"save", town.save()};
    Town loaded(setup);
    const populace_person follower = party_of(loaded, leader()).at(2).person;
    for (Town* each : {&town, &loaded}) {
        each->script(fmt::format("0 give_order kind=hold person={}", follower.value));
        each->step(1);
        EXPECT_TRUE(party_of(*each, follower).empty());
        each->step(100);
    }
    EXPECT_EQ(loaded.hash(), town.hash());
}

TEST(CityStreets, HaveWalkersInGroupsOfTheObservedSizes) {
    std::array<double, 4> walkers{};
    for (const double time : {8.5, 13.0, 17.5}) {
        const tools::Simulation city({tools::built_in_world("city")});
        require(populace_set_weather(city.world(), "sun"));
        require(populace_skip_to(city.world(), at(time)));
        const populace_observer_def eye = observer_at({280, 180, 0}, 70);
        require(populace_set_observer(city.world(), 0, &eye));
        require(populace_fill_scene(city.world()));
        for (int look = 0; look < 30; ++look) {
            require(populace_step(city.world(), 10));
            for (const populace_body& body : city.bodies()) {
                walkers.at(std::clamp<std::size_t>(party_of(city, body.person).size(), 1, 4) - 1) +=
                    body.walking && std::string_view(body.area) == "outdoors" ? 1 : 0;
            }
        }
    }
    // Alone, in pairs, in threes and in more, in the ETH and UCY recordings.
    const std::array observed{54.1, 31.6, 7.8, 6.4};
    const double all = std::accumulate(walkers.begin(), walkers.end(), 0.0);
    for (std::size_t i = 0; i < walkers.size(); ++i) {
        RecordProperty(fmt::format("share_{}", i + 1), fmt::format("{:.1f}", 100 * walkers.at(i) / all));
        EXPECT_NEAR(100 * walkers.at(i) / all, observed.at(i), 5) << "groups of " << i + 1;
    }
}

} // namespace
} // namespace populace::testing
