// The verb of the `go` stages whose goal depends on the household: a ward's minder, a child who is to be fetched, a
// child's school, and the homes of kin and friends. Nobody takes a slot there, so a private place admits them.

#include "features/households/membership.hpp"
#include "features/households/module.hpp"
#include "features/households/queries.hpp"
#include "sim/movement.hpp"
#include "sim/reservations.hpp"
#include "sim/traveller.hpp"
#include "sim/whereabouts.hpp"

namespace populace::households {
namespace {

Progress walk_into(Simulation& sim, PersonId id, PlaceId place) {
    Person& person = sim.state.people[id];
    if (!place || sim.map.admissions[place].gone) {
        return Progress::failed;
    }
    if (person.at.place == place) {
        return Progress::finished;
    }
    const Random random(sim.content.seed, Purpose::standing, id.index, person.draws++);
    return sim.movement.walk(id, spread_over(place, random), std::nullopt);
}

/// Walks to where the other person stands, or to where their walk ends.
Progress walk_after(Simulation& sim, PersonId id, PersonId other) {
    if (!other) {
        return Progress::failed;
    }
    const Location goal = sim.state.people[other].at;
    if (!goal.place) {
        return sim.movement.walk_to(id, goal_of(sim.view.navigator, sim.state, other));
    }
    return goal.y == Location::on_slot ? walk_into(sim, id, goal.place) : sim.movement.walk(id, goal, std::nullopt);
}

/// Returns the first ward of the carer's household that passes the test, or none.
PersonId ward_who(const State& state, PersonId carer, const auto& passes) {
    PersonId found;
    each_member(state, carer, [&](PersonId id) {
        if (!found && minder_of(state, id) && passes(id, state.households.members[id])) {
            found = id;
        }
    });
    return found;
}

/// Draws the household to visit. One with an adult at home comes before one without, and then one of the sort that the
/// errand names. Returns `none` if none is within the person's `max_walk`.
std::uint32_t draw_hosts(Simulation& sim, PersonId id, Errand errand) {
    const State& state = sim.state;
    const Person& person = state.people[id];
    Traveller traveller(sim.view, id);
    Random random(sim.content.seed, Purpose::luck, id.index, sim.state.people[id].draws++);
    std::uint32_t best = none;
    double highest = 0;
    const auto consider = [&](std::uint32_t household, Errand sort) {
        constexpr double for_being_free = 4;
        const double drawn = random.unit() + (sort == errand ? 2 : 1);
        const PersonId adult =
            drawn + for_being_free > highest ? adult_of(sim.content, state, household, {}) : PersonId{};
        const PlaceId home = adult ? state.people[adult].home : PlaceId{};
        // A ward in their own building would take it for home, so their minder does not call on a neighbour.
        if (!home || (home == person.home && is_minding(state, id))) {
            return;
        }
        bool is_free = false;
        each_of(state, household, [&](PersonId host) {
            const ActivityId doing = state.people[host].top.activity;
            is_free = is_free || (is_adult(sim.content, state, host) && is_in(sim.content, state, host) &&
                                  (!doing || sim.content.activities[doing].priority == 0));
        });
        const double score = drawn + (is_free ? for_being_free : 0);
        if (score > highest && traveller.way_to(home) < std::min(traveller.farthest(), unreachable)) {
            best = household;
            highest = score;
        }
    };
    if (const std::uint32_t own = household_of(state, id); own != none) {
        each_kin_household(state, own, [&](std::uint32_t other) { consider(other, Errand::kin); });
        each_friend_household(state, own, [&](std::uint32_t other) { consider(other, Errand::friends); });
    }
    return best;
}

Progress begin_errand(Simulation& sim, PersonId id, const Stage& /*stage*/) {
    State& state = sim.state;
    const Errand errand = sim.content.activities[state.people[id].top.activity].sharing.errand.value_or(Errand::minder);
    sim.reservations.release(id);
    // To be there already is no fault of the world's, and must not count as an activity that stalled.
    state.people[id].top.flags.set(FrameFlag::took_time);
    if (errand == Errand::minder) {
        return walk_after(sim, id, minder_of(state, id));
    }
    if (errand == Errand::child) {
        return walk_after(sim, id, ward_who(state, id, [&](PersonId ward, const Member& member) {
                              return (member.minder != id || member.care != Care::together) &&
                                     !is_in_lessons(sim.content, state, ward);
                          }));
    }
    if (errand == Errand::childs_school) {
        const PersonId ward = ward_who(state, id, [&](PersonId each, const Member& member) {
            return member.minder == id && state.people[each].work;
        });
        return walk_into(sim, id, ward ? state.people[ward].work : PlaceId{});
    }
    const std::uint32_t hosts = state.households.members[id].visiting = draw_hosts(sim, id, errand);
    const PersonId host = adult_of(sim.content, state, hosts, {});
    return walk_into(sim, id, host ? state.people[host].home : PlaceId{});
}

} // namespace

constexpr Verb errand_verb{.kind = Verb::Kind::roam, .begin = begin_errand};

} // namespace populace::households
