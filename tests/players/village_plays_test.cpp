// The recorded plays of tests/plays, and what the built-in worlds make of crime, death and talk when left alone.
#include "common/failure.hpp"
#include "common/worlds.hpp"
#include "playing.hpp"

#include <gmock/gmock.h>
#include <set>

namespace populace::testing {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::Field;
using ::testing::IsEmpty;
using ::testing::SizeIs;

tools::Setup the_village() { return {tools::built_in_world("village")}; }

std::string recorded_play(const std::string& name) { return source_file("tests/plays/" + name + ".inputs"); }

/// The money that the player has at that game time of the script's play.
std::vector<std::int32_t> purse_at(const std::string& script, const std::vector<double>& times) {
    Town town(the_village());
    town.script(script);
    std::vector<std::int32_t> coins;
    coins.reserve(times.size());
    for (const double time : times) {
        town.run_to(time);
        coins.push_back(town.has("player#1", "coin"));
    }
    return coins;
}

std::vector<std::int32_t> prices_of_two_loaves(const std::string& script) {
    const std::vector<std::int32_t> coins = purse_at(script, {at(9.05), at(9.1), at(33.05), at(33.1)});
    return {coins[0] - coins[1], coins[2] - coins[3]};
}

TEST(VillagePlays, ASeenTheftLeadsToAChaseAFineAndHigherPricesNextDay) {
    const std::string script = recorded_play("village-theft-seen");
    const auto town = replay_across_saves(the_village(), script.substr(0, script.find("@\"day 2")), 20, {80, at(10)});
    EXPECT_THAT(town->all(POPULACE_TRIP_STARTED, "arrest"), ::testing::Not(IsEmpty()));
    EXPECT_THAT(town->all(POPULACE_SAID, "arrest"),
                Contains(Field(&Happening::name, ::testing::StartsWith("sentence"))).Times(1));
    ASSERT_THAT(town->all(POPULACE_FINED), SizeIs(1));
    EXPECT_EQ(town->all(POPULACE_FINED)[0].person, town->find_person("player#1").value);
    EXPECT_THAT(prices_of_two_loaves(script), ElementsAre(2, 3));
}

TEST(VillagePlays, AnUnseenTheftLeadsToNothing) {
    const std::string script = recorded_play("village-theft-unseen");
    const auto town = replay_across_saves(the_village(), script, 1, {20, at(25)});
    EXPECT_THAT(town->all(POPULACE_STIMULUS_RAISED), Contains(Field(&Happening::name, "theft")));
    EXPECT_THAT(town->all(POPULACE_FINED), IsEmpty());
    EXPECT_EQ(standing_of(*town, "player#1", "villagers"), 0);
    EXPECT_THAT(prices_of_two_loaves(script), ElementsAre(2, 2));
}

TEST(VillagePlays, AKillingIsFoundToldToMostWithinTwoDaysAndEndsInABurial) {
    const double two_days = 2 * day / Town(the_village()).environment().scale;
    const auto town = replay_across_saves(the_village(), recorded_play("village-killing"), two_days, {60, at(12.5)});
    std::set<std::uint64_t> told;
    for (const Happening& each : town->all(POPULACE_LEARNED)) {
        if (each.name == "corpse") {
            told.insert(each.person);
        }
    }
    EXPECT_GT(told.size(), town->people().size() * 3 / 4);
    ASSERT_THAT(town->all(POPULACE_BURIED), ElementsAre(Field(&Happening::place, "churchyard")));
    EXPECT_GT(town->tally("mourn").done, 0U);
    EXPECT_EQ(town->has("alda", "coin"), 0);
    EXPECT_THAT(town->all(POPULACE_ACTIVITY_STALLED), IsEmpty());
}

TEST(VillagePlays, TwoGiftsMendTheFeud) {
    const auto town = replay_across_saves(the_village(), recorded_play("village-feud"), 120, {40, at(10.3)});
    EXPECT_THAT(town->all(POPULACE_STORY), Contains(Field(&Happening::name, "feud_mended")));
}

TEST(VillagePlays, SomeoneWalksUpToAPlayerWhoStandsAboutAndStartsATalk) {
    Town town(the_village());
    town.script("0 set_weather weather=sun");
    town.run_to(at(11));
    Hero hero(town);
    ASSERT_TRUE(town.step_until([&] { return !requests_of(town).empty(); }, 1800));
    const populace_request_info offer = town.request();
    EXPECT_LT(apart(town.position(offer.person), town.position(hero.id())), 3);
    town.log.clear();
    town.answer(POPULACE_DONE);
    hero.stand(3);
    EXPECT_THAT(town.all(POPULACE_SAID, "have_a_word"), Contains(Field(&Happening::partner, hero.id().value)));
}

TEST(VillageLife, ThievesAreFinedThoughNobodyWatches) {
    Town town(the_village());
    town.run_for(28 * day);
    const auto thefts = std::ranges::count(town.all(POPULACE_STIMULUS_RAISED), "theft", &Happening::name);
    EXPECT_GE(thefts, 3);
    EXPECT_GT(std::ssize(town.all(POPULACE_FINED)), thefts / 2);
    EXPECT_THAT(town.all(POPULACE_JAILED), ::testing::Not(IsEmpty()));
    EXPECT_EQ(town.leaks(), "");
}

TEST(VillageLife, AWatchedWeekHasManyLinesAndNoneIsCommon) {
    const tools::Simulation village(the_village());
    const populace_observer_def eye = observer_at({}, 70);
    tools::require(populace_set_observer(village.world(), 0, &eye));
    tools::require(populace_listen(village.world(), POPULACE_SAID, {}, false));
    std::map<std::string, int> times;
    int total = 0;
    for (const double end = village.time() + (7 * day); village.time() < end;) {
        tools::require(populace_skip(village.world(), tools::longest_watched_skip));
        for (const populace_event& event : village.events()) {
            const std::string id = event.name;
            ++times[id.substr(0, id.find('#'))];
            ++total;
        }
    }
    EXPECT_GE(times.size(), 60U);
    for (const auto& [line, count] : times) {
        EXPECT_LE(count * 20, total) << line;
    }
}

TEST(CityLife, ATheftInTheStreetBringsThePoliceAndABodyIsTakenAway) {
    tools::Setup setup{tools::built_in_world("city")};
    setup.people = 2000;
    Town town(setup);
    town.run_to(at(12));
    Hero hero(town);
    hero.stand(10);
    for (int attempt = 0; attempt < 20 && !town.person(hero.id()).wanted; ++attempt) {
        for (const populace_body& body : town.bodies()) {
            if (body.person.value != hero.id().value && body.walking && body.area == std::string("outdoors")) {
                hero.step_to({body.position.x + 1, body.position.y, body.position.z});
                hero.step_to(town.position(hero.id()));
                EXPECT_EQ(hero.press("pick_a_pocket"), POPULACE_OK) << populace_get_problem(town.world());
                break;
            }
        }
        hero.stand(2);
    }
    ASSERT_TRUE(town.person(hero.id()).wanted);
    EXPECT_TRUE(town.step_until([&] { return !town.person(hero.id()).wanted; }, 180));
    EXPECT_THAT(town.all(POPULACE_FINED), SizeIs(1));

    tools::require(populace_release_player(town.world(), hero.id()));
    tools::require(populace_kill(town.world(), town.people().front(), nullptr));
    town.run_for(day);
    EXPECT_THAT(town.all(POPULACE_BURIED), SizeIs(1));
}

} // namespace
} // namespace populace::testing
