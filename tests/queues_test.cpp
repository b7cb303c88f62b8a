// Queues: slots that are given out in order of arrival, the line that people stand in, and short uses that are not
// claimed from far away.

#include "common/worlds.hpp"
#include "support.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

namespace populace::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using tools::require;

constexpr const char* clinic = R"(
    [places]
    yard.position = [3, 0]
    desk = { position = [0, 0], slots = 1, queue = true }
    [activities]
    check_in = { at = "desk", lasts = "10min", per_day = [0, 1], vote = 99 }
    wait = { at = "yard", lasts = "4min", vary = "2min", vote = -0.9 }
    [roles.patient]
    [people.patients]
    count = 0
    start = "yard")";

constexpr const char* far_pump = R"(
    [places]
    pump = { position = [0, 0], slots = 1 }
    far_farm.position = [300, 0]
    next_door.position = [3, 0]
    [activities]
    drink = { at = "pump", lasts = "2min", per_day = [0, 1], vote = 9 }
    wait = { lasts = "1min" }
    [roles.local]
    [people]
    a_far.start = "far_farm"
    b_near.start = "next_door")";

/// Five people come to a well in the opposite order to their ids, and nothing else is ever wanted.
constexpr const char* village_well = R"(
    vars.alarm = { start = false }
    [places]
    well = { position = [0, 0], slots = 1, queue = true }
    p5.position = [5, 0]
    p8.position = [8, 0]
    p11.position = [11, 0]
    p14.position = [14, 0]
    p17.position = [17, 0]
    [activities]
    draw = { at = "well", lasts = "10min", per_day = [0, 1], vote = 99 }
    rest = { at = "p17", lasts = "10min", vote = -0.9 }
    duck = { lasts = "1min", priority = 2, interrupt = { when = "vars.alarm and tags.jumpy", only = true, again_after = "9h" } }
    [roles.local]
    [people]
    a.start = "p17"
    b.start = "p14"
    c = { start = "p11", tags = ["jumpy"] }
    d.start = "p8"
    e.start = "p5")";

std::vector<populace_person> line_at(const Town& town, const std::string& place) {
    return tools::ask<populace_person>(populace_get_queue, town.world(), town.holder(place).place);
}

/// Returns the keys of those in line, run together.
std::string keys_in_line(const Town& town, const std::string& place) {
    std::string keys;
    for (const populace_person id : line_at(town, place)) {
        keys += town.person(id).key;
    }
    return keys;
}

std::vector<std::uint64_t> people_of(const std::vector<Happening>& events) {
    std::vector<std::uint64_t> people;
    std::ranges::transform(events, std::back_inserter(people), &Happening::person);
    return people;
}

std::vector<std::string> reasons_for_leaving(const Town& town) {
    std::vector<std::string> reasons;
    std::ranges::transform(town.all(POPULACE_QUEUE_LEFT), std::back_inserter(reasons), &Happening::text);
    return reasons;
}

TEST(Queues, PatientsAreServedInTheOrderInWhichTheyCame) {
    Town town(clinic);
    for (int patient = 0; patient < 12; ++patient) {
        town.script("0 add_person entry=patients");
        town.run_for(3 * minute);
        ASSERT_EQ(town.leaks(), "");
    }
    town.run_for(3 * hour);
    const std::vector<Happening> served = town.all(POPULACE_STAGE_STARTED, "check_in");
    ASSERT_EQ(served.size(), 12U);
    EXPECT_TRUE(std::ranges::is_sorted(people_of(served)));
    EXPECT_LT(served.back().time - served.front().time, 11 * 10.25 * minute);
    EXPECT_EQ(town.all(POPULACE_QUEUE_JOINED).size(), 11U);
    EXPECT_EQ(reasons_for_leaving(town), std::vector<std::string>(11, "served"));
}

TEST(Queues, TheOrderIsThatOfArrivalAndNotOfSettingOut) {
    Town town(village_well);
    town.watch_everyone();
    town.run_for(5 * minute);
    EXPECT_EQ(keys_in_line(town, "well"), "dcba");
    EXPECT_EQ(town.taken("well"), 1U);
    EXPECT_STREQ(town.stack(town.find_person("c")).back().animation, "wait");
    auto why = POPULACE_INIT(populace_explanation);
    require(populace_explain(town.world(), town.find_person("c"), 0, &why));
    EXPECT_THAT(why.reason, HasSubstr("number 2 in the queue at well"));
}

TEST(Queues, AShortUseIsNotHeldFromFarAway) {
    for (const char* queue : {"places.pump.queue=false", "places.pump.queue=true"}) {
        Town town(far_pump, {queue});
        const double start = town.time();
        town.run_for(hour);
        const std::vector<Happening> drinks = town.all(POPULACE_STAGE_STARTED, "drink");
        ASSERT_EQ(drinks.size(), 2U) << queue;
        EXPECT_EQ(drinks[0].person, town.find_person("b_near").value);
        EXPECT_LT(drinks[0].time - start, minute);
        EXPECT_EQ(town.leaks(), "");
    }
}

