#include "common/failure.hpp"
#include "common/worlds.hpp"
#include "support.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>
#include <set>
#include <sstream>

namespace populace::testing {
namespace {

using ::testing::HasSubstr;
using tools::require;

/// The park with the duck under the player's hand.
class Park : public Town {
public:
    explicit Park(std::vector<std::string> settings = {})
        : Town(tools::Setup{tools::built_in_world("pond"), std::move(settings)}) {
        script(fmt::format("0 add_player entry=duck interrupts={}", POPULACE_BY_NEEDS | POPULACE_BY_CONDITIONS));
        step(1);
    }
    populace_status press(const char* activity) const {
        return populace_perform(world(), find_person("duck"), index(POPULACE_ACTIVITIES, activity));
    }
    std::string mood(const std::string& who) const { return var(holder(who), "mood").value().word; }
};

struct Temperament {
    const char* trait;
    double chaos;
    const char* reaction; ///< Empty for none.
};
constexpr std::array temperaments{Temperament{"fearful", 0.1, "snoop"},    Temperament{"fearful", 0.9, "stare"},
                                  Temperament{"cheerful", 0.1, "peek"},    Temperament{"cheerful", 0.9, "move_off"},
                                  Temperament{"aggressive", 0.1, "chase"}, Temperament{"aggressive", 0.9, ""}};

struct Circumstance {
    const char* name;
    const char* script; ///< What brings it about.
    const char* doing;
    bool walking;
    bool distractible;
};
constexpr std::array states{
    Circumstance{"idle", "", "west_lawn", false, true},
    Circumstance{"moving", "0 teleport person=subject position=12,36", "west_lawn", true, true},
    Circumstance{"talking",
                 "0 set_var person=subject name=quest number=1\n0 raise_stimulus kind=presence position=9,16 range=12",
                 "ask_a_favour", false, true},
    Circumstance{"distracted", "0 raise_stimulus kind=rustle position=9,16", "wonder", false, true},
    Circumstance{"eating", "0 set_need person=subject need=food level=-0.9", "lunch", false, false},
    Circumstance{"going_to_bed", "0 set_need person=subject need=energy level=-0.9", "sleep", true, false},
    Circumstance{"sleeping", "0 set_need person=subject need=energy level=-0.9", "sleep", false, false},
};

/// The reaction of someone alone in the park, or nothing.
std::string reaction_of(const Town& prepared, tools::Setup setup, const char* mood, const char* stimulus) {
    setup.save = {"save", prepared.save()};
    Town town(setup);
    const populace_point where = town.position_of("subject");
    town.script(
        fmt::format("0 set_var person=subject name=grudge number=60\n0 set_var person=subject name=mood word={}\n"
                    "0 raise_stimulus kind={} position={},{}",
                    mood, stimulus, where.x + 0.1, where.y));
    town.step(0.1);
    const auto last =
        tools::fill<populace_perception>(populace_get_perception, town.world(), town.find_person("subject"));
    EXPECT_STREQ(last.stimulus, stimulus);
    EXPECT_TRUE(last.reaction < 0 || town.stack(town.find_person("subject")).back().activity == last.reaction);
    return last.reaction < 0 ? "" : town.name(POPULACE_ACTIVITIES, last.reaction);
}

class Distraction : public ::testing::TestWithParam<std::tuple<Temperament, Circumstance>> {};

TEST_P(Distraction, FollowsTemperamentChaosStimulusStateAndMood) {
    const auto& [temperament, state] = GetParam();
    const tools::Setup setup{
        tools::built_in_world("pond"),
        {fmt::format(
             "people.subject={{ role = 'visitor', home = 'dovecote', start = 'west_lawn', traits = ['{}'], "
             "activities = ['ask_a_favour', 'wonder'], without = ['sit', 'east_lawn', 'south_bank', 'rose_garden'] }}",
             temperament.trait),
         fmt::format("vars.chaos={}", temperament.chaos), "stimuli.presence.noticed_by=subject",
         "stimuli.rustle={ range = 12, noticed_by = 'subject' }",
         "activities.wonder={ reacts.to = 'rustle', priority = 1, lasts = '20s play' }"}};
    Town town(setup);
    town.step(2);
    town.script(state.script);
    ASSERT_TRUE(town.step_until([&town, &wanted = state] {
        return town.doing("subject") == wanted.doing &&
               town.person(town.find_person("subject")).walking == wanted.walking;
    }));
    for (const auto& [mood, heeds] :
         {std::pair{"none", true}, {"hungry", true}, {"grumpy", false}, {"sleepy", false}}) {
        for (const char* stimulus : {"quack", "thud", "theft", "bump"}) {
            EXPECT_EQ(reaction_of(town, setup, mood, stimulus), heeds && state.distractible ? temperament.reaction : "")
                << mood << ", " << stimulus;
        }
    }
}

INSTANTIATE_TEST_SUITE_P(Pond, Distraction,
                         ::testing::Combine(::testing::ValuesIn(temperaments), ::testing::ValuesIn(states)),
                         [](const ::testing::TestParamInfo<Distraction::ParamType>& row) {
                             const Temperament& temperament = std::get<0>(row.param);
                             return fmt::format("{}_{}_{}", temperament.trait, temperament.chaos < 0.5 ? "low" : "high",
                                                std::get<1>(row.param).name);
                         });

TEST(Pond, RepeatedDistractionMakesThemGrumpyForLongerAtHighChaos) {
    const auto sulk = [](double chaos) {
        Park park({fmt::format("vars.chaos={}", chaos)});
        for (int quacks = 0; quacks < 3; ++quacks) {
            EXPECT_EQ(park.mood("gardener"), "none");
            const populace_point where = park.position_of("gardener");
            park.script(fmt::format("0 raise_stimulus kind=quack position={},{}", where.x, where.y));
            park.step(2);
        }
        EXPECT_EQ(park.mood("gardener"), "grumpy");
        const double since = park.time();
        EXPECT_TRUE(park.step_until([&] { return park.mood("gardener") != "grumpy"; }));
        return park.time() - since;
    };
    EXPECT_GT(sulk(0.9), 2 * sulk(0.1));
}

TEST(Pond, AStarvingDuckFeedsItselfAndThenObeysAgain) {
    Park park;
    park.script("0 set_need person=duck need=food level=-0.55\n0 drop item=bread position=20,30");
    park.step(1);
    EXPECT_EQ(park.doing("duck"), "forage");
    ASSERT_TRUE(park.step_until([&] { return park.stack(park.find_person("duck")).empty(); }));
    EXPECT_GT(park.need("duck", "food").level, -0.5);
}

TEST(Pond, WithNoFoodAnywhereAnAnimalGainsALittleAndTriesLater) {
    Park park({"rules.seed_falls.chance=0", "activities.feed_the_birds.when=false", "rules.lunch_is_laid.chance=0"});
    park.script("0 set_need person=duck need=food level=-0.7");
    park.step(5);
    EXPECT_GT(park.need("duck", "food").level, -0.6);
    park.script("0 drop item=seeds position=5,20");
    EXPECT_TRUE(park.step_until([&] { return park.doing("duck") == "forage"; }));
}

TEST(Pond, BadFoodHarmsUntilTheDuckIsUsedToItAndAStuffedDuckTiresSooner) {
    Park park;
    const auto meal = [&](const char* food) {
        park.script(
            fmt::format("0 set_need person=duck need=food level=0\n0 change_items person=duck item={} change=1", food));
        require(park.press("eat"));
        return park.need("duck", "food").level;
    };
    EXPECT_NEAR(meal("mouldy_bread"), -0.3, 0.01);
    for (int i = 0; i < 3; ++i) {
        EXPECT_LT(meal("mouldy_bread"), 0);
    }
    EXPECT_NEAR(meal("mouldy_bread"), 0, 0.01);
    EXPECT_LT(meal("bread"), meal("sandwich"));
    const auto strides = [&](double belly) {
        park.script(
            fmt::format("0 set_need person=duck need=stamina level=1\n0 set_need person=duck need=food level=0\n"
                        "0 set_var person=duck name=belly number={}",
                        belly));
        int count = 0;
        while (park.press("run") == POPULACE_OK) {
            ++count;
        }
        return count;
    };
    EXPECT_EQ(strides(0.5), 2 * strides(1));
}

TEST(Pond, WithHighKarmaTheDuckDoesOneOfTheActsThatItCan) {
    const auto acts = [](const char* karma, bool holding) {
        Park park({fmt::format("vars.karma={}", karma), "rules.things_settle.chance=0", "needs.food.drift=0",
                   "influences.small_stomach.when=false"});
        for (int turn = 0; turn < 60; ++turn) {
            if (holding && park.has("duck", "stone") == 0) {
                park.script("0 change_items person=duck item=stone change=1");
            }
            park.step(10);
        }
        std::set<std::string> done;
        for (const char* act : {"blurt_out", "let_go", "fall_silent"}) {
            if (park.tally(act).done > 0) {
                done.insert(act);
            }
        }
        return done;
    };
    EXPECT_THAT(acts("0.2", true), ::testing::IsEmpty());
    EXPECT_THAT(acts("0.9", true), ::testing::ElementsAre("blurt_out", "fall_silent", "let_go"));
    EXPECT_THAT(acts("0.9", false), ::testing::ElementsAre("blurt_out", "fall_silent"));
}

TEST(Pond, TheKeeperTakesBackAHatAndAMuteDuckIsToldWhyItCannotQuack) {
    Park park({"roles.keeper.senses.angle=360", "people.keeper.start=south_bank"});
    park.script("0 change_items person=duck item=hat change=1");
    EXPECT_TRUE(park.step_until([&] { return park.has("duck", "hat") == 0; }));
    EXPECT_EQ(park.doing("keeper"), "take_it_back");
    park.set("duck", "mute", 1);
    EXPECT_EQ(park.press("quack"), POPULACE_REFUSED);
    EXPECT_THAT(populace_get_problem(park.world()), HasSubstr("not vars.mute"));
}

TEST(Pond, PigeonsFlockAndTheDogShunsTheGeese) {
    Town park(tools::Setup{tools::built_in_world("pond")});
    park.run_for(5 * day);
    std::map<std::string, std::map<std::string, int>> present;
    std::map<std::string, double> last_taken;
    double joined = 0;
    double flights = 0;
    for (const Happening& event : park.log) {
        const bool taken = event.kind == POPULACE_SLOT_TAKEN;
        if ((!taken && event.kind != POPULACE_SLOT_FREED) || event.activity != event.place) {
            continue;
        }
        const std::string entry = park.person({event.person}).entry;
        std::map<std::string, int>& here = present[event.place];
        // Those who choose in the same tick do not know of each other.
        const bool knows = taken && std::exchange(last_taken[event.place], event.time) != event.time;
        ASSERT_FALSE(knows && entry == "dog" && here["geese"] > 0);
        ASSERT_FALSE(knows && entry == "pigeons" && here["dog"] > 0);
        flights += taken && entry == "pigeons" ? 1 : 0;
        joined += taken && entry == "pigeons" ? here["pigeons"] : 0;
        here[entry] += taken ? 1 : -1;
    }
    // By chance, a third of the other four would be there.
    EXPECT_GT(joined / flights, 2);
}

constexpr std::array errands{"scattered_pigeons", "annoyed_a_goose", "ate_a_sandwich", "startled_the_vendor",
                             "returned_the_hat",  "made_one_grumpy", "made_one_run"};
constexpr int winning_seconds = 140;

/// Plays the seconds from `from` up to `to` of the script that wins. A load ends a replay, so each line is its own.
void play_to_win(Town& park, int from, int to) {
    const std::string script = source_file("tests/plays/pond-won.inputs");
    for (int second = from; second < to; ++second) {
        std::istringstream lines(script);
        for (std::string line; std::getline(lines, line);) {
            if (const std::string time = fmt::format("{} ", second); line.starts_with(time)) {
                park.script("0 " + line.substr(time.size()));
            }
        }
        park.step(1);
    }
}

std::ptrdiff_t wins_in(const Town& park) {
    return std::ranges::count(park.all(POPULACE_STORY), "won", &Happening::name);
}

TEST(Pond, IsWonWithAPlayersCallsAloneAndEachHighChaosTemperamentShowsOnTheWay) {
    const std::string script = source_file("tests/plays/pond-won.inputs");
    EXPECT_THAT(script, ::testing::Not(HasSubstr(" set_")));
    Town park(tools::Setup{tools::built_in_world("pond")});
    park.script(script);
    const auto is_done = [&park](const char* errand) { return park.value("", errand) != 0; };
    bool was_ignored = false;
    for (int second = 0; second < winning_seconds; ++second) {
        ASSERT_TRUE(wins_in(park) == 0 || std::ranges::all_of(errands, is_done));
        park.step(1);
        for (const char* grumbler : {"grumblers#1", "grumblers#2", "grumblers#3"}) {
            const auto last =
                tools::fill<populace_perception>(populace_get_perception, park.world(), park.find_person(grumbler));
            was_ignored = was_ignored || (last.stimulus != nullptr &&
                                          std::string(last.reason).find("traits.aggressive") != std::string::npos);
        }
    }
    for (const char* errand : errands) {
        EXPECT_TRUE(is_done(errand)) << errand;
    }
    EXPECT_EQ(wins_in(park), 1);
    EXPECT_EQ(park.has("gardener", "hat"), 1);
    EXPECT_EQ(park.value("gardener", "quest"), 0);
    for (const char* reaction : {"thank", "stare", "move_off"}) {
        EXPECT_FALSE(park.all(POPULACE_ACTIVITY_STARTED, reaction).empty()) << reaction;
    }
    EXPECT_TRUE(was_ignored);
    EXPECT_EQ(park.leaks(), "");
}

TEST(Pond, TheWinningPlayEndsTheSameWhereverItIsSavedAndLoaded) {
    tools::Setup setup{tools::built_in_world("pond")};
    Town straight(setup);
    std::map<int, std::string> saves;
    int played = 0;
    for (const int second : {5, 38, 43, 52, 76, 93, winning_seconds}) {
        play_to_win(straight, std::exchange(played, second), second);
        saves[second] = straight.save();
    }
    ASSERT_EQ(wins_in(straight), 1);
    for (const auto& [second, bytes] : saves) {
        setup.save = {"save", bytes};
        Town loaded(setup);
        play_to_win(loaded, second, winning_seconds);
        EXPECT_EQ(loaded.hash(), straight.hash()) << second;
    }
}

TEST(Pond, ChaosStaysOverAHalfAfterFivePranksHoweverLongTheDuckWaits) {
    Park park;
    for (const char* prank :
         {"scattered_pigeons", "annoyed_a_goose", "ate_a_sandwich", "startled_the_vendor", "made_one_grumpy"}) {
        park.set("", prank, 1);
        park.step(120);
    }
    EXPECT_GE(park.value("", "chaos"), 0.5);
    EXPECT_EQ(wins_in(park), 0);
}

} // namespace
} // namespace populace::testing
