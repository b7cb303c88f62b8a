#include "common/failure.hpp"
#include "support.hpp"

#include <gmock/gmock.h>

namespace populace::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using tools::items_of;
using tools::require;

tools::Setup example(std::size_t position, std::vector<std::string> settings = {}) {
    return manual_example("society", position, std::move(settings));
}

populace_life life_of(const Town& town, const std::string& who) {
    return tools::fill<populace_life>(populace_get_life, town.world(), town.find_person(who));
}

std::vector<std::string> places_known_to(const Town& town, const std::string& who) {
    std::vector<std::string> keys;
    const auto memory = tools::fill<populace_memory>(populace_get_memory, town.world(), town.find_person(who));
    for (const populace_recollection& each : items_of<populace_recollection>(memory.places)) {
        keys.emplace_back(town.place(each.place).key);
    }
    std::ranges::sort(keys);
    return keys;
}

std::vector<std::string> started_in(const Town& town) {
    std::vector<std::string> names;
    std::ranges::transform(town.all(POPULACE_ACTIVITY_STARTED), std::back_inserter(names), &Happening::activity);
    return names;
}

TEST(Grades, DrainANeedInProportionAndAreNamedAmongItsInfluences) {
    Town town(example(0));
    town.run_for(10 * hour);
    EXPECT_NEAR(town.need("ann", "fed").level, 0, 1e-6);
    EXPECT_NEAR(town.need("bob", "fed").level, 0.2, 1e-6);
    EXPECT_STREQ(influences_on(town, town.find_person("ann")).front().source, "gluttony");
    town.set("ann", "traits.gluttony", 50);
    town.run_for(10 * hour);
    EXPECT_NEAR(town.need("ann", "fed").level, -0.4, 1e-6);
    EXPECT_EQ(populace_set_var(town.world(), town.holder("ann"), "traits.gluttony", 101, nullptr),
              POPULACE_BAD_ARGUMENT);
}

TEST(Skills, RiseWithUseSpeedTheWorkAndFadeWithout) {
    Town town(
        example(0, {"activities.fish.hours=day 1 06:00-12:00", "activities.rest={}", "activities.fish.vote=1000"}));
    town.run_for((2 * hour) + 1);
    EXPECT_EQ(town.value("ann", "skills.fishing"), 10);
    EXPECT_EQ(town.has("ann", "fish"), 1);
    town.run_for(1.9 * hour);
    EXPECT_EQ(town.value("ann", "skills.fishing"), 19);
    town.run_for(12 * hour);
    const double best = town.value("ann", "skills.fishing");
    town.run_for(3 * day);
    EXPECT_NEAR(town.value("ann", "skills.fishing"), best - 6, 1e-9);
}

TEST(Knowledge, TheyExploreForWhatTheyHaveNotSeenAndWhyGivesTheChain) {
    Town town(example(1));
    town.watch_everyone();
    town.run_for(1);
    EXPECT_EQ(town.ruled_out("ann", "pick"), "they know of no bush");
    EXPECT_THAT(town.explain(town.find_person("ann"), 0).reason, HasSubstr("explore, so as to pick"));
    town.run_for(day);
    EXPECT_EQ(town.has("ann", "berries"), 4);
    EXPECT_THAT(places_known_to(town, "ann"), ElementsAre("far_bush", "near_bush"));
}

TEST(Knowledge, AStaleMemorySendsThemInVainOnceAndHopeReturnsLater) {
    Town town(example(1, {"roles.forager.without=explore"}));
    require(populace_set_memory(town.world(), town.find_person("ann"), town.holder("far_bush").place, true));
    require(populace_change_items(town.world(), town.holder("far_bush"), 0, -2, nullptr));
    town.run_for(day);
    EXPECT_EQ(town.tally("pick").failed, 1U);
    require(populace_teleport(town.world(), town.find_person("ann"), {0, 0, 0}, nullptr));
    require(populace_change_items(town.world(), town.holder("far_bush"), 0, 2, nullptr));
    town.run_for(0.9 * day);
    EXPECT_EQ(town.has("ann", "berries"), 0);
    town.run_for(0.5 * day);
    EXPECT_EQ(town.has("ann", "berries"), 2);
    require(populace_set_memory(town.world(), town.find_person("ann"), town.holder("far_bush").place, false));
    EXPECT_THAT(places_known_to(town, "ann"), ElementsAre());
}

