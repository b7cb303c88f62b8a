// How bodies get into seats and out of them, whoever moves them, and how standing bodies turn and stroll.

#include "common/failure.hpp"
#include "support.hpp"

#include <cmath>
#include <gmock/gmock.h>
#include <numbers>
#include <set>
#include <span>

namespace populace::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using tools::require;

constexpr double frame = 1.0 / 60;

/// Ann sits on a chair for 10 s of play, and then goes back.
constexpr const char* chair_world = R"(
clock.scale = 10
places.a.position = [0, 0]
places.b = { position = [6, 0], slots = [{ position = [6, 1, 0.45], facing = 270, anchor = "chair_7", pose = "sit" }] }
activities.sit.stages = [{ go = "b" }, { do = "sit", lasts = "10s play" }, { go = "a" }, { do = "rest", lasts = "9h" }]
roles.r = {}
people.ann.start = "a"
)";

std::vector<populace_body> all_bodies(const Town& town) {
    populace_array array{};
    require(populace_get_bodies(town.world(), &array));
    const std::span bodies(static_cast<const populace_body*>(array.items), array.count);
    return {bodies.begin(), bodies.end()};
}

std::span<const populace_slot> slots_of(const Town& town, const std::string& place) {
    populace_array array{};
    require(populace_get_slots(town.world(), town.holder(place).place, &array));
    return {static_cast<const populace_slot*>(array.items), array.count};
}

bool shows(const populace_body& body, std::string_view animation) {
    return body.animation != nullptr && body.animation == animation;
}

/// Plays for that many seconds, and returns Ann's body as each phase began.
std::vector<populace_body> phases_of(Town& town, int seconds, const std::function<void(const populace_body&)>& act) {
    std::vector<populace_body> firsts;
    for (int i = 0; i < seconds * 60; ++i) {
        town.step(frame);
        for (const populace_body& body : all_bodies(town)) {
            if (firsts.empty() || firsts.back().phase != body.phase) {
                firsts.push_back(body);
            }
            EXPECT_EQ(shows(body, "sit"), body.phase == POPULACE_USING);
            act(body);
        }
    }
    return firsts;
}

auto has_all_phases() {
    const auto is = [](populace_phase phase) { return ::testing::Field(&populace_body::phase, phase); };
    return ElementsAre(is(POPULACE_APPROACHING), is(POPULACE_ENTERING), is(POPULACE_USING), is(POPULACE_LEAVING),
                       is(POPULACE_NO_PHASE));
}

TEST(Seats, ACrowdBeginsToSitOnItsSeatsAndDoesNotSlide) {
    for (const std::string pose : {"", ", pose = 'sit'"}) {
        std::string slots;
        for (const char* each : {"[0, 0], facing = 270", "[0.6, 0], facing = 270", "[1.2, 0], facing = 270",
                                 "[1.8, 0], facing = 270", "[0.6, 0.7], facing = 90", "[1.2, 0.7], facing = 90"}) {
            slots.append("{ offset = ").append(each).append(pose).append(" }, ");
        }
        Town town(std::string("places.a.bounds = [0, 0, 4, 4]\nplaces.b = { position = [12, 0], slots = [")
                      .append(slots)
                      .append("] }\nactivities.sit = { at = 'b', animation = 'sit' }\nroles.r = {}\n"
                              "people.p = { count = 6, start = 'a' }"));
        town.observe({}, 50);
        std::set<std::int32_t> used;
        for (int i = 0; i < 1800; ++i) {
            town.step(frame);
            for (const populace_body& body : all_bodies(town)) {
                if (shows(body, "sit")) {
                    const populace_slot slot = slots_of(town, "b")[static_cast<std::size_t>(body.slot)];
                    ASSERT_EQ(slot.holder.value, body.person.value);
                    ASSERT_LT(apart(body.position, slot.position), 0.001);
                    ASSERT_NEAR(std::remainder(body.facing - slot.facing, 360.0F), 0, 0.1);
                    used.insert(body.slot);
                }
            }
        }
        EXPECT_EQ(used.size(), 6U) << pose;
    }
}

TEST(Seats, ABodyGoesInAndOutByTheApproachWithoutAJump) {
    Town town(chair_world);
    town.observe({}, 50);
    const populace_point approach = slots_of(town, "b")[0].approach;
    EXPECT_LT(apart(approach, {6, 0.45F, 0}), 0.01);
    std::optional<populace_body> last;
    const std::vector<populace_body> firsts = phases_of(town, 30, [&last](const populace_body& body) {
        if (last) {
            EXPECT_LT(apart(last->position, body.position), 0.04);
            EXPECT_TRUE(last->phase != body.phase || last->phase_progress <= body.phase_progress);
        }
        last = body;
    });
    ASSERT_THAT(firsts, has_all_phases());
    EXPECT_LT(apart(firsts[1].position, approach), 0.35);
    EXPECT_LT(apart(firsts[2].position, {6, 1, 0.45F}), 0.001);
    EXPECT_LT(apart(firsts[4].position, approach), 0.02);
    EXPECT_STREQ(firsts[3].anchor, "chair_7");
    EXPECT_EQ(firsts[4].slot, -1);
}

