// The verb of the `go` stages whose goal depends on the household: a ward's minder, a child who is to be fetched, a
// child's school, and the homes of kin and friends. Nobody takes a slot there, so a private place admits them.

#include "features/households/membership.hpp"
#include "features/households/module.hpp"
#include "features/households/queries.hpp"
#include "sim/movement.hpp"
#include "sim/reservations.hpp"
#include "sim/stage_runner.hpp"
#include "sim/traveller.hpp"
#include "sim/whereabouts.hpp"

namespace populace::households {
namespace {

Progress walk_into(Simulation& sim, PersonId id, PlaceId place) {
    Person& person = sim.state.people[id];
    if (!place || sim.map.admissions[place].gone) {
        return sim.stages.fail({FailureCause::no_place});
    }
    if (person.at.place == place) {
        return Progress::finished;
    }
    const Random random(sim.content.seed, Purpose::standing, id.index, person.draws++);
    return sim.movement.walk(id, spread_over(place, random), std::nullopt);
}

/// Returns a location that is a stride from the slot, toward the middle of its place.
Location beside_slot(const Simulation& sim, Location slot) {
    constexpr float stride = 1.2F;
    const Place& place = sim.map.places[slot.place];
    const Point seat = sim.view.navigator.point(slot);
    const Point point = seat + unit(place.position - seat) * stride;
    const auto share = [](float at, float from, float to) {
        return static_cast<std::uint16_t>(std::clamp((at - from) / std::max(to - from, 0.01F), 0.0F, 1.0F) *
                                          (Location::on_slot - 1));
    };
    return {slot.place, share(point.x, place.bounds.x0, place.bounds.x1),
            share(point.y, place.bounds.y0, place.bounds.y1)};
}

/// Walks to where the other person stands, or to where their walk ends.
Progress walk_after(Simulation& sim, PersonId id, PersonId other) {
    if (!other) {
        return sim.stages.fail({FailureCause::partner_left});
    }
    const Location goal = sim.state.people[other].at;
    if (!goal.place) {
        const NavPoint theirs = goal_of(sim.view.navigator, sim.state, other);
        const NavPoint own = goal_of(sim.view.navigator, sim.state, id);
        // Two who stop side by side on a green may have come from different lanes.
        const nav::Surface surface = sim.view.navigator.surface();
        const bool is_at_hand =
            !goal.is_move_target() && own.area == theirs.area && surface.can_cut_across(theirs.point, own);
        return sim.movement.walk_to(id, is_at_hand ? surface.by_way_of(theirs.point, own) : theirs);
    }
    if (goal.y != Location::on_slot) {
        return sim.movement.walk(id, goal, std::nullopt);
    }
    return sim.state.people[id].at.place == goal.place ? Progress::finished
                                                       : sim.movement.walk(id, beside_slot(sim, goal), std::nullopt);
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
