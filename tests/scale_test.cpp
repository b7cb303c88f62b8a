// The promises where a population is large enough to fill its budgets, its threads and its slices of a tick.
#include "common/worlds.hpp"
#include "support.hpp"

#include <cmath>
#include <gtest/gtest.h>
#include <set>

namespace populace::testing {
namespace {

using tools::require;

/// It is watched from the start, when everyone chooses at once, and a storm breaks while they are out.
tools::Setup stormy_city(std::uint32_t threads) {
    return {tools::built_in_world("city"),
            {"clock.start=10:56", "weather.storm.when=world.hour >= 11", "extras.passers_by.per_tile=150"},
            {},
            60'000,
            threads};
}

void begin_watching(const tools::Simulation& city) {
    require(populace_set_weather(city.world(), "sun"));
    const populace_observer_def eye = observer_at({400, 300, 0}, 170);
    require(populace_set_observer(city.world(), 0, &eye));
    require(populace_fill_scene(city.world()));
}

constexpr double storm_breaks = at(11);

TEST(AtScale, ThreadsFramesAndLoadsLeaveOneHashWithEveryBudgetFull) {
    const double end = storm_breaks + (4 * minute);
    const tools::Simulation unbroken(stormy_city(1));
    begin_watching(unbroken);
    require(populace_skip_to(unbroken.world(), storm_breaks - 30));
    require(populace_set_weather(unbroken.world(), "storm"));
    require(populace_skip_to(unbroken.world(), end));
    ASSERT_GT(unbroken.bodies().size(), 100U);

    // A load clears every cache. These fall amid the first choices, a tick's slices and the sweep after the storm.
    tools::Setup setup = stormy_city(3);
    for (const double until : {storm_breaks - 200.7, storm_breaks - 30, storm_breaks + 0.4, storm_breaks + 9.9, end}) {
        const tools::Simulation city(setup);
        if (!setup.save) {
            begin_watching(city);
        }
        while (city.time() < until - 1) {
            require(populace_step(city.world(), 1.0 / 47));
        }
        require(populace_skip_to(city.world(), until));
        if (until == storm_breaks - 30) {
            require(populace_set_weather(city.world(), "storm"));
        }
        EXPECT_EQ(leaks_in(city), "");
        setup.save = {"save", city.save()};
    }
    EXPECT_TRUE(setup.save->bytes == unbroken.save());
}

TEST(AtScale, AStormReachesBodiesWithinTwoSecondsAndNoFrameHasAWholeTick) {
    Town city(stormy_city(1));
    begin_watching(city);
    city.run_to(storm_breaks - 1);
    require(populace_set_weather(city.world(), "storm"));
    std::set<std::uint64_t> walking;
    for (const populace_body& body : city.bodies()) {
        if (body.walking && !body.extra) {
            walking.insert(body.person.value);
        }
    }
    city.run_to(storm_breaks);
    std::size_t busiest = 0;
    for (int frame = 0; frame < 120; ++frame) {
        city.log.clear();
        city.step(1.0 / 60);
        std::set<std::uint64_t> acted;
        for (const Happening& event : city.all(POPULACE_ACTIVITY_STARTED, "take_shelter")) {
            acted.insert(event.person);
            walking.erase(event.person);
        }
        busiest = std::max(busiest, acted.size());
    }
    // Whoever is left has gone in, or out of sight, or to something that matters more.
    for (const std::uint64_t id : walking) {
        const populace_person_info person = city.person({id});
        EXPECT_TRUE(!person.has_body || person.sheltered) << person.key;
    }
    EXPECT_GT(busiest, 0U);
    EXPECT_LE(busiest, 301U / 4) << "of a sweep that passes 301 a tick";
}

TEST(AtScale, PeopleWhomTheGameAddsMakeAWorldLargeBeforeAndAfterALoad) {
    tools::Setup setup = from_text(R"(
        activities.hum.lasts = "1min"
        places.yard.position = [0, 0]
        roles.anyone = {}
        people.crowd = { count = 49990, start = "yard" }
    )");
    // In a large world, those whom one game tick wakes take their turns over the second after it.
    const auto turns_between_ticks = [](Town& town) {
        town.run_to(std::floor(town.time()) + 2.01);
        town.log.clear();
        town.run_for(0.98);
        return town.all(POPULACE_ACTIVITY_STARTED).size();
    };
    Town town(setup);
    town.observe({0, 0, 0}, 10);
    require(populace_fill_scene(town.world()));
    EXPECT_EQ(turns_between_ticks(town), 0U);
    for (int added = 0; added < 20; ++added) {
        town.script("0 add_person entry=crowd");
    }
    setup.save = {"save", town.save()};
    Town loaded(setup);
    EXPECT_GT(turns_between_ticks(town), 100U);
    EXPECT_GT(turns_between_ticks(loaded), 100U);
    EXPECT_EQ(loaded.hash(), town.hash());
}

TEST(AtScale, ThoseWhoLoseTheLastSlotInOneTickTakeTheNextBest) {
    for (const std::uint32_t threads : {1U, 4U}) {
        tools::Setup setup = from_text(R"(
            activities.sit = { at = "stool", lasts = "5h", vote = 50 }
            activities.stand = { lasts = "5h", vote = -9 }
            places.near = { kind = "stool", position = [5, 0], slots = 3 }
            places.far = { kind = "stool", position = [9, 0], slots = [{ offset = [0, 1] }, { offset = [0, 2] }] }
            places.yard.position = [0, 0]
            roles.anyone = {}
            people.crowd = { count = 200, start = "yard" }
        )");
        setup.threads = threads;
        Town town(setup);
        town.run_for(hour);
        EXPECT_EQ(town.taken("near"), 3U);
        EXPECT_EQ(town.taken("far"), 2U);
        EXPECT_EQ(town.tally("sit").started, 5U);
        EXPECT_EQ(town.tally("sit").trips, 5U);
        EXPECT_EQ(town.tally("stand").started, 195U);
        EXPECT_EQ(town.all(POPULACE_ACTIVITY_STARTED).size(), 200U);
        EXPECT_EQ(town.leaks(), "");
    }
}

TEST(AtScale, ADrawThatWeighsFewOptionsKeepsToTheChancesOfAll) {
    // What their ceilings allow for is far from what these come to.
    Town town(R"(
        needs.food = { start = 0, drift = 0 }
        activities.eat = { at = "inn", lasts = "1h", effects = { food = 0.5 } }
        activities.drink = { at = "work", lasts = "1h", vote = 2 }
        activities.brood = { lasts = "1h", vote = "needs.food + 0.5" }
        activities.fast = { lasts = "1h", vote = 9, when = "needs.food > 0.5" }
        activities.nap = { lasts = "1h", best = "06:30", per_day = [0, 2] }
        places = { inn.position = [90, 0], still.position = [400, 0], yard.position = [0, 0] }
        roles.anyone.weights.flow = 0 # or the chances would change as the inn fills
        people.crowd = { count = 20000, start = "yard", work = "still", habit = "0s" }
    )");
    require(populace_watch(town.world(), town.people().front(), true));
    town.run_for(2 * minute);
    const auto options = tools::items_of<populace_option>(town.explain(town.people().front(), 0).options);
    ASSERT_EQ(options.size(), 5U);
    for (const populace_option& option : options) {
        const char* name = town.name(POPULACE_ACTIVITIES, option.activity);
        EXPECT_NEAR(static_cast<double>(town.tally(name).started) / 20'000, option.chance, 0.012) << name;
    }
}

TEST(AtScale, ABurstIsSpreadThinlyAndNobodyWaitsOver200Seconds) {
    constexpr std::uint64_t people = 200'000;
    for (const std::uint64_t burst : {people / 10, people}) {
        const tools::Simulation world(from_text(R"(
            clock.start = "11:50"
            places.home.position = [0, 0]
            activities = { doze.lasts = "9h", work = { hours = "11:00-12:00", until = "12:00" }, rest = { hours = "12:00-23:00", lasts = "9h" } }
            roles = { worker.activities = ["work", "rest"], idler.activities = "doze" }
            people = { workers = { role = "worker", home = "home" }, idlers = { role = "idler", home = "home" } }
        )",
                                                {"people.workers.count=" + std::to_string(burst),
                                                 "people.idlers.count=" + std::to_string(people - burst)}));
        const auto rested_by = [&world](double seconds) {
            require(populace_skip_to(world.world(), at(12) + seconds));
            return world.tallies().at(position_among(world.names(POPULACE_ACTIVITIES), "rest")).started;
        };
        EXPECT_NEAR(static_cast<double>(rested_by(19.5)), burst == people ? people / 10 : people / 25, 1000);
        EXPECT_EQ(rested_by(201), burst);
    }
}

} // namespace
} // namespace populace::testing
