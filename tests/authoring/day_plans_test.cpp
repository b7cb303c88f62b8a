// Day plans, variants, dates and birthdays. See docs/day-plans.md.

#include "common/wrapper.hpp"
#include "support.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

namespace populace::testing {
namespace {

using ::testing::AllOf;

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

const std::string crossroads = R"(
places = { house.position = [0, 0], inn.position = [30, 0], field.position = [0, 40], yard.position = [-120, 0] }
activities = { potter.at = "home", visit = {} }
roles.anyone = {}
)";

/// Returns the place of each visit that has begun.
std::vector<std::string> places_visited(const Town& town) {
    std::vector<std::string> places;
    for (const Happening& event : town.all(POPULACE_ACTIVITY_STARTED, "visit")) {
        places.push_back(event.place);
    }
    return places;
}

/// Returns the day, from 1, on which each visit ended.
std::vector<int> days_of_visits(const Town& town) {
    std::vector<int> days;
    for (const Happening& event : town.all(POPULACE_ACTIVITY_ENDED, "visit")) {
        days.push_back(static_cast<int>(event.time / day) + 1);
    }
    return days;
}

std::vector<int> days_for(const std::string& hours, const std::string& more = "") {
    Town town(crossroads + R"(seasons = { spring.days = 4, summer.days = 4, autumn.days = 4, winter.days = 2 }
        people.ann = { home = "house", birthday = "summer 2", schedule.")" +
              hours + R"(" = { do = "visit", at = "inn" } })" + "\n" + more);
    town.run_to(28 * day);
    return days_of_visits(town);
}

TEST(Dates, RepeatEachYearInAnyLetterCase) {
    EXPECT_THAT(days_for("autumn 3 10:00-12:00"), ElementsAre(11, 25));
    EXPECT_THAT(days_for("AUTUMN 3 10am-noon"), ElementsAre(11, 25));
    EXPECT_THAT(days_for("Autumn 3, 10:00"), ElementsAre(11, 25));
    EXPECT_THAT(days_for("winter 3pm"), ElementsAre(13, 14, 27, 28));
    EXPECT_THAT(days_for("spring 1, 3-4 10:00"), ElementsAre(1, 3, 4, 15, 17, 18));
    EXPECT_THAT(days_for("winter 2 to spring 1 10:00"), ElementsAre(1, 14, 15, 28));
    EXPECT_THAT(days_for("summer-autumn sat 10:00-11:00"), ElementsAre(6, 20));
    EXPECT_THAT(days_for("spring 2 23:00-01:00"), ElementsAre(3, 17));
    EXPECT_THAT(days_for("birthday 18:00-19:00"), ElementsAre(6, 20));
    EXPECT_THAT(days_for("Birthday 18:00"), ElementsAre(6, 20));
}

TEST(Dates, AWeekdayKeepsItsMeaningBesideASeasonOfThatName) {
    const auto days = [](const std::string& hours) {
        Town town(crossroads + R"(calendar.seasons = ["sun", "long night"]
            seasons = { sun.days = 3, "long night".days = 7 }
            people.ann.schedule.")" +
                  hours + R"(" = { do = "visit", at = "inn" })");
        town.run_to(10 * day);
        return days_of_visits(town);
    };
    EXPECT_THAT(days("sun 10:00"), ElementsAre(7));
    EXPECT_THAT(days("sun 2 10:00"), ElementsAre(2));
    EXPECT_THAT(days("Long Night 2 10:00"), ElementsAre(5));
}

TEST(Dates, MistakesAreNamed) {
    const auto about = [](const std::string& hours) {
        return complaints(crossroads + "people.ann.schedule.\"" + hours + R"(" = "visit")");
    };
    EXPECT_THAT(about("autumn 29 10:00"), HasSubstr("the days of autumn are 1 to 28"));
    EXPECT_THAT(about("autum 3 10:00"), HasSubstr(R"(did you mean "autumn")"));
    EXPECT_THAT(about("mon summer 10:00"), HasSubstr("the season comes first"));
    EXPECT_THAT(about("autumn 5-3 10:00"), HasSubstr("earlier day first"));
    EXPECT_THAT(complaints(crossroads + R"(people.ann.birthday = "3 May")"), HasSubstr("does not begin with a season"));
}

TEST(Dates, ServeForTheClockOpeningHoursScriptsAndTheGame) {
    Town town(crossroads + "clock.start = \"summer 2 08:00\"\npeople.ann = {}", {R"(places.inn.open="summer 3")"});
    EXPECT_EQ(town.time(), (29 * day) + at(8));
    EXPECT_EQ(*town->parse_date("summer 3 10:00"), (30 * day) + at(10));
    EXPECT_EQ(*town->parse_date("spring 1"), 112 * day);
    EXPECT_EQ(*town->parse_date("summer 2"), town.time());
    EXPECT_EQ(*town->parse_date("year 3 spring 2 noon"), (225 * day) + at(12));
    EXPECT_FALSE(town->parse_date("summer 40"));
    EXPECT_EQ(*town->parse_date("Mon 10:00"), (35 * day) + at(10));
    EXPECT_FALSE(town.is_open("inn"));
    town.script(R"(@"summer 3 09:00" kill person=ann)");
    town.run_to((30 * day) + at(10));
    EXPECT_TRUE(town.is_open("inn"));
    EXPECT_EQ(town.all(POPULACE_DIED).at(0).time, (30 * day) + at(9));
}

TEST(Variants, TheFirstThatFitsWinsHoweverFarItIs) {
    for (const std::string first : {"inn", "yard"}) {
        const std::string second = first == "inn" ? "yard" : "inn";
        const auto with = [&](const char* hours) {
            return fmt::format(R"([{{ do = "visit", at = "{0}", {2} when = "world.weather == 'rain'" }},
                                   {{ do = "visit", {2} at = "{1}" }}])",
                               first, second, hours);
        };
        for (const std::string& keys :
             {"appointments = " + with(R"(hours = "13:00-17:00",)"), R"(schedule."13:00-17:00" = )" + with("")}) {
            for (const char* weather : {"rain", "sun"}) {
                Town town(fmt::format("{}[people.ann]\nhome = \"house\"\n{}", crossroads, keys));
                town->set_weather(weather);
                town.run_to(at(18));
                EXPECT_THAT(places_visited(town), ElementsAre(weather == std::string("rain") ? first : second)) << keys;
            }
        }
    }
}

