// People find the nearest place that will have them however far down the list it is, and pay little where none will.
#include "cliff_worlds.hpp"
#include "work.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

namespace populace::testing {
namespace {

using tools::require;

/// Shops 10 m apart in rows of ten, of which `s0` is next to the hut and the last is furthest from it.
std::string rows_of_shops(int count, const std::string& last = "") {
    std::string text = "places.hut.position = [0, 0]\n";
    for (int i = 0; i < count; ++i) {
        text += fmt::format("places.s{} = {{ kind = \"shop\", position = [{}, {}]{} }}\n", i, i % 10 * 10,
                            (i / 10 * 10) + 5, i + 1 == count ? last : "");
    }
    return text;
}

constexpr const char* cure_seekers = R"(
    items = { coin.money = true, cure.price = 1 }
    kinds.shop.items.cure = 0
    activities.buy = { at = "shop", buys.cure = 1, vote = 50, per_day = [0, 1], lasts = "5min" }
    activities.rest = { at = "home", lasts = "10min" }
    roles.anyone = { max_walk = "2h", items.coin = 5 }
    people.folk = { count = 100, home = "hut" }
)";

TEST(FarPlaces, TheOneStockedShopIsFoundAmongAnyNumber) {
    for (const int shops : {5, 100, 600}) {
        Town town(cure_seekers + rows_of_shops(shops, ", items.cure = 1000"));
        town.run_for(6 * tools::hour);
        EXPECT_EQ(town.has(fmt::format("s{}", shops - 1), "cure"), 900) << shops;
        EXPECT_EQ(town.tally("buy").failed, 0U);
    }
}

TEST(FarPlaces, TheOnlyOneThatWillDoIsFoundWhateverIsWrongWithTheRest) {
    for (const auto& [rest, last] : std::initializer_list<std::pair<const char*, const char*>>{
             {R"(kinds.shop.open="02:00-03:00")", R"(, open = "00:00-24:00")"},
             {"kinds.shop.slots=0", ", slots = 100"},
             {"kinds.shop.visitors=0", ", visitors = 100"},
             {"kinds.shop.prices.cure=9", ", prices.cure = 2"},
             {"activities.buy.when=place.items.coin > 6", ", items = { coin = 7, cure = 500 }"},
             {"activities.buy.when=place.distance > 307", ""}}) {
        Town town(cure_seekers + rows_of_shops(300, last), {"kinds.shop.items.cure=500", rest});
        town.run_for(6 * tools::hour);
        EXPECT_EQ(town.has("s299", "cure"), 400) << rest;
        EXPECT_EQ(town.account("cure").sold, 100) << rest;
    }
}

TEST(FarPlaces, TheMostTellingReasonIsGivenThoughItsPlaceIsFarOff) {
    for (const auto& [last, reason] : {std::pair{R"(, open = "00:00-24:00")", "has no cure"}, {"", "closed"}}) {
        Town town(cure_seekers + rows_of_shops(100, last), {R"(kinds.shop.open="02:00-03:00")"});
        town.watch_everyone();
        town.run_for(tools::hour);
        EXPECT_THAT(town.ruled_out("folk#1", "buy"), ::testing::HasSubstr(reason));
    }
}

TEST(FarPlaces, EachChangeOfStockIsHeededAtOnce) {
    constexpr int shops = 300;
    Town town(
        cure_seekers + rows_of_shops(shops),
        {"people.folk.count=1", "roles.anyone.items.coin=1000", "activities.buy.per_day=[0, 250]",
         R"(activities.buy={ vote = 1000, stages = [{ go = "shop" }, { do = "pay", lasts = "1min", buys.cure = 1 }, { go = "home" }] })"});
    Random random(1, Purpose::plots, 0);
    for (int turn = 0; turn < 30; ++turn) {
        // Of two shops that get one each, the nearer is the first to sell.
        std::array<std::string, 2> stocked;
        for (std::size_t i = 0; i < stocked.size(); ++i) {
            stocked.at(i) = fmt::format("s{}", (10 * ((15 * i) + random.below(10))) + random.below(5));
            town.script(fmt::format("0 change_items place={} item=cure change=1", stocked.at(i)));
        }
        for (const std::string& shop : stocked) {
            const std::int64_t sold = town.account("cure").sold;
            for (const double end = town.time() + (4 * tools::hour); town.account("cure").sold == sold;) {
                ASSERT_LT(town.time(), end) << shop;
                town.run_for(30);
            }
            ASSERT_EQ(town.has(shop, "cure"), 0) << turn;
        }
        town.run_for(2 * tools::hour);
    }
}

/// Few places will do at any one time, and which ones keeps changing in every way that a search remembers.
constexpr const char* scarce_town = R"(
    items = { coin.money = true, bread.price = 1, wool.price = 1 }
    vars.ripe = { of = "place", start = false }
    kinds.house = {}
    kinds.shop = { open = "07:00-19:00", slots = 2, items.coin = 3 }
    kinds.bush = {}
    kinds.stool.slots = 1
    kinds.bar.slots = 1
    town.people_per_place = { house = 4, shop = 20, bush = 15, stool = 30, bar = 40 }
    activities.buy = { at = "shop", lasts = "30min", vary = "10min", buys.bread = 1, vote = 3 }
    activities.sell = { at = "shop", lasts = "10min", sells.wool = 1 }
    activities.pick = { at = "bush", lasts = "5min", when = "place.vars.ripe", set.ripe = false }
    activities.sit = { at = "stool", lasts = "40min", vary = "20min" }
    activities.drink = { at = "bar", lasts = "20min", vary = "10min" }
    activities.rest = { at = "home", lasts = "30min", vary = "20min", makes.wool = 1 }
    rules.bake = { at = "shop", every = "1h", chance = 0.1, makes.bread = 3 }
    rules.ripen = { at = "bush", every = "1h", chance = 0.1, set.ripe = true }
    roles.anyone.items.coin = 4
    people.folk = { count = 1500, home = "house" }
    people.idlers = { count = 500, home = "house", max_walk = "20min" }
)";

