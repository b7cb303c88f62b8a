// People who arrive and leave on a timetable. See docs/visitors.md.

#include "common/wrapper.hpp"
#include "players/playing.hpp"

#include <gmock/gmock.h>

namespace populace::testing {
namespace {

using ::testing::Contains;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;
using ::testing::SizeIs;

bool is_away(const Town& town, const std::string& who) { return town.person(town.find_person(who)).away; }

TEST(Visitors, ComeAndGoOnTimeSeenOrNotAndAcrossSaves) {
    for (const char* script : {"", "0 set_observer radius=200"}) {
        const auto town = replay_across_saves(manual_example("visitors", 0), script, 3 * day / 10, {12});
        std::vector<double> times;
        for (const Happening& event : town->log) {
            if ((event.kind == POPULACE_VISIT_BEGAN || event.kind == POPULACE_VISIT_ENDED) &&
                event.person == town->find_person("pedlar").value) {
                EXPECT_EQ(event.place, "gate");
                times.push_back(event.time);
            }
        }
        ASSERT_THAT(times, SizeIs(2)) << script;
        EXPECT_NEAR(times[0], day + at(9), minute);
        EXPECT_NEAR(times[1], day + at(15), minute);
        EXPECT_THAT(town->all(POPULACE_DIED), IsEmpty());
        EXPECT_THAT(town->leaks(), IsEmpty());
    }
}

TEST(Visitors, WithAScheduleOutsideTheirVisitsAreWarnedOf) {
    const std::string fair = R"(
        places.gate.position = [0, 0]
        activities = { loaf = {}, hawk = {}, sleep = {} }
        roles.local = { activities = ["loaf"], schedule."22:00-06:00" = "sleep" }
        people.ann = {}
        people.pedlar = { visits = { hours = "sat 07:30-17:00", via = "gate" }, schedule."sat 08:00-14:00" = "hawk" }
    )";
    EXPECT_EQ(complaints(fair), "");
    EXPECT_THAT(
        complaints(fair, {"people.pedlar.visits.hours=fri 07:30-17:00"}),
        HasSubstr(R"(:6:110: warning: "pedlar" cannot keep "hawk" at sat 08:00-14:00, as they visit only at fri)"));
}

TEST(Visitors, AreNowhereWhileAwayButKeepWhatIsTheirs) {
    Town town(manual_example(
        "visitors", 0,
        {R"(rules.a_death={ on = "everyone", when = "not self.alive" })", R"(people.ann.spouse="pedlar")"}));
    show_everyone(town);
    const populace_person pedlar = town.find_person("pedlar");
    const auto is_found = [&] {
        const auto near = *town->get_people_near({0, 0, 0}, 500);
        return std::any_of(near.begin(), near.end(), [&](populace_person each) { return each.value == pedlar.value; });
    };
    EXPECT_TRUE(is_away(town, "pedlar"));
    town.run_to(day + at(12));
    EXPECT_TRUE(is_found() && town.has_body("pedlar"));
    town.run_to(day + at(16));
    EXPECT_FALSE(is_found() || town.has_body("pedlar"));
    EXPECT_EQ(town.person(pedlar).died_of, nullptr);
    EXPECT_EQ(town.has("pedlar", "ribbon"), 12);
    EXPECT_EQ(town->get_life(town.find_person("ann"))->spouse.value, pedlar.value);
    EXPECT_THAT(town.explain(pedlar, 0).reason, HasSubstr("away"));
    EXPECT_THAT(town->get_forecast(pedlar, town.time() + hour)->reason, HasSubstr("will be away"));
    EXPECT_THAT(town->get_profile(pedlar)->text, HasSubstr("is away"));
    EXPECT_EQ(town.tally("depart").aborted, 0U);
    EXPECT_FALSE(town->kill(pedlar));
    EXPECT_FALSE(town->revive(pedlar));
    EXPECT_THAT(town.all(POPULACE_STORY), IsEmpty());
}

TEST(Visitors, TheDeadAndTheRemovedComeNoMore) {
    for (const bool is_killed : {true, false}) {
        Town town(manual_example("visitors", 0));
        const populace_person pedlar = town.find_person("pedlar");
        town.run_to(day + at(is_killed ? 12 : 20));
        ASSERT_TRUE(is_killed ? town->kill(pedlar) : town->remove_person(pedlar));
        town.log.clear();
        town.run_to(9 * day);
        EXPECT_THAT(town.all(POPULACE_VISIT_BEGAN), Not(Contains(::testing::Field(&Happening::person, pedlar.value))));
    }
}

TEST(Visitors, ComeByChanceAndOnlyWhenTheirConditionHolds) {
    Town town(manual_example("visitors", 0));
    town->set_weather("rain");
    town.run_to(day);
    EXPECT_THAT(town.all(POPULACE_VISIT_BEGAN), IsEmpty());
    town->set_weather("sun");
    town.run_to(21 * day);
    EXPECT_NEAR(static_cast<double>(town.all(POPULACE_VISIT_BEGAN).size()), (20 * 10 * 0.5) + 6, 25);
}

TEST(Visitors, AnEditMayGiveOrTakeAwayATimetable) {
    const std::string world = "places.gate.position = [0, 0]\nactivities.potter = {}\nroles.anyone = {}\n";
    const std::string visits = R"( = { visits = { via = "gate", hours = "10:00-12:00" } })";
    Town town(world + "people.ann" + visits);
    town.run_to(at(7));
    town.reload(from_text(world + "people.abe" + visits + "\npeople.ann" + visits));
    town.run_to(at(8));
    EXPECT_TRUE(is_away(town, "ann") && is_away(town, "abe"));
    town.reload(from_text(world + "people.ann = {}"));
    town.run_to(at(9));
    EXPECT_EQ(town.doing("ann"), "potter");
}

} // namespace
} // namespace populace::testing
