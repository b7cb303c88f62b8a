// Floors, locks and slots.
#include "support.hpp"

#include <gmock/gmock.h>
#include <set>

namespace populace::testing {
namespace {

using ::testing::HasSubstr;

constexpr const char* manor = R"(
    items.brass_key = {}
    activities.sleep = { at = "bed", lasts = "3h", vary = "1h" }
    activities.stretch.at = "yard"
    areas = { hall = {}, loft.z = 4 }
    doors.front = { to = "hall", position = [5, 0] }
    doors.ladder = { from = "hall", to = "loft", position = [8, 0], key = ["brass_key", "lord"] }
    places.yard.position = [0, 0]
    places.feather = { kind = "bed", area = "loft", position = [9, 0] }
    places.straw = { kind = "bed", position = [-90, 0] }
    roles.any = {}
    people = { lord = {}, maid.items.brass_key = 1, tramp.start = "feather" }
)";

TEST(Locks, KeepOutThoseWithoutAKeyButShutNobodyIn) {
    Town town(manor, {"people.tramp.overrides.sleep.hours=12:00-24:00"});
    town.run_for(30 * day);
    std::map<std::string, std::set<std::string>> beds;
    for (const Happening& event : town.all(POPULACE_SLOT_TAKEN, "sleep")) {
        beds[town.person({event.person}).key].insert(event.place);
    }
    const std::map<std::string, std::set<std::string>> expected{
        {"lord", {"feather"}}, {"maid", {"feather"}}, {"tramp", {"straw"}}};
    EXPECT_EQ(beds, expected);
    EXPECT_EQ(town.place(town.holder("feather").place).position.z, 4);
}

TEST(Locks, KeepTheirHoursAndAreExplained) {
    Town town(manor, {"doors.ladder.locked=06:00-18:00", "people.tramp.start=yard", "activities.sleep.at=feather"});
    town.watch_everyone();
    town.run_to(at(17));
    EXPECT_EQ(town.ruled_out("tramp", "sleep"), "feather is behind a locked door, and they have no key");
    bool got_in = false;
    town.sample(10 * minute, at(30), [&] { got_in = got_in || town.is_at("tramp", "feather"); });
    EXPECT_TRUE(got_in);
}

TEST(Locks, SendThoseWithoutAKeyTheLongWayRound) {
    Town town(R"(
        lanes.road.points = [[0, 0], [0, 50], [20, 50], [20, 0]]
        areas.arcade = {}
        doors.west = { to = "arcade", position = [0, 0], key = "porter" }
        doors.east = { to = "arcade", position = [20, 0] }
        places = { here.position = [0, 0], there.position = [20, 0] }
        activities.cross = { at = "there", lasts = "9h" }
        roles.any = {}
        people = { porter.start = "here", stranger.start = "here" }
    )");
    town.sample(5, at(6.5), [&] {
        const populace_point point = town.position(town.find_person("stranger"));
        ASSERT_TRUE(point.x < 0.1 || point.x > 19.9 || point.y > 49.9);
    });
    const std::vector<Happening> trips = town.all(POPULACE_TRIP_STARTED);
    ASSERT_EQ(trips.size(), 2U);
    EXPECT_NEAR(trips[0].length, 20, 0.1);
    EXPECT_NEAR(trips[1].length, 120, 0.1);
}

TEST(Floors, RainKeepsNobodyFromTheStairs) {
    Town town(manor, {"weather={sun.chance=0,snow.chance=0,rain={}}", "places.hall={area='hall',position=[6,0]}",
                      "people.lord.start=hall",
                      "activities.hide={at='shelter',interrupt={when='not self.sheltered',only=true}}"});
    town.run_for(5 * minute);
    EXPECT_TRUE(town.is_at("lord", "feather"));
}

constexpr const char* music_hall = R"(
    kinds.inn.slots = { any = [{ offset = [1, 0] }, { offset = [2, 0], facing = 90, anchor = "stool" }], stage.offset = [0, 5] }
    places.inn.position = [10, 0]
    activities.sit = { at = "inn", lasts = "40min", vary = "20min" }
    activities.sing = { at = "inn", slot = "stage", lasts = "20min" }
    activities.chat.stages = [{ go = "inn" }, { pick = "partner", wait = "5min" }, { go = "partner" }, { do = "talk", lasts = "9min" }]
    activities.air = { at = "yard", lasts = "15min" }
    places.yard.position = [0, 0]
    roles.any = {}
    people.folk.count = 6
)";

TEST(Slots, EachHoldsOnePersonWhoStandsAtItsPosition) {
    Town town(music_hall);
    int singing = 0;
    town.sample(minute, 3 * day, [&] {
        ASSERT_EQ(town.leaks(), "");
        populace_array array{};
        tools::require(populace_get_slots(town.world(), town.holder("inn").place, &array));
        const std::vector<populace_slot> slots = tools::items_of<populace_slot>(array);
        ASSERT_STREQ(slots.at(1).anchor, "stool");
        ASSERT_EQ(slots[1].facing, 90);
        for (const populace_person id : town.people()) {
            const populace_person_info person = town.person(id);
            if (person.activity >= 0 && town.doing(person.key) != "air" && !person.walking) {
                const auto own =
                    std::ranges::find(slots, id.value, [](const populace_slot& slot) { return slot.holder.value; });
                ASSERT_NE(own, slots.end());
                ASSERT_EQ(apart(own->position, town.position(id)), 0);
                ASSERT_TRUE(town.stack(id).back().guest ||
                            (own->name != nullptr) == (town.doing(person.key) == "sing"));
                singing += own->name != nullptr ? 1 : 0;
            }
        }
    });
    EXPECT_GT(singing, 1000);
    EXPECT_GT(town.tally("chat").done, 10U);
    EXPECT_THAT(complaints(music_hall, {"activities.sing.slot=stag"}), HasSubstr(R"(did you mean "stage")"));
    EXPECT_THAT(complaints(music_hall, {"activities.sing.at=yard"}),
                HasSubstr("no place that it goes to has slots called"));
}

} // namespace
} // namespace populace::testing
