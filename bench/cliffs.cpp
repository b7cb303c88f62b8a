// What is hard for the people, or watched by the game, should cost little more than what is not.
#include "cliff_worlds.hpp"
#include "common/watching.hpp"
#include "common/worlds.hpp"
#include "measuring.hpp"

namespace populace::bench {
namespace {

using namespace tools;

struct DayCost {
    double seconds = 0;
    double activities = 0;
    std::uint32_t people = 0;

    double each() const { return seconds / activities; }
};

DayCost cost_of_a_day(Setup setup, std::uint32_t people) {
    setup.people = people;
    const Simulation world(setup);
    DayCost cost{cpu_seconds(), 0, world.info().people};
    require(populace_skip(world.world(), day));
    cost.seconds = cpu_seconds() - cost.seconds;
    for (const populace_tally& tally : world.tallies()) {
        cost.activities += tally.activity >= 0 ? static_cast<double>(tally.started) : 0;
    }
    return cost;
}

double cost_of_a_night(const Setup& setup, bool watched) {
    const Simulation world(setup);
    require(populace_skip_to(world.world(), 22 * hour));
    if (watched) {
        place_observer(world, 0, Tour(world).at(0));
        require(populace_fill_scene(world.world()));
    }
    const double began = cpu_seconds();
    require(populace_skip(world.world(), 10 * hour));
    return cpu_seconds() - began;
}

} // namespace

void measure_cliffs(Rounds& figures) {
    for (const Cliff& cliff :
         {broke(), sold_out(), some_penniless(), births(), locked_homes(), locked_homes(64, true), locked_shops()}) {
        const DayCost easy = cost_of_a_day(cliff.easy, 0);
        const DayCost hard = cost_of_a_day(cliff.hard, 0);
        const DayCost many_hard = cost_of_a_day(cliff.hard, 10 * hard.people);
        const DayCost many_easy = cost_of_a_day(cliff.easy, 10 * hard.people);
        figures.add(cliff.name + ": an activity, us", hard.each() * 1e6);
        figures.add(cliff.name + ": / the twin's", hard.each() / easy.each());
        figures.add(cliff.name + ": that with 10 x people", many_hard.each() / many_easy.each());
        figures.add(cliff.name + ": 10 x people / 1 x", many_hard.seconds / hard.seconds);
        figures.add(cliff.name + ": that for the twin", many_easy.seconds / easy.seconds);
    }
}

void measure_skips(Rounds& figures) {
    for (const std::string name : {"village", "frontier", "city"}) {
        const Setup setup{built_in_world(name)};
        const double unseen = cost_of_a_night(setup, false);
        const double watched = cost_of_a_night(setup, true);
        figures.add(name + ": a skip with an observer set, ms", watched * 1000);
        figures.add(name + ": / the same without one", watched / unseen);
    }
}

} // namespace populace::bench