TEST(Seats, ABodyThatTheGameMovesNamesItsSeatAndHasTheSameRangeOfFacing) {
    Town town(chair_world);
    require(populace_set_owned(town.world(), POPULACE_OWNS_MOVEMENT));
    town.observe({}, 99);
    town.step(1);
    EXPECT_LT(apart(town.request().position, {6, 0.45F, 0}), 0.01);
    town.report("ann", {5.4F, 1, 0});
    town.answer(POPULACE_DONE);
    const std::vector<populace_body> firsts = phases_of(town, 12, [](const populace_body& /*body*/) {});
    ASSERT_EQ(firsts.size(), 4U);
    EXPECT_EQ(firsts[0].phase, POPULACE_ENTERING);
    EXPECT_EQ(firsts[2].phase, POPULACE_LEAVING);
    const populace_body& seated = firsts[1];
    EXPECT_EQ(seated.place.value, town.holder("b").place.value);
    EXPECT_EQ(seated.slot, 0);
    EXPECT_STREQ(seated.anchor, "chair_7");
    EXPECT_STREQ(seated.pose, "sit");
    EXPECT_EQ(seated.facing, -90);
    EXPECT_EQ(seated.slot_facing, -90);
    EXPECT_LT(apart(seated.slot_position, {6, 1, 0.45F}), 0.001);
    EXPECT_LT(apart(seated.position, seated.slot_position), 0.001);
}

TEST(Seats, AnAdvisedBodyIsLedThroughEachPhase) {
    Town town(chair_world);
    require(populace_set_mover(town.world(), town.find_person("ann"), POPULACE_LIBRARY_ADVISES));
    town.observe({}, 50);
    const std::vector<populace_body> firsts = phases_of(town, 30, [&town](const populace_body& body) {
        town.report("ann", {body.position.x + (body.velocity.x / 60), body.position.y + (body.velocity.y / 60), 0});
    });
    ASSERT_THAT(firsts, has_all_phases());
    EXPECT_LT(apart(firsts[2].position, {6, 1, 0}), 0.1);
    EXPECT_LT(apart(firsts[4].position, {6, 0.45F, 0}), 0.15);
}

TEST(Seats, WhoeverAppearsOnASeatIsAlreadyUsingIt) {
    Town town(chair_world);
    town.step(7);
    town.observe({}, 50);
    require(populace_fill_scene(town.world()));
    ASSERT_EQ(all_bodies(town).size(), 1U);
    EXPECT_EQ(all_bodies(town)[0].phase, POPULACE_USING);
    EXPECT_LT(apart(all_bodies(town)[0].position, {6, 1, 0.45F}), 0.001);
}

TEST(Seats, AnApproachTurnsWithItsPlaceAndNeedsAPosition) {
    const Town town("kinds.table.slots = [{ offset = [1, 0], approach = [0, 0.5] }]\n"
                    "places.t = { kind = 'table', position = [10, 10], turn = 90 }");
    EXPECT_LT(apart(slots_of(town, "t")[0].approach, {9.5F, 11, 0}), 0.01);
    EXPECT_THAT(complaints("places.t = { position = [0, 0], slots = [{ approach = [0, 1] }] }"),
                HasSubstr("only a slot that lies somewhere is approached"));
}

constexpr const char* green_world = R"(
clock.scale = 10
scenery.lake = { look = "water", bounds = [-50, 40, 70, 60] }
places.green.bounds = [0, 0, 20, 20]
places.stage.position = [10, -30]
activities.mill = { at = "green", lasts = "9h" }
roles.r = {}
people.p = { count = 12, start = "green" }
)";

TEST(Standing, PeopleStrollAboutAsOftenAsTheStaySaysAndKeepToThePlace) {
    Town town(green_world, {"activities.mill.moves=\"3min\""});
    town.observe({}, 99);
    std::map<std::uint64_t, bool> was_walking;
    int strolls = 0;
    for (int i = 0; i < 1800; ++i) {
        town.step(0.1);
        for (const populace_body& body : all_bodies(town)) {
            const bool walks = shows(body, "walk");
            strolls += walks && !was_walking[body.person.value] ? 1 : 0;
            was_walking[body.person.value] = walks;
            ASSERT_LT(std::max(std::abs(body.position.x - 10), std::abs(body.position.y - 10)), 10.6);
            ASSERT_FALSE(body.walking);
        }
    }
    EXPECT_NEAR(strolls, 12 * 10, 25);
}

TEST(Standing, UnseenLifeIsTheSameWithStrolls) {
    Town still(green_world);
    Town moving(green_world, {"activities.mill.moves=\"3min\"", "places.green.faces=\"stage\""});
    still.run_for(day);
    moving.run_for(day);
    ASSERT_FALSE(still.log.empty());
    EXPECT_EQ(still.log, moving.log);
}

TEST(Standing, PeopleFaceAPointAPlaceOrScenery) {
    const auto expect_facing = [](const std::string& setting, const std::function<populace_point(populace_point)>& at) {
        Town town(green_world, {setting, "activities.mill.moves=\"3min\""});
        town.observe({}, 99);
        town.step(60);
        int facing = 0;
        for (const populace_body& body : all_bodies(town)) {
            const populace_point target = at(body.position);
            const double wanted = std::atan2(target.y - body.position.y, target.x - body.position.x);
            facing += std::abs(std::remainder(body.facing - (wanted * 180 / std::numbers::pi), 360.0)) < 3 ? 1 : 0;
        }
        // The others are strolling.
        EXPECT_GE(facing, 6) << setting;
    };
    expect_facing("activities.mill.faces=[-20, 5]", [](populace_point) { return populace_point{-20, 5, 0}; });
    expect_facing("places.green.faces=\"stage\"", [](populace_point) { return populace_point{10, -30, 0}; });
    expect_facing("activities.mill.faces=\"water\"", [](populace_point from) { return populace_point{from.x, 40, 0}; });
    EXPECT_THAT(complaints(green_world, {"places.green.faces=\"wine\""}),
                HasSubstr("no thing to face called \"wine\""));
}

} // namespace
} // namespace populace::testing
