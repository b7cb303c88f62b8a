// Raises stimuli: events at a point, such as a shout or a shot, that people nearby may notice and react to. Raising one
// only queues it and tells the game. The `Perception` system delivers it to the people in range, in play ticks.

#include "features/senses/emit.hpp"

#include "features/goods/queries.hpp"
#include "sim/whereabouts.hpp"

namespace populace::senses {

void emit(Simulation& sim, Stimulus stimulus) {
    stimulus.time = sim.state.now();
    sim.state.stimuli.waiting.push_back(stimulus);
    Event event{EventKind::stimulus_raised, stimulus.time, stimulus.source};
    event.detail = stimulus.kind;
    event.amount = stimulus.range;
    event.position = stimulus.point;
    sim.events.raise(event);
}

Stimulus stimulus_from(const Simulation& sim, std::size_t kind, Holder holder) {
    Stimulus stimulus{static_cast<std::uint16_t>(kind)};
    stimulus.range = sim.content.stimuli[kind].range;
    if (holder.person) {
        const Pose pose = pose_of(sim.view, holder.person);
        stimulus.point = pose.point;
        stimulus.area = pose.area;
        stimulus.source = holder.person;
        stimulus.item = static_cast<std::uint16_t>(
            goods::item_in_hand(sim.content, sim.state, holder.person).value_or(Stimulus::none));
    } else {
        stimulus.point = sim.view.navigator.nav_point(holder.place).point;
        stimulus.area = sim.view.navigator.nav_point(holder.place).area;
    }
    stimulus.source_point = stimulus.point;
    stimulus.place = holder.person && !sim.state.people[holder.person].flags.has(PersonFlag::walking)
                         ? sim.state.people[holder.person].at.place
                         : holder.place;
    return stimulus;
}

void emit_deed(Simulation& sim, std::size_t kind, PersonId doer, PlaceId place, PersonId partner) {
    Stimulus stimulus = stimulus_from(sim, kind, doer ? Holder{doer} : Holder{{}, place});
    stimulus.place = place;
    if (sim.content.stimuli[kind].accuses && partner) {
        stimulus.crier = std::exchange(stimulus.source, partner);
        stimulus.source_point = pose_of(sim.view, partner).point;
    } else {
        stimulus.target = partner;
    }
    emit(sim, stimulus);
}

void renew(Simulation& sim, const Stimulus& stimulus) { sim.state.stimuli.waiting.push_back(stimulus); }

void add_party(State& state, PersonId id, std::size_t kind) {
    Stimuli& stimuli = state.stimuli;
    const GameTime oldest =
        stimuli.waiting.empty() ? state.now() : std::ranges::min(stimuli.waiting, {}, &Stimulus::time).time;
    std::erase_if(stimuli.parties,
                  [oldest](const Stimuli::Party& each) { return oldest - each.time > Stimuli::Party::leeway; });
    stimuli.parties.push_back({id, static_cast<std::uint16_t>(kind), state.now()});
}

} // namespace populace::senses
