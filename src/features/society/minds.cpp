// Keeps each person's plan, and what they know of places, up to date with what they do. The kernel calls the `Minds`
// system as a person chooses, ends an activity or ends a walk. A plan is the activities that the planner has lined up
// after the present one. Only explorers, who know just the places they have seen or been told of, learn of places.

#include "features/society/memory.hpp"
#include "features/society/module.hpp"
#include "features/society/queries.hpp"
#include "sim/decision.hpp"
#include "sim/system.hpp"
#include "sim/whereabouts.hpp"

namespace populace::society {
namespace {

class Minds final : public PersonSystem {
public:
    explicit Minds(Simulation& sim) : sim_(sim), state_(sim.state) {}

    void choice_made(PersonId id, const Intent* intent) override {
        state_.society.plans[id] = intent != nullptr && intent->rest.size > 0 ? intent->rest : Plan{};
    }

    /// Drops the plan if the activity did not end as done or was an interrupt. An explorer remembers the place that
    /// they are at.
    void activity_ending(PersonId id, Outcome outcome) override {
        const Person& person = state_.people[id];
        if (outcome != Outcome::done || person.top.flags.has(FrameFlag::interrupt)) {
            state_.society.plans[id] = {};
        }
        if (person.at.place && sim_.content.society.has_explorers && !person.flags.has(PersonFlag::walking)) {
            learn_of(sim_.content, sim_.map, state_, id, person.at.place);
        }
    }

    /// Has an explorer see what lay along the walk. A walk that began outside any place and was broken off has lost its
    /// starting point, so it counts only from where it ended.
    void walk_ended(PersonId id) override {
        if (!explores(sim_.content, state_, id)) {
            return;
        }
        const nav::Navigator& navigator = sim_.view.navigator;
        const auto point_of = [&](Location location) {
            return (location.place ? navigator.nav_point(location.place)
                                   : nav_point_of(navigator, state_, id, location))
                .point;
        };
        look_around(sim_.content, sim_.map, state_, id, point_of(state_.trips[id].from),
                    point_of(state_.people[id].at));
    }

private:
    Simulation& sim_;
    State& state_;
};

} // namespace

void add_systems(Simulation& sim) {
    if (sim.content.society.used) {
        sim.systems.make<Minds>(sim);
    }
}

} // namespace populace::society
