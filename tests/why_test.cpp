#include "support.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

namespace populace::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using tools::items_of;
using tools::require;

std::vector<std::string> clause_lines(const populace_array& clauses) {
    std::vector<std::string> lines;
    for (const populace_clause& clause : items_of<populace_clause>(clauses)) {
        lines.push_back((clause.about != nullptr ? std::string(clause.about) + "> " : "") + clause.text +
                        (clause.holds ? ": true" : ": false") +
                        (clause.values != nullptr ? std::string(" (") + clause.values + ")" : ""));
    }
    return lines;
}

std::vector<populace_failure> failures_of(const Town& town, const std::string& who) {
    populace_array failures{};
    require(populace_get_failures(town.world(), town.find_person(who), &failures));
    return items_of<populace_failure>(failures);
}

std::vector<populace_rule_info> rules_of(const Town& town, const char* rule, const std::string& holder = "") {
    populace_array rules{};
    require(populace_explain_rules(town.world(), rule, town.holder(holder), &rules));
    return items_of<populace_rule_info>(rules);
}

constexpr const char* night_patrol = R"(
    clock.start = "20:30"
    places = { square.position = [0, 0], bakery = { position = [40, 0], open = "06:00-14:00" } }
    activities.potter = {}
    activities.patrol.stages = [{ go = "square" }, { do = "look", lasts = "15min" }, { go = "bakery" }, { do = "look", lasts = "5min" }]
    roles.guard = { activities = ["potter"], schedule = { "21:00-05:00" = "patrol" } }
    people.brand = {}
)";

TEST(Why, AFailureNamesItsStagePlaceAndCauseAndCountsItsRepeats) {
    Town town(night_patrol);
    town.watch_everyone();
    town.run_to(at(23));
    const std::vector<Happening> ended = town.all(POPULACE_ACTIVITY_ENDED, "patrol");
    ASSERT_GT(ended.size(), 1U);
    EXPECT_EQ(ended[0].place, "bakery");
    EXPECT_EQ(ended[0].text, "closed");
    EXPECT_EQ(ended[0].name, "go");
    EXPECT_EQ(ended[0].amount, 3);
    const populace_failure failure = failures_of(town, "brand").at(0);
    EXPECT_STREQ(failure.reason, "bakery is closed until 06:00");
    EXPECT_EQ(failure.count, ended.size());
    EXPECT_EQ(failure.first_time, ended.front().time);
    EXPECT_EQ(failure.time, ended.back().time);
}

TEST(Why, EachWayToFailHasItsCause) {
    struct Case {
        const char* stages;
        const char* more;
        const char* cause;
        const char* reason;
    };
    for (const Case& each : std::to_array<Case>({
             {"{ go = 'inn' }", "places.inn.slots = 0", "full", "inn is full"},
             {"{ go = 'inn', slot = 'bed' }", "places.hut.slots = { any = 2, bed = 1 }", "no_such_slot",
              "inn has no slots called bed"},
             {"{ go = 'inn' }", "places.inn.owner = 'bob'", "not_theirs", "inn is someone else's"},
             {"{ go = 'inn' }", "places.inn.staffed = true", "unstaffed", "inn is shut, as nobody"},
             {"{ go = 'inn' }", "people.ann.max_walk = '10s'", "too_far", "inn is beyond max_walk"},
             {"{ go = 'pub' }",
              "places.inn.kind = 'pub'\nkinds.pub.open = 'sun 03:00-04:00'\n"
              "places.far = { kind = 'pub', position = [200, 0] }",
              "closed", "inn is closed until day 7 03:00, and no other pub would do"},
             {"{ go = 'vault' }",
              "areas.cellar = {}\nplaces.vault = { position = [2, 0], area = 'cellar' }\n"
              "doors.hatch = { to = 'cellar', position = [5, 0], locked = 'always' }",
              "locked", "vault is behind a locked door"},
             {"{ go = 'vault' }", "areas.cellar = {}\nplaces.vault = { position = [2, 0], area = 'cellar' }",
              "no_route", "vault is out of reach"},
             {"{ go = 'inn' }, { do = 'drink', takes.ale = 1 }", "items.ale = {}", "shortage",
              "inn has no ale for them"},
             {"{ pick = 'partner', wait = '1min' }, { do = 'talk', lasts = '5min' }", "", "no_partner",
              "nobody was free"},
         })) {
        SCOPED_TRACE(each.cause);
        Town town(std::string("activities.x.stages = [{ go = 'hut' }, { do = 'rest', lasts = '1min' }, ") +
                  each.stages + "]\n" + each.more + R"(
            places.hut.position = [0, 0]
            places.inn.position = [90, 0]
            roles.any = {}
            roles.idler.activities = []
            people.ann.role = "any"
            people.ann.home = "hut"
            people.bob = { role = "idler", start = "inn" }
        )");
        town.watch_everyone();
        town.run_for(5 * minute);
        const std::vector<populace_failure> failures = failures_of(town, "ann");
        ASSERT_EQ(failures.size(), 1U);
        EXPECT_STREQ(failures[0].cause, each.cause);
        EXPECT_THAT(failures[0].reason, HasSubstr(each.reason));
        EXPECT_EQ(town.all(POPULACE_ACTIVITY_ENDED, "x").at(0).text, each.cause);
    }
}