TEST(Queues, ThoseWhoComeFromAfarToAShortUseTakeTurns) {
    Town town(far_pump, {"people.a_far.count=3"});
    town.sample(10, town.time() + hour, [&] { ASSERT_EQ(town.leaks(), ""); });
    EXPECT_EQ(town.all(POPULACE_STAGE_STARTED, "drink").size(), 4U);
    EXPECT_THAT(reasons_for_leaving(town), ElementsAre("served", "served"));
}

TEST(Queues, ALongUseIsStillClaimedOnSettingOut) {
    Town town(far_pump, {"activities.drink.lasts='30min'"});
    town.run_for(10 * minute);
    EXPECT_EQ(town.taken("pump"), 1U);
    EXPECT_EQ(town.doing("a_far"), "drink");
    EXPECT_EQ(town.doing("b_near"), "wait");
}

TEST(Queues, PeopleGiveUpWhenTheirPatienceEndsAndWhySaysSo) {
    Town town(village_well, {"places.well.queue={patience='15min'}", "activities.draw.per_day=[0,2]"});
    town.watch_everyone();
    town.run_for(19 * minute);
    EXPECT_THAT(reasons_for_leaving(town),
                ElementsAre("served", "out_of_patience", "out_of_patience", "out_of_patience"));
    EXPECT_EQ(town.all(POPULACE_QUEUE_LEFT).back().amount, 15 * minute);
    EXPECT_EQ(town.doing("a"), "rest");
    EXPECT_THAT(town.ruled_out("a", "draw"), HasSubstr("gave up queueing"));
}

TEST(Queues, ALineGrowsNoLongerThanItsLongest) {
    Town town(village_well, {"places.well.queue={longest=2}"});
    town.run_for(5 * minute);
    EXPECT_EQ(keys_in_line(town, "well"), "dc");
    EXPECT_THAT(reasons_for_leaving(town), ElementsAre("too_long", "too_long"));
}

TEST(Queues, ThirtyPeopleShareElevenSeats) {
    Town town(clinic, {"places.desk.slots=11", "people.patients.count=30"});
    town.run_for(5 * minute);
    EXPECT_EQ(town.taken("desk"), 11U);
    EXPECT_EQ(line_at(town, "desk").size(), 19U);
    town.sample(10, town.time() + (30 * minute), [&] { ASSERT_EQ(town.leaks(), ""); });
    EXPECT_EQ(town.all(POPULACE_ACTIVITY_ENDED, "check_in").size(), 30U);
}

TEST(Queues, NobodyWaitsWhereThereAreNoSeats) {
    const std::vector<std::string> seatless{"places.desk.slots=0", "people.patients.count=30"};
    EXPECT_THAT(complaints(clinic, seatless), HasSubstr("check_in"));
    Town town(clinic, seatless);
    town.run_for(hour);
    EXPECT_TRUE(town.all(POPULACE_ACTIVITY_STARTED, "check_in").empty());
}

TEST(Queues, WhoeverIsTakenOutOfTheLineLeavesNoGap) {
    const std::vector<std::function<void(Town&, const std::string&)>> upsets{
        [](Town& town, const std::string& who) { town.script(fmt::format("0 kill person={} cause=test", who)); },
        [](Town& town, const std::string& who) { town.script(fmt::format("0 remove_person person={}", who)); },
        [](Town& town, const std::string& who) {
            populace_order_def def{};
            def.place = town.holder("p17").place;
            def.kind = POPULACE_GO;
            town.order(who, def);
        }};
    for (const auto& upset : upsets) {
        Town town(village_well);
        town.run_for(5 * minute);
        upset(town, "c");
        town.run_for(2);
        EXPECT_EQ(keys_in_line(town, "well"), "dba");
        upset(town, "e");
        town.run_for(2);
        EXPECT_EQ(keys_in_line(town, "well"), "ba");
        EXPECT_EQ(town.taken("well"), 1U);
        EXPECT_THAT(reasons_for_leaving(town), ElementsAre("called_away", "served"));
        EXPECT_EQ(town.leaks(), "");
    }
}

TEST(Queues, SomeoneWhoIsInterruptedRejoinsAtTheBack) {
    Town town(village_well);
    town.run_for(5 * minute);
    town.set("", "alarm", 1);
    town.run_for(30);
    EXPECT_EQ(keys_in_line(town, "well"), "dba");
    town.run_for(2 * minute);
    EXPECT_EQ(keys_in_line(town, "well"), "dbac");
    town.run_for(hour);
    EXPECT_EQ(town.all(POPULACE_STAGE_ENDED, "draw").size(), 5U);
}

TEST(Queues, TheLineBreaksUpWhenThePlaceClosesOrGoes) {
    Town closing(village_well, {"clock.start='06:00'", "places.well.open='06:00-06:09'"});
    closing.run_for(10 * minute);
    EXPECT_EQ(reasons_for_leaving(closing), std::vector<std::string>(4, "closed"));
    EXPECT_EQ(closing.taken("well"), 0U);

    Town going(village_well);
    going.run_for(5 * minute);
    require(populace_remove_place(going.world(), going.holder("well").place));
    going.run_for(minute);
    EXPECT_EQ(going.all(POPULACE_QUEUE_LEFT).size(), 4U);
    EXPECT_EQ(going.doing("a"), "rest");
    EXPECT_EQ(going.leaks(), "");
}

