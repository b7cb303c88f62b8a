#include "support.hpp"

#include <cmath>
#include <gmock/gmock.h>

namespace populace::testing {
namespace {

using ::testing::HasSubstr;
using tools::require;

constexpr const char* bakers_hamlet = R"(
    clock.start = "22:00"
    needs.food = { start = 1, drift = -0.05 }
    items = { flour = {}, bread = {} }
    activities.sleep = { at = "bed", lasts = "8h", hours = "21:00-23:00", priority = 9, vote = 50 }
    activities.bake = { at = "oven", lasts = "2h", hours = "06:00-21:00", uses.flour = 1, makes.bread = 1 }
    activities.snack = { lasts = "10min", effects.food = 9, interrupt = { below.food = -0.5, only = true } }
    activities.confess = { for_orders = true, stages = [{ do = "kneel", takes.bread = 1, optional = true }, { do = "speak", lasts = "1h", raise = "confessed" }] }
    areas.sealed = {}
    places.bed = { position = [0, 0], slots = 9 }
    places.oven.position = [20, 0]
    places.inn = { position = [810, 0], items.bread = 9, open = "never", slots = 0 }
    places.well.position = [0, 27]
    places.tomb = { area = "sealed", position = [0, 0] }
    roles.any.items.flour = 99
    people.ann.start = "bed"
)";

populace_order_def go_to(const Town& town, const char* place, double by = 0) {
    populace_order_def def{};
    def.kind = POPULACE_GO;
    def.place = town.holder(place).place;
    def.by = by;
    return def;
}

populace_order_def confess(const Town& town) {
    populace_order_def def = go_to(town, "inn");
    def.kind = POPULACE_DO;
    def.activity = static_cast<std::int32_t>(position_among(town.names(POPULACE_ACTIVITIES), "confess"));
    return def;
}

TEST(Orders, ToBeSomewhereByATimeReportArrivedLateOrUnreachable) {
    Town town(bakers_hamlet,
              {"clock.start=12:00", "people={near={count=3,start='oven'},slow={speed=0.1},buried.start='tomb'}"});
    for (const char* who : {"near#1", "near#2", "near#3", "slow", "buried"}) {
        town.order(who, go_to(town, "inn", at(20)));
    }
    town.run_to(at(18));
    EXPECT_EQ(town.doing("near#1"), "bake");
    ASSERT_EQ(town.all(POPULACE_ORDER_ENDED).size(), 1U);
    EXPECT_EQ(town.all(POPULACE_ORDER_ENDED)[0].person, town.find_person("buried").value);
    EXPECT_EQ(town.all(POPULACE_ORDER_ENDED)[0].outcome, POPULACE_FAILED);
    town.run_to(at(20));
    EXPECT_TRUE(town.is_at("near#1", "inn") && town.is_at("near#3", "inn"));
    town.run_to(at(40));
    const std::vector<Happening> arrivals = town.all(POPULACE_ORDER_ARRIVED);
    ASSERT_EQ(arrivals.size(), 4U);
    EXPECT_EQ(arrivals[2].amount, 0);
    EXPECT_EQ(arrivals[3].amount, arrivals[3].time - at(20));
    EXPECT_TRUE(town.is_at("near#2", "inn"));
    EXPECT_THAT(town.explain(town.find_person("near#2"), 0).reason, HasSubstr("go to inn by 20:00"));
}

TEST(Orders, WakeASleeperNestSurviveASaveAndAreReleasedInEitherOrder) {
    for (const bool outer_first : {true, false}) {
        for (const auto& [release_at, afterwards] : {std::pair{27.0, "sleep"}, {34.0, "bake"}}) {
            tools::Setup setup = from_text(bakers_hamlet);
            Town first(setup);
            first.run_to(at(24));
            const populace_order outer = first.order("ann", go_to(first, "well"));
            first.run_for(1);
            EXPECT_EQ(first.taken("bed"), 0U);
            first.run_for(10 * minute);
            const populace_order inner = first.order("ann", go_to(first, "oven"));
            first.run_for(minute);
            setup.save = {"save", first.save()};

            Town town(setup);
            populace_array orders{};
            require(populace_get_orders(town.world(), {}, &orders));
            ASSERT_EQ(orders.count, 2U);
            EXPECT_TRUE(POPULACE_AT(populace_order_info, orders, 1).in_charge);
            for (Town* each : {&first, &town}) {
                each->run_to(at(25));
                require(populace_release_order(each->world(), outer_first ? outer : inner));
                each->run_to(at(release_at));
                EXPECT_TRUE(each->is_at("ann", outer_first ? "oven" : "well"));
                require(populace_release_order(each->world(), outer_first ? inner : outer));
                EXPECT_EQ(populace_release_order(each->world(), outer), POPULACE_NOT_FOUND);
                each->run_for(20 * minute);
                EXPECT_EQ(each->doing("ann"), afterwards);
                EXPECT_EQ(each->leaks(), "");
                each->run_to(std::max(each->time(), at(30.2)));
                EXPECT_EQ(each->doing("ann"), "bake");
            }
            EXPECT_EQ(town.hash(), first.hash());
        }
    }
}

TEST(Orders, HoldSomeoneWhereTheyAreAndTheirWorkLandsOnceAfterwards) {
    for (const double after : {1.0, 60.0}) {
        Town town(bakers_hamlet, {"clock.start=12:00", "activities.bake.per_day=[0,1]"});
        town.run_for(after * minute);
        populace_order_def hold{};
        hold.until = town.time() + (20 * minute);
        town.order("ann", hold);
        town.run_for(1);
        const populace_point stopped = town.position({1});
        town.run_for(19 * minute);
        EXPECT_EQ(apart(town.position({1}), stopped), 0);
        EXPECT_EQ(town.leaks(), "");
        town.run_to(at(18));
        EXPECT_EQ(town.tally("bake").seconds, 2 * hour);
        EXPECT_EQ(town.has("ann", "bread"), 1);
        EXPECT_EQ(town.all(POPULACE_ORDER_ENDED).at(0).outcome, POPULACE_DONE);
    }
}

TEST(Orders, ToDoSomethingWaitForAHigherOneAndNeverDoItTwice) {
    Town town(bakers_hamlet);
    EXPECT_EQ(town.warnings().size(), 1U) << "only the tomb is out of reach";
    town.order("ann", confess(town));
    town.run_for(2 * hour);
    EXPECT_EQ(town.doing("ann"), "confess");
    populace_order_def lower = go_to(town, "well");
    lower.priority = -1;
    town.order("ann", lower);
    populace_order_def higher{};
    higher.until = town.time() + hour;
    town.order("ann", higher);
    town.run_for(5 * hour);
    EXPECT_EQ(town.has("ann", "bread"), 1);
    EXPECT_EQ(town.tally("confess").seconds, hour);
    EXPECT_EQ(town.all(POPULACE_STORY).size(), 1U);
    EXPECT_TRUE(town.is_at("ann", "well"));
}

TEST(Orders, AndWhatWaitsBeneathThemOutlastAChangeOfContent) {
    Town town(bakers_hamlet, {"clock.start=12:00", "activities.bake.per_day=[0,1]"});
    const auto edit = [&town](const char* change) {
        town.reload(from_text(bakers_hamlet, {"activities.bake.per_day=[0,1]", change}));
    };
    town.run_for(10 * minute);
    populace_order_def def = confess(town);
    def.place = {};
    town.order("ann", def);
    require(populace_change_items(town.world(), town.holder("bed"), 0, 1, nullptr));
    edit("name=Changed");
    town.run_for(30 * minute);
    EXPECT_EQ(town.all(POPULACE_MADE).at(0).name, "bread");
    edit("activities.confess.stages.2.holds=candle");
    EXPECT_EQ(town.repairs(), std::vector<std::string>{});
    town.run_for(3 * hour);
    EXPECT_EQ(town.tally("confess").started, 1U);
    EXPECT_EQ(town.tally("confess").seconds, hour);
    EXPECT_EQ(town.tally("bake").done, 1U);
    EXPECT_EQ(town.has("ann", "flour"), 98);

    town.order("ann", go_to(town, "well"));
    town.run_for(hour);
    edit("places={bed.position=[0,0],oven.position=[20,0]}");
    town.run_for(2);
    EXPECT_EQ(town.all(POPULACE_ORDER_ENDED).back().outcome, POPULACE_FAILED);
    EXPECT_EQ(town.leaks(), "");
}

TEST(Orders, ToDoSomethingThatRunOutOfTimeHaveFailed) {
    Town town(bakers_hamlet);
    populace_order_def def = confess(town);
    def.place = {};
    def.until = town.time() + (50 * minute);
    town.order("ann", def);
    town.run_for(2 * hour);
    EXPECT_EQ(town.all(POPULACE_ORDER_ENDED).at(0).outcome, POPULACE_FAILED);
    EXPECT_EQ(town.tally("confess").aborted, 1U);
    EXPECT_TRUE(town.all(POPULACE_STORY).empty());
}

TEST(Orders, LetOnlyWhatTheirMaskNamesBreakIn) {
    for (const auto& [mask, snacks] : {std::pair{POPULACE_BY_NEEDS, 1U}, {POPULACE_BY_CONDITIONS, 0U}}) {
        Town town(bakers_hamlet, {"activities.snack.at=oven"});
        populace_order_def def = go_to(town, "well");
        def.interrupts = mask;
        town.order("ann", def);
        town.run_for(35 * hour);
        EXPECT_EQ(town.tally("snack").done, snacks);
        EXPECT_TRUE(town.is_at("ann", "well"));
        EXPECT_EQ(town.all(POPULACE_ORDER_ARRIVED).size(), 1U);
    }
}

TEST(Orders, ToFollowKeepSomeoneWithTheirLeader) {
    Town town(bakers_hamlet, {"people={ann={},dog.start='inn'}"});
    populace_order_def def{};
    def.kind = POPULACE_FOLLOW;
    def.leader = town.find_person("ann");
    town.order("dog", def);
    town.run_to(at(26));
    town.sample(7 * minute, 3 * day, [&] { ASSERT_LT(apart(town.position({1}), town.position({2})), 5); });
}

TEST(Orders, ThatMakeNoSenseAreRefused) {
    const Town town(bakers_hamlet);
    const auto status_of = [&town](auto change) {
        populace_order_def def = confess(town);
        def.size = sizeof(def);
        def.person = {1};
        change(def);
        return populace_give_order(town.world(), &def, nullptr);
    };
    EXPECT_EQ(status_of([](auto& def) { def.by = NAN; }), POPULACE_BAD_ARGUMENT);
    EXPECT_EQ(status_of([](auto& def) { def.kind = 9; }), POPULACE_BAD_ARGUMENT);
    EXPECT_EQ(status_of([](auto& def) { def.kind = POPULACE_HOLD; }), POPULACE_BAD_ARGUMENT);
    EXPECT_EQ(status_of([](auto& def) { def.size = 0; }), POPULACE_BAD_ARGUMENT);
    EXPECT_EQ(status_of([](auto& def) { def.person = {2}; }), POPULACE_NOT_FOUND);
    EXPECT_EQ(status_of([](auto& def) { def.place = {99}; }), POPULACE_NOT_FOUND);
    EXPECT_EQ(status_of([](auto& def) { def.activity = 4; }), POPULACE_NOT_FOUND);
    EXPECT_EQ(populace_give_order(town.world(), nullptr, nullptr), POPULACE_BAD_ARGUMENT);
    EXPECT_EQ(town.hash(), Town(bakers_hamlet).hash());
}

} // namespace
} // namespace populace::testing