TEST(Variants, NobodySetsOutForTheLoser) {
    Town town(crossroads + R"(people.ann = { home = "house", appointments = [
        { do = "visit", at = "yard", hours = "13:00-17:00" },
        { do = "visit", at = "inn", hours = "13:00-17:00", priority = 2 }] })");
    town.run_to(at(13));
    EXPECT_TRUE(town.is_at("ann", "inn"));
    town.run_to(at(18));
    EXPECT_THAT(places_visited(town), ElementsAre("inn"));
}

TEST(Variants, TheRarerHoursWinATie) {
    Town town(crossroads + R"([people.ann.schedule]
        "09:00-17:00" = { do = "visit", at = "field" }
        "tue 09:00-12:00" = { do = "visit", at = "inn" })");
    town.run_to(2 * day);
    EXPECT_THAT(places_visited(town), ElementsAre("field", "inn", "field"));
}

TEST(Variants, RepeatingAKeyIsToldCleanly) {
    EXPECT_THAT(
        complaints("[roles.fisher.schedule]\n\"07:00-15:00\" = { do = \"a\" }\n\"07:00-15:00\" = { do = \"b\" }"),
        AllOf(HasSubstr(R"(table "07:00-15:00"; it is first defined on line 2)"), HasSubstr("list them")));
}

TEST(Variants, AnEntryThatStopsFittingIsLeftUnlessItFinishes) {
    for (const bool finishes : {false, true}) {
        Town town(crossroads +
                  fmt::format(R"(people.ann = {{ home = "house", schedule."08:00-16:00" = {{ do = "visit", )"
                              R"(at = "field", when = "world.weather == 'sun'", finishes = {} }} }})",
                              finishes));
        town->set_weather("sun");
        town.run_to(at(9.03));
        town->set_weather("rain");
        town.run_to(at(9) + (11 * minute));
        EXPECT_EQ(town.doing("ann"), finishes ? "visit" : "potter");
    }
}

TEST(Variants, ANightBelongsToTheDayOnWhichItStarts) {
    Town town(crossroads + R"([people.ann.schedule]
        "22:00-04:00" = { do = "visit", at = "inn", when = "world.weekday == 'monday'" }
        "00:05-01:00" = { do = "visit", at = "yard", when = "world.weekday == 'thursday'" })");
    town.run_to(day + at(3.9));
    EXPECT_EQ(town.doing("ann"), "visit");
    town.run_to((3 * day) + (5 * minute));
    EXPECT_TRUE(town.is_at("ann", "yard"));
    EXPECT_THAT(places_visited(town), ElementsAre("inn", "yard"));
}

