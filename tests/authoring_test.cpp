// Saying a thing once: extends, overrides, labels, packs, and the hours that follow the sun.
#include "common/failure.hpp"
#include "support.hpp"

#include <cmath>
#include <fmt/core.h>
#include <gmock/gmock.h>

namespace populace::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::StartsWith;
using tools::require;

std::uint64_t hash_after_a_day(const tools::Setup& setup) {
    Town town(setup);
    town.run_for(day);
    return town.hash();
}

TEST(Extends, GivesTheSameWorldAsWritingItOut) {
    const char* common = "needs = { a = {}, b = {} }\nplaces.hut.position = [9, 0]\n";
    const std::string brief = R"(
        activities.base = { template = true, at = "home", lasts = "2h", effects = { a = 0.1, b = 0.2 } }
        activities.short = { template = true, lasts = "30min", vary = "5min" }
        activities.nap = { extends = ["base", "short"], effects.b = -0.1 }
        activities.pace = { extends = "base", stages = [{ do = "up", lasts = "9min" }] }
        roles.any = { template = true, activities = ["nap"], speed = 2 }
        roles.worrier = { extends = "Any", activities = ["pace"] }
        people.ann.home = "hut"
        people.bob = { extends = "ann", without = "pace" }
    )";
    const std::string spelt_out = R"(
        activities.nap = { at = "home", lasts = "30min", vary = "5min", effects = { a = 0.1, b = -0.1 } }
        activities.pace = { at = "home", effects = { a = 0.1, b = 0.2 }, stages = [{ do = "up", lasts = "9min" }] }
        roles.worrier = { activities = ["nap"], speed = 2 }
        people.ann = { home = "hut", activities = ["pace"] }
        people.bob.home = "hut"
    )";
    EXPECT_THAT(complaints(common + brief), HasSubstr(R"(warning: the need "b" falls for "bob")"));
    EXPECT_EQ(hash_after_a_day(from_text(common + brief)), hash_after_a_day(from_text(common + spelt_out)));
}

TEST(Extends, NamesALoopAMissingParentAndRunawayGrowth) {
    EXPECT_THAT(complaints("[roles]\na.extends = 'b'\nb.extends = 'a'"),
                AllOf(StartsWith("world.toml:3:"), HasSubstr("extend itself")));
    EXPECT_THAT(complaints("[roles]\nguard = {}\nb.extends = 'gaurd'"), HasSubstr(R"(did you mean "guard")"));
    std::string doubling = "[roles]\nr0.tags = ['x']\n";
    for (int i = 1; i < 30; ++i) {
        const std::string parent = "'r" + std::to_string(i - 1) + "'";
        doubling.append("r" + std::to_string(i)).append(".extends = [" + parent).append(", " + parent).append("]\n");
    }
    EXPECT_THAT(complaints(doubling), HasSubstr("inherit less"));
}

TEST(Extends, GoesBackAsFarWhicheverWayTheNamesSort) {
    for (const int direction : {1, -1}) {
        const auto chain = [direction](int steps) {
            std::string text = "[roles]\nr500 = {}\n";
            for (int i = 0; i < steps; ++i) {
                text += fmt::format("r{}.extends = 'r{}'\n", 500 + (direction * (i + 1)), 500 + (direction * i));
            }
            return text;
        };
        EXPECT_THAT(complaints(chain(32)), ::testing::Not(HasSubstr("extends"))) << direction;
        EXPECT_THAT(complaints(chain(33)), HasSubstr("at most 32 steps")) << direction;
    }
}

TEST(Overrides, ChangeAnActivityForARoleOrAPersonAndItKeepsItsName) {
    Town town(R"(
        needs.rest.start = -1
        activities.nap = { lasts = "1h", per_day = [0, 1], effects.rest = "0.1 + 0 * world.light" }
        roles.cat.overrides.nap = { lasts = "3h" }
        roles.dog = {}
        people.rex.role = "dog"
        people.tom.role = "cat"
        people.tiger = { role = "cat", overrides.nap.effects.rest = "0.3 + 0 * world.light" }
    )");
    town.run_for(5 * hour);
    EXPECT_EQ(town.names(POPULACE_ACTIVITIES).size(), 1U);
    EXPECT_EQ(town.tally("nap").seconds, 7 * hour);
    EXPECT_NEAR(town.need("rex", "rest").level, -0.9, 1e-6);
    EXPECT_NEAR(town.need("tom", "rest").level, -0.7, 1e-6);
    EXPECT_NEAR(town.need("tiger", "rest").level, -0.1, 1e-6);
    EXPECT_THAT(complaints("activities.nap = {}\nroles.cat = {}\npeople.tom.overrides.nap.lsts = '1h'"),
                AllOf(StartsWith("world.toml:3:"), HasSubstr(R"(did you mean "lasts")")));
}

