// What a patch or a hot reload must not lose, one kind at a time.
#include "common/worlds.hpp"
#include "facts.hpp"
#include "forking.hpp"
#include "soundness.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

namespace populace::testing {
namespace {

using ::testing::Contains;
using ::testing::IsEmpty;
using tools::require;

constexpr const char* bandit_camp = R"(
    items.sword = {}
    vars.oath = { of = "person", start = 0 }
    needs.rest.start = 0
    places.camp.position = [0, 0]
    activities.loiter.lasts = "1h"
    roles = { bandit = {}, friend = {} }
    people.bandits = { role = "bandit", count = 10, start = "camp" }
    people.companions = { role = "friend", count = 0 }
)";

TEST(Patches, CountAsLostWhatStoppedWorkHadTakenFromARemovedPlace) {
    const std::string smelter = R"(
        items.ore = {}
        places = { hut.position = [0, 0], mine = { position = [9, 0], items.ore = 5 } }
        activities.smelt = { at = "mine", lasts = "5h", uses.ore = 1, stock = "place" }
        roles.any = {}
        people.ann.home = "hut"
    )";
    Town town(smelter);
    town.run_for(hour);
    town.script("0 give_order person=ann kind=go place=hut");
    town.run_for(10);
    require(populace_remove_place(town.world(), town.holder("mine").place));
    ASSERT_EQ(town.account("ore").set_aside, 1);
    town.reload(from_text(smelter, {"activities.smelt.lasts=6h"}));
    EXPECT_EQ(town.account("ore").lost, 5);
    EXPECT_EQ(town.leaks(), "");
}

TEST(Patches, KeepARecruitPastASmallerCountAndGiveHerBackHerRow) {
    Town town(bandit_camp);
    town.script("0 change_person person=\"bandits#9\" entry=companions name=Lydia\n"
                "0 change_items person=\"bandits#9\" item=sword change=1");
    town.run_for(hour);
    const populace_person lydia = town.find_person("Lydia");
    for (const auto& [count, people] : {std::pair{8, 9U}, {0, 1U}, {10, 10U}, {8, 9U}}) {
        town.reload(from_text(bandit_camp, {fmt::format("people.bandits.count={}", count)}));
        EXPECT_EQ(town.info().people, people);
        EXPECT_EQ(town.find_person("bandits#9").value, lydia.value);
        EXPECT_STREQ(town.person(lydia).entry, "companions");
        EXPECT_EQ(town.has("Lydia", "sword"), 1);
        expect_sound(town);
    }
    EXPECT_THAT(town.repairs(),
                Contains("1 of the people of \"bandits\" outlive its smaller count, as the game has changed them"));

    std::string without = bandit_camp;
    without.replace(without.find("people.bandits"), 14, "people.outlaws");
    town.reload(from_text(without));
    EXPECT_EQ(town.find_person("Lydia").value, lydia.value);
    EXPECT_THAT(town.repairs(), Contains("bandits#9, whom the game changed, is now companions#1"));
}

TEST(Patches, DealNobodyAHomeThatTheGameHasRemoved) {
    const std::string huts = R"(
        places = { east = { kind = "hut", position = [0, 0] }, west = { kind = "hut", position = [30, 0] } }
        activities.sleep.at = "home"
        roles.r = {}
        people.folk = { count = 4, home = "hut" })";
    Town town(huts);
    town.script("0 remove_place place=west");
    town.run_for(hour);
    town.reload(from_text(huts, {"people.folk.count=10"}));
    ASSERT_EQ(town.people().size(), 10U);
    for (const populace_person id : town.people()) {
        EXPECT_EQ(town.person(id).home.value, town.holder("east").place.value);
    }
}

TEST(Patches, SayThatNewsIsForgottenIfItsStimulusIsNoLongerRemembered) {
    const std::string street = R"(
        stimuli.theft = { remembered = "2d", opinion = -10 }
        activities.chat = { lasts = "5h", tells.news = 1 }
        roles.r = {}
        people = { ann = {}, bob = {} })";
    Town town(street);
    town.script("0 raise_stimulus kind=theft source=bob position=0,0");
    town.run_for(hour);
    town.reload(from_text(std::string(street).replace(street.find("{ remembered"), 36, "{}")));
    EXPECT_THAT(town.repairs(), Contains(::testing::HasSubstr("1 of the pieces of news are forgotten")));
}