const std::string planned = crossroads + R"(
vars.alarm = false
[day_plans]
alarm = { when = "vars.alarm", priority = 1 }
wet = { when = "world.weather in ['rain', 'snow']", schedule."10:00-16:00" = { do = "visit", at = "inn" } }
market = { days = "wed", schedule."09:00-11:00" = { do = "visit", at = "yard" } }
usual.schedule."10:00-16:00" = { do = "visit", at = "field" }
[people]
folk = { template = true, home = "house", day_plans = ["usual", "alarm"] }
ann = { extends = "folk", day_plans = ["wet", "market"] }
)";

TEST(DayPlans, TheFirstThatFitsReplacesTheWholeDay) {
    EXPECT_THAT(complaints(planned), IsEmpty());
    Town town(planned);
    town->set_weather("sun");
    town.run_to(4 * day);
    EXPECT_THAT(places_visited(town), ElementsAre("field", "field", "yard", "field"));
}

TEST(DayPlans, OneThatStopsFittingIsLeftForTheNext) {
    Town town(planned);
    town->set_weather("sun");
    town.run_to(at(11));
    town->set_weather("rain");
    town.run_to(at(11.5));
    EXPECT_TRUE(town.is_at("ann", "inn"));
    town.set("", "alarm", 1);
    town.run_to(at(11.6));
    EXPECT_EQ(town.doing("ann"), "potter");
    town.set("", "alarm", 0);
    town->set_weather("sun");
    town.run_to(at(12));
    EXPECT_TRUE(town.is_at("ann", "field"));
}

TEST(DayPlans, FollowFriendshipAndBirthdays) {
    Town town(crossroads + R"([day_plans]
        cake = { days = "birthday", schedule."10:00-12:00" = { do = "visit", at = "yard" } }
        fond = { when = "people.bob.opinion >= 40", schedule."10:00-12:00" = { do = "visit", at = "inn" } }
        [people]
        ann = { home = "house", birthday = "spring 2", opinions.bob = 50, day_plans = ["cake", "fond"] }
        bob = { home = "house", without = "visit" })");
    town.run_to(3 * day);
    town->set_opinion(town.find_person("ann"), town.find_person("bob"), 0);
    town.run_to(5 * day);
    EXPECT_THAT(places_visited(town), ElementsAre("inn", "yard", "inn"));
}

TEST(DayPlans, WhyTellsWhichFitsAndWhatIsWrongWithTheRest) {
    Town town(planned);
    town->set_weather("sun");
    town.run_to((2 * day) + at(10));
    const std::uint64_t hash = town.hash();
    std::vector<std::string> lines;
    for (const populace_day_plan_info& plan : *town->explain_day_plans(town.find_person("ann"))) {
        lines.push_back(fmt::format("{}{}: {}", plan.chosen ? ">" : "", plan.name, plan.reason));
        for (const populace_clause& clause : tools::items_of<populace_clause>(plan.clauses)) {
            lines.back() += fmt::format(" {} {}", clause.holds, clause.values != nullptr ? clause.values : "");
        }
    }
    EXPECT_THAT(lines,
                ElementsAre("alarm: Its condition is false. false ",
                            "wet: Its condition is false. false world.weather is 'sun'",
                            ">market: It is the first that fits.", "usual: It fits, but market is tried first."));
    EXPECT_EQ(town.hash(), hash);
}

TEST(Variants, WhyTellsWhichCallWonAndWhatLostToIt) {
    Town town(crossroads + R"(posts.tapster = { at = "inn", do = "visit", hours = "12:00-18:00", staff = "ann" }
        [people.ann]
        schedule = { "13:00-17:00" = { do = "visit", at = "yard" }, "18:30" = { do = "visit", at = "yard" }, "20:00" = "potter" }
        home = "house"
        appointments = [{ do = "visit", at = "inn", hours = "13:00-17:00", when = "world.day == 2" },
                        { do = "visit", at = "field", hours = "13:00-17:00" },
                        { do = "visit", at = "yard", hours = "13:00-17:00" }])",
              {R"(places.yard.open="09:00-18:00")"});
    town.run_to(at(14));
    const std::uint64_t hash = town.hash();
    std::vector<std::string> reasons;
    for (const populace_call_info& call : *town->explain_calls(town.find_person("ann"))) {
        reasons.emplace_back(call.reason);
    }
    EXPECT_THAT(reasons, ElementsAre("They are keeping it.", HasSubstr("an appointment outranks a post"),
                                     HasSubstr("an appointment outranks a schedule"), "Its condition is false.",
                                     HasSubstr("the winner is listed first"), HasSubstr("yard is closed"),
                                     HasSubstr("They set out for it at 19:")));
    EXPECT_EQ(town.hash(), hash);
}