TEST(Overrides, EightHundredPeopleCanEachChangeAnInterrupt) {
    std::string text =
        "needs.food.drift = -1\nroles.any = {}\nactivities.eat = { effects.food = 3, interrupt.below.food = 0 }\n";
    for (int i = 1; i <= 800; ++i) {
        text += "people.p" + std::to_string(i) + ".overrides.eat.lasts = '" + std::to_string(i) + "min'\n";
    }
    Town town(text);
    town.run_for(10);
    EXPECT_EQ(town.stack(town.find_person("p1")).back().ends, at(6) + minute);
    EXPECT_NEAR(town.stack(town.find_person("p800")).back().ends, at(6) + (800 * minute), 5);
}

TEST(Labels, ReachTheGameAndExpressions) {
    Town town(R"(
        activities.pray = { at = "room", when = "tags.pious and place.tags.holy" }
        kinds.room.tags = "roofed"
        places.barn = { kind = "room", position = [1, 0] }
        places.chapel = { kind = "room", position = [9, 0], tags = "holy" }
        roles.monk = { tags = ["pious"], user = { voice = { pitch = 1, lines = ["a", "<b>"] }, bald = true } }
        roles.lay = {}
        people.monks = { role = "monk", count = 2, tags = ["old"], user.voice.pitch = 0.5 }
        people.ann.role = "lay"
    )");
    town.run_for(30 * minute);
    EXPECT_TRUE(town.is_at("monks#2", "chapel"));
    EXPECT_EQ(town.doing("ann"), "");

    auto labels = POPULACE_INIT(populace_labels);
    require(populace_get_labels(town.world(), "people", "monks#2", &labels));
    EXPECT_THAT(tools::items_of<const char*>(labels.tags),
                ::testing::ElementsAre(::testing::StrEq("old"), ::testing::StrEq("pious")));
    std::vector<std::string> user;
    for (const populace_user_value& value : tools::items_of<populace_user_value>(labels.user)) {
        user.push_back(value.key + ("=" + (value.type == POPULACE_TEXT ? value.text : std::to_string(value.number))));
    }
    EXPECT_THAT(
        user, ::testing::ElementsAre("bald=1.000000", "voice.lines.1=a", "voice.lines.2=<b>", "voice.pitch=0.500000"));
    require(populace_get_labels(town.world(), "places", "chapel", &labels));
    EXPECT_EQ(labels.tags.count, 2U);
    EXPECT_EQ(populace_get_labels(town.world(), "people", "ann", &labels), POPULACE_NOT_FOUND);
}

constexpr const char* base_world = R"(
    activities = { a.lasts = "1h", b.lasts = "2h", c.lasts = "3h" }
    roles.some.activities = ["a", "b"]
    roles.heir.extends = "some"
    roles.all = {}
    people = { ann.role = "heir", bob.role = "all" }
)";

tools::Setup with_packs(const std::vector<std::string>& packs) {
    tools::Setup setup = from_text(base_world);
    for (const std::string& pack : packs) {
        setup.packs.push_back({{"pack" + std::to_string(setup.packs.size() + 1), pack}});
    }
    return setup;
}

std::string options_of(const tools::Setup& setup, const std::string& who) {
    Town town(setup);
    town.watch_everyone();
    town.run_for(0);
    std::string all;
    for (const populace_option& option :
         tools::items_of<populace_option>(town.explain(town.find_person(who), 0).options)) {
        all += town.name(POPULACE_ACTIVITIES, option.activity);
    }
    return all;
}

TEST(Packs, AppendAndRemoveReachHeirsAndRolesThatListNothing) {
    const tools::Setup more = with_packs({"activities.d = {}\nappend.roles = { some.activities = 'c', heir.activities "
                                          "= ['d'], all.activities = ['d'] }"});
    EXPECT_EQ(options_of(more, "ann"), "abcd");
    EXPECT_EQ(options_of(more, "bob"), "abcd");
    const tools::Setup fewer = with_packs(
        {"remove = { activities = ['b'], roles.some.activities = ['B'] }", "append.roles.all.without = 'a'"});
    EXPECT_EQ(options_of(fewer, "ann"), "a");
    EXPECT_EQ(options_of(fewer, "bob"), "c");
}

TEST(Packs, ApplyInOrderAndBeneathSettings) {
    const std::string first = "set.activities.a.lasts = '5min'\nweather.rain.chance = 9";
    const std::string second = "remove.activities = 'a'\nactivities.a.lasts = '7min'";
    const auto with_setting = [](tools::Setup setup, const char* lasts) {
        setup.settings = {lasts, "weather.rain.chance=9"};
        return hash_after_a_day(setup);
    };
    EXPECT_EQ(hash_after_a_day(with_packs({first, second})), with_setting(with_packs({}), "activities.a.lasts=7min"));
    EXPECT_EQ(hash_after_a_day(with_packs({second, first})),
              with_setting(with_packs({second}), "activities.a.lasts=5min"));
}