TEST(Patches, KeepWhoeverTheGameHasTouchedPastASmallerCount) {
    for (const char* call :
         {"change_person name=Bo", "give_order kind=hold", "set_value slot=-1 value=7", "set_var name=oath number=1",
          "change_items item=sword change=1", "set_need need=rest level=1", "teleport position=5,5", "kill",
          "set_mover mover=game_moves", "set_opinion other=\"bandits#1\" opinion=9",
          "set_spouse spouse=\"bandits#1\""}) {
        SCOPED_TRACE(call);
        Town town(bandit_camp, {"memory.people=4"});
        town.script(fmt::format("0 {} person=\"bandits#9\"", call));
        const populace_person id = town.find_person("bandits#9");
        town.reload(from_text(bandit_camp, {"memory.people=4", "people.bandits.count=5"}));
        EXPECT_EQ(town.people().size(), 6U);
        EXPECT_EQ(town.find_person("bandits#9").value, id.value);
    }
}

TEST(Patches, LeaveTheGamesValuesAndThoseWhoSitWithTheirSlots) {
    const std::string inn = R"(
        activities.cook = { at = "inn", slot = "stove", lasts = "5h" }
        roles.r = {}
        people.ann = {}
        places.inn = { position = [0, 0], slots = { bed.anchor = "b", stove = { anchor = "s", offset = [2, 0] } } })";
    Town town(inn);
    town.run_for(hour);
    town.script("0 set_value place=inn slot=0 value=100\n0 set_value place=inn slot=1 value=101");
    const auto values = [&town] {
        std::string text;
        const populace_holder place = town.holder("inn");
        std::int32_t row = 0;
        for (const populace_slot& slot : tools::ask<populace_slot>(populace_get_slots, town.world(), place.place)) {
            std::uint64_t value = 0;
            require(populace_get_value(town.world(), place, row++, &value));
            text += fmt::format("{}={}{} ", slot.name, value, slot.holder.value != 0 ? "*" : "");
        }
        return text;
    };
    town.reload(from_text(inn, {"places.inn.slots.bar={ anchor = 'x', offset = [9, 9] }"}));
    EXPECT_EQ(values(), "bar=0 bed=100 stove=101* ");
    EXPECT_EQ(apart(town.position_of("ann"), {2, 0, 0}), 0);
    EXPECT_THAT(town.repairs(), IsEmpty());

    town.reload(from_text(std::string(inn).replace(inn.find("bed."), 3, "tub")));
    EXPECT_EQ(values(), "stove=101* tub=0 ");
    EXPECT_THAT(town.repairs(), Contains("1 of the game's values have gone with their person, place or slot"));
}

constexpr const char* silent_folk = R"(
    places.well.position = [0, 0]
    activities.rest = {}
    roles.r = {}
    people.folk = { count = 30, start = "well" }
)";
constexpr const char* chatting = R"(activities.chat={ with = "true", lasts = "10min", bonds = 10 })";

populace_life life_in(const Town& town, const char* who) {
    return tools::fill<populace_life>(populace_get_life, town.world(), town.find_person(who));
}

