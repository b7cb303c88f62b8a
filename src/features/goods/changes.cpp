// Changes a holder's items or a variable directly. A holder is a person or a place. The API calls these functions for
// the game, and deeds call `set_var`. Each change is shown to the rules through `sim.changes`, wakes the person whom it
// affects, and raises an event.

#include "features/goods/changes.hpp"

#include "sim/changes.hpp"
#include "sim/scheduler.hpp"
#include "sim/turns.hpp"

namespace populace::goods {

Count change_items(Simulation& sim, Holder holder, std::size_t item, Count change) {
    const deeds::Deeds none;
    const deeds::Dealing dealing(WorldFacts(sim.content, sim.map, sim.state), none);
    change = std::clamp(change, -dealing.held(holder, item), dealing.room(holder, item));
    if (change == 0) {
        return 0;
    }
    sim.changes.change([&] {
        sim.changes.touch(holder);
        sim.state.goods_to_change(holder, item) += change;
    });
    Account& account = sim.state.goods.accounts[item];
    (change > 0 ? account.made : account.lost) += std::abs(change);
    if (holder.person) {
        sim.scheduler.wake_next_tick(holder.person);
    }
    sim.events.raise({change > 0 ? EventKind::made : EventKind::lost,
                      sim.state.now(),
                      holder.person,
                      {},
                      holder.place,
                      {},
                      static_cast<std::uint32_t>(item),
                      static_cast<double>(std::abs(change)),
                      0,
                      change > 0 ? Holder{} : holder,
                      change > 0 ? holder : Holder{}});
    return change;
}

void lose_everything(Simulation& sim, Holder holder) {
    for (std::size_t item = 0; item < sim.content.items.size(); ++item) {
        change_items(sim, holder, item, -INT32_MAX);
    }
}

void set_var(Simulation& sim, std::size_t var, Holder holder, double value, PersonId by) {
    const Var& definition = sim.content.vars[var];
    Vars& vars = sim.state.vars;
    if (definition.owner == Owner::world) {
        holder = {};
    } else if (!holder) {
        return;
    }
    if (definition.built_in && holder.person) {
        // A built-in variable such as a grade may act on the person's needs, so bring those up to date first.
        sim.turns.catch_up(holder.person);
    }
    double& own = (holder ? vars.own[holder] : std::span(vars.world))[definition.column];
    if (own == value) {
        return;
    }
    if (var == sim.content.society.built && (own >= 1) != (value >= 1)) {
        sim.state.society.is_standing_in_doubt = true;
    }
    sim.changes.change([&] {
        sim.changes.touch(holder);
        // Adding zero turns -0 into 0, which would otherwise hash differently.
        own = value + 0.0;
    });
    // A change to a variable of the world or of a place is announced to everyone at the end of the tick.
    if (!holder.person) {
        vars.changed = 1;
    }
    sim.state.place_changes.note(holder.place);
    if (holder.person) {
        sim.scheduler.wake_next_tick(holder.person);
    }
    const ActivityId activity = by ? sim.state.people[by].top.activity : ActivityId{};
    sim.events.raise({EventKind::var_changed,
                      sim.state.now(),
                      holder.person ? holder.person : by,
                      activity,
                      holder.place,
                      {},
                      static_cast<std::uint32_t>(var),
                      own,
                      0,
                      {},
                      holder});
}

} // namespace populace::goods
