#include "common/failure.hpp"
#include "support.hpp"

#include <cmath>
#include <gmock/gmock.h>

namespace populace::testing {
namespace {

using ::testing::Contains;
using ::testing::HasSubstr;
using tools::require;

constexpr const char* hamlet = R"(
    needs.rest = { start = 0.5, drift = -0.01 }
    items.coin = {}
    areas.cellar.z = -3
    doors.hatch = { to = "cellar", position = [50, 0] }
    lanes = { high.points = [[0, 0], [50, 0], [100, 0]], low.points = [[0, 0], [0, 40], [100, 40], [100, 0]] }
    kinds = { bench = { slots = 1, items.coin = 3 }, stall.open = "always", house.indoors = true }
    activities.sit = { at = "bench", lasts = "5h" }
    activities.sell = { lasts = "1h" }
    posts.counter = { at = "stall", do = "sell" }
    rules.tips = { at = "stall", every = "1h", makes.coin = 1 }
    roles.idler = { speed = 1, activities = ["sit"], items.coin = 2 }
    roles.seller = { speed = 1, activities = [], tags = ["trader"] }
    people.ann = { role = "idler", home = "hut" }
    people.idlers = { role = "idler", count = 0, home = "house" }
    people.sellers = { role = "seller", count = 0, work = "stall" }
    [places]
    hut = { kind = "house", position = [0, 0] }
    seat = { kind = "bench", position = [100, 0] }
    old_stall = { kind = "stall", position = [10, 0], open = "09:00-10:00" }
)";

class Hamlet : public ::testing::Test {
protected:
    populace_person add(const char* entry, const char* name = nullptr, populace_place work = {}) {
        const populace_person_def def{sizeof(def), entry, name, {}, work, false, false};
        populace_person id{};
        require(populace_add_person(town.world(), &def, &id));
        return id;
    }
    populace_place put(const char* key, const char* kind, float x, const char* area = nullptr) {
        const populace_place_def def{sizeof(def), key, kind, nullptr, area, {x, 0, 0}, 0, false};
        populace_place id{};
        require(populace_put_places(town.world(), &def, 1, &id));
        return id;
    }
    /// A load of the same content goes on alike, and one of other content keeps everyone and everything.
    void expect_it_lasts() {
        tools::Setup setup = from_text(hamlet);
        setup.save = {"save", town.save()};
        Town loaded(setup);
        setup.settings = {"name=other"};
        const Town changed(setup);
        EXPECT_EQ(changed.info().people, town.info().people);
        for (const populace_person id : town.people()) {
            EXPECT_STREQ(changed.person(id).key, town.person(id).key);
            EXPECT_STREQ(changed.person(id).name, town.person(id).name);
            EXPECT_EQ(changed.person(id).role, town.person(id).role);
            EXPECT_EQ(changed.person(id).work.value, town.person(id).work.value);
            EXPECT_LT(apart(changed.position(id), town.position(id)), 0.1);
        }
        EXPECT_EQ(changed.places().size(), town.places().size());
        for (const populace_place id : town.places()) {
            EXPECT_STREQ(changed.place(id).key, town.place(id).key);
            EXPECT_EQ(changed.place(id).taken, town.place(id).taken);
        }
        EXPECT_EQ(changed.leaks(), "");
        town.run_for(day);
        loaded.run_for(day);
        EXPECT_EQ(loaded.hash(), town.hash());
        EXPECT_EQ(town.leaks(), "");
    }

