// What follows a death.
#include "playing.hpp"

#include <gmock/gmock.h>

namespace populace::testing {
namespace {

using ::testing::IsEmpty;
using ::testing::SizeIs;

TEST(Deaths, ABodyIsFoundMournedAndBuriedAndItsGoodsAndWorkPassOn) {
    for (const char* script : {"", "0 set_observer radius=100"}) {
        const auto town = replay_across_saves(manual_example("deaths", 0), script, 2400, {60});
        ASSERT_THAT(town->all(POPULACE_BURIED), SizeIs(1)) << script;
        EXPECT_EQ(town->all(POPULACE_BURIED)[0].place, "churchyard");
        EXPECT_TRUE(town->person(town->find_person("ann")).buried);
        EXPECT_FALSE(town->has_body("ann"));
        EXPECT_THAT(town->all(POPULACE_STORY), ::testing::Contains(::testing::Field(&Happening::name, "a_death")));
        EXPECT_THAT(town->all(POPULACE_ACTIVITY_STARTED, "mourn"), SizeIs(1));
        EXPECT_EQ(town->has("bob", "coin"), 30);
        EXPECT_THAT(town->people(), SizeIs(4));
    }
}

TEST(Deaths, ABodyThatNobodyFetchesIsBuriedWhereItLies) {
    Town town(manual_example("deaths", 0, {"people.sexton.activities=[]", "activities.bury.when=false"}));
    town.run_for(3 * day);
    EXPECT_THAT(town.all(POPULACE_BURIED), IsEmpty());
    town.run_for(3 * hour);
    EXPECT_THAT(town.all(POPULACE_BURIED), SizeIs(1));
    EXPECT_EQ(town.leaks(), "");
}

TEST(Deaths, SomeoneWhoIsRevivedOnTheWayToTheGraveIsNotBuried) {
    Town town(manual_example("deaths", 0));
    while (town.all(POPULACE_STAGE_STARTED, "bury").size() < 2 && town.time() < day) {
        town.run_for(minute);
    }
    town.run_to(std::max(town.time(), at(8)));
    town.script("0 try revive person=ann");
    town.run_for(5 * day);
    EXPECT_EQ(town.leaks(), "");
    const populace_person_info ann = town.person(town.find_person("ann"));
    EXPECT_EQ(ann.died_of, nullptr);
    EXPECT_FALSE(ann.buried);
}

TEST(Deaths, ARuleOnNotBeingAliveFiresOnceForEachDeath) {
    Town town(R"(
        vars.mourning = false
        activities.potter = {}
        roles.anyone = {}
        people = { ann = {}, george = {} }
        rules.george_dies = { on = "george", hours = "08:00-09:00", dies = "old_age" }
        rules.someone_died = { on = "everyone", when = "not self.alive", set.mourning = true, raise = "funeral" }
    )");
    town.run_for(2 * day);
    EXPECT_EQ(town.value("", "mourning"), 1);
    const std::vector<Happening> stories = town.all(POPULACE_STORY);
    ASSERT_EQ(std::ranges::count(stories, "funeral", &Happening::name), 1);
    EXPECT_EQ(std::ranges::find(stories, "funeral", &Happening::name)->person, town.find_person("george").value);
}

} // namespace
} // namespace populace::testing