void wed_and_befriend(Town& town) {
    town.script(R"(0 set_spouse person="folk#1" spouse="folk#2")");
    for (int other = 3; other <= 19; ++other) {
        town.script(fmt::format(R"(0 set_opinion person="folk#1" other="folk#{}" opinion={})", other, 60 + other));
    }
}

TEST(Patches, KeepMarriagesAndTiesThroughContentThatHasNoUseForThem) {
    Town town(silent_folk, {chatting});
    wed_and_befriend(town);
    town.reload(from_text(silent_folk));
    town.run_for(hour);
    tools::Setup same = from_text(silent_folk);
    same.save = {"save", town.save()};
    EXPECT_EQ(Town(same).hash(), town.hash());
    town.reload(from_text(silent_folk, {chatting}));
    EXPECT_EQ(life_in(town, "folk#1").spouse.value, town.find_person("folk#2").value);
    EXPECT_EQ(life_in(town, "folk#1").ties.count, 18U);
}

TEST(Patches, CutTheWeakestTiesButNotASpouseAndSaySo) {
    Town town(silent_folk, {chatting});
    wed_and_befriend(town);
    town.reload(from_text(silent_folk, {chatting, "memory.people=4"}));
    std::vector<std::string> kept;
    for (const populace_tie& tie : tools::items_of<populace_tie>(life_in(town, "folk#1").ties)) {
        kept.push_back(holder_key(town, {tie.person, {}}));
    }
    EXPECT_THAT(kept, ::testing::UnorderedElementsAre("folk#2", "folk#17", "folk#18", "folk#19"));
    EXPECT_THAT(town.repairs(), Contains("14 of the ties are cut to fit memory.people, the weakest first"));
}

tools::Setup yard_with_cells(double cell, double width = 20) {
    const std::string row = fmt::format("\"{}\"", std::string(static_cast<std::size_t>(width / cell), '.'));
    const std::vector rows(static_cast<std::size_t>(8 / cell), row);
    return from_text(fmt::format(R"(
        map = {{ cell = {}, rows = [{}] }}
        activities.rest = {{}}
        roles.r = {{}}
        places.west.position = [1, 1]
        people.ann.start = "west")",
                                 cell, fmt::join(rows, ", ")));
}

TEST(Patches, LeaveTheGamesWallOnTheSameGroundWhateverTheCells) {
    for (const auto& [cell, blocked] : {std::pair{1.0, 16}, {0.5, 64}, {4.0, 2}}) {
        Town town(yard_with_cells(2));
        town.script("0 set_cells position=11,1 and position=11,3 and position=11,5 and position=11,7 blocked=true");
        town.reload(yard_with_cells(cell));
        const auto grid = tools::fill<populace_grid>(populace_get_grid, town.world());
        EXPECT_EQ(std::ranges::count(tools::items_of<std::uint8_t>(grid.blocked), 1), blocked);
        EXPECT_FALSE(town.route({1, 1, 0}, {19, 1, 0})) << cell;
        EXPECT_TRUE(town.route({1, 1, 0}, {7, 7, 0})) << cell;

        town.reload(yard_with_cells(cell, 8));
        EXPECT_THAT(
            town.repairs(),
            Contains(fmt::format("{} of the cells that the game blocked or freed are off the grid now", blocked)));
    }
}

constexpr const char* inn_with_a_door = R"(
    areas.inn = {}
    doors.inn_door = { to = "inn", position = [20, 4] }
    lanes.main.points = [[0, 0], [600, 0]]
    kinds = { cafe = {}, park = {} }
    places.hearth = { area = "inn", position = [24, 10] }
    places.cafe1 = { kind = "cafe", position = [10, 2] }
    places.park1 = { kind = "park", position = [70, 2] }
    activities.drink = { at = "cafe", lasts = "10min", vary = "5min" }
    activities.stroll = { at = "park", lasts = "10min", vary = "5min" }
    activities.rest = { lasts = "10min", vary = "5min" }
    roles.any = {}
    people.all = { count = 5000, home = "hearth" }
)";

TEST(Saves, JustAfterADoorsFirstLockCarryOnBitForBit) {
    tools::Setup setup = from_text(inn_with_a_door);
    const tools::Simulation town(setup);
    const auto lock_and_compare = [&] {
        require(populace_lock_door(town.world(), "inn_door", POPULACE_LOCKED));
        setup.save = {"save", town.save()};
        const tools::Simulation twin(setup);
        require(populace_skip(town.world(), hour));
        require(populace_skip(twin.world(), hour));
        EXPECT_EQ(town.hash(), twin.hash());
    };
    for (int instant = 0; instant < 40; ++instant) {
        SCOPED_TRACE(instant);
        require(populace_skip(town.world(), instant == 0 ? 7230 : 137));
        if (continue_in_copy()) {
            EXPECT_NO_THROW(lock_and_compare());
            end_copy();
        }
    }
}

TEST(Saves, CarryOnBitForBitOnceTheOnlyLockedDoorIsRemovedAndAnotherLocked) {
    const std::string house = R"(
        areas.hall = {}
        doors.front = { to = "hall", position = [0, 2] }
        activities.rest = {}
        roles.r = {}
        people.ann = {})";
    Town town(house);
    town.script("0 put_doors key=back to=hall position=5,2 other_side=5,4\n0 lock_door key=back lock=locked\n"
                "0 remove_door key=back\n0 lock_door key=front lock=locked");
    tools::Setup setup = from_text(house);
    setup.save = {"save", town.save()};
    EXPECT_EQ(Town(setup).hash(), town.hash());
}