    Town town{hamlet};
};

TEST_F(Hamlet, NewcomersGetKeysHomesAndGoodsAndIdsAreNeverUsedAgain) {
    town.run_for(hour);
    const populace_person first = add("idlers", "Tom Tinker");
    EXPECT_STREQ(town.person(first).key, "idlers#1");
    EXPECT_EQ(town.find_person("tom tinker").value, first.value);
    EXPECT_STREQ(town.place(town.person(first).home).key, "hut");
    EXPECT_EQ(town.has("idlers#1", "coin"), 2);
    require(populace_set_value(town.world(), {first, {}}, -1, 77));

    require(populace_remove_person(town.world(), first));
    const populace_person second = add("idlers");
    EXPECT_STREQ(town.person(second).key, "idlers#2");
    EXPECT_EQ(populace_remove_person(town.world(), first), POPULACE_NOT_FOUND);
    EXPECT_EQ(town.account("coin").lost, 2);
    std::uint64_t value = 1;
    require(populace_get_value(town.world(), {second, {}}, -1, &value));
    EXPECT_EQ(value, 0U);
    require(populace_set_value(town.world(), {second, {}}, -1, UINT64_MAX));
    require(populace_remove_person(town.world(), {1}));
    expect_it_lasts();
    town.reload(from_text(hamlet, {"people.idlers.count=2"}));
    EXPECT_THAT(town.repairs(), Contains("idlers#2, whom the game added, is now idlers#3"));
    require(populace_get_value(town.world(), {second, {}}, -1, &value));
    EXPECT_EQ(value, UINT64_MAX);
}

TEST_F(Hamlet, KillingOrRemovingTheHolderOnTheWayOrSeatedFreesTheSlotAtOnce) {
    for (const double wait : {minute, hour}) {
        town.run_for(wait);
        add("idlers");
        ASSERT_EQ(town.doing("ann"), "sit");
        const populace_point where = town.position({1});
        require(populace_kill(town.world(), {1}, "arrow"));
        EXPECT_EQ(town.taken("seat"), 0U);
        EXPECT_EQ(populace_kill(town.world(), {1}, nullptr), POPULACE_REFUSED);
        town.run_for(10 * minute);
        EXPECT_LT(apart(town.position({1}), where), 0.01);
        EXPECT_STREQ(town.person({1}).died_of, "arrow");
        const Happening next = town.all(POPULACE_SLOT_TAKEN).back();
        EXPECT_NE(next.person, 1U);
        require(populace_remove_person(town.world(), {next.person}));
        EXPECT_EQ(town.taken("seat"), 0U);
        require(populace_revive(town.world(), {1}));
    }
    require(populace_kill(town.world(), {1}, nullptr));
    expect_it_lasts();
}

TEST_F(Hamlet, ADeathFailsTheirOrdersAndThoseOfTheirFollowers) {
    add("idlers");
    auto follow = POPULACE_INIT(populace_order_def);
    town.order("ann", follow);
    follow.kind = POPULACE_FOLLOW;
    follow.leader = {1};
    town.order("idlers#1", follow);
    town.run_for(minute);
    require(populace_kill(town.world(), {1}, nullptr));
    town.run_for(minute);
    EXPECT_EQ(town.all(POPULACE_ORDER_ENDED).size(), 2U);
    EXPECT_EQ(town.doing("idlers#1"), "sit");
    EXPECT_THROW(town.order("idlers#1", follow), tools::Failure);
}

TEST_F(Hamlet, ANewPlaceHasThePostsRulesAndHoursOfItsKindAndAnyoneCanBeRetrainedForIt) {
    town.run_for(hour);
    const populace_place stall = put("new_stall", "stall", 60);
    const populace_person_def change{sizeof(change), "sellers", nullptr, {}, stall, false, false};
    require(populace_change_person(town.world(), {1}, &change));
    town.run_for(2.5 * hour);
    EXPECT_EQ(town.all(POPULACE_POST_TAKEN).at(0).place, "new_stall");
    EXPECT_EQ(town.has("new_stall", "coin"), 3);
    EXPECT_STREQ(town.person({1}).key, "ann");
    auto labels = POPULACE_INIT(populace_labels);
    EXPECT_EQ(populace_get_labels(town.world(), "people", "ann", &labels), POPULACE_OK);
    add("sellers", nullptr, put("third", "stall", 70));
    town.run_for(hour);
    EXPECT_TRUE(town.is_at("sellers#1", "third"));
    expect_it_lasts();
}

TEST_F(Hamlet, APlaceThatIsOpenWhenAllTheOthersAreShutIsUsed) {
    town.reload(from_text(hamlet, {"activities.sit.at=stall"}));
    put("night_stall", "stall", 20);
    town.run_for(10 * minute);
    EXPECT_TRUE(town.is_at("ann", "night_stall"));
}

TEST_F(Hamlet, RemovingAPlaceLeavesItsHolderStandingAndPuttingItBackMakesAnother) {
    town.run_for(hour);
    const populace_place seat = town.holder("seat").place;
    require(populace_remove_place(town.world(), seat));
    EXPECT_EQ(town.doing("ann"), "");
    EXPECT_EQ(town.position({1}).x, 100);
    EXPECT_EQ(populace_remove_place(town.world(), seat), POPULACE_NOT_FOUND);
    EXPECT_EQ(town.account("coin").lost, 3);
    require(populace_remove_place(town.world(), town.holder("hut").place));
    EXPECT_EQ(town.person({1}).home.value, 0U);
    town.watch_everyone();
    expect_it_lasts();
    EXPECT_EQ(town.ruled_out("ann", "sit"), "there is no bench");

    EXPECT_NE(put("seat", "bench", 90).value, seat.value);
    town.run_for(10 * minute);
    EXPECT_TRUE(town.is_at("ann", "seat"));
    require(populace_remove_place(town.world(), put("stool", "bench", 20)));
    put("stool", "house", 20);
    put("log", "bench", 30);
    expect_it_lasts();
}

TEST_F(Hamlet, ThoseWhoLoseAHomeAreDealtAnotherOrGiveUpWhatNeedsOneUntilItIsBack) {
    town.reload(from_text(hamlet, {"activities.sit={ stages = [{ go = 'bench' }, { go = 'home' }] }"}));
    const populace_person idler = add("idlers");
    const populace_place cottage = put("cottage", "house", 20);
    require(populace_remove_place(town.world(), town.holder("hut").place));
    EXPECT_EQ(town.person(idler).home.value, cottage.value);
    town.watch_everyone();
    town.run_for(minute);
    EXPECT_EQ(town.ruled_out("ann", "sit"), "they have no home");
    const populace_place rebuilt = put("hut", "house", 0);
    EXPECT_EQ(town.person({1}).home.value, rebuilt.value);
}

TEST_F(Hamlet, ThoseAtAPlaceThatMovesWalkAfterItAndThosePastFewerSlotsLeave) {
    populace_place_def def{sizeof(def), "seat", nullptr, "The long bench", nullptr, {100, 0, 0}, 3, true};
    require(populace_put_places(town.world(), &def, 1, nullptr));
    add("idlers");
    add("idlers");
    town.run_for(hour);
    put("seat", nullptr, 60);
    EXPECT_EQ(town.position({1}).x, 100);
    town.step(41);
    EXPECT_TRUE(town.is_at("ann", "seat"));
    EXPECT_EQ(town.tally("sit").started, 3U);
    def.position.x = 60;
    def.slots = 1;
    require(populace_put_places(town.world(), &def, 1, nullptr));
    EXPECT_EQ(town.taken("seat"), 1U);
    expect_it_lasts();
}

TEST_F(Hamlet, AWalkerGoesRoundALaneThatHasGoneOrFailsWhereTheyStand) {
    town.step(20);
    const std::array<populace_point, 2> points{{{0, 0, 0}, {50, 0, 0}}};
    const populace_lane_def cut{sizeof(cut), "high", nullptr, points.data(), 2, 0, 0};
    require(populace_put_lanes(town.world(), &cut, 1));
    EXPECT_NEAR(town.position({1}).x, 20, 0.05);
    EXPECT_NEAR(town.stack({1}).back().ends, town.time() + 2000, 2);
    town.step(40);
    require(populace_remove_lane(town.world(), "high"));
    EXPECT_EQ(populace_remove_lane(town.world(), "high"), POPULACE_NOT_FOUND);
    EXPECT_NEAR(town.position({1}).y, 20, 0.05);

    const std::array<populace_point, 4> ends{{{0, 0, 0}, {0, 40, 0}, {100, 40, 0}, {100, 0, 0}}};
    const std::array<populace_lane_def, 2> halves{
        {{sizeof(cut), "low", nullptr, ends.data(), 2, 0, 0}, {sizeof(cut), "far", nullptr, &ends[2], 2, 0, 0}}};
    require(populace_put_lanes(town.world(), halves.data(), 2));
    town.step(1);
    EXPECT_EQ(town.tally("sit").failed, 1U);
    EXPECT_NEAR(town.position({1}).y, 20, 0.05);
    expect_it_lasts();
}

TEST_F(Hamlet, TheGamesOwnLengthsDecideTheWayAndTheTimeEvenWhereADoorCutsTheLane) {
    const std::array<populace_point, 2> points{{{0, 0, 0}, {100, 0, 0}}};
    for (const auto& [length, shortest] : {std::pair{50.0F, 100.0}, {150.0F, 150.0}, {300.0F, 180.0}}) {
        const populace_lane_def steep{sizeof(steep), "high", nullptr, points.data(), 2, 0, length};
        require(populace_put_lanes(town.world(), &steep, 1));
        EXPECT_NEAR(town.route(points[0], points[1])->length, shortest, 0.05);
    }
    EXPECT_NEAR(Town(hamlet, {"lanes.high.length=120"}).route(points[0], points[1])->length, 120, 0.05);
    expect_it_lasts();
}

TEST_F(Hamlet, DoorsCanBeLockedRemovedAndPut) {
    require(populace_remove_place(town.world(), town.holder("seat").place));
    put("keg", "bench", 55, "cellar");
    town.step(10);
    require(populace_lock_door(town.world(), "hatch", POPULACE_LOCKED));
    EXPECT_EQ(town.doing("ann"), "");
    town.watch_everyone();
    expect_it_lasts();
    EXPECT_THAT(town.ruled_out("ann", "sit"), HasSubstr("locked door"));
    require(populace_lock_door(town.world(), "hatch", POPULACE_AS_WRITTEN));
    require(populace_remove_door(town.world(), "hatch"));
    EXPECT_EQ(populace_lock_door(town.world(), "hatch", POPULACE_LOCKED), POPULACE_NOT_FOUND);
    town.run_for(hour);
    EXPECT_EQ(town.doing("ann"), "");
    const populace_door_def tunnel{sizeof(tunnel), "tunnel", nullptr, "cellar", {20, 0, 0}, {20, 0, -3}};
    require(populace_put_doors(town.world(), &tunnel, 1));
    town.run_for(hour);
    EXPECT_TRUE(town.is_at("ann", "keg"));
    expect_it_lasts();
}

TEST_F(Hamlet, LanesDoorsAndAWalksWayCanBeRead) {
    town.reload(from_text(hamlet, {"places.seat.area=cellar", "town.gaps=0"}));
    require(populace_remove_lane(town.world(), "street#2"));
    populace_array list{};
    require(populace_get_lanes(town.world(), &list));
    std::vector<std::string> keys;
    for (const populace_lane_info& lane : tools::items_of<populace_lane_info>(list)) {
        keys.emplace_back(lane.key);
    }
    EXPECT_THAT(keys, ::testing::ElementsAre("high", "low", "street#1", "street#3", "street#4"));

    town.step(20);
    auto walk = POPULACE_INIT(populace_route);
    require(populace_get_walk(town.world(), {1}, &walk));
    EXPECT_NEAR(walk.length, 83, 0.1);
    EXPECT_STREQ(POPULACE_AT(const char*, walk.areas, 0), "outdoors");
    EXPECT_STREQ(POPULACE_AT(const char*, walk.areas, walk.points.count - 1), "cellar");
    require(populace_lock_door(town.world(), "hatch", POPULACE_LOCKED));
    EXPECT_EQ(populace_get_walk(town.world(), {1}, &walk), POPULACE_NOT_FOUND);
    require(populace_get_doors(town.world(), &list));
    EXPECT_TRUE(POPULACE_AT(populace_door_info, list, 0).locked);
    EXPECT_TRUE(town.place(town.holder("hut").place).only_a_door);
}

TEST_F(Hamlet, ABadChangeLeavesEverythingAsItWas) {
    town.run_for(minute);
    const std::uint64_t before = town.hash();
    const populace_place_def good{sizeof(good), "log", "bench", nullptr, nullptr, {}, 0, false};
    const auto with = [&](const char* key, const char* kind, float x) {
        const std::array defs{good, populace_place_def{sizeof(good), key, kind, nullptr, nullptr, {x, 0, 0}, 0, false}};
        return populace_put_places(town.world(), defs.data(), 2, nullptr);
    };
    EXPECT_EQ(with("other", "bensh", 0), POPULACE_NOT_FOUND);
    EXPECT_STREQ(populace_get_problem(town.world()),
                 R"(definition 1, "other": no kind of place "bensh"; did you mean "bench"?)");
    EXPECT_EQ(with("other", "bench", NAN), POPULACE_BAD_ARGUMENT);
    EXPECT_EQ(with("other", nullptr, 0), POPULACE_BAD_ARGUMENT);
    EXPECT_EQ(with("log", "bench", 0), POPULACE_BAD_ARGUMENT);
    EXPECT_EQ(with("seat", "house", 0), POPULACE_REFUSED);

    std::vector<std::string> keys;
    std::vector<populace_door_def> doors;
    keys.reserve(513);
    while (keys.size() < 513) {
        keys.push_back(std::to_string(keys.size()));
        doors.push_back({sizeof(populace_door_def), keys.back().c_str(), nullptr, "cellar", {}, {}});
    }
    EXPECT_EQ(populace_put_doors(town.world(), doors.data(), doors.size()), POPULACE_REFUSED);
    const populace_person_def stranger{sizeof(stranger), "pirates", nullptr, {}, {}, false, false};
    EXPECT_EQ(populace_add_person(town.world(), &stranger, nullptr), POPULACE_NOT_FOUND);
    EXPECT_EQ(populace_set_need(town.world(), {1}, 0, NAN), POPULACE_BAD_ARGUMENT);
    EXPECT_EQ(populace_teleport(town.world(), {1}, {}, "moon"), POPULACE_NOT_FOUND);
    EXPECT_EQ(town.hash(), before);
    expect_it_lasts();
}

} // namespace
} // namespace populace::testing
