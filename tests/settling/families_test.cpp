// What children inherit, who minds them, and newcomers who have no parents.
#include "settling.hpp"

namespace populace::testing {
namespace {

using ::testing::EndsWith;
using tools::require;

constexpr const char* homestead = R"(
    places = { hut = { position = [0, 0], residents = 4 }, field.position = [60, 0] }
    activities.claim = { at = "hut", when = "self.female and not self.householder", claims = "home", vote = 99 }
    activities.bear = { at = "home", when = "self.female", hours = "day 1 09:00-20:00", bears = "young", vote = 99 }
    activities.hoe.at = "field"
    activities.rest = {}
    roles.adult.life = { female_names = "Ann", male_names = "Bob", grudges = 0.5 }
    roles.child = { activities = "rest", life = { female_names = "Cy", male_names = "Cy", surnames = "Nobody" } }
    people.ann = { role = "adult", start = "hut", spouse = "bob", life = { sex = "female", surnames = "Ash" } }
    people.bob = { role = "adult", start = "hut", life = { sex = "male", surnames = "Birch" } }
    people.foe = { role = "child", start = "field" }
    people.young = { role = "child", count = 0 }
)";

populace_life life_by_id(const Town& town, std::uint64_t id) {
    return tools::fill<populace_life>(populace_get_life, town.world(), populace_person{id});
}

double opinion_held(const Town& town, std::uint64_t id, std::uint64_t of) {
    for (const populace_tie& tie : tools::items_of<populace_tie>(life_by_id(town, id).ties)) {
        if (tie.person.value == of) {
            return tie.opinion;
        }
    }
    return 0;
}

TEST(Families, AChildHasTheFathersSurname) {
    Town town(homestead);
    town.run_for(day);
    EXPECT_STREQ(town.person(town.find_person("ann")).name, "Ann Ash");
    ASSERT_EQ(town.all(POPULACE_BORN).size(), 2U);
    for (const Happening& birth : town.all(POPULACE_BORN)) {
        EXPECT_STREQ(life_by_id(town, birth.person).surname, "Birch");
        EXPECT_THAT(town.person({birth.person}).name, EndsWith("Cy Birch"));
    }
}

TEST(Families, TheEldestGetsTheHomeWhenBothParentsHaveDiedAndEachChildTheGrudges) {
    Town town(homestead, {"people.bob.opinions.foe=-80", "people.foe.opinions.bob=-60"});
    town.run_for(day);
    const std::vector<Happening> births = town.all(POPULACE_BORN);
    ASSERT_EQ(births.size(), 2U);
    const std::uint64_t foe = town.find_person("foe").value;
    require(populace_kill(town.world(), town.find_person("bob"), "fever"));
    EXPECT_FALSE(life_by_id(town, births[0].person).householder);
    for (const Happening& birth : births) {
        EXPECT_EQ(opinion_held(town, birth.person, foe), -40);
        EXPECT_EQ(opinion_held(town, foe, birth.person), -30);
    }
    require(populace_kill(town.world(), town.find_person("ann"), "fever"));
    EXPECT_TRUE(life_by_id(town, births[0].person).householder);
    EXPECT_FALSE(life_by_id(town, births[1].person).householder);
}

tools::Setup homestead_with_infants() {
    return from_text(homestead, {"households.minded_under=2", "people.young.age=0", "places.hut.residents=3",
                                 "people.young.life={ grows_up = '3d', becomes = 'foe' }",
                                 "activities.be_carried={ priority = 8, stages = [{ go = 'minder' }] }",
                                 "activities.fetch={ priority = 4, stages = [{ go = 'child' }] }"});
}

TEST(Families, AGrudgeEndsAChildsFriendshipAsTheyComeOfAge) {
    Town town(homestead,
              {"people.bob.opinions.foe=-80", "people.heir={ role = 'child', start = 'hut', parents = ['bob'], "
                                              "opinions.foe = 70, life = { grows_up = '2d', becomes = 'young' } }"});
    town.run_for(day / 2);
    EXPECT_EQ(opinion_held(town, town.find_person("heir").value, town.find_person("foe").value), 70);
    town.run_for(3 * day);
    EXPECT_EQ(opinion_held(town, town.find_person("heir").value, town.find_person("foe").value), -40);
}

TEST(Families, ParentsWithoutAnAgeMindAnInfantUntilItGrowsUp) {
    Town town(homestead_with_infants());
    town.run_for(day);
    ASSERT_EQ(town.all(POPULACE_BORN).size(), 1U);
    const populace_person infant{town.all(POPULACE_BORN).front().person};
    const auto household = [&town](populace_person id) {
        return tools::fill<populace_household>(populace_get_household, town.world(), id);
    };
    double furthest = 0;
    town.sample(7 * minute, town.time() + day, [&] {
        ASSERT_NE(household(infant).minder.value, 0U);
        EXPECT_LT(apart(town.position(infant), town.position(household(infant).minder)), 5);
        furthest = std::max(furthest, apart(town.position(infant), {0, 0, 0}));
    });
    EXPECT_GT(furthest, 50);
    town.run_for(3 * day);
    EXPECT_EQ(household(infant).minder.value, 0U);
    EXPECT_EQ(household(town.find_person("ann")).number, -1);
}

TEST(Families, CheckTellsOfInfantsWhoLackAnAge) {
    EXPECT_THAT(
        complaints(homestead, {"households.minded_under=2", "activities.be_carried={ stages = [{ go = 'minder' }] }"}),
        ::testing::HasSubstr(R"(is for small children, and there are none; give their role an "age")"));
}

TEST(Families, ADiaryWaitsForItsPersonToBeBorn) {
    const Workshop shop;
    shop.write("farm.toml", homestead);
    EXPECT_THAT(shop.run("run farm.toml --for 3d --diary 'young#1' --at 'day 2 06:00'").out,
                ::testing::ContainsRegex("Cy Birch \\(young#1.*[0-9]  rest"));
    const Workshop::Result missed = shop.run("run farm.toml --for 3d --diary 'young#9'");
    EXPECT_EQ(missed.status, 1);
    EXPECT_THAT(missed.err, ::testing::HasSubstr(R"(nobody was called "young#9")"));
}

TEST(Families, SavesAndThreadsChangeNothing) { expect_one_outcome(homestead_with_infants(), 5 * day, 5 * hour); }

TEST(Newcomers, ARuleBringsThemUntilThePlaceIsFull) {
    Town town(R"(
        places.den = { position = [0, 0], residents = 3 }
        rules.arrive = { at = "den", every = "1h", bears = "wolves" }
        activities.lurk.at = "home"
        roles.wolf = {}
        people.wolves.count = 0)");
    town.run_for(day);
    ASSERT_EQ(town.people().size(), 3U);
    for (const populace_person id : town.people()) {
        EXPECT_STREQ(town.place(town.person(id).home).key, "den");
        EXPECT_EQ(life_by_id(town, id.value).mother.value, 0U);
    }
}

} // namespace
} // namespace populace::testing