TEST(Why, APausedActivityThatCannotResumeShowsTheClauseThatStoppedIt) {
    Town town(R"(
        vars = { alarm = false, calm = true }
        places.hut.position = [0, 0]
        activities.read = { lasts = "5h", when = "vars.calm" }
        activities.panic = { interrupt.when = "vars.alarm", priority = 2, lasts = "5min", set = { alarm = false, calm = false } }
        roles.any = {}
        people.ann.home = "hut"
    )");
    town.watch_everyone();
    town.run_for(minute);
    town.set("", "alarm", 1);
    town.run_for(20 * minute);
    const populace_failure failure = failures_of(town, "ann").at(0);
    EXPECT_EQ(failure.outcome, POPULACE_ABORTED);
    EXPECT_STREQ(failure.cause, "condition");
    EXPECT_THAT(clause_lines(failure.clauses), ElementsAre("vars.calm: false"));
}

TEST(Why, AnAbortedActivityNamesTheOneThatTookOver) {
    Town town(R"(
        clock.start = "08:00"
        places = { hut.position = [0, 0], inn.position = [20, 0] }
        stimuli.bang.range = 50
        activities.read.stages = [{ do = "read", lasts = "5h" }, { do = "shelve", lasts = "1min" }]
        activities.lunch = { at = "inn", lasts = "30min" }
        activities.fire = { lasts = "1min", emits = "bang" }
        activities.duck = { reacts = { to = "bang", abandons = true }, priority = 2, lasts = "1min" }
        roles.reader = { activities = ["read", "duck"], schedule."12:00" = "lunch" }
        roles.gunner = { activities = [], schedule."09:00" = "fire" }
        people.ann = { role = "reader", home = "hut" }
        people.bob = { role = "gunner", home = "hut" }
    )");
    town.watch_everyone();
    town.run_to(at(12.1));
    const std::vector<populace_failure> failures = failures_of(town, "ann");
    ASSERT_EQ(failures.size(), 2U);
    EXPECT_STREQ(failures[0].reason, "they were called away to lunch");
    EXPECT_STREQ(failures[1].reason, "duck came first, and they could not go back to it");
}

TEST(Why, AMissedAppointmentStaysAmongTheFailures) {
    Town town(R"(
        clock.start = "08:00"
        places = { hut.position = [0, 0], inn = { position = [20, 0], open = "12:30-20:00" } }
        activities = { potter = {}, drink.at = "inn", dine.at = "inn", pray = {}, dig = {} }
        roles.any.activities = ["potter"]
        [people.ann]
        home = "hut"
        appointments = [
          { do = "drink", hours = "09:00-10:00" },
          { do = "pray", hours = "10:30-11:30" },
          { do = "dig", hours = "10:30-11:30" },
          { do = "dine", hours = "12:00-13:00" },
        ]
    )");
    const auto missed = [&town] {
        std::vector<std::string> all;
        for (const populace_failure& each : failures_of(town, "ann")) {
            if (each.stage_number == 0) {
                all.push_back(
                    fmt::format("{} x{}: {}", town.name(POPULACE_ACTIVITIES, each.activity), each.count, each.reason));
            }
        }
        return all;
    };
    town.watch_everyone();
    town.run_to(at(10.49));
    EXPECT_THAT(missed(), ElementsAre("drink x1: inn is closed until 12:30"));
    // She dines late, as the inn opens, so that is no miss.
    town.run_to(day + at(14));
    EXPECT_THAT(missed(), ElementsAre("dig x2: they were called away to pray", "drink x2: inn is closed until 12:30"));
}

constexpr const char* fussy_people = R"toml(
    needs.food.start = 0.42
    vars.mood = { words = ["sad and low", "glad"] }
    vars.coins = 3
    places.hut.position = [0, 0]
    places.inn = { position = [9, 0], kind = "pub" }
    activities.idle.lasts = "5h"
    activities.dance.when = "(vars.mood != 'sad and low' or needs.food < 0.1) and not (vars.coins > 5 or places.inn.taken > 0)"
    activities.crowd = { at = "pub", when = "place.taken > 2" }
    activities.visit = { with = "partner.tags.rich", among = "everyone" }
    activities.chat.stages = [{ go = "hut" }, { pick = "partner", wait = "1min", with = "partner.tags.rich" }, { do = "talk", lasts = "5min" }]
    roles.any.without = "chat"
    roles.talker.activities = ["chat"]
    people.ann = { role = "any", home = "hut", tags = ["rich"] }
    people.bob = { role = "any", home = "hut" }
)toml";