TEST(Generations, AHouseIsClaimedAndBuiltAndCapsBirthsAndTheEldestInherits) {
    Town town(example(2, {"people.ann.items.wood=5"}));
    town.run_for(10 * day);
    ASSERT_EQ(town.all(POPULACE_BUILT).size(), 1U);
    ASSERT_EQ(town.all(POPULACE_BORN).size(), 2U);
    EXPECT_GT(town.all(POPULACE_BORN).front().time, town.all(POPULACE_BUILT).front().time);
    EXPECT_EQ(life_of(town, "ann").children.count, 2U);
    EXPECT_EQ(life_of(town, "young").generation, 1U);
    town.run_for(14 * day);
    EXPECT_STREQ(town.person(town.find_person("young")).entry, "elders");

    Town early(example(2, {"people.ann.items.wood=5", "roles.adult.life.span=5d"}));
    const populace_person ann = early.find_person("ann");
    early.run_for(6 * day);
    EXPECT_EQ(early.all(POPULACE_DIED).front().name, "old_age");
    EXPECT_EQ(early.all(POPULACE_DIED).front().time, at(6) + (5 * day));
    EXPECT_EQ(early.people().size(), 2U);
    EXPECT_EQ(early.has("young", "wood"), 1);
    EXPECT_EQ(life_of(early, "young").mother.value, ann.value);
    EXPECT_EQ(early.leaks(), "");
}

constexpr const char* walled_plot = R"(
    map.rows = [".........", ".........", ".........", ".........", "........."]
    kinds.barn = { built = 0, footprint = [3, 3] }
    places = { barn.position = [4.5, 3.5], west.position = [0.5, 0.5], east.position = [8.5, 0.5] }
    activities.cross.stages = [{ go = "east" }, { go = "west" }]
    roles.anyone = {}
    people.ann.start = "west"
)";

