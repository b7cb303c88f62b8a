#include "common/failure.hpp"
#include "common/worlds.hpp"
#include "settlement.hpp"
#include "support.hpp"

#include <filesystem>
#include <fmt/core.h>
#include <gmock/gmock.h>

namespace populace::testing {
namespace {

using ::testing::HasSubstr;
using tools::require;
using workloads::frontier;
using workloads::frontier_year;
using workloads::Settlement;

class Settlers : public ::testing::TestWithParam<std::string> {};

TEST_P(Settlers, OutliveTheirFoundersFoundAVillageAndGoOnBuilding) {
    Settlement world(frontier(1, GetParam()));
    world.run_for(40 * frontier_year);
    EXPECT_GT(world.folk().size(), world.founders);
    EXPECT_GT(world.deaths["old_age"], 0U);
    EXPECT_GT(world.foundings, 0U);
    EXPECT_GT(world.living_villages(), 2U);
    EXPECT_GE(world.buildings.rbegin()->first, 38);
    EXPECT_LT(world.share_of_the_richest(), 0.6);
    EXPECT_EQ(leaks_in(world), "");

    workloads::Effort awake;
    for (const auto& [name, effort] : world.efforts) {
        awake.samples += name.starts_with("sleep") ? 0 : effort.samples;
        awake.ended += effort.ended;
        awake.failed += effort.failed;
    }
    EXPECT_LT(20 * awake.failed, awake.ended);
    for (const auto& [name, effort] : world.efforts) {
        EXPECT_TRUE(name.starts_with("sleep") || 5 * effort.samples <= awake.samples) << name;
        EXPECT_TRUE(effort.ended < 30 || 10 * effort.failed <= 3 * effort.ended) << name;
    }
}

TEST_P(Settlers, DieWithoutWaterAndSomeDieInAHardWinter) {
    Settlement dry(frontier(1, GetParam(), {"activities.fetch_water.when=false"}));
    dry.run_for(8 * day);
    EXPECT_GE(dry.deaths["thirst"], dry.founders);

    const auto frozen = [](const char* frost) {
        Settlement world(frontier(1, GetParam(), {frost, "roles.settler.life.age=['640d', '660d']"}));
        world.run_for(3 * frontier_year);
        return world.deaths["cold"];
    };
    EXPECT_GT(frozen("cycles.frost.value=\"world.season in ['autumn', 'winter']\""), frozen("cycles.frost.value=0"));
}

TEST_P(Settlers, GoFurtherForStoneOnceTheirOwnHasRunOutAndLiveWithoutAny) {
    Settlement poor(frontier(1, GetParam(), {"kinds.quarry.items.stone=20"}));
    poor.run_for(10 * frontier_year);
    // Each camp starts with two quarries.
    EXPECT_GT(accounts_of(poor).at(static_cast<std::size_t>(poor.index(POPULACE_ITEMS, "stone"))).used, 2 * 2 * 20);

    Settlement bare(frontier(1, GetParam(), {"kinds.quarry.items.stone=0"}));
    bare.run_for(10 * frontier_year);
    EXPECT_GT(bare.folk().size(), bare.founders);
}

TEST_P(Settlers, WithoutFoodDoSomethingElseSayWhyAndEatSoonAfterItIsBack) {
    Town town(frontier(1, GetParam()));
    town.watch_everyone();
    town.run_to(at((24 * 4) + 9));
    const populace_person who = town.find_person("settlers#1");
    const std::int32_t food = town.index(POPULACE_ITEMS, "food");
    std::vector<std::pair<populace_holder, std::int32_t>> taken;
    const auto take_all = [&](populace_holder holder) {
        require(populace_change_items(town.world(), holder, food, -1000, &taken.emplace_back(holder, 0).second));
    };
    std::ranges::for_each(town.places(), [&](populace_place id) { take_all({{}, id}); });
    std::ranges::for_each(town.people(), [&](populace_person id) { take_all({id, {}}); });
    require(populace_set_need(town.world(), who, town.index(POPULACE_NEEDS, "fed"), -0.35));
    town.log.clear();
    town.sample(minute, town.time() + hour, [&] { take_all({who, {}}); });
    EXPECT_NE(town.doing("settlers#1"), "eat");
    EXPECT_GE(town.person(who).activity, 0);
    const auto options = tools::fill<populace_explanation>(populace_get_options, town.world(), who);
    const std::vector<populace_option> all = tools::items_of<populace_option>(options.options);
    EXPECT_STREQ(std::ranges::find(all, town.index(POPULACE_ACTIVITIES, "eat"), &populace_option::activity)->ruled_out,
                 "they have not enough food");
    for (const auto& [holder, change] : taken) {
        require(populace_change_items(town.world(), holder, food, -change, nullptr));
    }
    bool has_begun = false;
    town.sample(minute, town.time() + (20 * minute),
                [&] { has_begun = has_begun || town.doing("settlers#1") == "eat"; });
    EXPECT_TRUE(has_begun);
    town.run_for(15 * minute);
    EXPECT_GT(town.need("settlers#1", "fed").level, 0);
}

INSTANTIATE_TEST_SUITE_P(Frontier, Settlers, ::testing::Values("priorities", "planner"),
                         [](const ::testing::TestParamInfo<std::string>& chooser) { return chooser.param; });

TEST(Frontier, APlannerWhoWantsGoldDigsOreAndWorksIt) {
    Town town(frontier(1, "planner",
                       {"goals.provide={ has.gold = 3, worth = 50 }", "roles.settler.plan={ steps = 5, budget = 2000 }",
                        "places.works={ kind = 'mining_camp', position = [960, 960], built = 1 }",
                        "people.miner={ role = 'settler', start = 'works', items = { wood = 1, food = 9 } }"}));
    const populace_person miner = town.find_person("miner");
    for (const char* place : {"vein#1", "works", "shore#1", "grove#1"}) {
        require(populace_set_memory(town.world(), miner, town.holder(place).place, true));
    }
    require(populace_set_var(town.world(), {miner, {}}, "goals.provide", 0, "held"));
    require(populace_watch(town.world(), miner, true));
    town.run_for(1);
    EXPECT_THAT(town.explain(miner, 0).reason, ::testing::ContainsRegex("dig_ore.*mine_gold"));
    const auto reached = [&] {
        return std::string_view(town.var({miner, {}}, "goals.provide").value().word) == "reached";
    };
    for (int hours = 0; hours < 36 && !reached(); ++hours) {
        town.run_for(hour);
    }
    EXPECT_TRUE(reached());
}

/// The game has a settler steal at the stockpile, while all but perhaps one are kept far away.
class Theft : public ::testing::TestWithParam<bool> {};

TEST_P(Theft, ReachesTheGuardByTheNextDayOnlyIfSomeoneSawIt) {
    Town town(frontier(1, "priorities",
                       {"wilds.patches.clearing.inside.stockpile=1", "kinds.stockpile.built=1",
                        "kinds.stockpile.items.food=20", "traits.greed.grade=0", "rules.deer_arrive.chance=0",
                        "rules.wolves_arrive.chance=0"},
                       12));
    town.run_to(at((24 * 4) + 11));
    std::vector<populace_person> others;
    populace_person guard{};
    for (const populace_person id : town.people()) {
        const std::string role = town.name(POPULACE_ROLES, town.person(id).role);
        guard = town.var({id, {}}, "guard").value().number != 0 ? id : guard;
        if (role == "settler" || role == "child") {
            require(populace_teleport(town.world(), id, town.place(town.holder("beach#1").place).position, nullptr));
        }
        if (role == "settler" && id.value != guard.value) {
            others.push_back(id);
        }
    }
    const populace_point door = town.place(town.holder("stockpile#1").place).position;
    const populace_person thief = others.at(0);
    const populace_person witness = others.at(1);
    require(populace_teleport(town.world(), thief, door, nullptr));
    if (GetParam()) {
        town.order(town.person(witness).key, populace_order_def{});
        require(populace_teleport(town.world(), witness, {door.x, door.y + 4, 0}, nullptr));
        town.observe(door, 15);
        require(populace_fill_scene(town.world()));
        require(populace_set_mover(town.world(), witness, POPULACE_GAME_MOVES));
        town.step(0.2);
        populace_pose pose = pose_at(witness, {door.x, door.y + 4, 0});
        pose.facing = 270;
        require(populace_report_poses(town.world(), &pose, 1));
    }
    populace_order_def steal{};
    steal.kind = POPULACE_DO;
    steal.activity = town.index(POPULACE_ACTIVITIES, "pilfer");
    town.order(town.person(thief).key, steal);
    town.run_for(7 * minute);
    ASSERT_EQ(town.tally("pilfer").done, 1U);
    for (const populace_order_info& order :
         tools::ask<populace_order_info>(populace_get_orders, town.world(), tools::everyone)) {
        require(populace_release_order(town.world(), order.order));
    }
    require(populace_set_observer(town.world(), 0, nullptr));
    EXPECT_EQ(town.all(POPULACE_LEARNED).size(), GetParam() ? 1U : 0U);

    town.run_to(at(24 * 8));
    const std::vector<Happening> confronted = town.all(POPULACE_STORY, "confront");
    ASSERT_EQ(confronted.size(), GetParam() ? 1U : 0U);
    for (const Happening& event : confronted) {
        EXPECT_EQ(event.person, guard.value);
        EXPECT_EQ(event.partner, thief.value);
        EXPECT_EQ(std::floor(event.time / day), 5);
    }
    EXPECT_EQ(town.all(POPULACE_LEARNED).empty(), !GetParam());
}

INSTANTIATE_TEST_SUITE_P(Frontier, Theft, ::testing::Bool());

TEST(Frontier, SomeoneEssentialCollapsesInsteadOfDying) {
    Town town(frontier(1, "priorities"));
    town.set("settlers#1", "essential", 1);
    for (const char* key : {"settlers#1", "settlers#2"}) {
        require(populace_set_need(town.world(), town.find_person(key), town.index(POPULACE_NEEDS, "health"), -1));
    }
    town.run_for(hour);
    EXPECT_EQ(town.doing("settlers#1"), "collapse");
    EXPECT_STREQ(town.person(town.find_person("settlers#2")).died_of, "wounds");
}

TEST(Frontier, ForestsSpreadOverOpenGround) {
    Settlement world(frontier(1, "priorities"));
    const auto groves = [&] {
        return std::ranges::count_if(
            world.places(), [&](populace_place id) { return std::string_view(world.place(id).kind) == "grove"; });
    };
    const auto before = groves();
    world.run_for(3 * frontier_year);
    EXPECT_GT(groves(), before);
}

TEST(Frontier, FamiliesTiesMemoriesAndBuildingsOutlastAChangeOfContent) {
    const auto describe = [](const Settlement& world) {
        std::string text;
        for (const populace_person id : world.folk()) {
            const populace_life life = world.life(id);
            text += fmt::format("{} {} {} {} {} {} {}", id.value, world.person(id).name, life.born, life.spouse.value,
                                life.mother.value, life.children.count, world.person(id).home.value);
            for (const populace_tie& tie : tools::items_of<populace_tie>(life.ties)) {
                text += fmt::format(" {}:{}", tie.person.value, tie.opinion);
            }
            text += fmt::format(" {} {}\n",
                                tools::fill<populace_memory>(populace_get_memory, world.world(), id).places.count,
                                world.var({id, {}}, "skills.fishing").value().number);
        }
        return text + fmt::format("{}", world.places().size());
    };
    Settlement world(frontier(1, "priorities"));
    world.run_for(50 * day);
    tools::Setup changed = frontier(1, "planner", {"items.apple={}", "skills.angling={}", "stimuli.alarm={}"});
    changed.save = {"save", world.save()};
    Settlement loaded(changed);
    EXPECT_EQ(describe(loaded), describe(world));
    loaded.run_for(24 * day);
    EXPECT_GT(loaded.births, 0U);
    EXPECT_EQ(leaks_in(loaded), "");

    tools::Setup same = frontier(1, "priorities");
    same.save = changed.save;
    Settlement again(same);
    again.run_for(12 * day);
    world.run_for(12 * day);
    EXPECT_EQ(again.hash(), world.hash());
}

TEST(Frontier, ATiledMapCanStandInForTheWilds) {
    std::string objects;
    int id = 0;
    for (const char* kind : {"camp", "shore", "grove", "grove", "grove", "grove", "grove", "grove", "grove", "grove",
                             "quarry", "bush", "meadow", "thicket", "den"}) {
        objects += fmt::format(R"(<object id="{}" class="{}" x="{}" y="{}"><point/></object>)", id + 1, kind,
                               100 + (id % 5 * 160), 160 + (id / 5 * 160));
        ++id;
    }
    const Workshop shop;
    shop.write(
        "valley.tmx",
        R"(<map orientation="orthogonal" width="60" height="40" tilewidth="16" tileheight="16"><objectgroup name="places">)" +
            objects + "</objectgroup></map>");
    ASSERT_EQ(shop.run("new valley --from frontier").status, 0);
    std::filesystem::remove(shop.path("valley/land.toml"));
    const Workshop::Result imported = shop.run("import valley.tmx -o valley --people 8");
    ASSERT_EQ(imported.status, 0) << imported.err;
    EXPECT_THAT(shop.read("valley/tiled.generated.toml"), ::testing::Not(HasSubstr("stand_in_house")));
    EXPECT_THAT(shop.run("run valley --for 12d").out,
                ::testing::AllOf(HasSubstr("\n  house: "), HasSubstr("fell_trees")));
}

TEST(Frontier, WhyWaitsForSomeoneToBeBornAndShowsAPlan) {
    const Workshop shop;
    EXPECT_THAT(shop.run("why frontier 'born#1' --at 'day 30 12:00'").out,
                ::testing::ContainsRegex("Family +mother [A-Z]"));
    EXPECT_THAT(shop.run("why frontier 'settlers#1' --at 12:00 --set roles.settler.chooser=planner").out,
                ::testing::ContainsRegex("plan.*, worth [-0-9.]+.*: "));
    EXPECT_THAT(shop.run("why frontier 'deer#1' --at 'day 150 12:00'").err, HasSubstr("has gone by then"));
}

TEST(VillageFeud, BreaksOutBetweenFriendsAtFullMoonAndIsGossipedAbout) {
    std::size_t feuds = 0;
    std::size_t told = 0;
    for (std::uint64_t seed = 1; seed <= 3; ++seed) {
        const tools::Simulation village({tools::built_in_world("village"), {}, seed});
        require(populace_listen(village.world(), POPULACE_STORY, tools::everyone, false));
        require(populace_listen(village.world(), POPULACE_LEARNED, tools::everyone, false));
        double last_full = -day;
        while (village.time() < 28 * day) {
            require(populace_skip(village.world(), 10 * minute));
            if (std::string_view(village.environment().moon) == "full") {
                last_full = village.time();
            }
            for (const populace_event& event : village.events()) {
                told += event.kind == POPULACE_LEARNED && event.partner.value != 0 ? 1U : 0U;
                if (std::string_view(event.name) == "feud") {
                    ++feuds;
                    const auto life = tools::fill<populace_life>(populace_get_life, village.world(), event.person);
                    EXPECT_TRUE(std::ranges::any_of(tools::items_of<populace_tie>(life.ties), [&](const auto& tie) {
                        return tie.person.value == event.partner.value && tie.opinion <= -40;
                    }));
                    // The story is raised as the quarrel ends, which is a walk and ten minutes after it is set off.
                    EXPECT_LT(event.time, last_full + (30 * minute));
                }
            }
        }
    }
    EXPECT_GT(feuds, 1U);
    EXPECT_GT(told, feuds);
}

} // namespace
} // namespace populace::testing