TEST(Why, ClausesKeepTheValuesThatTheyHadAtTheDecisionEvenThroughAReload) {
    Town town(fussy_people);
    town.watch_everyone();
    town.run_for(minute);
    town.set("", "coins", 9);
    const auto expected =
        ElementsAre("vars.mood != 'sad and low': false (vars.mood is 'sad and low')",
                    "needs.food < 0.1: false (needs.food is 0.42)",
                    "not (vars.coins > 5 or places.inn.taken > 0): true (vars.coins is 3, places.inn.taken is 0)");
    EXPECT_THAT(clause_lines(town.option("ann", "dance").clauses), expected);
    EXPECT_THAT(clause_lines(town.option("ann", "idle").clauses), IsEmpty());
    town.reload(from_text(fussy_people, {"activities.dance.when=false"}));
    EXPECT_THAT(clause_lines(town.option("ann", "dance").clauses), expected);
}

TEST(Why, AClauseNamesThePlaceOrThePartnerThatItWasTestedFor) {
    Town town(fussy_people, {"people.ann.role=talker", "people.bob.name=Bob",
                             "people.cat={ role = 'any', home = 'inn', name = 'Cat' }"});
    town.watch_everyone();
    town.run_for(5 * minute);
    EXPECT_THAT(clause_lines(town.option("bob", "crowd").clauses),
                ElementsAre("inn> place.taken > 2: false (place.taken is 0)"));
    EXPECT_THAT(clause_lines(failures_of(town, "ann").at(0).clauses), ElementsAre("Bob> partner.tags.rich: false"));
    Town lonely(fussy_people, {"people.bob.name=Bob"});
    lonely.watch_everyone();
    lonely.run_for(minute);
    EXPECT_THAT(clause_lines(lonely.option("ann", "visit").clauses), ElementsAre("Bob> partner.tags.rich: false"));
}

TEST(Why, AConditionWithManyNamesKeepsThemAll) {
    std::string when;
    for (int i = 0; i < 30; ++i) {
        when += "vars.coins > 5 or ";
    }
    Town town(fussy_people, {"activities.dance.when=" + when + "needs.food < 0.1"});
    town.watch_everyone();
    town.run_for(minute);
    const std::vector<std::string> lines = clause_lines(town.option("ann", "dance").clauses);
    ASSERT_EQ(lines.size(), 31U);
    EXPECT_EQ(lines.back(), "needs.food < 0.1: false (needs.food is 0.42)");
}

TEST(Why, AStimulusThatIsIgnoredShowsItsClauses) {
    Town town(R"(
        vars = { deaf = true, nerve = 7 }
        stimuli.bang = { range = 20, unless = "vars.deaf" }
        places.hut.position = [0, 0]
        activities.idle.lasts = "5h"
        activities.jump = { reacts = { to = "bang", when = "vars.nerve < 5" }, priority = 2 }
        roles.any = {}
        people.ann.home = "hut"
    )");
    town.watch_everyone();
    const auto after_a_bang = [&town] {
        auto bang = POPULACE_INIT(populace_stimulus_def);
        bang.kind = "bang";
        require(populace_raise_stimulus(town.world(), &bang));
        town.step(1);
        auto perception = POPULACE_INIT(populace_perception);
        require(populace_get_perception(town.world(), town.find_person("ann"), &perception));
        return clause_lines(perception.clauses);
    };
    town.step(1);
    EXPECT_THAT(after_a_bang(), ElementsAre("vars.deaf: true"));
    town.set("", "deaf", 0);
    EXPECT_THAT(after_a_bang(), ElementsAre("jump> vars.nerve < 5: false (vars.nerve is 7)"));
}

constexpr const char* ruled_town = R"(
    clock.start = "08:00"
    vars.alarm = 0
    items.oil = {}
    needs.food = { start = 0.5, drift = -0.1 }
    places = { hut.position = [0, 0], inn.position = [9, 0] }
    activities.idle.lasts = "5h"
    roles.any = {}
    people = { ann.home = "hut", bob.home = "hut" }
    rules.bell = { when = "vars.alarm > 0", again_after = "1h" }
    rules.first = { when = "vars.alarm > 0", once = true }
    rules.dusk = { hours = "18:00-19:00" }
    rules.luck = { chance = 0.000001, every = "3h" }
    rules.lamp = { at = "inn", uses.oil = 1 }
    rules.hunger = { on = "ann", below.food = 0.1 }
)";

