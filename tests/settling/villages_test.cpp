// Villages: founding them, belonging to them, and what they think of each other.
#include "settling.hpp"

namespace populace::testing {
namespace {

using ::testing::HasSubstr;
using tools::require;

tools::Setup crowded_camp(std::vector<std::string> settings = {}) {
    return manual_example("settling", 3, std::move(settings));
}

std::vector<populace_village> villages_of(const Town& town) {
    return tools::ask<populace_village>(populace_get_villages, town.world());
}

TEST(Villages, AFounderTakesTheirSpouseToANewOne) {
    Town town(crowded_camp({"people.bob={ role = 'settler', start = 'old_camp', spouse = 'ann' }"}));
    ASSERT_EQ(villages_of(town).size(), 1U);
    EXPECT_EQ(villages_of(town)[0].people, 5U);
    town.run_for(day);
    const std::vector<populace_village> all = villages_of(town);
    ASSERT_EQ(all.size(), 2U);
    EXPECT_EQ(all[0].people, 3U);
    EXPECT_EQ(all[1].people, 2U);
    const populace_place_info camp = town.place(all[1].place);
    EXPECT_THAT(std::string(camp.name), ::testing::AnyOf("Alder", "Birch"));
    for (const char* who : {"ann", "bob"}) {
        EXPECT_EQ(life_of_person(town, who).village.value, all[1].place.value);
        EXPECT_TRUE(town.is_at(who, camp.key));
    }

    require(populace_remove_place(town.world(), all[1].place));
    ASSERT_EQ(villages_of(town).size(), 1U);
    EXPECT_EQ(villages_of(town)[0].people, 5U);
}

TEST(Villages, PeopleWhoHaveNoneCanFoundTheFirst) {
    Town town(crowded_camp({"places.old_camp.kind=beach", "activities.found_a_village.at=beach",
                            "activities.found_a_village.when=village.villagers == 0"}));
    EXPECT_EQ(life_of_person(town, "ann").village.value, 0U);
    town.run_for(day);
    ASSERT_EQ(villages_of(town).size(), 1U);
    EXPECT_EQ(villages_of(town)[0].people, 1U);
}

TEST(Villages, APlaceBelongsToTheNearestWithinReachAndCountsOnce) {
    const Town town(crowded_camp({"places.east={ kind = 'camp', position = [100, 0] }",
                                  "places.mill={ kind = ['mill', 'store'], position = [45, 0] }",
                                  "places.ford={ position = [55, 0] }", "places.peak={ position = [0, 61] }"}));
    const auto village_at = [&town](const char* key) { return town.place(town.holder(key).place).village.value; };
    EXPECT_EQ(village_at("mill"), town.holder("old_camp").place.value);
    EXPECT_EQ(village_at("ford"), town.holder("east").place.value);
    EXPECT_EQ(village_at("peak"), 0U);
    EXPECT_EQ(villages_of(town)[0].places, 2U);
}

TEST(Villages, BuildWhatTheyLackOnlyOnce) {
    Town town(crowded_camp({"activities.found_a_village.when=world.day > 9", "kinds.well={}",
                            "sites.well={ wanted = 'village.has.well < 2' }", "roles.settler.activities=['dig', 'sit']",
                            "activities.dig={ at = 'camp', stakes = 'well', vote = 9 }"}));
    town.run_for(day);
    EXPECT_EQ(places_of_kind(town, "well").size(), 2U);
}

constexpr const char* neighbours = R"(
    items = { coin.money = true, salt.price = 10 }
    kinds.camp = {}
    places.west = { kind = "camp", position = [0, 0] }
    places.east = { kind = "camp", position = [300, 0], items.salt = 9 }
    factions.villages = { members = "everyone", each = "camp", fades = 10 }
    activities.insult = { at = "east", hours = "day 1 06:00-07:00", per_day = 1, standing.villages = -50 }
    activities.rest = {}
    roles = { lout = {}, quiet.activities = "rest" }
    people.ann = { role = "lout", start = "west" }
    people.bob = { role = "quiet", start = "west" }
    people.cy = { role = "quiet", start = "east" }
)";

TEST(Villages, OnePersonsDeedSoursTheRelationAndPricesForAllUntilItFades) {
    Town town(neighbours, {"activities.insult.vote=99"});
    const auto relation = [&town](const char* one, const char* other) {
        double standing = 0;
        require(populace_get_relation(town.world(), town.holder(one).place, town.holder(other).place, &standing));
        return standing;
    };
    const auto price_for = [&town](const char* who) {
        return tools::fill<populace_price>(populace_get_price, town.world(), town.find_person(who), town.holder("east"),
                                           town.index(POPULACE_ITEMS, "salt"))
            .to_buy;
    };
    town.run_for(3 * hour);
    EXPECT_NEAR(relation("west", "east"), -50, 1);
    EXPECT_EQ(relation("east", "west"), relation("west", "east"));
    EXPECT_EQ(price_for("bob"), 15);
    EXPECT_EQ(price_for("cy"), 10);
    town.reload(from_text(neighbours));
    town.run_for(2 * day);
    EXPECT_NEAR(relation("west", "east"), -30, 1);
}

TEST(Villages, SavesAndThreadsChangeNothing) {
    expect_one_outcome(crowded_camp(), 4 * hour, 20 * minute);
    expect_one_outcome(from_text(neighbours, {"activities.insult.vote=99"}), 6 * hour, 50 * minute);
}

TEST(Villages, WhyNamesAPersonsVillage) {
    const Workshop shop;
    shop.write("world.toml", neighbours);
    EXPECT_THAT(shop.run("why world.toml cy --at 09:00").out, HasSubstr("Village   east"));
}

TEST(Villages, MistakesAreNamed) {
    for (const auto& [text, message] :
         {std::pair{"factions.a.each = 'town'", R"(no entry in [kinds] called "town")"},
          {"factions.a.reach = 50", R"(add each = "KIND")"},
          {"factions = { a.each = 'camp', b.each = 'camp' }", R"(only one faction can have "each")"}}) {
        EXPECT_THAT(complaints(std::string("kinds.camp = {}\n") + text), HasSubstr(message));
    }
}

} // namespace
} // namespace populace::testing