TEST(Footprints, BarTheWayOnlyWhileTheBuildingStandsAndAcrossASave) {
    tools::Setup setup = from_text(walled_plot);
    Town town(setup);
    const auto way = [](const Town& world) { return world.route({0.5, 0.5, 0}, {8.5, 0.5, 0}).value().length; };
    EXPECT_NEAR(way(town), 8, 0.01);
    town.set("barn", "place.built", 1);
    town.run_for(2);
    EXPECT_GT(way(town), 10);
    setup.save = {"save", town.save()};
    EXPECT_EQ(way(Town(setup)), way(town));
    town.observe({4, 2, 0}, 20);
    town.sample(1, town.time() + (20 * minute), [&] {
        const populace_point at = town.position_of("ann");
        ASSERT_TRUE(town.time() < 21'700 || at.x < 3 || at.x > 6 || at.y > 3) << at.x << "," << at.y;
    });
    EXPECT_GT(town.tally("cross").done, 3U);
    town.set("barn", "place.built", 0.5);
    town.run_for(2);
    EXPECT_NEAR(way(town), 8, 0.01);
}

TEST(Ties, GrowOnceForEachPairInATalkOfThree) {
    Town town(example(3, {"activities.gossip.per_day=1"}));
    town.run_for(2 * hour);
    for (const char* who : {"locals#1", "locals#2", "locals#3"}) {
        const std::vector<populace_tie> ties = items_of<populace_tie>(life_of(town, who).ties);
        ASSERT_EQ(ties.size(), 2U) << who;
        EXPECT_EQ(ties[0].opinion + ties[1].opinion, 20) << who;
    }
}

TEST(Ties, NewsSpreadsByTalkAndIsActedOnOnce) {
    Town town(example(3));
    require(populace_set_news(town.world(), town.find_person("locals#1"), "theft", town.find_person("locals#3"), true));
    town.run_for(day);
    EXPECT_GE(town.tally("confront").done, 1U);
    EXPECT_LE(town.tally("confront").done, 2U);
    EXPECT_EQ(life_of(town, "locals#1").news.count, 0U);
}

TEST(Circles, SortByTraitsAndOpinionAndTheyLeanTowardThoseTheyLike) {
    Town town(R"(
        traits.zeal.grade = [0, 100]
        memory.circles = 2
        activities.rest = {}
        roles.anyone = {}
        people = { ann = {}, keen = { count = 3, grades.zeal = [90, 100] }, cool = { count = 3, grades.zeal = [0, 10] } }
    )");
    for (const populace_person other : town.people()) {
        const std::string entry = town.person(other).entry;
        populace_set_opinion(town.world(), town.find_person("ann"), other, entry == "cool" ? 20 : 5);
    }
    town.run_for(1);
    const populace_life life = life_of(town, "ann");
    ASSERT_EQ(life.ties.count, 6U);
    for (const populace_tie& tie : items_of<populace_tie>(life.ties)) {
        EXPECT_EQ(tie.circle == life.circle, tie.opinion == 20);
    }
}

TEST(Planner, MinesBuysAndMinesAndEachPlanMeetsTheWholeGoal) {
    for (const int coins : {0, 1, 3, 4, 7}) {
        Town town(example(4, {"people.ann.items.coin=" + std::to_string(coins)}));
        town.watch_everyone();
        town.run_for(1);
        const populace_explanation why = town.explain(town.find_person("ann"), 0);
        EXPECT_EQ(why.cause, POPULACE_PLANNED);
        EXPECT_GT(why.plan_value, 6);
        std::vector<std::string> plan;
        for (const std::int32_t step : items_of<std::int32_t>(why.plan)) {
            plan.emplace_back(town.name(POPULACE_ACTIVITIES, step));
        }
        EXPECT_EQ(std::ranges::count(plan, "mine"), (7 - coins + 3) / 4);
        town.step_until([&] { return !town.all(POPULACE_GOAL_REACHED).empty(); }, 2000);
        plan.push_back(started_in(town).back());
        EXPECT_EQ(started_in(town), plan);
        EXPECT_EQ(town.all(POPULACE_STORY).size(), 1U);
    }
}

TEST(Goals, ThatLieFurtherOffThanAnyPlanAreWorkedTowardByBothChoosers) {
    for (const std::string chooser : {"priorities", "planner"}) {
        Town town(example(
            4, {"roles.miner.chooser=" + chooser, "goals.provide.has.coin=40", "activities.rest={ vote = 0.1 }"}));
        town.run_for(2 * day);
        EXPECT_FALSE(town.all(POPULACE_GOAL_REACHED).empty()) << chooser;
    }
}

TEST(Skills, OutlastBeingRenamed) {
    Town town(example(0));
    town.run_for(5 * hour);
    tools::Setup renamed = from_text(R"(
        skills.angling.renamed_from = "fishing"
        activities.rest = {}
        roles.angler = {}
        people.ann = {}
    )");
    renamed.save = {"save", town.save()};
    EXPECT_EQ(Town(renamed).value("ann", "skills.angling"), 19);
}

TEST(Generations, NobodyClaimsAHomeThatHasAHouseholder) {
    Town town(example(2, {"people.bea={ role = 'adult', start = 'camp' }", "activities.claim.when=not self.has_home",
                          "activities.claim.vote=9"}));
    town.run_for(2 * day);
    EXPECT_LE(town.tally("claim").started, 2U);
    EXPECT_NE(life_of(town, "ann").householder, life_of(town, "bea").householder);
}

TEST(Planner, PlansAgainWhenTheWorldProvesItWrong) {
    Town town(example(4, {"places.stall={ kind = 'shop', position = [90, 0] }", "people.ann.items.coin=7"}));
    town.run_for(1);
    require(populace_change_items(town.world(), town.holder("shop"), town.index(POPULACE_ITEMS, "food"), -9, nullptr));
    require(populace_change_items(town.world(), town.holder("stall"), town.index(POPULACE_ITEMS, "food"), 1, nullptr));
    town.run_for(3 * hour);
    EXPECT_EQ(town.tally("buy").failed, 1U);
    EXPECT_EQ(town.all(POPULACE_GOAL_REACHED).size(), 1U);
}

TEST(Society, MistakesAreNamed) {
    const std::string base =
        "needs.fed = {}\nskills.fishing = {}\nroles.anyone = {}\npeople.ann = {}\nplaces.hut.position = [0, 0]\n";
    for (const auto& [line, complaint] : std::vector<std::pair<std::string, std::string>>{
             {"activities.a.trains = 'fihsing'", R"(did you mean "fishing")"},
             {"activities.a.builds = 0.5", "add built = 0"},
             {"activities.a.bears = 'anne'", R"(did you mean "ann")"},
             {"activities.a = { at = 'hut', with = true }", "takes them to a person"},
             {"activities.a.stages = [{ go = 'unknown' }]", "add explores = true"},
             {"activities.a.weds = true", "need a partner"},
             {"people.bob.life = { span = '5d', age = '9d' }", "die of old age before"},
             {"people.bob.life.becomes = 'bob'", "into themselves"},
             {"activities.a = {}\npeople.bob = { priorities = ['a'], without = 'a' }", "among their priorities"},
             {"traits.bold.grade = 5\npeople.bob.traits = ['bold']", "grades.bold"},
             {"goals.rich = {}", "a goal needs an end"},
             {"traits.greed.drains.fed = 1", "add grade"},
             {"traits.greed.grade = 5\ninfluences.x.effects.fed = 'traits.greed'", "announces a change"},
             {"stimuli.theft.opinion = -5", "add remembered"},
             {"wilds.patches.lake = { blocks = 'way', inside.hut = 1 }", "around"}}) {
        EXPECT_THAT(complaints(base + line), HasSubstr(complaint)) << line;
    }
}

} // namespace
} // namespace populace::testing