TEST(Queues, ASaveAtAnyInstantGoesOnAlike) {
    const tools::Setup setup = from_text(village_well, {"places.well.queue={patience='25min'}"});
    Town whole(setup);
    const double end = whole.time() + hour;
    whole.run_to(end);
    for (int into = 7; into < 35 * 60; into += 53) {
        const double at = end - hour + into;
        Town first(setup);
        first.run_to(at);
        tools::Setup saved = setup;
        saved.save = {"save", first.save()};
        Town second(saved);
        second.run_to(end);
        ASSERT_EQ(second.hash(), whole.hash()) << at;
        first.log.insert(first.log.end(), second.log.begin(), second.log.end());
        ASSERT_EQ(first.log, whole.log) << at;
    }
}

TEST(Queues, TheLineOutlastsAChangeOfContent) {
    Town first(village_well);
    first.run_for(5 * minute);
    tools::Setup changed = from_text(village_well, {"places.aaa={position=[9,9]}", "places.well.slots=2"});
    changed.save = {"save", first.save()};
    Town second(changed);
    second.run_for(2);
    EXPECT_EQ(keys_in_line(second, "well"), "cba");
    EXPECT_EQ(second.leaks(), "");
}

/// Expects each person in line to stand a short step behind the one before.
void expect_a_line(const Town& town, const std::string& place, double slack) {
    populace_point before = town.place(town.holder(place).place).position;
    for (const populace_person id : line_at(town, place)) {
        EXPECT_NEAR(apart(town.position(id), before), 0.75, slack) << town.person(id).key << " at " << town.time();
        before = town.position(id);
    }
}

TEST(Queues, BodiesStandInLineAndShuffleUpAndWaitAsLongAsTheUnseen) {
    Town unseen(village_well);
    Town seen(village_well);
    seen.observe({0, 0, 0}, 60);
    for (std::size_t waiting = 4; waiting > 0; --waiting) {
        for (Town* town : {&unseen, &seen}) {
            town->run_for((waiting == 4 ? 6 : 10) * minute);
            ASSERT_EQ(line_at(*town, "well").size(), waiting);
            expect_a_line(*town, "well", town == &seen ? 0.4 : 0.01);
        }
        for (const populace_person id : line_at(seen, "well")) {
            EXPECT_TRUE(seen.person(id).has_body);
            EXPECT_LT(apart(seen.position(id), unseen.position(id)), 0.25);
        }
    }
    const std::vector<Happening> with = seen.all(POPULACE_QUEUE_LEFT);
    const std::vector<Happening> without = unseen.all(POPULACE_QUEUE_LEFT);
    ASSERT_EQ(people_of(with), people_of(without));
    EXPECT_NEAR(with.back().amount, without.back().amount, 0.05 * without.back().amount);
}

TEST(Queues, TheLineBendsAtARoadAndAtAWall) {
    const std::vector<std::string> crowd{"people.patients.count=12", "places.desk.queue={direction=270}"};
    const std::vector<std::string> obstacles{"roads.high={width=6,points=[[-50,-5],[50,-5]]}",
                                             "solids.wall={points=[[-50,-2],[50,-2],[50,-3],[-50,-3]]}"};
    for (const std::string& obstacle : obstacles) {
        Town town(clinic, {crowd[0], crowd[1], obstacle, "lanes.path={points=[[-20,0],[20,0]]}"});
        town.run_for(5 * minute);
        ASSERT_EQ(line_at(town, "desk").size(), 11U);
        expect_a_line(town, "desk", 0.01);
        for (const populace_person id : line_at(town, "desk")) {
            EXPECT_GT(town.position(id).y, -2) << obstacle;
        }
    }
}

TEST(Queues, BadKeysAreRefused) {
    EXPECT_THAT(complaints(clinic, {"places.desk.queue={patiense='1h'}"}), HasSubstr("patience"));
    EXPECT_THAT(complaints(clinic, {"places.desk.queue={longest=0}"}), HasSubstr("longest"));
    EXPECT_THAT(complaints(clinic, {"places.desk.queue='yes'"}), HasSubstr("queue"));
    EXPECT_THAT(complaints(clinic, {"places.lawn={position=[9, 9], queue=true}"}), HasSubstr("nobody waits"));
}

TEST(Queues, TheVillageQueuesForBreadAndTheCityForCash) {
    for (const auto& [world, place] : {std::pair{"village", "bakehouse"}, {"city", "atm"}}) {
        const tools::Simulation town(tools::Setup{tools::built_in_world(world)});
        require(populace_listen(town.world(), POPULACE_QUEUE_JOINED, tools::everyone, false));
        require(populace_skip(town.world(), 2 * day));
        const auto is_there = [&](const populace_event& event) {
            return std::string_view(town.place(event.place).key).starts_with(place);
        };
        EXPECT_GT(std::ranges::count_if(town.events(), is_there), 2) << world;
    }
}

} // namespace
} // namespace populace::testing