TEST(Why, ARuleSaysWhyItDidOrDidNotFire) {
    Town town(ruled_town);
    const auto expect = [&town](const char* rule, const char* holder, populace_rule_state state, const char* reason) {
        const populace_rule_info info = rules_of(town, rule, holder).at(0);
        EXPECT_EQ(info.state, state) << rule;
        EXPECT_THAT(info.reason, HasSubstr(reason));
    };
    town.run_for(hour);
    expect("bell", "", POPULACE_RULE_UNMET, "It has never fired.");
    expect("dusk", "", POPULACE_RULE_OUTSIDE_HOURS, "until 18:00");
    expect("luck", "", POPULACE_RULE_UNLUCKY, "Its next chance is on day 1 11:00.");
    expect("lamp", "", POPULACE_RULE_SHORT, "too little oil");
    expect("lamp", "hut", POPULACE_RULE_NOT_THEIRS, R"("at")");
    expect("hunger", "bob", POPULACE_RULE_NOT_THEIRS, R"("on")");
    EXPECT_THAT(clause_lines(rules_of(town, nullptr, "ann").at(0).clauses),
                ElementsAre("below.food = 0.1: false (needs.food is 0.4)"));
    EXPECT_THAT(rules_of(town, nullptr, "bob"), IsEmpty());
    EXPECT_EQ(rules_of(town, nullptr).size(), 4U);

    town.set("", "alarm", 1);
    expect("bell", "", POPULACE_RULE_DUE, "just come true");
    town.run_for(minute);
    expect("bell", "", POPULACE_RULE_FIRED, "It must turn false");
    expect("first", "", POPULACE_RULE_SPENT, "It fired on day 1 09:00");
    EXPECT_EQ(rules_of(town, "bell").at(0).fired, town.all(POPULACE_STORY).at(0).time);
    town.set("", "alarm", 0);
    town.set("", "alarm", 2);
    town.run_for(minute);
    expect("bell", "", POPULACE_RULE_RESTING, "until day 1 10:00");

    populace_array rules{};
    EXPECT_EQ(populace_explain_rules(town.world(), "bel", {}, &rules), POPULACE_NOT_FOUND);
    EXPECT_EQ(populace_explain_rules(town.world(), nullptr, {}, nullptr), POPULACE_BAD_ARGUMENT);
}

TEST(Why, WatchingOnSeveralThreadsLogsEachFailureOnceAndChangesNothing) {
    tools::Setup setup = from_text(night_patrol, {"people.brand.count=300"});
    Town unwatched(setup);
    setup.threads = 2;
    Town town(setup);
    town.watch_everyone();
    unwatched.run_to(at(22));
    town.run_to(at(22));
    EXPECT_EQ(town.hash(), unwatched.hash());
    std::uint64_t logged = 0;
    for (const populace_person person : town.people()) {
        populace_array failures{};
        require(populace_get_failures(town.world(), person, &failures));
        for (const populace_failure& failure : items_of<populace_failure>(failures)) {
            logged += failure.outcome == POPULACE_FAILED ? failure.count : 0;
        }
    }
    EXPECT_GE(logged, 300U);
    EXPECT_EQ(logged, town.tally("patrol").failed);
}

TEST(Why, TheProgramShowsFailuresAndRulesAsTextAndJson) {
    const Workshop shop;
    shop.write("patrol.toml", night_patrol);
    shop.write("ruled.toml", ruled_town);
    EXPECT_THAT(shop.run("why patrol.toml brand --at 22:00").out,
                HasSubstr("patrol failed at stage 3 (go, bakery): bakery is closed until 06:00"));
    EXPECT_EQ(nlohmann::json::parse(shop.run("why patrol.toml brand --at 22:00 --json").out)["failures"][0]["cause"],
              "closed");
    EXPECT_THAT(shop.run("run patrol.toml --for 2h --log log.jsonl").out,
                HasSubstr("in vain (stage 3, bakery: closed)"));
    EXPECT_THAT(shop.read("log.jsonl"),
                HasSubstr(R"("place":"bakery","outcome":"failed","stage":"go","stage_number":3,"cause":"closed")"));
    EXPECT_THAT(shop.run("why ruled.toml --rule bell --at 09:00").out,
                AllOf(HasSubstr("Its condition is false."), HasSubstr("vars.alarm > 0: false (vars.alarm is 0)")));
    EXPECT_THAT(shop.run("why ruled.toml ann --at 13:00").out, HasSubstr("hunger: It fired on day 1 12:00"));
    EXPECT_EQ(
        nlohmann::json::parse(shop.run("why ruled.toml inn --rule lamp --at 09:00 --json").out)["rules"][0]["state"],
        "short");
    EXPECT_THAT(shop.run("why ruled.toml --rule bel --at 09:00").err, HasSubstr(R"(did you mean "bell"?)"));
    EXPECT_EQ(shop.run("why ruled.toml --at 09:00").status, 2);
}

} // namespace
} // namespace populace::testing