TEST(DayPlans, AreForeseen) {
    Town town(planned);
    town->set_weather("sun");
    const auto place_at = [&town](double time) {
        return std::string(town.place(town->get_forecast(town.find_person("ann"), time)->place).key);
    };
    EXPECT_EQ(place_at(day + at(10.5)), "field");
    EXPECT_EQ(place_at((2 * day) + at(10.5)), "yard");
}

TEST(DayPlans, CheckWarnsOfThoseThatCanNeverHold) {
    const auto about = [](const std::string& setting) { return complaints(planned, {setting}); };
    EXPECT_THAT(about(R"(people.ann.day_plans=["wet"])"), HasSubstr(R"(nobody has the day plan "market")"));
    EXPECT_THAT(about(R"(people.ann.day_plans=["wet", "usual", "market"])"), HasSubstr(R"("market" is never reached)"));
    EXPECT_THAT(about(R"(day_plans.market.schedule={ "thu 10:00" = "visit" })"), HasSubstr("never falls on the days"));
    EXPECT_THAT(about(R"(day_plans.market.days="wed 10:00-11:00")"), HasSubstr("it takes no hours"));
}

TEST(PlaceLists, TheFirstThatWillHaveThemIsTaken) {
    Town town(crossroads + R"(people.folk = { count = 2, home = "house", schedule."10:00-11:00, 20:00-21:00" = )"
                           R"({ do = "visit", at = ["yard", "inn", "home"] } })",
              {R"(places.yard.open="09:00-12:00")", "places.yard.slots=1", "places.inn.slots=1"});
    town.run_to(day);
    EXPECT_THAT(places_visited(town), ElementsAre("yard", "inn", "inn", "house"));
    EXPECT_THAT(complaints(crossroads + "people.ann = {}", {"activities.visit.at=[]"}), HasSubstr("at least one"));
    EXPECT_THAT(complaints(crossroads + "people.ann = {}\nrules.bell.at = [\"inn\", \"yard\"]"),
                HasSubstr("a kind in common"));
}

TEST(PlaceLists, APatrolMayPassAShutShop) {
    Town town(
        crossroads + R"(people.ann = { home = "house", schedule."21:00-23:00" = "visit" })",
        {R"(places.inn.open="06:00-14:00")",
         R"(activities.visit.stages=[{ go = "field" }, { go = "inn", even_if_shut = true }, { do = "look", lasts = "10min" }])"});
    town.run_to(at(22.9));
    EXPECT_GT(town.tally("visit").done, 3U);
    EXPECT_EQ(town.tally("visit").failed, 0U);
}

TEST(Everyone, WorksWhereverPeopleAreNamed) {
    const std::string world = crossroads + R"(people = { folk.count = 3, ann.opinions.everyone = 45 }
        rules.fair = { hours = "10:00-11:00", forces = { do = "visit", on = "Everyone" } }
        posts.tapster = { at = "inn", do = "visit", hours = "20:00-21:00", staff = ["everyone"] })";
    Town town(world, {R"(places.inn.owner="everyone")"});
    town.run_to(at(12));
    EXPECT_EQ(town.all(POPULACE_ACTIVITY_STARTED, "visit").size(), 4U);
    town.run_to(at(21));
    EXPECT_EQ(town.all(POPULACE_POST_TAKEN).size(), 1U);
    EXPECT_EQ(town->get_life(town.find_person("ann"))->ties.count, 3U);
}

TEST(Expressions, InTestsAList) {
    const auto fires = [](const std::string& when) {
        Town town(crossroads + "people.ann = {}\nrules.test.when = \"" + when + "\"");
        town.run_for(minute);
        return town.all(POPULACE_STORY).size() == 1;
    };
    EXPECT_TRUE(fires("world.season in ['winter', 'Spring']"));
    EXPECT_FALSE(fires("world.season in ['winter', 'summer',]"));
    EXPECT_TRUE(fires("world.weekday not in ('saturday', 'sunday') and world.day + 1 in [7, 1 + 1]"));
    EXPECT_FALSE(fires("not world.day in [1]"));
    const auto about = [](const std::string& when) {
        return complaints(crossroads + "rules.test.when = \"" + when + "\"");
    };
    EXPECT_THAT(about("world.season in ['sprng']"), HasSubstr(R"(did you mean "spring")"));
    EXPECT_THAT(about("world.season in 'spring'"), HasSubstr("'in' takes a list"));
    EXPECT_THAT(about("world.day in [1 2]"), HasSubstr("a list is not closed"));
}

} // namespace
} // namespace populace::testing
