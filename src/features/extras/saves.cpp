// The save hooks of extras, the ambient NPCs who fill a grid of nine tiles round each observer. The audits run on a
// loaded state, and refuse a damaged save through `insist`. The carry hooks run when a save is loaded into changed
// content: they copy from `carry.old`, and translate its ids through `carry.match`.

#include "features/extras/module.hpp"
#include "features/extras/tiles.hpp"
#include "save/audit.hpp"
#include "save/carry_steps.hpp"
#include "sim/movement.hpp"

namespace populace::extras {

void audit(const save::Manifest& /*manifest*/, const State& state) {
    insist(save::is_by_person(state.extras.rows, true), "order of rows");
    const auto is_flagged = [&state](const Extra& extra) {
        return state.people[extra.person].flags.has(PersonFlag::extra) &&
               !state.people[extra.person].flags.has(PersonFlag::gone);
    };
    const auto is_present_extra = [](const Person& person) {
        return person.flags.has(PersonFlag::extra) && !person.flags.has(PersonFlag::gone);
    };
    insist(std::ranges::all_of(state.extras.rows, is_flagged) &&
               std::ssize(state.extras.rows) == std::ranges::count_if(state.people, is_present_extra),
           "extras");
}

void audit_with_content(const Content& content, const nav::Navigator& /*navigator*/, const State& state) {
    for (const Extra& extra : state.extras.rows) {
        insist(extra.kind < content.spawning.kinds.size(), "extras");
    }
    for (const Extras::Centre& centre : state.extras.centres) {
        for (const double tile : centre.tile) {
            insist((std::abs(tile) - 1) * content.spawning.cell <= 4 * limits::coordinate, "extras");
        }
    }
}

void carry_over(save::CarryOver& carry) {
    Extras& extras = carry.state.extras;
    for (const Extra& was : carry.old.extras.rows) {
        if (const PersonId id = carry.match.people[was.person]) {
            insert_row(extras.rows, {id, static_cast<std::uint8_t>(*carry.extra_kind_for(was.person))});
            carry.state.people[id].flags.set(PersonFlag::extra);
        }
    }
    extras.turn = carry.old.extras.turn;
    extras.draws = carry.old.extras.draws;
    extras.due = carry.old.extras.due;
    // A grid keeps its middle tile, unless the size of a tile has changed so much that the observer would be outside
    // it.
    for (std::size_t i = 0; i < extras.centres.size() && !carry.content.spawning.kinds.empty(); ++i) {
        const bodies::Observer& observer = carry.state.sight.observers.at(i);
        const Extras::Centre& was = carry.old.extras.centres.at(i);
        const Tile own = tile_at(observer.position, carry.content.spawning.cell);
        const auto is_near = [&](std::size_t axis) {
            return std::abs(std::int64_t{own.at(axis)} - was.tile.at(axis)) <= 1;
        };
        if (was.set != 0 && observer.area) {
            extras.centres.at(i) = {1, is_near(0) && is_near(1) ? was.tile : own};
        }
    }
}

/// Restores the last trip of an extra who stands at a place, measured on the changed map. The spawner needs that trip
/// to tell an extra who has gone into a building from one who is about to step out of it.
void stage_carried(save::CarryOver& carry, Simulation& sim, PersonId was, PersonId id) {
    const Trip& trip = carry.old.trips[was];
    const Location at = carry.state.people[id].at;
    const bool is_standing_extra =
        carry.state.people[id].flags.has(PersonFlag::extra) && !carry.old.people[was].flags.has(PersonFlag::walking);
    if (is_standing_extra && trip.way > 0 && at.place) {
        const std::optional<Location> from = carry.location_for(trip.from);
        const Length way =
            from ? sim.movement.measure(id, carry.navigator.nav_point(*from), carry.navigator.nav_point(at)) : trip.way;
        carry.state.trips[id] = {from.value_or(Location{}), trip.departed, way < unreachable ? way : 0};
    }
}

void finish_carry(save::CarryOver& carry, Simulation& /*sim*/) {
    save::carry_tally(carry.old.extras.tally, carry.state.extras.tally, carry.state.now());
}

} // namespace populace::extras