TEST(Packs, MustPatchExplicitlyAndOnlyWhatIsThere) {
    for (const auto& [pack, place, mend] : std::vector<std::array<const char*, 3>>{
             {"[activities.a]\nlasts = '2h'", "pack1:1:13", "write set.activities.a"},
             {"[set.activities.aa]\nlasts = '2h'", "pack1:1:17", R"(did you mean "a")"},
             {"[set.activities.a]\nlast = '2h'", "pack1:2:1", R"(did you mean "lasts")"},
             {"[set.places.inn]\nslots = 2", "pack1:1:6", "no earlier pack has [places]"},
             {"[remove.roles.some]\nactivities = ['c']", "pack1:2:15", "does not list"},
             {"[remove.roles.heir]\nactivities = ['a']", "pack1:2:1", "without"},
             {"[append.activities.a]\neffects.x = 1", "pack1:2:1", "under [set]"},
             {"set = 3", "pack1:1:7", "as a table"},
             {"# nothing", "pack1:1:1", "this pack is empty"}}) {
        EXPECT_THAT([text = pack] { const Town town(with_packs({text})); },
                    ::testing::ThrowsMessage<tools::Failure>(AllOf(StartsWith(place), HasSubstr(mend))));
    }
    EXPECT_THAT(complaints("[set.activities.a]"), HasSubstr("--pack"));
}

TEST(Packs, LoadFromTheCommandLineAndCanBeDroppedFromASave) {
    const Workshop shop;
    shop.write("mod/one.toml", "[set.activities.sleep]\nlasts = '2h'\n");
    shop.write("mod/two.toml", "\xEF\xBB\xBF[set.activities.sleep]\r\nvary = '0s'\r\n[set]\r\nname = 'Modded'\r\n");
    EXPECT_THAT(shop.run("run starter --pack mod --save s").out, StartsWith("Modded"));
    EXPECT_EQ(shop.run("run starter --pack mod --load s").status, 0);
    EXPECT_EQ(shop.run("run starter --load s").status, 0);
    EXPECT_THAT(shop.run("check starter --pack nod").err, HasSubstr("no such pack"));
    EXPECT_EQ(shop.run("run starter --pack mod --log mod/one.toml").status, 2);
}

TEST(SunHours, FollowTheSunThroughTheYears) {
    Town town(R"(
        clock = { start = "00:00", tick = "1min" }
        seasons.spring.days = 30
        places.a = { position = [0, 0], open = "sunrise-sunset" }
        places.b = { position = [0, 0], open = "sun dusk to dawn" }
        places.c = { position = [0, 0], open = "sunrise-1h30min-6pm" }
        places.d = { position = [0, 0], open = "05:00-sunrise" }
    )");
    town.sample(97 * minute, 900 * day, [&] {
        const populace_environment now = town.environment();
        const double hours = std::fmod(now.time, day) / hour;
        const bool dark = std::string_view(now.phase) == "night" || std::string_view(now.phase) == "dusk";
        if (std::abs(now.light - 0.5) > 0.001) {
            ASSERT_EQ(town.is_open("a"), now.light > 0.5) << now.time;
            ASSERT_EQ(town.is_open("d"), now.light < 0.5 && hours >= 5 && hours < 12) << now.time;
        }
        if (now.day > 1 && (now.light == 0 || (now.light > 0.02 && now.light < 0.98))) {
            ASSERT_EQ(town.is_open("b"), dark && now.weekday == std::string(hours > 12 ? "sunday" : "monday"))
                << now.time;
        }
        ASSERT_TRUE(town.is_open("c") || now.light == 0 || hours >= 18);
    });
}

TEST(Until, EndsAStayAtATimeAndNeverRunsRoundTheClock) {
    Town town(R"(
        seasons.spring.daylight = "12h"
        calendar.seasons = ["spring"]
        activities.herd = { until = "sunset-30min", vote = 9 }
        activities.wait = { lasts = "10min", vote = -9 }
        roles.any = {}
        people = { ann = {}, owl.shift = "-2h" }
    )");
    town.run_to(at(19));
    const std::vector<Happening> ends = town.all(POPULACE_ACTIVITY_ENDED, "herd");
    ASSERT_EQ(ends.size(), 2U);
    EXPECT_EQ(ends[0].time, at(15.5));
    EXPECT_EQ(ends[1].time, at(17.5));
    EXPECT_EQ(town.doing("ann"), "wait");
    EXPECT_THAT(complaints("activities.a.until = 'teatime'"), StartsWith("world.toml:1:22"));
}

} // namespace
} // namespace populace::testing