constexpr const char* staffed_bars = R"(
    activities.serve = {}
    people.staff = { count = 10, home = "house", work = "bar" }
    posts.counter = { at = "bar", do = "serve", hours = "09:00-15:00", opens = true }
)";

TEST(FarPlaces, WhatSearchesRememberChangesNoResult) {
    for (const std::string& text : {std::string(scarce_town), std::string(scarce_town) + staffed_bars}) {
        Town unbroken(text);
        unbroken.run_to(at(20));
        for (const char* activity : {"buy", "sell", "pick", "sit", "drink"}) {
            EXPECT_GT(unbroken.tally(activity).done, 20U) << activity;
        }
        tools::Setup setup = from_text(text);
        setup.threads = 3;
        for (double time = at(6); time < at(20);) {
            const tools::Simulation cold(setup);
            require(populace_skip_to(cold.world(), time += 420));
            setup.save = {"save", cold.save()};
        }
        EXPECT_TRUE(setup.save->bytes == unbroken.save());
    }
}

/// For each activity that begins in a morning.
struct Effort {
    double lengths = 0;
    double nodes = 0;
    double places = 0;

    Effort(tools::Setup setup, std::uint32_t people) {
        setup.people = people;
        const tools::Simulation world(setup);
        const nav::Query::Work before = work_of(world);
        require(populace_skip(world.world(), 6 * tools::hour));
        double started = 0;
        for (const populace_tally& tally : world.tallies()) {
            started += static_cast<double>(tally.started);
        }
        const nav::Query::Work work = work_of(world);
        lengths = static_cast<double>(work.lengths + work.routes - before.lengths - before.routes) / started;
        nodes = static_cast<double>(work.nodes - before.nodes) / started;
        places = static_cast<double>(work.places - before.places) / started;
    }
};

