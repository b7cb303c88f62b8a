// Spouses, parents and opinions that are written in the files. See docs/relations.md.

#include "common/wrapper.hpp"
#include "support.hpp"

#include <gmock/gmock.h>

namespace populace::testing {
namespace {

using ::testing::HasSubstr;

double opinion_of(const Town& town, const std::string& who, const std::string& other) {
    for (const populace_tie& tie : tools::items_of<populace_tie>(town->get_life(town.find_person(who))->ties)) {
        if (tie.person.value == town.find_person(other).value) {
            return tie.opinion;
        }
    }
    return 0;
}

std::uint64_t spouse_of(const Town& town, const std::string& who) {
    return town->get_life(town.find_person(who))->spouse.value;
}

TEST(Relations, AreAsWrittenAndOutlastASave) {
    tools::Setup setup = manual_example("relations", 0);
    setup.save = tools::File{"start.save", Town(setup).save()};
    const Town town(setup);
    EXPECT_EQ(spouse_of(town, "bob"), town.find_person("ann").value);
    const populace_life cleo = *town->get_life(town.find_person("cleo"));
    EXPECT_EQ(cleo.mother.value + cleo.father.value, town.find_person("ann").value + town.find_person("bob").value);
    EXPECT_EQ(opinion_of(town, "bob", "ann"), 60);
    EXPECT_EQ(opinion_of(town, "ann", "dan"), 70);
    EXPECT_EQ(opinion_of(town, "dan", "bob"), -20);
    EXPECT_EQ(opinion_of(town, "dan", "ann"), 45);
}

TEST(Relations, OverruleWhatAHouseholdWouldGuess) {
    const std::string world = R"(households = {}
        places.house.position = [0, 0]
        activities.potter = {}
        roles.anyone = {}
        [people]
        kin = { template = true, family = "reed", home = "house" }
        ann = { extends = "kin", age = 40 }
        bob = { extends = "kin", age = 41 }
        cleo = { extends = "kin", age = 10, birthday = "spring 3" }
        dan = { age = 45 })";
    EXPECT_NE(spouse_of(Town(world), "bob"), 0U);
    EXPECT_EQ(spouse_of(Town(world, {"people.ann.spouse=false"}), "bob"), 0U);
    Town town(world, {R"(people.dan.spouse="ann")", R"(people.cleo.parents="dan")"});
    EXPECT_EQ(spouse_of(town, "ann"), town.find_person("dan").value);
    EXPECT_EQ(spouse_of(town, "bob"), 0U);
    EXPECT_EQ(town->get_life(town.find_person("bob"))->children.count, 0U);
    EXPECT_EQ(town->get_life(town.find_person("dan"))->children.count, 1U);

    const populace_person cleo = town.find_person("cleo");
    EXPECT_EQ(town.person(cleo).birthday, 3);
    town.run_to((2 * day) - minute);
    EXPECT_EQ(town.person(cleo).age, 10);
    town.run_for(2 * minute);
    EXPECT_EQ(town.person(cleo).age, 11);
}

TEST(Relations, ContradictionsAreRefused) {
    const auto about = [](const std::string& people) {
        return complaints("activities.potter = {}\nroles.anyone = {}\n[people]\nfolk.count = 2\n" + people);
    };
    EXPECT_THAT(about("ann.spouse = 'ann'"), HasSubstr("their own spouse"));
    EXPECT_THAT(about("ann.spouse = 'folk'"), HasSubstr("a spouse is one person"));
    EXPECT_THAT(about("ann.spouse = 'cy'\nbob.spouse = 'cy'\ncy = {}"), HasSubstr(R"(who is married to "ann")"));
    EXPECT_THAT(about("ann.parents = 'bob'\nbob.parents = 'ann'"), HasSubstr("each other's parent"));
    EXPECT_THAT(about("ann.wife = 'bob'"), HasSubstr("is written spouse"));
    EXPECT_THAT(about("ann.spouse = 'Bob Reed'\nbob.name = 'Bob Reed'"), HasSubstr(R"(write "bob")"));
    EXPECT_THAT(about("ann.opinions.folk = 0.8"), HasSubstr("run from -100 to 100"));
    EXPECT_THAT(about("ann = { parents = 'bob', spouse = 'bob' }\nbob = {}"), HasSubstr("and as their spouse"));
    EXPECT_THAT(about("ann = { parents = 'bob', age = 38 }\nbob.age = 20\n[households]"), HasSubstr("is no older"));
    EXPECT_THAT(about("ann.opinions.flok = 5"), HasSubstr(R"(did you mean "folk")"));
}

TEST(Relations, SexHoldsForPeopleWhoHaveNoAge) {
    const Town town(manual_example("relations", 0, {"people.nuns={ count = 6, sex = 'female' }"}));
    for (int number = 1; number <= 6; ++number) {
        EXPECT_TRUE(town.person(town.find_person("nuns#" + std::to_string(number))).female) << number;
    }
}

} // namespace
} // namespace populace::testing