TEST(Saves, DoNotGrowWithLanesAndDoorsThatTheGameHasAddedAndRemoved) {
    tools::Setup setup = from_text(inn_with_a_door, {"people.all.count=20"});
    Town town(setup);
    const auto churn = [&town](int first) {
        for (int i = first; i < first + 20; ++i) {
            town.script(fmt::format("0 put_lanes key=l{0} points=0,0;0,50\n0 put_doors key=d{0} to=inn position=30,4 "
                                    "other_side=30,6\n0 lock_door key=d{0} lock=locked",
                                    i));
        }
        for (int i = first; i < first + 20; ++i) {
            town.script(fmt::format("0 remove_lane key=l{0}\n0 remove_door key=d{0}", i));
        }
        return town.save().size();
    };
    const std::size_t size = churn(100);
    EXPECT_EQ(churn(200), size);

    town.script("0 put_lanes key=a points=0,0;0,50 and key=b points=600,0;600,50\n0 remove_lane key=a");
    setup.save = {"save", town.save()};
    Town twin(setup);
    EXPECT_TRUE(facts_of(twin).contains("lane b"));
    town.run_for(hour);
    twin.run_for(hour);
    EXPECT_EQ(town.hash(), twin.hash());
}

TEST(Patches, NameEveryPlaceThatHasGoneHoweverMany) {
    std::string many = silent_folk;
    for (int i = 0; i < 300; ++i) {
        many += fmt::format("places.p{}.position = [{}, 0]\n", i, i);
    }
    Town town(many);
    town.reload(from_text(silent_folk));
    EXPECT_EQ(town.repairs().size(), 300U);
}

/// Steps a built-in world with bodies round someone, and now and then reloads it with a change that touches nobody.
void expect_reloads_to_keep_everything(tools::Setup setup, double from, std::initializer_list<const char*> kinds) {
    Town town(setup);
    town.run_to(from);
    town.observe(town.position(town.people().front()), 150);
    std::set<std::string> seen;
    for (int turn = 0; turn < 8; ++turn) {
        town.run_for(200);
        const FactList before = facts_of(town);
        setup.settings = {fmt::format("credit=turn{}", turn)};
        town.reload(setup);
        EXPECT_THAT(town.repairs(), IsEmpty());
        const FactList after = facts_of(town);
        for (const auto& [key, fact] : before) {
            ASSERT_EQ(after.contains(key) ? after.at(key).value : "gone", fact.value) << key;
            seen.insert(key.substr(0, key.find(' ')));
        }
    }
    EXPECT_THAT(seen, ::testing::IsSupersetOf(kinds));
    expect_sound(town);
}

TEST(Reload, KeepsTheCitysExtrasGroupsScenesAndBodies) {
    tools::Setup setup{tools::built_in_world("city")};
    setup.people = 3000;
    expect_reloads_to_keep_everything(setup, at(9.4), {"group", "scene", "body"});
}

TEST(Reload, KeepsTheFrontiersTiesMemoriesAndTalk) {
    expect_reloads_to_keep_everything({tools::built_in_world("frontier")}, (3 * day) + at(17.5),
                                      {"tie", "memory", "scene"});
}

TEST(Reload, KeepsTheDecisionsOfThoseWhoAreWatched) {
    const std::string world = R"(
        activities.rest = { lasts = "5h", vote = 3 }
        activities.swim = { when = "world.hour > 20" }
        roles.r = {}
        people.ann = {})";
    Town town(world);
    town.watch_everyone();
    town.run_for(hour);
    const populace_explanation before = town.explain(town.find_person("ann"), 0);
    const std::string reason = before.reason;
    const double vote = town.vote("ann", "rest", "vote");
    for (const char* change : {"credit=same", "activities.amble={}", "activities.swim.when=true"}) {
        town.reload(from_text(world, {change}));
        const populace_explanation after = town.explain(town.find_person("ann"), 0);
        EXPECT_EQ(after.cause, POPULACE_DRAWN);
        EXPECT_EQ(after.time, before.time);
        EXPECT_EQ(after.reason, reason);
        EXPECT_EQ(tools::items_of<populace_option>(after.options).at(static_cast<std::size_t>(after.chosen)).activity,
                  town.index(POPULACE_ACTIVITIES, "rest"));
        EXPECT_EQ(town.vote("ann", "rest", "vote"), vote);
        EXPECT_EQ(town.ruled_out("ann", "swim"), "its condition is false: world.hour > 20");
    }
    town.run_for(5 * hour);
    EXPECT_GT(town.explain(town.find_person("ann"), 0).time, before.time);
}

} // namespace
} // namespace populace::testing