TEST(Cliffs, NobodySearchesOrIsRoutedForWhatTheyCannotPayFor) {
    const Effort effort(bench::broke().hard, 20'000);
    EXPECT_EQ(effort.places, 0);
    EXPECT_EQ(effort.lengths, 0);
    const bench::Cliff cliff = bench::some_penniless();
    EXPECT_LT(Effort(cliff.hard, 10'000).lengths, 1.2 * Effort(cliff.easy, 10'000).lengths);
}

TEST(Cliffs, ASoldOutShopIsLookedAtOnceAndNeverRoutedTo) {
    for (const std::uint32_t people : {2000U, 20'000U}) {
        const Effort effort(bench::sold_out().hard, people);
        EXPECT_GT(effort.places, 0);
        EXPECT_LT(effort.places, 1.0 / 200) << "there is a shop for each 200 people";
        EXPECT_EQ(effort.lengths, 0);
    }
}

TEST(Cliffs, ThoseWhoAreBornWorkNearHomeAndSoCallForNoMoreSearch) {
    const bench::Cliff cliff = bench::births();
    EXPECT_LT(Effort(cliff.hard, 40'000).nodes, 1 + (2 * Effort(cliff.easy, 40'000).nodes));
}

TEST(Cliffs, LockedHomesCallForNoSearch) {
    for (const bool back_doors : {false, true}) {
        const bench::Cliff cliff = bench::locked_homes(20, back_doors);
        const Effort locked(cliff.hard, 0);
        EXPECT_EQ(locked.nodes, 0);
        EXPECT_LT(locked.lengths, (back_doors ? 6 : 2) * Effort(cliff.easy, 0).lengths);
    }
}

TEST(Cliffs, ALockedShopIsLookedAtOnceByAllWhoHaveNoKey) {
    const Effort effort(bench::locked_shops(20).hard, 10'000);
    EXPECT_GT(effort.places, 0);
    EXPECT_LT(effort.places, 0.01);
}

TEST(FarPlaces, LockedOnesAreOpenToKeysAndOutsideTheLocksHours) {
    std::string text = R"(
        items.pass = {}
        lanes.street.points = [[0, 0], [300, 0]]
        places.hut.position = [0, -2]
        activities.buy = { at = "shop", lasts = "5min", vote = 50 }
        activities.rest = { at = "home", lasts = "10min" }
        roles.anyone = {}
        people = { ann.home = "hut", bob = { home = "hut", items.pass = 1 }, cat.home = "hut" }
    )";
    for (int i = 0; i < 30; ++i) {
        text +=
            fmt::format("areas.a{0} = {{}}\nplaces.s{0} = {{ kind = 'shop', area = 'a{0}', position = [{1}, 5] }}\n"
                        "doors.d{0} = {{ to = 'a{0}', position = [{1}, 2], locked = '{2}'{3} }}\n",
                        i, 10 * i, i == 20 ? "00:00-09:00" : "00:00-24:00", i == 25 ? ", key = ['pass', 'cat']" : "");
    }
    Town town(text);
    town.run_to(at(8.9));
    EXPECT_TRUE(town.is_at("ann", "hut"));
    EXPECT_TRUE(town.is_at("bob", "s25"));
    EXPECT_TRUE(town.is_at("cat", "s25"));
    town.run_to(at(12));
    EXPECT_TRUE(town.is_at("ann", "s20"));
}

TEST(FarPlaces, TheNearestIsFoundAmongThousandsInOneColumnOfAnOpenPlane) {
    std::string text = "activities.sit = { at = \"bench\", lasts = \"9h\" }\nroles.anyone = {}\n"
                       "people.ann.start = \"gate\"\nplaces.gate.position = [0, 4500]\n";
    for (int i = 0; i < 5000; ++i) {
        text += fmt::format("places.b{} = {{ kind = \"bench\", position = [1, {}] }}\n", i, i);
    }
    Town town(text);
    town.run_for(tools::hour);
    EXPECT_TRUE(town.is_at("ann", "b4500"));
}

} // namespace
} // namespace populace::testing
